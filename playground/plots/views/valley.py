"""Regression's loss as a valley over (w, b), with the path that descent has taken into it."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.functions import Polynomial
from playground.core.learners.descent import BatchDescent, Descending
from playground.core.outcome import CannotTrain
from playground.core.settings import Method
from playground.i18n import tr
from playground.plots.drawing.geometry import Bounds
from playground.plots.drawing.marks import (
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
from playground.plots.drawing.plot import Plot
from playground.plots.sight import Sight
from playground.plots.theme import Theme, faded
from playground.plots.views.panel import message, nothing_yet

CONTOURS = 9


def applies(document: Document) -> bool:
    return not document.classifies and len(document.features) == document.regression.degree == 1


def path_marks(path: Floats, theme: Theme) -> list[Mark]:
    return [
        curves([path], Stroke(theme.ink, 1.5 if len(path) < 100 else 1, label=tr("path"))),
        Dots(path[:60], (Glyph(Shape.CIRCLE, 4, theme.ink),)),
        Dots(path[-1:], (Glyph(Shape.CIRCLE, 11, theme.step, theme.ink, 1.5, tr("now")),)),
    ]


def paint(plot: Plot, sight: Sight) -> None:
    moment, theme = sight.moment, sight.theme
    learner = moment.learner
    try:
        descent = (
            learner
            if isinstance(learner, Descending)
            else BatchDescent(learner.problem, learner.settings)
        )
    except CannotTrain:
        plot.show_picture(theme, message(nothing_yet()))
        return
    optimum = np.append(learner.optimum.state.w, learner.optimum.state.b)
    path = np.array([(state.w[0], state.b) for state in moment.trail()])
    reach = 1.2 * max(np.abs(optimum).max(), np.abs(path[0] - optimum).max()) or 1.0
    wanted = Bounds.centred(optimum, np.full(2, 2 * reach))
    standardised = sight.document.standardizes
    across = Scale(tr("w, for the standardised x") if standardised else "w")
    blank = Picture(wanted, (), across, Scale("b"))

    def draw(box: QRectF) -> Picture:
        bounds = wanted.with_equal_scales(box.width(), box.height())
        rings = _contours(descent.hessian, optimum, float(bounds.size.max()) / 2)
        star = Glyph(Shape.STAR, 13, theme.best, theme.paper, 1, tr("optimum"))
        marks = [
            curves(rings, Stroke(faded(theme.accent, 0.55), 1, label=tr("equal loss"))),
            Dots(places(optimum), (star,)),
            *path_marks(path, theme),
        ]
        return Picture(bounds, marks, blank.across, blank.up)

    plot.compose(theme, draw, blank)


def _contours(hessian: Floats, centre: Floats, reach: float) -> list[Floats]:
    """The loss is a quadratic, so these are ellipses along the Hessian's eigenvectors."""
    curvatures, directions = np.linalg.eigh(hessian)
    stretch = np.sqrt(curvatures[-1] / np.maximum(curvatures, 1e-10 * curvatures[-1]))
    angles = np.linspace(0, 2 * np.pi, 73)
    ring = (np.column_stack([np.cos(angles), np.sin(angles)]) * stretch) @ directions.T
    radii = 1.3 * reach * (np.arange(1, CONTOURS + 1) / CONTOURS) ** 2
    return [centre + radius * ring for radius in radii]


def started_at(sight: Sight, place: Floats) -> Document:
    """The document whose descent starts at this place in the picture."""
    weights = Polynomial(sight.moment.learner.basis, place[:1], float(place[1])).weights
    start = tuple(float(f"{np.clip(v, -1e30, 1e30):.4g}") for v in (*weights.w, weights.b))
    method = sight.document.regression.method
    return sight.document.with_settings(
        start=start, method=Method.GRADIENT if method is Method.EXACT else method
    )
