"""A scene is what gets saved, shown on a slide and exported: a document, a step and a view."""

import math
from dataclasses import dataclass, field

import numpy as np

from playground.core.document import Document
from playground.core.experiment import Experiment
from playground.core.functions import Weights

MAX_PINS = 4
EXPERIMENT_TAB = "experiment"


@dataclass(frozen=True)
class HandLine:
    """A line fitted by hand, through two points of the canvas.

    For a classifier, the positive side is on the left going from `start` to `end`, and ‖w‖ is
    `scale`.
    """

    start: tuple[float, float]
    end: tuple[float, float]
    scale: float = 1.0

    def weights(self, document: Document) -> Weights | None:
        """On the document's features. None for a line that is no function."""
        (x, y), dx, dy = self.start, self.end[0] - self.start[0], self.end[1] - self.start[1]
        if dx == 0 and (dy == 0 or not document.classifies):
            return None
        w = np.zeros(len(document.data.columns))
        across, up = document.axes
        if document.classifies:
            w[up], w[across] = np.array([dx, -dy]) * self.scale / math.hypot(dx, dy)
            b = -float(w[across] * x + (w[up] * y if up != across else 0))
        else:
            w[across], b = dy / dx, y - x * dy / dx
        return Weights(w[list(document.features)], float(b))


@dataclass(frozen=True)
class Pin:
    """A result that stays on the canvas."""

    document: Document
    step: int
    solved: bool = False


@dataclass(frozen=True)
class View:
    # Left, right, bottom and top of the canvas. None fits the points.
    bounds: tuple[float, float, float, float] | None = None
    # A value for each column: where the canvas cuts through the hidden ones. None is their mean.
    cut: tuple[float, ...] | None = None
    # The pair of classes to look at. None follows the one in training.
    pair: tuple[int, int] | None = None
    # The keys of the marks that are switched on, and that of the linked view in front
    overlays: frozenset[str] = frozenset(
        {"along", "fitted", "regions", "previous", "arrow", "residuals", "legend"}
    )
    tab: str = "curve"
    probe: tuple[float, float] | None = None  # The unlabelled point, on the canvas
    line: HandLine | None = None
    pins: tuple[Pin, ...] = ()
    experiment: Experiment | None = None

    @property
    def shows_experiment(self) -> bool:
        return self.experiment is not None and self.tab == EXPERIMENT_TAB

    practice: bool = False  # The student is to take the next step, so nothing may give it away.


@dataclass(frozen=True)
class Scene:
    document: Document
    step: int = 0  # −1 is the end of the run, however long that is
    solved: bool = False  # The exact answer is shown
    view: View = field(default_factory=View)
