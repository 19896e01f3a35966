"""What support vector regression adds to the canvas: the tube, the slack and the rings."""

from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.i18n import tr
from playground.models.svm.dual_diagram import gap_chart
from playground.models.svr.settings import SvrSettings
from playground.pictures.canvas.regressor import MOST_RESIDUALS, RegressorLayers
from playground.pictures.diagrams.curve import Charter, CurveDiagram
from playground.pictures.marks import (
    Areas,
    Dots,
    Glyph,
    Mark,
    Segments,
    Shape,
    Stroke,
    Tint,
    curves,
)
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.point_marks import lightness, thinned
from playground.pictures.theme import faded


class SvrLayers(RegressorLayers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        return tuple(o for o in super().overlays(document) if o is not Overlay.SQUARES)

    @property
    def epsilon(self) -> float:
        settings = self.frame.document.settings
        assert isinstance(settings, SvrSettings)
        return settings.epsilon

    def result(self) -> list[Floats]:
        return self._fit

    @cached_property
    def _fit(self) -> list[Floats]:
        return super().result()

    @cached_property
    def _edges(self) -> list[Floats]:
        return [line + np.array([0, side * self.epsilon]) for line in self._fit for side in (1, -1)]

    def under(self) -> list[Mark]:
        if not self._edges:
            return super().under()
        _, _, bottom, top = self.mapping.bounds
        ring = np.nan_to_num(np.vstack([self._edges[0], self._edges[1][::-1]]))
        ring[:, 1] = (
            ring[:, 1].clip(2 * bottom - top, 2 * top - bottom) if len(ring) > 4 else ring[:, 1]
        )
        tube = Areas([ring], Tint(faded(self.theme.accent, 0.12), tr("ε-tube")))
        return [tube, self._edge_lines(), *super().under()]

    def over(self) -> list[Mark]:
        return [*super().over(), self._rings()] if self.frame.has_answer else super().over()

    def step_marks(self) -> list[Mark]:
        return [] if self.moment.stop else super().step_marks()

    def meaning(self, symbol: str) -> list[Mark]:
        if symbol == "margin":
            return [self._edge_lines()]
        return [self.residual_lines()] if symbol == "slack" else super().meaning(symbol)

    def state_of(self, row: int) -> list[str]:
        supports = self.data.ids[row] in self.view_state.support
        return [*super().state_of(row), *[tr("support vector")] * supports]

    def residual_lines(self) -> Segments:
        """Only the part outside the tube costs anything."""
        if self.hand_outputs is not None:
            return super().residual_lines()
        rows = thinned(self.data.ids, MOST_RESIDUALS)
        xy, f = self.xy[rows], self.outputs[rows]
        edge = np.column_stack([xy[:, 0], xy[:, 1].clip(f - self.epsilon, f + self.epsilon)])
        outside = edge[:, 1] != xy[:, 1]
        stroke = Stroke(
            faded(self.theme.wrong, 0.6), 1.4 if len(rows) <= 50 else 1, 0, tr("slack ξ")
        )
        return Segments(xy[outside], edge[outside], stroke)

    def _edge_lines(self) -> Segments:
        return curves(self._edges, Stroke(faded(self.theme.accent, 0.7), 1))

    def _rings(self) -> Dots:
        rows = self.drawn[np.isin(self.data.ids[self.drawn], self.view_state.support)]
        ink = faded(self.theme.ink, 0.7 * lightness(len(rows)))
        glyph = Glyph(Shape.CIRCLE, self.size * 1.5 + 3, None, ink, 1.2, tr("support vector"))
        return Dots(self.xy[rows], (glyph,))


class SvrCurveDiagram(CurveDiagram):
    def charts(self, document: Document) -> tuple[Charter, ...]:
        return (gap_chart,)
