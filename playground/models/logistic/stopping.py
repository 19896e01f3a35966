"""When logistic regression stops, the evidence, and the check of its answer.

A small gradient proves nothing: on separable classes it dies away while w grows for ever. So
descent has converged only when it agrees with Newton's method.
"""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import EPSILON
from playground.core.basis import Basis
from playground.core.functions import Polynomial
from playground.core.learner import Answer, Problem
from playground.core.outcome import UNRESOLVED, Evidence, Status, Stop
from playground.core.stopping import LARGEST_OUTPUT, StopRule
from playground.core.work import Work
from playground.models.logistic.logistic import LogisticDescent, LogisticSgd, Newton
from playground.models.logistic.newton import FINEST, Separation
from playground.models.logistic.settings import LogisticSettings
from playground.models.regression.descent import FitState

GROWING = 1_000  # The automatic step limit once w is known to grow for ever


@dataclass(frozen=True)
class Overshoot(Evidence):
    rate_limit: float  # Below this, the loss is sure to fall.


def _separates(problem: Problem, state: FitState) -> bool:
    return bool((problem.y * state.f > 0).all())


class NewtonStopRule(StopRule[Newton, FitState]):
    def judge(self, state: FitState, after: FitState | None) -> Work[Stop | None]:
        yield from ()
        learner, end = self.learner, self.learner.path.stop
        if after is None:
            return end
        if state.t < learner.settings.step_limit:
            return None
        grows = end.status is Status.UNBOUNDED and _separates(learner.problem, state)
        return end if grows else Stop(Status.STEP_LIMIT)


class LogisticStopRule(StopRule[LogisticDescent | LogisticSgd, FitState]):
    def judge(self, state: FitState, after: FitState | None) -> Work[Stop | None]:
        yield from ()
        assert after is not None
        learner, settings, end = self.learner, self.learner.settings, self.learner.path.stop
        if isinstance(end.evidence, Separation):
            shown = len(end.evidence.touching) or _separates(learner.problem, state)
            if shown and state.t >= (settings.max_steps or GROWING):
                return end
        elif end is not UNRESOLVED and self._distance(state) <= settings.precision:
            return end

        overflows = not max(np.abs(after.f).max(), np.abs(after.w).max()) < LARGEST_OUTPUT
        if not overflows and state.t < settings.step_limit:
            return None
        worse = overflows or learner.objective(state) > learner.objective(learner.start())
        if worse and after.rate > learner.rate_limit:
            return Stop(Status.DIVERGED, Overshoot(learner.rate_limit))
        return UNRESOLVED if overflows else Stop(Status.STEP_LIMIT)

    def _distance(self, state: FitState) -> float:
        """From Newton's answer: the root mean square difference in f, with ridge's in w."""
        df, dw = state.f, state.w
        if states := self.learner.path.states:
            df, dw = df - states[-1].f, dw - states[-1].w
        ridge = self.learner.settings.ridge
        return math.sqrt((df @ df + (ridge * (dw @ dw) if ridge else 0.0)) / len(df))


def has_zero_gradient(problem: Problem, settings: LogisticSettings, answer: Answer) -> Work[bool]:
    """Along every term, the errors p − y balance the pull of ridge."""
    function, n = answer.function, len(problem.y)
    assert isinstance(function, Polynomial)
    f = yield from function.values(problem.raw)
    errors = (np.tanh(f / 2) - problem.y) / 2
    basis = Basis.newton(problem.raw, 1, problem.scaling.shift, settings.bias)
    A = np.column_stack([basis(problem.raw), np.ones(n)])
    root = math.sqrt(settings.ridge)
    penalty = root * basis.after(problem.scaling).unscaling[:-1]
    w = function.in_units(problem.scaling).w
    slopes = errors @ A + (root * w) @ penalty
    if not settings.bias:  # L may slope along b, which must have stayed 0.
        slopes[-1] = math.inf if function.b else 0.0
    yield
    lengths = np.hypot.reduce(np.vstack([A, penalty]), axis=0)
    size = (np.abs(function.basis(problem.raw)) @ np.abs(function.w)).max() + abs(function.b)
    allowed = 2 * max(settings.precision, FINEST) + min(64 * EPSILON * size, 1e-3)
    return bool((np.abs(slopes) <= lengths * math.sqrt(n) * allowed).all())
