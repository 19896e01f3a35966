"""Repeated fits as faint lines, with their mean and the true function."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.functions import Function
from playground.experiments.repeat import MOST_DRAWN, Learned, Repeat, Truth
from playground.explain.point_columns import axis_titles
from playground.i18n import tr
from playground.pictures.canvas.field import HUGE, ScalarField, mesh
from playground.pictures.canvas.plane import Plane
from playground.pictures.diagram import Size
from playground.pictures.geometry import Bounds, span_of
from playground.pictures.marks import Mark, Picture, Scale, Stroke, curves
from playground.pictures.point_marks import point_dots, point_size, thinned
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState

CELLS = 64
MOST_POINTS = 500


@dataclass(frozen=True, eq=False)
class FitGrid:
    """Where the fits are drawn. It holds still, so each is worked out only once."""

    plane: Plane
    bounds: Bounds
    xs: Floats
    ys: Floats
    sketches: dict[Learned, tuple[dict[int, Floats], list[Floats]]]

    def sketch(self, fit: Learned) -> tuple[dict[int, Floats], list[Floats]]:
        """A fit's values, which can be averaged, and its lines."""
        if fit not in self.sketches:
            with np.errstate(all="ignore"):
                values = self._values(fit)
            self.sketches[fit] = values, self.lines(values)
        return self.sketches[fit]

    def _values(self, fit: Learned) -> dict[int, Floats]:
        """For each class but the first of two, a field that is positive where it wins each pair."""
        fields: dict[int, Floats] = {}
        for pair, function in fit.functions.items():
            if pair is None:
                return {0: function(self.plane.features(np.column_stack([self.xs, self.xs])))}
            side = self._side(function)
            for label, z in ((pair[1], side), (pair[0], -side))[: len(fit.functions)]:
                fields[label] = np.minimum(fields.get(label, z), z)
        return fields

    def _side(self, function: Function) -> Floats:
        """The sign of f, but rising evenly over the few cells next to the boundary."""
        f = np.clip(np.nan_to_num(function.on_grid(self.plane.grid(self.xs, self.ys))), -HUGE, HUGE)
        change = sum(np.abs(slope) for slope in np.gradient(f))
        side: Floats = np.clip(np.nan_to_num(f / change) / 2, -1, 1)
        return side

    def lines(self, values: dict[int, Floats]) -> list[Floats]:
        if not self.plane.document.classifies:
            return [np.column_stack([self.xs, values[0]])]
        fields = (ScalarField(self.xs, self.ys, z) for z in values.values())
        return [line for field in fields for line in field.lines()]

    def true_lines(self, truth: Truth) -> list[Floats]:
        if not self.plane.document.classifies:
            return [np.column_stack([truth.places[:, 0], truth.function(truth.places)])]
        xy = np.stack(np.meshgrid(self.xs, self.ys), axis=-1)
        f = truth.function(self.plane.features(xy.reshape(-1, 2)))
        return self.lines({0: f.reshape(xy.shape[:2])})


@dataclass(frozen=True, eq=False)
class _Same:
    """Makes a document a cache's key."""

    document: Document

    def __hash__(self) -> int:
        return id(self.document)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.document is self.document


@lru_cache(maxsize=1)
def _sheet(key: _Same, truth: Truth | None, cut: tuple[float, ...] | None) -> FitGrid:
    plane = Plane(key.document, cut)
    bounds = plane.fitted()
    if truth and key.document.classifies:
        bounds = Bounds.around(truth.places, 0.04)
    elif truth:
        heights = np.append(truth.function(truth.places), plane.xy[:, 1])
        bounds = Bounds(*span_of(truth.places[:, 0], 0.02), *span_of(heights, 0.4))
    xs, ys = mesh(bounds, 1, CELLS if key.document.classifies else 2 * CELLS)
    return FitGrid(plane, bounds, xs, ys, {})


def fits_picture(view_state: ViewState, repeat: Repeat, size: Size) -> Picture:
    document, theme = repeat.document, view_state.theme
    sheet = _sheet(_Same(document), repeat.truth, view_state.view.cut)
    sketches = [sheet.sketch(fit) for fit in repeat.fits]
    name = tr("first {count} fits", count=MOST_DRAWN) if repeat.runs > MOST_DRAWN else tr("fits")
    stroke = Stroke(faded(theme.accent, max(0.2, 2 / (len(sketches) + 2))), 1, label=name)
    marks: list[Mark] = [curves([line for _, lines in sketches for line in lines], stroke)]

    if len(repeat.mean) and repeat.truth:  # Of every fit, as in the bias
        mean = [np.column_stack([repeat.places[:, 0], repeat.mean])]
    else:
        labels = {label for values, _ in sketches for label in values}
        total = {k: sum(values.get(k, -1.0) for values, _ in sketches) for k in labels}
        mean = sheet.lines({k: np.asarray(z) / len(sketches) for k, z in total.items()})
    name = tr("their majority") if document.classifies else tr("mean fit")
    marks.append(curves(mean, Stroke(theme.ink, 2.5, label=name)))
    if repeat.truth:
        stroke = Stroke(theme.best, 2.5, 7, tr("true function"))
        marks.append(curves(sheet.true_lines(repeat.truth), stroke))
    if repeat.population is None:  # Fresh samples have nothing to do with the points on the canvas.
        rows = thinned(document.data.ids, MOST_POINTS)
        xy = sheet.plane.xy[rows]
        marks.append(point_dots(document, theme, xy, rows, size=0.7 * point_size(len(rows))))
    across, up = (Scale(title) for title in axis_titles(document))
    title = tr("A slice: the other features are held fixed.") if sheet.plane.hidden else ""
    return Picture(sheet.bounds, marks, across, up, title=title)
