"""The check of a support vector regression. It knows the data and the answer, and nothing else."""

import numpy as np

from playground.core.arrays import EPSILON
from playground.core.learner import Answer, Problem
from playground.core.work import Work
from playground.models.svm.check import squared_norms
from playground.models.svr.settings import SvrSettings


def closes_the_gap(problem: Problem, settings: SvrSettings, answer: Answer) -> Work[bool]:
    """α is feasible, and its dual value D reaches the primal value P of the function."""
    alpha, y, C, epsilon = answer.alpha, problem.y, settings.C, settings.epsilon
    assert alpha is not None
    total, spread = float(np.abs(alpha).sum()), float(np.ptp(y)) or 1.0
    if not (np.abs(alpha).max() <= C and abs(alpha.sum()) <= 1e-7 * total + 1e-12 * C):
        return False
    f = yield from answer.function.values(problem.raw)
    norms = yield from squared_norms(problem, settings, alpha, answer.function, f)
    if norms is None:
        return False
    # Each point is forgiven the solver's tolerance, and the rounding error in f.
    forgiven = 2 * settings.precision * spread + min(16 * EPSILON * norms.size, 0.02 * spread)
    forgiven += 16 * EPSILON * float(np.abs(y).max())
    slack = float(np.maximum(np.abs(y - f) - epsilon - forgiven, 0).sum())
    primal = norms.primal / 2 + C * slack
    dual = float(alpha @ (y - y[0])) - epsilon * total - norms.dual / 2
    return primal - dual <= forgiven * total + (1e-12 * spread) ** 2
