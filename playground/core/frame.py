"""One step of a run, as a value that a view can draw. It works things out when first asked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, blocks, take_rows
from playground.core.basis import expand
from playground.core.document import Document
from playground.core.functions import Function, Polynomial, Weights
from playground.core.kernels import KernelKind
from playground.core.learner import Learner, State
from playground.core.outcome import Overlap, Status, Stop
from playground.core.parts import Pair, Part
from playground.core.scores import ClassScores, FitScores, Scores
from playground.core.voting import Vote
from playground.core.work import Job, Work, finish


def _fill(outputs: Floats, rows: Ints, function: Function, X: Floats) -> Work[Floats]:
    for block in blocks(len(rows), X.shape[1] // 32):  # A wide table is not copied whole.
        outputs[rows[block]] = yield from function.values(take_rows(X, rows[block]))
    return outputs


@dataclass(frozen=True, eq=False)
class Moment:
    """One learner at one step. `state` and `before` are of that learner's own kind."""

    part: Part
    state: State
    before: State | None = None
    stop: Stop | None = None

    @property
    def learner(self) -> Learner[State]:
        return self.part.learner

    @cached_property
    def function(self) -> Function:
        return self.part.function(self.state)

    @property
    def status(self) -> Status | None:
        return self.stop.status if self.stop else None

    @property
    def begun(self) -> bool:
        return self.state.t > 0 or self.stop is not None

    @property
    def has_answer(self) -> bool:
        """False if no answer exists, so that the run stopped at once, or none can be trusted."""
        hopeless = self.state.t == 0 and self.status is Status.INSEPARABLE
        return not hopeless and self.status is not Status.UNRESOLVED

    @cached_property
    def weights(self) -> Weights | None:
        """In the data's own units, with 0 for mere rounding error. None for a kernel."""
        function = self.function
        if not isinstance(function, Polynomial) or not self.has_answer:
            return None
        if self.learner.kernel.kind is not KernelKind.LINEAR:
            return None
        theta, undecided = np.append(function.weights.w, function.weights.b), tuple[int, ...]()
        if self.stop and self.stop.evidence:
            theta, undecided = self.stop.evidence.decided(theta)
        weights = Weights(theta[:-1], float(theta[-1]), undecided)
        with np.errstate(over="ignore", invalid="ignore"):  # Only the scaled terms are sure to fit.
            reach = expand(self.part.reach[None], function.basis.degree)[0]
            if not np.isfinite(reach @ np.abs(weights.w)):
                return weights
        arrived = self.status in (Status.CONVERGED, Status.UNDETERMINED)
        return weights.without_dust(reach, self.learner.output_scale if arrived else 0.0)

    @property
    def bias(self) -> float:
        """b in the data's own units, with 0 for mere rounding error."""
        if self.weights is not None:
            return self.weights.b
        return self.function.b if abs(self.function.b) >= 1e-12 * self.learner.output_scale else 0.0

    @cached_property
    def f(self) -> Floats:
        """f(x) for the training points."""
        return self.part.learner.outputs(self.state)

    @cached_property
    def outputs(self) -> Floats:
        """f(x) for every row of the data."""
        if len(self.part.rows) == len(self.part.X):
            return self.f
        return finish(self._evaluation.wait())

    def prepare(self) -> Work[None]:
        """Work out `outputs` in slices: with a kernel, the rows outside training take long."""
        if len(self.part.rows) < len(self.part.X):
            yield from self._evaluation.wait()

    def take_over(self, old: "Moment", moved: Ints) -> None:
        """Reuse the work of the same state, from before some rows outside training moved."""
        # This is where a cached property keeps its value.
        vars(self).update(function=old.function, f=old.f)
        vars(self)["_evaluation"] = Job(
            _fill(old.outputs.copy(), moved, self.function, self.part.X)
        )

    @cached_property
    def _evaluation(self) -> Job[Floats]:
        others = np.ones(len(self.part.X), bool)
        others[self.part.rows] = False
        outputs = np.empty(len(others))
        outputs[self.part.rows] = self.f
        return Job(_fill(outputs, np.flatnonzero(others), self.function, self.part.X))

    @cached_property
    def objective(self) -> float:
        """Exactly 0 for a fit that misses by rounding error alone."""
        value = self.part.learner.objective(self.state)
        return value if abs(value) > (1e-14 * self.learner.output_scale) ** 2 else 0.0

    @property
    def alphas(self) -> Floats | None:
        return self.part.learner.alphas(self.state)

    @property
    def has_support(self) -> bool:
        """Whether it knows its support vectors."""
        return self.learner.has_margins and self.alphas is not None

    @property
    def used_rows(self) -> Ints:
        """The data's rows that the step used."""
        return self.part.rows[list(self.state.points)]

    @property
    def support_rows(self) -> Ints:
        alphas = self.alphas
        return self.part.rows[:0] if alphas is None else self.part.rows[alphas != 0]

    @property
    def picked(self) -> bool:
        return self.state.t in self.part.timeline.picks

    @property
    def overlap(self) -> Overlap | None:
        evidence = self.stop.evidence if self.stop else None
        return evidence if isinstance(evidence, Overlap) else None

    def trail(self) -> list[State]:
        """The states so far: all of the first ones, and a sample of the later ones."""
        kept = self.part.timeline.checkpoints
        return [*(state for t, state in kept.items() if t < self.state.t), self.state]


@dataclass(frozen=True, eq=False)
class Frame:
    document: Document
    step: int
    moments: tuple[Moment, ...]
    current: int = 0  # The part that took this step
    shortcut: bool = False  # The exact solver's answer, standing in for the end of the run

    @property
    def moment(self) -> Moment:
        return self.moments[self.current]

    def of_pair(self, pair: Pair | None) -> Moment:
        """The moment of that pair of classes. By default it is the pair in training or, once all
        have stopped, the last of those that ended worst.
        """
        asked = (m for m in self.moments if m.part.pair == pair)
        worst = (m for m in self.moments[::-1] if m.status and m.status is self.status)
        return next(asked, None) or next(worst, self.moment)

    @property
    def status(self) -> Status | None:
        """None until every part has stopped, and then the worst of their reasons."""
        statuses = [moment.status for moment in self.moments if moment.status]
        ended = len(statuses) == len(self.moments)
        return max(statuses, key=list(Status).index) if ended else None

    @property
    def has_answer(self) -> bool:
        return any(moment.has_answer for moment in self.moments)

    @property
    def voters(self) -> list[Moment]:
        """The pairs that have something to say."""
        return [m for m in self.moments if m.begun and m.has_answer] or [self.moment]

    def vote(self, outputs: Callable[[Moment], Floats]) -> Vote:
        """At some places, given each voter's f there."""
        votes = self.document.settings.votes
        by_pair = {m.part.pair: votes(outputs(m)) for m in self.voters if m.part.pair}
        return Vote.of(len(self.document.data.classes), by_pair)

    def predict(self, X: Floats) -> Floats | Ints:
        """For new points, given by the document's features: each one's number, or its class."""
        if not self.document.classifies:
            return self.moment.function(X)
        return self.vote(lambda moment: moment.function(X)).winner

    @cached_property
    def predicted(self) -> Ints:
        """The voted class of every row. One past the last class stands for "on the boundary"."""
        vote = self.vote(lambda moment: moment.outputs)
        return np.where(vote.decided, vote.winner, len(self.document.data.classes))

    @cached_property
    def wrong(self) -> Mask:
        wrong: Mask = self.predicted != self.document.data.labels
        return wrong

    @cached_property
    def support_rows(self) -> Ints:
        if len(self.moments) == 1:
            return self.moment.support_rows
        supports = np.zeros(len(self.document.data), bool)
        for moment in self.moments:
            supports[moment.support_rows] = True
        return np.flatnonzero(supports)

    def is_overview(self, pair: Pair | None) -> bool:
        """Whether many classes have finished training, and no one pair of them is asked for."""
        return len(self.moments) > 1 and pair is None and self.status is not None

    def support_ids(self, pair: Pair | None) -> Ints:
        """The ids of the points with α > 0: in the overview, for any pair."""
        rows = self.support_rows if self.is_overview(pair) else self.of_pair(pair).support_rows
        return self.document.data.ids[rows]

    def scores(self, *, test: bool = False) -> Scores | None:
        """On the training rows or the held-out ones. None if there are none, or no answer."""
        data = self.document.data
        rows = data.held_out == test
        if not rows.any() or not self.has_answer:
            return None
        if self.document.classifies:
            return ClassScores.of(data.labels[rows], self.predicted[rows], len(data.classes))
        return FitScores.of(self.moment.part.y[rows], self.moment.outputs[rows])
