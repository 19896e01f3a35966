"""What regression adds to the canvas, and its loss as a valley."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.i18n import phrase, tr
from playground.models.regression.descent import FitState
from playground.models.regression.least_squares import LeastSquares
from playground.pictures.canvas.regressor import RegressorLayers
from playground.pictures.diagram import (
    Diagram,
    Edit,
    Fitted,
    Size,
    path_marks,
)
from playground.pictures.geometry import Bounds
from playground.pictures.marks import (
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Shape,
    Stroke,
    curves,
    places,
)
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Box

CONTOURS = 9


class RegressionLayers(RegressorLayers):
    def over(self) -> list[Mark]:
        marks = super().over()
        exact = not self.frame.document.settings.takes_steps
        if exact and self.moment.begun and not self.plane.hidden:
            glyph = Glyph(Shape.PLUS, 14, self.theme.best, self.theme.paper, 1, tr("centroid"))
            marks.append(Dots(places(self.xy[self.moment.part.rows].mean(axis=0)), (glyph,)))
        return marks


class ValleyDiagram(Diagram):
    """The loss as a valley over (w, b), with the path that descent has taken into it."""

    key, title = "weights", phrase("Weights")
    tip = phrase("Training as a walk over the contours of the loss. A click sets the start.")

    @staticmethod
    def applies(document: Document) -> bool:
        return len(document.features) == document.settings.term_degree == 1

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Fitted]:
        return [_valley(view_state)]

    def clicked(self, view_state: ViewState, xy: Floats) -> Edit:
        weights = view_state.moment.learner.with_weights(xy[:1], float(xy[1])).weights
        start = tuple(float(f"{np.clip(v, -1e30, 1e30):.4g}") for v in (*weights.w, weights.b))
        document = view_state.document
        return Edit(document.tuned_to(document.settings.started_at(start)), tr("Set the start"))


def _valley(view_state: ViewState) -> Fitted:
    moment, theme = view_state.moment, view_state.theme
    learner: object = moment.learner
    assert isinstance(learner, LeastSquares)
    optimum = np.append(learner.optimum.state.w, learner.optimum.state.b)
    path = np.array([(s.w[0], s.b) for s in moment.trail() if isinstance(s, FitState)])
    reach = 1.2 * max(np.abs(optimum).max(), np.abs(path[0] - optimum).max()) or 1.0
    wanted = Bounds.centred(optimum, np.full(2, 2 * reach))
    standardised = view_state.document.standardizes
    across = Scale(tr("w, for the standardised x") if standardised else "w")
    blank = Picture(wanted, (), across, Scale("b"))

    def draw(box: Box) -> Picture:
        bounds = wanted.with_equal_scales(box.width, box.height)
        rings = _contours(learner.curvature.hessian, optimum, float(bounds.size.max()) / 2)
        star = Glyph(Shape.STAR, 13, theme.best, theme.paper, 1, tr("optimum"))
        marks = [
            curves(rings, Stroke(faded(theme.accent, 0.55), 1, label=tr("equal loss"))),
            Dots(places(optimum), (star,)),
            *path_marks(path, theme),
        ]
        return Picture(bounds, marks, blank.across, blank.up)

    return Fitted(blank, draw)


def _contours(hessian: Floats, centre: Floats, reach: float) -> list[Floats]:
    """The loss is a quadratic, so these are ellipses along the Hessian's eigenvectors."""
    curvatures, directions = np.linalg.eigh(hessian)
    stretch = np.sqrt(curvatures[-1] / np.maximum(curvatures, 1e-10 * curvatures[-1]))
    angles = np.linspace(0, 2 * np.pi, 73)
    ring = (np.column_stack([np.cos(angles), np.sin(angles)]) * stretch) @ directions.T
    radii = 1.3 * reach * (np.arange(1, CONTOURS + 1) / CONTOURS) ** 2
    return [centre + radius * ring for radius in radii]
