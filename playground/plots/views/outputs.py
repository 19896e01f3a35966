"""The points by their f(x). Unlike the canvas, this is true in any number of dimensions."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.settings import Model
from playground.i18n import tr
from playground.plots.drawing.geometry import Bounds, span_of
from playground.plots.drawing.marks import Mark, Picture, Scale, Stroke, Targets, curves, places
from playground.plots.points import point_dots, point_size, scatter, step_dots, thinned
from playground.plots.sight import Sight
from playground.plots.views.panel import Cell, PlotsView

MOST_POINTS = 1_500


class OutputsView(PlotsView):
    @staticmethod
    def title() -> str:
        return "f(x)"

    @staticmethod
    def tip() -> str:
        return tr("Every point by the model's output. This is true in any number of dimensions.")

    def arrangement(self, sight: Sight) -> Sequence[Cell]:
        assert sight.frame is not None
        return [(0, 0, 1, 1)] if sight.frame.document.classifies else [(0, 0, 1, 1), (1, 0, 1, 1)]

    def paint_plots(self, sight: Sight) -> None:
        assert sight.frame is not None
        pictures = [_lanes(sight)] if sight.frame.document.classifies else _fit(sight)
        for plot, picture in zip(self.plots, pictures, strict=False):
            plot.show_picture(sight.theme, picture)


def _sample(sight: Sight, rows: Ints) -> tuple[Ints, str]:
    assert sight.frame is not None
    drawn = rows[thinned(sight.frame.document.data.ids[rows], MOST_POINTS)]
    return drawn, tr("A sample") if len(drawn) < len(rows) else ""


def _points(sight: Sight, xy: Floats, rows: Ints) -> tuple[list[Mark], Targets]:
    assert sight.frame is not None
    document, size = sight.frame.document, min(point_size(3 * len(rows)), 9)
    dots = point_dots(document, sight.theme, xy, rows, size=size, legend=False)
    used = step_dots(xy[np.isin(rows, sight.moment.used_rows)], 0, sight.theme, named=False)
    return [used, dots], Targets(document.data.ids[rows], xy)


def _lanes(sight: Sight) -> Picture:
    """One lane for each class. The height within a lane means nothing."""
    assert sight.frame is not None
    moment, theme, data = sight.moment, sight.theme, sight.frame.document.data
    rows, title = _sample(sight, np.flatnonzero(moment.part.y))
    f = moment.outputs[rows]
    xy = np.column_stack([f, moment.part.y[rows] + 1.5 * (scatter(data.ids[rows]) - 0.5)])
    marks, targets = _points(sight, xy, rows)
    marks.append(curves([places((0, -2), (0, 2))], Stroke(theme.ink, 2, label=tr("boundary"))))
    if sight.frame.document.model is Model.SVM:
        margins = [places((x, -2), (x, 2)) for x in (-1, 1)]
        marks.append(curves(margins, Stroke(theme.muted, 1.5, 6, tr("margins"))))
        f = np.append(f, 1)
    reach = 1.1 * float(np.abs(f).max(initial=0)) or 1.0
    lanes = tuple(zip((-1.0, 1.0), (data.classes[k] for k in moment.part.pair or ()), strict=True))
    bounds, title = Bounds(-reach, reach, -2, 2), sight.of_which_pair(title)
    return Picture(bounds, marks, Scale("f(x)"), Scale(names=lanes), targets, title=title)


def _fit(sight: Sight) -> list[Picture]:
    moment, theme = sight.moment, sight.theme
    rows, title = _sample(sight, np.arange(len(moment.part.y)))
    y, f = moment.part.y[rows], moment.outputs[rows]
    low, high = span_of(y)
    perfect = Stroke(theme.ink, 1.5, label=tr("a perfect fit"))

    marks, targets = _points(sight, np.column_stack([y, f]), rows)
    marks.append(curves([places((low, low), (high, high))], perfect))
    bounds = Bounds(low, high, *span_of(np.append(y, f)))
    first = Picture(bounds, marks, Scale(), Scale(tr("predicted")), targets, title=title)

    marks, targets = _points(sight, np.column_stack([y, f - y]), rows)
    marks.append(curves([places((low, 0), (high, 0))], perfect))
    bounds = Bounds(low, high, *span_of(np.append(f - y, y - f)))
    second = Picture(bounds, marks, Scale(tr("actual")), Scale("f − y"), targets, legend=False)
    return [first, second]
