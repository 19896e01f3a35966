"""What logistic regression adds to the canvas: shading that deepens with the probability."""

import math

import numpy as np

from playground.core.document import Document
from playground.explain.numbers import number
from playground.i18n import tr
from playground.models.logistic.loss import sigmoid
from playground.pictures.canvas.classifier import ClassifierLayers
from playground.pictures.diagrams.loss import LossDiagram, MarginLoss
from playground.pictures.marks import Areas, Mark, Stroke, Tint, curves
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.palette import coloured
from playground.pictures.theme import faded

SHADES = (0.5, 0.6, 0.7, 0.8, 0.9)  # The probabilities at which a class's colour deepens


class LogisticLayers(ClassifierLayers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        descends = document.settings.exact is not None
        return (*super().overlays(document), *((Overlay.OPTIMUM,) if descends else ()))

    def regions(self) -> list[Mark]:
        pair = self.moment.part.pair
        if pair is None or (len(self.frame.moments) > 1 and self.view_state.view.pair is None):
            return super().regions()
        if not self.moment.begun and not self.outputs.any():
            return []
        colours, marks = coloured(self.theme, self.data).classes, list[Mark]()
        levels = [math.log(p / (1 - p)) for p in SHADES]
        for k, (low, high) in enumerate(zip(levels, [*levels[1:], 1e300], strict=True)):
            for label, ends in zip(pair, ((-high, -low), (low, high)), strict=True):
                band = self.field.between(*(end - self.level for end in ends))
                marks.append(Areas(band, Tint(faded(colours[label], 0.03 + 0.045 * k))))
        return marks

    def guides(self) -> list[Mark]:
        sure = math.log(SHADES[-1] / (1 - SHADES[-1]))
        lines = [line for f in (-sure, sure) for line in self.field.lines(f - self.level)]
        label = tr("p = 0.1 and 0.9")
        return [curves(lines, Stroke(faded(self.theme.muted, 0.6), 1, 3, label))]

    def state_of(self, row: int) -> list[str]:
        if self.view_state.overview:
            return super().state_of(row)
        p = float(sigmoid(np.array(self.moment.outputs[row])))
        return [*super().state_of(row), f"p = {number(p, 3)}"]


class LogLossDiagram(LossDiagram):
    own = MarginLoss.LOG
