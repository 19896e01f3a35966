"""What the perceptron adds to the canvas: its counts of updates, and the pocket's two lines."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.functions import Function
from playground.core.learners.perceptron import Perceptron, Pocket
from playground.core.outcome import Status
from playground.files.scene import Overlay
from playground.i18n import tr
from playground.plots.canvas.classifier import ClassifierLayers
from playground.plots.drawing.marks import Mark, Stroke, Texts, curves

MOST_COUNTS = 150


class PerceptronLayers(ClassifierLayers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[Overlay, ...]:
        return (*super().overlays(document), Overlay.COUNTS)

    def moving_function(self, state: object) -> Function:
        learner = self.moment.learner
        if isinstance(learner, Pocket):
            return self.moment.learner.hyperplane(state)  # type: ignore[no-any-return]
        return super().moving_function(state)

    def moving_outputs(self) -> Floats:
        """Until a pocket run ends, the mistakes that matter are those of the working weights."""
        if not isinstance(self.moment.learner, Pocket) or self.moment.stop:
            return super().moving_outputs()
        outputs = self.moment.outputs.copy()
        outputs[self.moment.part.rows] = self.moment.state.f
        return outputs

    def guides(self) -> list[Mark]:
        learner, state = self.moment.learner, self.moment.state
        if isinstance(learner, Pocket):
            stroke = Stroke(self.theme.accent, 1.5, label=tr("working weights"))
            return [curves(self.outline(learner.hyperplane(state)), stroke)]
        if isinstance(learner, Perceptron) and self.moment.status is Status.INSEPARABLE:
            stroke = Stroke(self.theme.best, 2, 8, tr("best so far"))
            return [curves(self.outline(learner.hyperplane(state.best)), stroke)]
        return []

    def over(self) -> list[Mark]:
        marks = super().over()
        if self.shows(Overlay.COUNTS) and self.one_pair:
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
