"""When the lasso stops, and the check of its answer."""

import math

import numpy as np

from playground.core.arrays import EPSILON, Floats
from playground.core.basis import expand
from playground.core.functions import Polynomial
from playground.core.learner import Answer, Problem
from playground.core.outcome import UNRESOLVED, Status, Stop
from playground.core.stopping import StopRule
from playground.core.work import Work
from playground.models.regression.descent import FitState
from playground.models.regression.lasso import Lasso
from playground.models.regression.settings import RegressionSettings
from playground.models.regression.stopping import target_variance


class LassoStopRule(StopRule[Lasso, FitState]):
    """Among like terms, one weight at a time creeps. So it must agree with the exact answer."""

    def judge(self, state: FitState, after: FitState | None) -> Work[Stop | None]:
        yield from ()
        settings, best = self.learner.settings, self.learner.optimum
        if after is None:
            return UNRESOLVED if best is None else Stop(Status.CONVERGED)
        if settings.takes_steps and best is not None and self._has_arrived(state, best):
            return Stop(Status.CONVERGED)
        return Stop(Status.STEP_LIMIT) if state.t >= settings.max_steps else None

    def _has_arrived(self, state: FitState, best: FitState) -> bool:
        learner, settings = self.learner, self.learner.settings
        y, df = learner.problem.y, state.f - best.f
        allowed = settings.precision**2 * len(y) * target_variance(y)
        if df @ df > allowed:
            return False
        # Terms that follow from others can give the same f at a higher penalty.
        moves = _next_moves(learner.centred, y - state.f, state.w, settings)
        return bool(moves.max() <= math.sqrt(allowed))


def _next_moves(X: Floats, r: Floats, w: Floats, settings: RegressionSettings) -> Floats:
    """How far the best change of each weight, on its own, would move the fit."""
    squares = np.square(X).sum(axis=0)
    lengths = np.sqrt(squares + settings.ridge)
    pulls = r @ X + squares * w
    kept = np.sign(pulls) * np.maximum(np.abs(pulls) - len(r) * settings.lasso, 0)
    moves: Floats = np.abs(kept / np.where(lengths > 0, lengths, 1) - lengths * w)
    return moves


def no_weight_can_improve(
    problem: Problem, settings: RegressionSettings, answer: Answer
) -> Work[bool]:
    """L is convex and its corners lie along the axes, so it is least if no one weight lowers it."""
    function, y = answer.function, problem.y
    assert isinstance(function, Polynomial)
    X = expand(problem.X, settings.degree)
    r = y - (yield from function.values(problem.raw))
    size = float(np.hypot.reduce(np.abs(X) @ np.abs(function.w) + abs(function.b)))
    spread = math.sqrt(len(y) * target_variance(y))
    allowed = 2 * settings.precision * spread + 256 * EPSILON * size
    if settings.bias:
        X = X - X[0]
        X, level = X - X.mean(axis=0), abs(float(r.sum())) / math.sqrt(len(y))
    else:
        level = math.inf if function.b else 0.0
    return bool(max(level, _next_moves(X, r, function.w, settings).max()) <= allowed)
