"""When a least-squares fit stops, the evidence, and the check of its answer.

A small gradient proves nothing: in a long, flat valley it is small far from the bottom. So descent
has converged only when its fit agrees with the closed form's.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import EPSILON, Floats, blocks
from playground.core.basis import Basis
from playground.core.functions import Polynomial
from playground.core.learner import Answer, Problem
from playground.core.outcome import Evidence, Status, Stop
from playground.core.stopping import StopRule
from playground.core.work import Work
from playground.models.regression.descent import FitState
from playground.models.regression.least_squares import (
    ClosedForm,
    LeastSquaresDescent,
    LeastSquaresSgd,
)
from playground.models.regression.settings import RegressionSettings

RUNAWAY = 1e6  # A run has diverged once its excess loss has grown by this factor.


@dataclass(frozen=True)
class DescentEnd(Evidence):
    """How a descent stood when it ended."""

    rate: float
    rate_limit: float  # Descent is sure not to diverge below this rate.
    best_loss: float
    excess: float  # Of its loss over the best


class ClosedFormStopRule(StopRule[ClosedForm, FitState]):
    def judge(self, state: FitState, after: FitState | None) -> Work[Stop | None]:
        yield from ()
        return self.learner.optimum.stop if after is None else None


class DescentStopRule(StopRule[LeastSquaresDescent | LeastSquaresSgd, FitState]):
    def judge(self, state: FitState, after: FitState | None) -> Work[Stop | None]:
        yield from ()
        learner, excess = self.learner, self._excess(state)
        if excess <= learner.settings.precision**2 * self._spread:
            arrival = learner.optimum.stop
            return self._stop(arrival.status, excess) if arrival.evidence is None else arrival
        assert after is not None
        at_limit = state.t >= learner.settings.max_steps
        if after.rate > learner.rate_limit:
            overflows = not after.f @ after.f + after.w @ after.w < 1e250
            if excess > (1 if at_limit else RUNAWAY) * self._first_excess or overflows:
                return self._stop(Status.DIVERGED, excess)
        return self._stop(Status.STEP_LIMIT, excess) if at_limit else None

    def _excess(self, state: FitState) -> float:
        """L − L*, worked out without subtracting one from the other."""
        best = self.learner.optimum.state
        return self.learner.mean_loss(state.f, best.f, state.w - best.w)

    @cached_property
    def _spread(self) -> float:
        """The loss of the mean of y."""
        y = self.learner.problem.y
        return target_variance(y) / 2 * (len(y) / self.learner.settings.divisor(len(y)))

    @cached_property
    def _first_excess(self) -> float:
        return max(self._excess(self.learner.start()), self._spread)

    def _stop(self, status: Status, excess: float) -> Stop:
        learner = self.learner
        best = learner.objective(learner.optimum.state)
        best = best if best > 1e-26 * self._spread else 0.0  # Less is rounding error.
        return Stop(status, DescentEnd(learner.rate(0), learner.rate_limit, best, excess))


def target_variance(y: Floats) -> float:
    """What a fit is measured against. If the targets are all equal, their size stands in."""
    return float(np.var(y - y[0]) or y[0] ** 2 or 1.0)


def has_zero_gradient(problem: Problem, settings: RegressionSettings, answer: Answer) -> Work[bool]:
    """The loss has no slope along any term: the residuals are at right angles to them all.

    Ridge counts as further rows, with residuals √ridge·w. A fit within the tolerance of the best
    one leaves, along a term of length 1, at most that share of the spread of y.
    """
    function, y, n = answer.function, problem.y, len(problem.y)
    assert isinstance(function, Polynomial)
    basis, theta = (
        Basis.newton(problem.raw, settings.degree, problem.scaling.shift, settings.bias),
        np.append(function.w, function.b),
    )
    slopes, lengths, sizes = np.zeros(len(theta)), np.zeros(len(theta)), 0.0
    for rows in blocks(n, len(theta) // 4):
        X = problem.raw[rows]
        own, A = (np.column_stack([b(X), np.ones(len(X))]) for b in (function.basis, basis))
        slopes += (own @ theta - y[rows]) @ A
        lengths = np.hypot(lengths, np.linalg.norm(A, axis=0))
        sizes = math.hypot(sizes, np.hypot.reduce(np.abs(own) @ np.abs(theta)))
        yield
    spread = math.sqrt(n * target_variance(y))
    # Where rounding errors in f pass a thousandth of the spread of y, the fit means little.
    rounding = min(64 * EPSILON * sizes, 1e-3 * spread + 64 * EPSILON * np.hypot.reduce(y))
    if settings.ridge:
        own, A = (
            math.sqrt(settings.ridge) * b.after(problem.scaling).unscaling[:-1]
            for b in (function.basis, basis)
        )
        whole = np.hypot(lengths, np.hypot.reduce(A, axis=0))
        slopes, lengths = slopes / whole + (own @ theta) @ (A / whole), np.ones(len(theta))
        rounding += 64 * EPSILON * np.hypot.reduce(np.abs(own) @ np.abs(theta))
    if not settings.bias:  # L may slope along b, which must have stayed 0.
        slopes[-1] = math.inf if function.b else 0.0
    return bool((np.abs(slopes) <= lengths * (1.01 * settings.precision * spread + rounding)).all())
