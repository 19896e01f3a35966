"""After a small edit, the last answer is nearly the next one. Carry it over as a feasible start."""

import numpy as np

from playground.core.arrays import Ints
from playground.core.gram import FeatureGram, WholeGram
from playground.core.work import Work
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svm.solver.feasible import balanced, state_at


def carry_over(
    dual: DualProblem, ids: Ints, old: DualProblem, old_ids: Ints, answer: SvmState
) -> Work[SvmState]:
    here: Ints | slice = slice(None)  # The points that both problems have: their rows in this one,
    there = here  # and in the old one
    same_points = np.array_equal(ids, old_ids)
    if not same_points:
        _, here, there = np.intersect1d(ids, old_ids, assume_unique=True, return_indices=True)
    # Scaling every α with C keeps the bounded ones at C. Nothing scales to or from C = ∞.
    ratio = dual.C / old.C if max(dual.C, old.C) < np.inf else 1.0
    if answer.alpha.max() < min(dual.C, old.C):  # Neither C holds any α back.
        ratio = 1.0
    scaled = answer.alpha * ratio
    if ratio != 1:
        scaled[answer.alpha == old.C] = dual.C
    alpha = np.zeros(len(ids))
    alpha[here] = np.minimum(scaled[there], dual.C) * (dual.y[here] == old.y[there])
    alpha = balanced(dual, alpha)
    yield

    K, old_K = dual.K, old.K
    if isinstance(K, FeatureGram) or isinstance(old_K, FeatureGram) or K.kernel != old_K.kernel:
        return (yield from state_at(dual, alpha))
    fresh = np.ones(len(ids), bool)  # New, or moved
    fresh[here] = (K.X[here] != old_K.X[there]).any(axis=1)
    if np.count_nonzero(fresh) > len(ids) / 8 or max(ratio, 1 / ratio) > 10:
        return (yield from state_at(dual, alpha))
    if same_points and not fresh.any() and dual.C != old.C:  # More values of C are likely to come.
        K = dual.K = yield from WholeGram.of(old_K)
    elif same_points:
        K.inherit(old_K, np.flatnonzero(fresh))

    # Most points have neither moved nor changed their α: correct Σ α·y·K for the others.
    beta, leaving = alpha * dual.y, scaled * old.y
    changed = fresh[here] | (beta[here] != leaving[there])
    arriving, sums = beta.copy(), np.zeros(len(ids))
    arriving[here] *= changed
    leaving[there] *= changed
    sums[here] = ratio * (old.targets - answer.implied_bias)[there]
    sums += yield from K.times(arriving)
    sums -= yield from K.kernel.sums(old_K.X, leaving, K.X)
    sums[fresh] = yield from K.kernel.sums(K.X, beta, K.X[fresh])
    return SvmState(0, (), alpha, dual.targets - sums, np.zeros(0))
