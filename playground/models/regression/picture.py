"""What regression adds to the canvas, and its loss as a valley."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Moment
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.models.regression.descent import FitState, GradientDescent
from playground.models.regression.least_squares import LeastSquares
from playground.pictures.canvas.regressor import RegressorLayers
from playground.pictures.diagram import (
    Diagram,
    Edit,
    Fitted,
    Size,
    path_marks,
)
from playground.pictures.diagrams.pinned_paths import pinned_paths
from playground.pictures.emphasis import arrow, lit, magnification, name_beside
from playground.pictures.geometry import Bounds
from playground.pictures.marks import (
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Segments,
    Shape,
    Stroke,
    curves,
    places,
)
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.point_marks import thinned
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport

CONTOURS = 9
PULL = 0.5  # An arrow's length, for a pull of 1
MOST_PULLS = 40


class RegressionLayers(RegressorLayers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        pulls = (Overlay.ARROW,) if document.settings.takes_steps else ()
        return (*super().overlays(document), *pulls)

    def meaning(self, symbol: str) -> list[Mark]:
        pulls = self._pulls() if symbol in ("push", "gradient", "eta") else []
        return pulls or super().meaning(symbol)

    def _pulls(self) -> list[Mark]:
        """Each point pulls the line towards itself by −ℓ′. They act where the step began."""
        moment = self.moment
        learner: object = moment.learner
        start = moment.before or moment.state
        if not isinstance(learner, GradientDescent) or not isinstance(start, FitState):
            return []
        if self.plane.hidden or moment.stop:
            return []
        points = np.array(learner.points(start.t), np.intp)
        points = points if len(points) else thinned(learner.problem.ids, MOST_PULLS)
        f, x = start.f[points], self.xy[moment.part.rows[points], 0]
        pull = -PULL * learner.loss.slopes(f, learner.problem.y[points])
        stroke = Stroke(self.theme.push, 2 if len(points) <= 30 else 1.2, 0, tr("pull"), arrow=True)
        return [Segments(np.column_stack([x, f]), np.column_stack([x, f + pull]), stroke)]

    def over(self) -> list[Mark]:
        marks = [*(self._pulls() if self.shows(Overlay.ARROW) else []), *super().over()]
        settings = self.frame.document.settings
        exact = not settings.takes_steps and settings.has_bias  # Only b takes it to the centroid.
        if exact and self.moment.begun and not self.plane.hidden:
            glyph = Glyph(Shape.PLUS, 14, self.theme.best, self.theme.paper, 1, tr("centroid"))
            marks.append(Dots(places(self.xy[self.moment.part.rows].mean(axis=0)), (glyph,)))
        return marks


class ValleyDiagram(Diagram):
    """The loss as a valley over (w, b), with the path that descent has taken into it."""

    glides = True
    needs_curve = True  # The pinned runs come with it.
    key, title = "weights", phrase("Weights")
    tip = phrase("Training as a walk over the contours of the loss. A click sets the start.")

    @staticmethod
    def applies(document: Document) -> bool:
        settings = document.settings
        one_term = document.input_count == settings.term_degree == 1
        return one_term and settings.has_bias and settings.can_be_started

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Fitted]:
        return [_valley(view_state)]

    def clicked(self, view_state: ViewState, xy: Floats) -> Edit:
        weights = view_state.moment.learner.with_weights(xy[:1], float(xy[1])).weights
        start = tuple(float(f"{np.clip(v, -1e30, 1e30):.4g}") for v in (*weights.w, weights.b))
        document = view_state.document
        return Edit(document.tuned_to(document.settings.started_at(start)), tr("Set the start"))


def _path(moment: Moment) -> Floats:
    return np.array([(s.w[0], s.b) for s in moment.trail() if isinstance(s, FitState)])


def _valley(view_state: ViewState) -> Fitted:
    moment, theme = view_state.moment, view_state.theme
    learner: object = moment.learner
    assert isinstance(learner, LeastSquares)
    optimum = np.append(learner.optimum.state.w, learner.optimum.state.b)
    path = _path(moment)
    pinned, paths = pinned_paths(view_state, _path)
    reach = (
        1.2
        * np.abs(np.vstack([np.zeros(2), path[0], *(other[0] for other in paths)]) - optimum).max()
        or 1.0
    )
    wanted = Bounds.centred(optimum, np.full(2, 2 * reach))
    standardised = view_state.document.standardizes
    across = Scale(tr("w, for the standardised x") if standardised else "w")
    blank = Picture(wanted, (), across, Scale("b"), equal_scales=True)

    def draw(mapping: Viewport) -> Picture:
        sides = mapping.box.width, mapping.box.height
        rings = _contours(learner.curvature.hessian, optimum, reach * max(sides) / min(sides))
        star = Glyph(Shape.STAR, 13, theme.best, theme.paper, 1, tr("optimum"))
        marks = [
            curves(rings, Stroke(faded(theme.accent, 0.55), 1, label=tr("equal loss"))),
            Dots(places(optimum), (star,)),
            *pinned,
            *path_marks(path, theme, view_state.stepped),
            *_downhill(view_state, mapping),
        ]
        return Picture(mapping.bounds, marks, blank.across, blank.up)

    return Fitted(blank, draw)


def _downhill(view_state: ViewState, mapping: Viewport) -> list[Mark]:
    """The step −η∇L, from where it began. One that is too short to see is magnified."""
    moment, theme = view_state.moment, view_state.theme
    before, state = moment.before, moment.state
    if not (isinstance(before, FitState) and isinstance(state, FitState) and state.rate):
        return []
    if moment.stop:
        return []
    tail, step = np.append(before.w, before.b), -state.rate * state.gradient
    pixels = float(np.hypot(*(step * mapping.pixels_per_unit)))
    factor = magnification(pixels, 30 * theme.scale, np.inf)
    name, head = "−η∇L" if factor == 1 else f"−η∇L × {number(factor)}", tail + factor * step
    marks: list[Mark] = [
        arrow(tail, head, Stroke(theme.push, 2.5)),
        name_beside((tail + head) / 2, step[::-1] * [1, -1], name, theme.push, mapping),
    ]
    return lit(marks, theme) if view_state.symbol in ("push", "gradient", "eta") else marks


def _contours(hessian: Floats, centre: Floats, reach: float) -> list[Floats]:
    """The loss is a quadratic, so these are ellipses along the Hessian's eigenvectors."""
    curvatures, directions = np.linalg.eigh(hessian)
    stretch = np.sqrt(curvatures[-1] / np.maximum(curvatures, 1e-10 * curvatures[-1]))
    angles = np.linspace(0, 2 * np.pi, 73)
    ring = (np.column_stack([np.cos(angles), np.sin(angles)]) * stretch) @ directions.T
    radii = 1.3 * reach * (np.arange(1, CONTOURS + 1) / CONTOURS) ** 2
    return [centre + radius * ring for radius in radii]
