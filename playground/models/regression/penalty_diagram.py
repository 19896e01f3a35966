"""Why the lasso drops terms and ridge does not: a diamond and a circle on the same contours."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import term_count
from playground.core.document import Document
from playground.core.work import finish
from playground.explain.names import term_names
from playground.i18n import phrase, tr
from playground.models.regression.descent import Fit, FitState
from playground.models.regression.lasso_solver import least_lasso
from playground.models.regression.least_squares import triangle
from playground.models.regression.settings import RegressionSettings
from playground.pictures.diagram import Diagram, GridCell, Size, message, path_marks
from playground.pictures.geometry import Bounds
from playground.pictures.marks import (
    Areas,
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Shape,
    Stroke,
    Tint,
    curves,
    places,
)
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState

_ANGLES = np.linspace(0, 2 * np.pi, 145)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
DIAMOND = places((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))


class Bowl:
    """The squared error over two weights, with b at its best: ‖R·(w − centre)‖², and a constant."""

    def __init__(self, X: Floats, y: Floats, bias: bool) -> None:
        if bias:
            X, y = X - X.mean(axis=0), y - y.mean()
        self.centre = np.asarray(np.linalg.lstsq(X, y)[0], float)
        self.R = finish(triangle(np.vstack([X, np.zeros((2, 2))])))
        self.is_round = bool(np.linalg.matrix_rank(self.R, rtol=1e-7) == 2)

    def height(self, w: Floats) -> float:
        return float(np.hypot.reduce(self.R @ (w - self.centre)))

    def contour(self, height: float) -> Floats:
        return np.asarray(self.centre + height * np.linalg.solve(self.R, CIRCLE.T).T, float)

    def least(self, lasso: float, ridge: float) -> Floats:
        w = finish(least_lasso(self.R, self.R @ self.centre, lasso, ridge))
        return self.centre if w is None else w

    def ridge_at(self, height: float) -> Floats:
        """Ridge's answer on this contour. Along the bowl's axes it has a formula."""
        _, S, Vt = np.linalg.svd(self.R)
        S = S / S[0]
        low, high = S[1] ** 2 * 1e-9, 1e9
        for _ in range(40):
            ridge = np.sqrt(low * high)
            w: Floats = (S**2 / (S**2 + ridge) * (Vt @ self.centre)) @ Vt
            low, high = (ridge, high) if self.height(w) < height else (low, ridge)
        return w

    def lasso_at(self, height: float) -> Floats:
        """The lasso's answer on this contour: where it comes nearest to 0 by |w₁| + |w₂|."""
        if height >= self.height(np.zeros(2)):
            return np.zeros(2)
        inverse = np.linalg.inv(self.R)
        normals = places((1, 1), (1, -1), (-1, 1), (-1, -1)) @ inverse
        normals /= np.hypot.reduce(normals, axis=1)[:, None]
        found = list(self.centre - height * normals @ inverse.T)  # It touches a side,
        for axis, column in zip(np.eye(2), self.R.T, strict=True):  # or a corner.
            nearest = axis * (column @ self.R @ self.centre) / (column @ column)
            if (room := height**2 - self.height(nearest) ** 2) >= 0:
                found.append(nearest - np.sign(nearest) * np.sqrt(room / (column @ column)))
        return np.array(min(found, key=lambda w: float(np.abs(w).sum())))


class PenaltyDiagram(Diagram):
    key, title = "penalty", phrase("Penalty")
    tip = phrase(
        "The smallest diamond and circle that reach this fit's squared error. The diamond often "
        "touches at a corner, where a weight is 0."
    )

    @staticmethod
    def applies(document: Document) -> bool:
        settings = document.settings
        assert isinstance(settings, RegressionSettings)
        penalised = settings.is_lasso or settings.ridge > 0
        return penalised and term_count(document.input_count, settings.degree) == 2

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        return [(0, 0, 1, 1), (0, 1, 1, 1)]

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture]:
        learner: object = view_state.moment.learner
        assert isinstance(learner, Fit) and isinstance(learner.settings, RegressionSettings)
        settings, y = learner.settings, learner.problem.y
        if learner.X.shape[1] != 2:  # The frame is of an earlier document.
            return [message(""), message("")]
        bowl = Bowl(learner.X, y, settings.bias)
        if not bowl.is_round:
            return [message(tr("One term follows from the other.")), message("")]
        height = bowl.height(
            bowl.least(len(y) * settings.lasso * settings.is_lasso, settings.ridge)
        )
        lasso, ridge = bowl.lasso_at(height), bowl.ridge_at(height)
        diamond, circle = DIAMOND * np.abs(lasso).sum(), CIRCLE * np.hypot.reduce(ridge)
        bounds = Bounds.around(np.vstack([diamond, circle, bowl.centre]), 0.2)
        panels = (diamond, lasso, tr("Lasso"), True), (circle, ridge, tr("Ridge"), False)
        return [
            _panel(view_state, bowl, bounds, shape, w, title, is_lasso)
            for shape, w, title, is_lasso in panels
        ]


def _panel(
    view_state: ViewState,
    bowl: Bowl,
    wanted: Bounds,
    shape: Floats,
    w: Floats,
    title: str,
    is_lasso: bool,
) -> Picture:
    """The two are narrow, so they share a legend: dots on the left, and lines on the right."""
    dots, lines, settings = is_lasso, not is_lasso, view_state.moment.learner.settings
    assert isinstance(settings, RegressionSettings)
    theme, height, top = view_state.theme, bowl.height(w), bowl.height(np.zeros(2))
    rings = [bowl.contour(top * share) for share in (0.1, 0.25, 0.45, 0.7, 1)]
    far = 10 * float(wanted.size.max())
    marks: list[Mark] = [
        curves([places((-far, 0), (far, 0)), places((0, -far), (0, far))], Stroke(theme.muted)),
        Areas([shape], Tint(faded(theme.best, 0.16))),
        curves([shape], Stroke(theme.best, 1.5, label=tr("same penalty") * lines)),
        curves(rings, Stroke(faded(theme.accent, 0.3))),
        curves([bowl.contour(height)], Stroke(theme.accent, 1.5, label=tr("same error") * lines)),
        Dots(
            places(bowl.centre),
            (Glyph(Shape.PLUS, 10, theme.accent, label=tr("no penalty") * dots),),
        ),
    ]
    if is_lasso == settings.is_lasso and settings.takes_steps:
        trail = [state.w for state in view_state.moment.trail() if isinstance(state, FitState)]
        marks += path_marks(np.array(trail), theme, view_state.stepped)
    marks.append(
        Dots(places(w), (Glyph(Shape.STAR, 14, theme.best, theme.paper, 1, tr("answer") * dots),))
    )
    assert view_state.frame is not None
    across, up = (Scale(f"w: {name}") for name in term_names(view_state.frame.document))
    return Picture(wanted, marks, across, up, title=title, equal_scales=True)
