"""The points by their f(x). Unlike the canvas, this is true in any number of dimensions."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.i18n import phrase, tr
from playground.pictures.diagram import Diagram, GridCell, Size
from playground.pictures.geometry import Bounds, span_of
from playground.pictures.marks import Mark, Picture, Scale, Stroke, Targets, curves, places
from playground.pictures.point_marks import point_dots, point_size, scatter, step_dots, thinned
from playground.pictures.view_state import ViewState

MOST_POINTS = 1_500


class OutputsDiagram(Diagram):
    key, title = "outputs", "f(x)"
    tip = phrase("Every point by the model's output. This is true in any number of dimensions.")

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        assert view_state.frame is not None
        return (
            [(0, 0, 1, 1)] if view_state.frame.document.classifies else [(0, 0, 1, 1), (1, 0, 1, 1)]
        )

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture]:
        assert view_state.frame is not None
        return [_lanes(view_state)] if view_state.frame.document.classifies else _fit(view_state)


def _sample(view_state: ViewState, rows: Ints) -> tuple[Ints, str]:
    assert view_state.frame is not None
    drawn = rows[thinned(view_state.frame.document.data.ids[rows], MOST_POINTS)]
    return drawn, tr("A sample") if len(drawn) < len(rows) else ""


def _points(view_state: ViewState, xy: Floats, rows: Ints) -> tuple[list[Mark], Targets]:
    assert view_state.frame is not None
    document, size = view_state.frame.document, min(point_size(3 * len(rows)), 9)
    dots = point_dots(document, view_state.theme, xy, rows, size=size, legend=False)
    used = step_dots(
        xy[np.isin(rows, view_state.moment.used_rows)], 0, view_state.theme, named=False
    )
    return [used, dots], Targets(document.data.ids[rows], xy)


def _lanes(view_state: ViewState) -> Picture:
    """One lane for each class. The height within a lane means nothing."""
    assert view_state.frame is not None
    moment, theme, data = view_state.moment, view_state.theme, view_state.frame.document.data
    rows, title = _sample(view_state, np.flatnonzero(moment.part.y))
    f = moment.outputs[rows]
    xy = np.column_stack([f, moment.part.y[rows] + 1.5 * (scatter(data.ids[rows]) - 0.5)])
    marks, targets = _points(view_state, xy, rows)
    level = view_state.frame.document.settings.boundary_level
    marks.append(
        curves([places((level, -2), (level, 2))], Stroke(theme.ink, 2, label=tr("boundary")))
    )
    if moment.learner.has_margins:
        margins = [places((x, -2), (x, 2)) for x in (-1, 1)]
        marks.append(curves(margins, Stroke(theme.muted, 1.5, 6, tr("margins"))))
        f = np.append(f, 1)
    reach = 1.1 * float(np.abs(f).max(initial=0)) or 1.0
    lanes = tuple(zip((-1.0, 1.0), (data.classes[k] for k in moment.part.pair or ()), strict=True))
    bounds, title = Bounds(-reach, reach, -2, 2), view_state.of_which_pair(title)
    return Picture(bounds, marks, Scale("f(x)"), Scale(names=lanes), targets, title=title)


def _fit(view_state: ViewState) -> list[Picture]:
    moment, theme = view_state.moment, view_state.theme
    rows, title = _sample(view_state, np.arange(len(moment.part.y)))
    y, f = moment.part.y[rows], moment.outputs[rows]
    low, high = span_of(y)
    perfect = Stroke(theme.ink, 1.5, label=tr("a perfect fit"))

    marks, targets = _points(view_state, np.column_stack([y, f]), rows)
    marks.append(curves([places((low, low), (high, high))], perfect))
    bounds = Bounds(low, high, *span_of(np.append(y, f)))
    first = Picture(bounds, marks, Scale(), Scale(tr("predicted")), targets, title=title)

    marks, targets = _points(view_state, np.column_stack([y, f - y]), rows)
    marks.append(curves([places((low, 0), (high, 0))], perfect))
    bounds = Bounds(low, high, *span_of(np.append(f - y, y - f)))
    second = Picture(bounds, marks, Scale(tr("actual")), Scale("f − y"), targets, legend=False)
    return [first, second]
