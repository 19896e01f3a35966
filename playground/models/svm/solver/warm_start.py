"""After a small edit, the last answer is nearly the next one. Carry it over as a feasible start."""

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.gram import FeatureGram, Gram, KernelGram, WholeGram
from playground.core.work import Work
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svm.solver.feasible import balanced, state_at
from playground.models.svm.solver.interior_point import first_guess

CROWDED = 2_500  # Points inside the margins. With so many, a new kernel moves α by the hundred.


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
    crowded = np.count_nonzero(alpha == dual.C) > CROWDED
    if crowded and same_points and isinstance(K, KernelGram) and _other_kernel(K, old_K):
        distances = np.abs(answer.implied_bias - old.bias(answer))
        alpha = yield from _guess_near_margins(dual, K, alpha, distances)
    if isinstance(K, FeatureGram) or isinstance(old_K, FeatureGram) or K.kernel != old_K.kernel:
        return (yield from state_at(dual, alpha))
    if K.X.shape[1] != old_K.X.shape[1]:  # Other terms, so every point has moved.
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


def _other_kernel(K: KernelGram, old: Gram) -> bool:
    return isinstance(old, KernelGram) and K.kernel != old.kernel


def _guess_near_margins(
    dual: DualProblem, K: KernelGram, alpha: Floats, distances: Floats
) -> Work[Floats]:
    """The margins will hardly move. So guess anew near them, and keep the other α."""
    order = np.argsort(distances)
    near, far = order[: len(order) // 4], order[len(order) // 4 :]
    # The α that are kept must balance among themselves, so the heavier class gives up its nearest.
    excess = round(float(alpha[far] @ dual.y[far]) / dual.C)
    heavier = far[(dual.y[far] * excess > 0) & (alpha[far] > 0)]
    near = np.sort(np.append(near, heavier[: abs(excess)]))
    guess = alpha.copy()
    guess[near] = 0
    targets = dual.targets[near] - (yield from K.kernel.sums(K.X, guess * dual.y, K.X[near]))
    found = yield from first_guess(DualProblem(K.among(near), dual.y[near], dual.C, targets))
    if found is None:
        return alpha
    guess[near] = found
    return balanced(dual, guess)
