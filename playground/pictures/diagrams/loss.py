"""The classifiers' losses against the margin y·f, with the points on the present model's.

All of these models learn f = w·x + b. What sets them apart is what a point costs them.
"""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.declarations import Option
from playground.explain.numbers import number
from playground.i18n import phrase, tr, translated
from playground.pictures.diagram import Diagram, Size
from playground.pictures.geometry import Bounds
from playground.pictures.marks import Mark, Picture, Scale, Stroke, Targets, curves
from playground.pictures.point_marks import point_dots, point_size, step_dots, thinned
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState

MOST_POINTS = 600


class MarginLoss(Option):
    ZERO_ONE = "0/1", "0/1"
    PERCEPTRON = "perceptron", phrase("perceptron")
    HINGE = "hinge", phrase("hinge")
    LOG = "log", phrase("log")
    SQUARED = "squared", phrase("squared")

    def of(self, margins: Floats) -> Floats:
        match self:
            case MarginLoss.ZERO_ONE:
                return np.where(margins <= 0, 1.0, 0.0)
            case MarginLoss.PERCEPTRON:
                return np.maximum(-margins, 0)
            case MarginLoss.HINGE:
                return np.maximum(1 - margins, 0)
            case MarginLoss.LOG:
                return np.logaddexp(0, -margins)
            case MarginLoss.SQUARED:
                return np.square(1 - margins) / 2


class LossDiagram(Diagram):
    """A model lists a subclass that says which loss is its own."""

    key, title = "loss", phrase("Loss")
    tip = phrase("What a point costs each model, by its margin y·f. The points sit on this one's.")
    own: MarginLoss

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture]:
        assert view_state.frame is not None
        moment, theme, document = view_state.moment, view_state.theme, view_state.frame.document
        rows = moment.part.rows[thinned(document.data.ids[moment.part.rows], MOST_POINTS)]
        margins = (moment.part.y[rows] * moment.outputs[rows]).clip(-1e100, 1e100)
        xy = np.column_stack([margins, self.own.of(margins)])
        left, right = 1.08 * min(margins.min(), -2), 1.08 * max(margins.max(), 3)
        top = 1.1 * max(xy[:, 1].max(), 3)

        near, corners = np.linspace(-4, 5, 46), [-1e-9, 0, 1e-9, 1]
        across = np.unique(
            [*np.linspace(left, right, 41), *near[(left < near) & (near < right)], *corners]
        )
        marks: list[Mark] = []
        for loss, colour in zip(MarginLoss, (theme.muted, *theme.pins), strict=True):
            name = translated(loss.label)
            stroke = Stroke(colour, 3, label=name)
            if loss is not self.own:
                stroke = Stroke(faded(colour, 0.75), 1, label=name)
            marks.append(curves([np.column_stack([across, loss.of(across)])], stroke))

        size = min(point_size(3 * len(rows)), 9)
        marks.append(step_dots(xy[np.isin(rows, moment.used_rows)], 0, theme, named=False))
        marks.append(point_dots(document, theme, xy, rows, size=size, legend=False))
        sample = tr("A sample") if len(rows) < len(moment.part.rows) else ""
        picture = Picture(
            Bounds(left, right, -0.06 * top, top),
            marks,
            Scale(_axis_title(document.settings.boundary_level)),
            Scale(),
            Targets(document.data.ids[rows], xy),
            title=view_state.of_which_pair(sample),
        )
        return [picture]


def _axis_title(level: float) -> str:
    """The sign of y·f tells right from wrong only while the boundary is at f = 0."""
    if level:
        return tr("y·f (the boundary is at f = {level}, not 0)", level=number(level, 3))
    return tr("y·f: wrong below 0, right above")
