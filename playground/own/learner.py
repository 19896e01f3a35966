"""Replays what a student's `fit` yielded, and finds where it parts from the built-in learner."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.basis import Basis
from playground.core.frame import Frame
from playground.core.functions import Polynomial
from playground.core.kernels import KernelKind
from playground.core.learner import Answer, Learner, Problem, State
from playground.core.model import Model
from playground.core.outcome import CannotTrain, Obstacle, Status, Stop
from playground.core.settings import ModelSettings
from playground.core.stopping import LARGEST_OUTPUT, StopRule
from playground.core.timeline import Timeline
from playground.core.work import Work
from playground.own.harness import Transcript

if TYPE_CHECKING:
    from playground.own.code import OwnCode

MOST_NUMBERS = 20_000_000  # Of all the steps together
NEAR = 1e-3  # A fit this near the optimum, as a share of the spread of y, has converged.


@dataclass(frozen=True, eq=False)
class Difference:
    """The first step at which the two part. Each has its (w, b), or None if it has stopped."""

    t: int
    yours: Floats | None
    rules: Floats | None
    point: int | None = None  # The rule's, if its step uses just one


class OwnLearner(Learner[State]):
    """`OwnCode.model` makes a kind of it for each file and model."""

    code: OwnCode
    built_in: Model

    def __init__(self, problem: Problem, settings: ModelSettings) -> None:
        if settings.kernel_kind is not KernelKind.LINEAR:
            raise CannotTrain(Obstacle.NO_WEIGHTS)
        super().__init__(problem, settings)
        self.rule = self.built_in.method(settings).learner(problem, settings)
        self.transcript = Transcript()
        self.difference: Difference | None = None
        self.compared = False  # The start can be on screen before the code has run.
        self.end = Stop(Status.STEP_LIMIT)
        self._scaling = Basis(problem.scaling.inverse, self.basis.degree).unscaling
        self._start = self._theta_of(self.rule, self.rule.start())

    def start(self) -> State:
        return State(0, ())

    def step(self, state: State) -> State | None:
        return State(state.t + 1, ()) if state.t < len(self.transcript.thetas) else None

    def theta(self, t: int) -> Floats:
        return np.frombuffer(self.transcript.thetas[t - 1]) if t else self._start

    def function(self, state: State) -> Polynomial:
        theta = self.theta(state.t)
        return self.with_weights(theta[:-1], float(theta[-1]))

    def automatic_settings(self) -> dict[str, float]:
        return self.rule.automatic_settings()

    def prepare(self) -> Work[None]:
        limit = min(self.settings.step_limit, MOST_NUMBERS // len(self._start))
        if getattr(self.settings, "max_steps", None) is None:  # Automatic: as the built-in goes
            usual = yield from self._trained(self.settings)
            if usual.stop and usual.stop.status is Status.INSEPARABLE:
                limit, self.end = min(limit, usual.last.t), usual.stop
            else:
                limit = min(limit, max(10 * usual.last.t, 1_000))
        # One step more shows whether the code would have stopped by itself.
        transcript = self.transcript = yield from self.code.run(self.X, self.problem.y, limit + 1)
        if len(transcript.thetas) > limit:
            del transcript.thetas[limit:]
        elif transcript.failure:
            self.end = Stop(Status.FAILED)
        else:
            self.end = Stop(Status.CONVERGED if (yield from self._has_arrived()) else Status.ENDED)
        self.difference = yield from self._compare(limit)
        self.compared = True

    def _trained(self, settings: ModelSettings) -> Work[Timeline[Any]]:
        method = self.built_in.method(settings)
        timeline = Timeline(method.stop_rule(method.learner(self.problem, settings)), {}, None)
        while timeline.stop is None:
            timeline.advance()
            yield
        return timeline

    def _has_arrived(self) -> Work[bool]:
        """Whether the last weights are near the optimum or, with none, pass the model's check."""
        last, y = State(len(self.transcript.thetas), ()), self.problem.y
        if self.settings.exact is None:
            answer = Answer(self.function(last))
            return (yield from self.built_in.check(self.problem, self.settings, answer))
        best = yield from self._trained(self.settings.exact)
        if best.stop is None or best.stop.status not in (Status.CONVERGED, Status.UNDETERMINED):
            return False
        miss = self.outputs(last) - best.learner.outputs(best.last)
        return bool(np.sqrt(np.mean(miss**2)) <= NEAR * (y.std() or abs(y[0]) or 1))

    def _compare(self, limit: int) -> Work[Difference | None]:
        yield from self.rule.prepare()
        state, length = self.rule.start(), len(self.transcript.thetas)
        falls_short = self.end.status is Status.ENDED and length < limit
        for t in range(1, length + 1 + falls_short):
            state = self.rule.step(state)
            rules = None if state is None else self._theta_of(self.rule, state)
            yours = self.theta(t) if t <= length else None
            if yours is None and rules is None:
                break
            if yours is None or rules is None or unlike(yours, rules).any():
                point = state.points[0] if state and len(state.points) == 1 else None
                return Difference(t, yours, rules, point)
            yield
        return None

    def _theta_of(self, learner: Learner[Any], state: State) -> Floats:
        """A built-in learner's (w, b), on the columns that `fit` is given."""
        function = learner.function(state)
        if not isinstance(function, Polynomial):
            raise CannotTrain(Obstacle.NO_WEIGHTS)
        theta: Floats = self._scaling @ np.append(function.weights.w, function.weights.b)
        return theta


def unlike(yours: Floats, rules: Floats) -> Mask:
    """Which entries differ by more than rounding can explain."""
    near: Mask = np.abs(yours - rules) <= 1e-6 * np.abs(rules) + 1e-9 * np.abs(rules).max()
    return ~near


class OwnStopRule(StopRule[OwnLearner, State]):
    def judge(self, state: State, after: State | None) -> Work[Stop | None]:
        yield from ()
        if after is None:
            return self.learner.end
        sizes = np.abs(self.learner.theta(after.t)).max(), np.abs(self.learner.outputs(after)).max()
        return None if np.max(sizes) < LARGEST_OUTPUT else Stop(Status.DIVERGED)


def differs_at(frame: Frame) -> int | None:
    """For a run that has ended: its first step that is unlike the built-in learner's."""
    earlier = 0
    for moment in frame.moments:
        if isinstance(moment.learner, OwnLearner) and moment.learner.difference:
            return earlier + moment.learner.difference.t
        earlier += moment.state.t
    return None
