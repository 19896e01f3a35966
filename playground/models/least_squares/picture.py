"""What the least-squares classifier adds to the canvas: the lines on which f equals y."""

from playground.core.document import Document
from playground.i18n import tr
from playground.pictures.canvas.classifier import ClassifierLayers
from playground.pictures.diagrams.loss import LossDiagram, MarginLoss
from playground.pictures.marks import Mark, Stroke, curves
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.theme import faded


class LeastSquaresLayers(ClassifierLayers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        steps = document.settings.takes_steps
        return (
            *(o for o in super().overlays(document) if steps or o is not Overlay.PREVIOUS),
            *((Overlay.OPTIMUM,) if steps else ()),
        )

    def guides(self) -> list[Mark]:
        lines = [*self.field.lines(-1), *self.field.lines(1)]
        return [curves(lines, Stroke(faded(self.theme.muted, 0.6), 1, 3, tr("no error: f = ±1")))]


class SquaredLossDiagram(LossDiagram):
    own = MarginLoss.SQUARED
