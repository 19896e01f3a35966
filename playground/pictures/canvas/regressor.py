"""What any regressor draws on the canvas: the fit, its residuals and their squares."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.functions import Function
from playground.core.outcome import Status
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.canvas.field import is_straight
from playground.pictures.canvas.layers import Layers
from playground.pictures.geometry import round_step
from playground.pictures.glide import Blend
from playground.pictures.marks import (
    Boxes,
    Mark,
    Segments,
    Stroke,
    Texts,
    Tint,
    curves,
    places,
)
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.point_marks import thinned
from playground.pictures.theme import faded

MOST_RESIDUALS = 500
MOST_SQUARES = 100


class RegressorLayers(Layers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        steps = document.settings.takes_steps
        stepping = (Overlay.PREVIOUS, Overlay.OPTIMUM) if steps else ()
        return (Overlay.RESIDUALS, Overlay.SQUARES, *stepping)

    def under(self) -> list[Mark]:
        marks: list[Mark] = []
        if self.shows(Overlay.SQUARES):
            marks.append(self._squares())
        if self.shows(Overlay.RESIDUALS):
            marks.append(self.residual_lines())
        if self.shows(Overlay.PREVIOUS):
            marks.append(self.previous())
        if self.moment.state.points:
            marks += self.step_marks()
        return marks

    def over(self) -> list[Mark]:
        settled = self.moment.status is not Status.UNDETERMINED
        label = tr("fit") if settled else tr("one of many equally good fits")
        label = tr("fitted = actual") if self.plane.projected else label
        return [curves(self.result(), Stroke(self.theme.ink, 2.5, 0 if settled else 9, label))]

    def outline(self, function: Function | Blend) -> list[Floats]:
        left, right = self.mesh[0][[0, -1]]
        xs = np.linspace(left, right, 2 if is_straight(function) else 400)
        if self.plane.projected:
            return [np.column_stack([xs, xs])]
        with np.errstate(all="ignore"):
            ys = function(self.plane.features(np.column_stack([xs, xs])))
        return [np.column_stack([xs, ys])]

    def probe_place(self, xy: Floats) -> tuple[Floats, str]:
        with np.errstate(all="ignore"):
            (f,) = self.moment.function(self.plane.features(places(xy)))
        return np.array([xy[0], f]), number(f)

    def meaning(self, symbol: str) -> list[Mark]:
        if symbol in ("residual", "gradient"):
            return [self.residual_lines()]
        if symbol not in ("w", "b"):
            return super().meaning(symbol)
        weights, colour = self.view_state.weights, self.theme.accent
        if weights is None or len(weights.w) > 1 or self.frame.document.feature_map:
            return super().meaning("f")
        if symbol == "b":  # The height at x = 0
            corners, text = places((0, 0), (0, weights.b)), "b"
        else:  # The rise over a run
            run = round_step(self.mapping.bounds.size[0] / 10)
            x = run * round(self.mapping.bounds.centre[0] / run)
            low, high = weights.w[0] * np.array([x, x + run]) + weights.b
            corners = places((x, low), (x + run, low), (x + run, high))
            text = "w" if run == 1 else f"{number(run)}·w"
        name = Texts(places(corners[-2:].mean(axis=0)), [text], colour, (10, 0), backed=True)
        return [curves([corners], Stroke(colour, 2)), name]

    def state_of(self, row: int) -> list[str]:
        return [f"f − y = {number(self.moment.outputs[row] - self.moment.part.y[row], 3)}"]

    def residual_lines(self) -> Segments:
        opacity, width = (0.6, 1.4) if len(self.data) <= 50 else (0.45, 1)
        stroke = Stroke(faded(self._error_colour, opacity), width, label=tr("residual"))
        return Segments(*self._residuals(MOST_RESIDUALS), stroke)

    @property
    def _error_colour(self) -> str:
        return self.theme.wrong if self.hand_outputs is None else self.theme.hand

    def _residuals(self, most: int) -> tuple[Floats, Floats]:
        """From each point to its prediction: by a line drawn by hand, or else the full model."""
        rows = thinned(self.data.ids, most)
        note = tr("Residuals are drawn for a sample of the points.")
        if len(rows) < len(self.data) and note not in self.notes:
            self.notes.append(note)
        f = self.outputs if self.hand_outputs is None else self.hand_outputs
        return self.xy[rows], np.column_stack([self.xy[rows, 0], f[rows]])

    def _squares(self) -> Boxes:
        """Square on the screen, whatever the axes' scales."""
        a, b = self._residuals(MOST_SQUARES)
        across, up = self.mapping.pixels_per_unit
        b[:, 0] += (a[:, 1] - b[:, 1]) * up / across
        return Boxes(a, b, Tint(faded(self._error_colour, 0.14), tr("squared residual")))
