"""What the perceptron adds to the canvas: its counts of updates, and the pocket's two lines."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.functions import Function
from playground.core.learner import State
from playground.core.outcome import Status
from playground.i18n import phrase, tr
from playground.models.perceptron.perceptron import PerceptronState, Pocket
from playground.pictures.canvas.classifier import ClassifierLayers
from playground.pictures.marks import Mark, Stroke, Texts, curves
from playground.pictures.overlays import OverlayOption

MOST_COUNTS = 150


class PerceptronOverlay(OverlayOption):
    COUNTS = "counts", phrase("Update counts"), phrase("How often each point has caused an update.")


class PerceptronLayers(ClassifierLayers):
    own_overlays = tuple(PerceptronOverlay)

    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        return (*super().overlays(document), PerceptronOverlay.COUNTS)

    def moving_function(self, state: State) -> Function:
        if isinstance(state, PerceptronState):
            return self.moment.learner.with_weights(state.w, state.b)
        return super().moving_function(state)

    def moving_outputs(self) -> Floats:
        """Until a pocket run ends, the mistakes that matter are those of the working weights."""
        state = self.moment.state
        if not self._has_pocket or self.moment.stop or not isinstance(state, PerceptronState):
            return super().moving_outputs()
        outputs = self.moment.outputs.copy()
        outputs[self.moment.part.rows] = state.f
        return outputs

    @property
    def _has_pocket(self) -> bool:
        return issubclass(self.moment.part.method.learner, Pocket)

    def guides(self) -> list[Mark]:
        state = self.moment.state
        if self._has_pocket:
            stroke = Stroke(self.theme.accent, 1.5, label=tr("working weights"))
            return [curves(self.outline(self.moving_function(state)), stroke)]
        if isinstance(state, PerceptronState) and self.moment.status is Status.INSEPARABLE:
            best = self.moment.learner.with_weights(state.best.w, state.best.b)
            return [curves(self.outline(best), Stroke(self.theme.best, 2, 8, tr("best so far")))]
        return []

    def over(self) -> list[Mark]:
        marks = super().over()
        if self.shows(PerceptronOverlay.COUNTS) and self.one_pair:
            part = self.moment.part
            counts = part.timeline.updates(self.moment.state.t)
            used = np.flatnonzero(counts)
            if len(used) > MOST_COUNTS:
                used = used[np.argsort(-counts[used], kind="stable")[:MOST_COUNTS]]
                self.notes.append(tr("Only the highest counts are shown."))
            texts = [f"×{count}" for count in counts[used].tolist()]
            offset = (self.size / 2 + 2, -self.size / 4)
            marks.append(Texts(self.xy[part.rows[used]], texts, self.theme.accent, offset))
        return marks
