"""The same work in scikit-learn and matplotlib."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from sklearn.svm import SVC

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.models.svm.settings import SvmSettings

T = TypeVar("T")
GRID = 100


def timed(call: Callable[[], T]) -> tuple[float, T]:
    """Milliseconds, and the result."""
    began = perf_counter()
    result = call()
    return 1000 * (perf_counter() - began), result


def fitted_svc(document: Document, max_iter: int = -1) -> Any:
    """LIBSVM on the same problem, at its own default tolerance."""
    svm, X = document.settings, document.data.values
    assert isinstance(svm, SvmSettings)
    gamma = svm.gamma or 1 / X.var(axis=0).sum()
    svc = SVC(C=svm.C, kernel=svm.kernel.value, gamma=gamma, degree=svm.degree, coef0=svm.coef0)
    return svc.set_params(max_iter=max_iter).fit(X, document.data.labels)


class Baseline:
    """The figure, its axes and its points are made once. Only the contours are made anew."""

    def __init__(self, document: Document, width: int, height: int) -> None:
        X = document.data.values
        figure = Figure(figsize=(width / 100, height / 100), dpi=100)
        FigureCanvasAgg(figure)
        self.canvas = figure.canvas
        self.axes = figure.add_subplot()
        self.dots = self.axes.scatter(X[:, 0], X[:, 1], 16, document.data.labels, zorder=2)
        self.rings = self.axes.scatter([], [], 60, facecolors="none", edgecolors="k", zorder=3)
        lines = np.linspace(self.axes.viewLim.min, self.axes.viewLim.max, GRID)
        self.xs, self.ys = np.meshgrid(lines[:, 0], lines[:, 1])
        self.grid: Floats = np.column_stack([self.xs.ravel(), self.ys.ravel()])
        self.axes.set_autoscale_on(False)
        self.contours: list[ContourSet] = []
        self.canvas.draw()  # Fonts and ticks are ready before any frame is timed.

    def redraw(self, document: Document) -> None:
        svc = fitted_svc(document)
        f = svc.decision_function(self.grid).reshape(GRID, GRID)
        for old in self.contours:
            old.remove()
        self.contours = [
            self.axes.contourf(self.xs, self.ys, f, [-1e9, 0, 1e9], colors=["C0", "C1"], alpha=0.2),
            self.axes.contour(
                self.xs,
                self.ys,
                f,
                [-1, 0, 1],
                colors="k",
                linestyles=["dashed", "solid", "dashed"],
            ),
        ]
        self.dots.set_offsets(document.data.values)
        self.rings.set_offsets(svc.support_vectors_)
        self.canvas.draw()
