"""What the perceptron adds to the canvas: its update as three arrows, counts, and the pocket."""

from functools import cached_property

import numpy as np

from playground.core.arrays import Mask
from playground.core.document import Document
from playground.core.frame import Moment
from playground.core.functions import Function, Polynomial, is_hyperplane
from playground.core.learner import State
from playground.core.outcome import Status
from playground.i18n import phrase, tr
from playground.models.perceptron.perceptron import MistakeState, PerceptronState, Pocket
from playground.models.perceptron.update_arrows import UpdateArrows
from playground.pictures.canvas.classifier import ClassifierLayers, is_linear
from playground.pictures.glide import gliding_function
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

    def wrong(self, moment: Moment) -> Mask:
        """Until a pocket run ends, the mistakes that matter are those of the working weights."""
        wrong = super().wrong(moment)
        if isinstance(moment.state, MistakeState) and not (self._has_pocket and moment.stop):
            wrong[moment.part.rows] = moment.state.wrong
        return wrong

    def arrows(self) -> list[Mark]:
        update = self._update
        if update is None:
            return super().arrows()
        self.notes += update.notes()
        return [*update.point(), *update.old_w(), *update.push(), *update.new_w()]

    def meaning(self, symbol: str) -> list[Mark]:
        update = self._update if self.one_pair else None
        if update and symbol == "w":
            return update.new_w()
        if update and symbol in ("push", "eta", "gradient"):
            return update.push()
        return [*super().meaning(symbol), *(update.point() if update and symbol == "x" else [])]

    @cached_property
    def _update(self) -> UpdateArrows | None:
        """If the step can be drawn in the plane of the canvas."""
        moment, after = self.moment, self.moving_function(self.moment.state)
        flat = len(self.frame.document.features) == 2 and is_linear(self.frame.document)
        if not flat or moment.before is None or moment.status not in (None, Status.CONVERGED):
            return None
        before = self.moving_function(moment.before)
        if not (isinstance(before, Polynomial) and isinstance(after, Polynomial)):
            return None
        if not is_hyperplane(after):
            return None
        scaling = after.basis.scaling
        old, new = (self.on_axes(function.w * scaling.scale) for function in (before, after))
        origin, x = self.on_axes(scaling.shift), self.xy[moment.used_rows[0]]
        return UpdateArrows(origin, x, old, new, self.view_state.stepped, self.mapping, self.theme)

    @property
    def _has_pocket(self) -> bool:
        return issubclass(self.moment.part.method.learner, Pocket)

    def guides(self) -> list[Mark]:
        state = self.moment.state
        if self._has_pocket:
            stroke = Stroke(self.theme.accent, 1.5, label=tr("working weights"))
            working = gliding_function(
                self.glide, self.moment, lambda moment: self.moving_function(moment.state)
            )
            return [curves(self.elsewhere(working), stroke)]
        if isinstance(state, PerceptronState) and self.moment.status is Status.INSEPARABLE:
            best = self.moment.learner.with_weights(state.best.w, state.best.b)
            return [curves(self.elsewhere(best), Stroke(self.theme.best, 2, 8, tr("best so far")))]
        return []

    def point_marks(self) -> list[Mark]:
        marks: list[Mark] = []
        if self.shows(PerceptronOverlay.COUNTS) and self.one_pair:
            part = self.moment.part
            counts = part.timeline.updates(self.moment.state.t)
            used = np.flatnonzero(counts)
            if len(used) > MOST_COUNTS:
                used = used[np.argsort(-counts[used], kind="stable")[:MOST_COUNTS]]
                self.notes.append(tr("Only the highest counts are shown."))
            texts = [f"×{count}" for count in counts[used].tolist()]
            offset = (self.size / 2 + 2, -self.size / 4)
            marks.append(
                Texts(self.xy[part.rows[used]], texts, self.theme.accent, offset, optional=True)
            )
        return marks
