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
from playground.models.perceptron.mistakes import MistakeState
from playground.models.perceptron.perceptron import PerceptronState, Pocket
from playground.models.perceptron.settings import PerceptronSettings
from playground.models.perceptron.stopping import Novikoff, best_so_far
from playground.models.perceptron.update_arrows import UpdateArrows
from playground.pictures.canvas.classifier import ClassifierLayers, is_linear
from playground.pictures.glide import gliding_function
from playground.pictures.marks import Mark, Segments, Stroke, Texts, curves, places
from playground.pictures.overlays import OverlayOption

MOST_COUNTS = 150


class PerceptronOverlay(OverlayOption):
    COUNTS = "counts", phrase("Update counts"), phrase("How often each point has caused an update.")
    BOUND = (
        "bound",
        phrase("R and γ"),
        phrase("At the end of the run, the two lengths in Novikoff's bound."),
    )


def has_flat_bound(document: Document) -> bool:
    """With a bias, R and γ are measured in one more dimension than the canvas has."""
    as_drawn = len(document.features) == 2 and is_linear(document) and not document.standardizes
    settings = document.settings
    return as_drawn and isinstance(settings, PerceptronSettings) and not settings.bias


class PerceptronLayers(ClassifierLayers):
    own_overlays = tuple(PerceptronOverlay)

    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        bound = [PerceptronOverlay.BOUND] if has_flat_bound(document) else []
        return (*super().overlays(document), PerceptronOverlay.COUNTS, *bound)

    def moving_function(self, state: State) -> Function:
        if isinstance(state, PerceptronState):
            return self.moment.part.of_features(self.moment.learner.with_weights(state.w, state.b))
        return super().moving_function(state)

    def wrong(self, moment: Moment) -> Mask:
        """Until a pocket run ends, the mistakes that matter are those of the working weights.

        A projection shows the pocket's line alone, and so it shows that line's mistakes.
        """
        wrong = super().wrong(moment)
        pocketed = self._has_pocket and (moment.stop or self.plane.projected)
        if isinstance(moment.state, MistakeState) and not pocketed:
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
        settings = self.frame.document.settings
        binary = isinstance(settings, PerceptronSettings) and settings.binary_labels
        name = "η(y − ŷ)x" if binary else "ηyx"
        return UpdateArrows(
            origin, x, old, new, name, self.view_state.stepped, self.mapping, self.theme
        )

    @property
    def _has_pocket(self) -> bool:
        return issubclass(self.moment.part.method.learner, Pocket)

    def guides(self) -> list[Mark]:
        if self._has_pocket:
            stroke = Stroke(self.theme.accent, 1.5, label=tr("working weights"))
            working = gliding_function(
                self.glide, self.moment, lambda moment: self.moving_function(moment.state)
            )
            return [curves(self.elsewhere(working), stroke)]
        if self.moment.status is Status.INSEPARABLE and (record := best_so_far(self.moment)):
            best = self.moment.part.function(record.state)
            return [curves(self.elsewhere(best), Stroke(self.theme.best, 2, 8, tr("best so far")))]
        return []

    def over(self) -> list[Mark]:
        evidence = self.moment.stop.evidence if self.one_pair and self.moment.stop else None
        wanted = self.shows(PerceptronOverlay.BOUND) and has_flat_bound(self.frame.document)
        if wanted and isinstance(evidence, Novikoff):
            return super().over() + self._bound(evidence)
        return super().over()

    def _bound(self, novikoff: Novikoff) -> list[Mark]:
        """The circle that holds the points, and the widest empty street through its centre."""
        theme, R, normal = self.theme, novikoff.radius, self.on_axes(np.array(novikoff.normal))
        angles, rows = np.linspace(0, 2 * np.pi, 97), self.moment.part.rows
        farthest = max(self.xy[rows], key=lambda xy: float(xy @ xy))
        along, gamma = np.array([normal[1], -normal[0]]), novikoff.margin * normal
        half = along * np.sqrt(max(R**2 - novikoff.margin**2, 0))
        edges = [places(side - half, side + half) for side in (gamma, -gamma)]
        circle, foot = R * np.column_stack([np.cos(angles), np.sin(angles)]), 0.6 * half
        return [
            curves([circle], Stroke(theme.accent, 1.5)),
            Segments(places((0, 0)), places(farthest), Stroke(theme.accent, 2, arrow=True)),
            Texts(places(0.6 * farthest), ["R"], theme.accent, (8, 0), backed=True),
            curves(edges, Stroke(theme.best, 1.5, 5)),
            Segments(places(foot), places(foot + gamma), Stroke(theme.best, 2, arrow=True)),
            Texts(places(foot + gamma / 2), ["γ"], theme.best, (8, 0), backed=True),
        ]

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
