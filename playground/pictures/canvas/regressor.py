"""What any regressor draws on the canvas: the fit, its residuals and their squares."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.functions import Function, is_hyperplane
from playground.core.outcome import Status
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.canvas.layers import Layers
from playground.pictures.marks import (
    Boxes,
    Mark,
    Segments,
    Stroke,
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
            opacity, width = (0.75, 1.6) if len(self.data) <= 50 else (0.55, 1)
            stroke = Stroke(faded(self._error_colour, opacity), width, label=tr("residual"))
            marks.append(Segments(*self._residuals(MOST_RESIDUALS), stroke))
        if self.shows(Overlay.PREVIOUS):
            marks.append(self.previous())
        if self.moment.state.points:
            marks += self.step_marks()
        return marks

    def over(self) -> list[Mark]:
        settled = self.moment.status is not Status.UNDETERMINED
        label = tr("fit") if settled else tr("one of many equally good fits")
        return [curves(self.result(), Stroke(self.theme.ink, 2.5, 0 if settled else 9, label))]

    def outline(self, function: Function) -> list[Floats]:
        left, right = self.mesh[0][[0, -1]]
        xs = np.linspace(left, right, 2 if is_hyperplane(function) else 400)
        with np.errstate(all="ignore"):
            ys = function(self.plane.features(np.column_stack([xs, xs])))
        return [np.column_stack([xs, ys])]

    def probe_place(self, xy: Floats) -> tuple[Floats, str]:
        with np.errstate(all="ignore"):
            (f,) = self.moment.function(self.plane.features(places(xy)))
        return np.array([xy[0], f]), number(f)

    @property
    def _error_colour(self) -> str:
        return self.theme.wrong if self.hand_outputs is None else self.theme.hand

    def _residuals(self, most: int) -> tuple[Floats, Floats]:
        """From each point to its prediction: by a line drawn by hand, or else the full model."""
        rows = thinned(self.data.ids, most)
        note = tr("Residuals are drawn for a sample of the points.")
        if len(rows) < len(self.data) and note not in self.notes:
            self.notes.append(note)
        f = self.moment.outputs if self.hand_outputs is None else self.hand_outputs
        return self.xy[rows], np.column_stack([self.xy[rows, 0], f[rows]])

    def _squares(self) -> Boxes:
        """Square on the screen, whatever the axes' scales."""
        a, b = self._residuals(MOST_SQUARES)
        across, up = self.mapping.pixels_per_unit
        b[:, 0] += (a[:, 1] - b[:, 1]) * up / across
        return Boxes(a, b, Tint(faded(self._error_colour, 0.14), tr("squared residual")))
