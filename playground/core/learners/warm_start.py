"""After a small edit, the last answer is nearly the next one. Carry it over as a feasible start."""

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.kernels import Kernel, blocks
from playground.core.learners.gram import FeatureGram, KernelGram
from playground.core.learners.smo import Dual, SvmState
from playground.core.work import Work


def carry_over(dual: Dual, ids: Ints, old: Dual, old_ids: Ints, answer: SvmState) -> Work[SvmState]:
    if np.array_equal(ids, old_ids):
        here = there = np.arange(len(ids))
    else:
        _, here, there = np.intersect1d(ids, old_ids, assume_unique=True, return_indices=True)
    ratio = dual.C / old.C if max(dual.C, old.C) < np.inf else 1.0
    scaled = np.minimum(answer.alpha * ratio, dual.C)
    if np.inf > dual.C:
        scaled[answer.alpha == old.C] = dual.C
    alpha = np.zeros(len(ids))
    alpha[here] = scaled[there] * (dual.y[here] == old.y[there])
    _balance(alpha, dual.y)
    beta, K = alpha * dual.y, dual.K

    if isinstance(K, FeatureGram):
        w = beta @ K.Z
        return SvmState(0, (), alpha, dual.y - K.Z @ w, w)

    sums = np.full(len(ids), np.nan)  # Σ α·y·K for each point
    if isinstance(old.K, KernelGram) and old.K.kernel == K.kernel:
        # Most points have neither moved nor changed their α: correct the sums for the others.
        arriving, leaving = beta.copy(), answer.alpha * ratio * old.y
        still = (K.X[here] == old.K.X[there]).all(axis=1)
        same = still & (np.abs(beta[here] - leaving[there]) <= 1e-14 * alpha[here])
        arriving[here[same]] = leaving[there[same]] = 0
        if 2 * np.count_nonzero(same) > len(ids):
            sums[here[still]] = ratio * (old.y - answer.wanted)[there[still]]
            sums += yield from _sums(K.kernel, K.X, arriving, K.X)
            sums -= yield from _sums(K.kernel, old.K.X, leaving, K.X)
    fresh = np.isnan(sums)
    sums[fresh] = yield from _sums(K.kernel, K.X, beta, np.asfortranarray(K.X[fresh]))
    return SvmState(0, (), alpha, dual.y - sums, np.zeros(0))


def _sums(kernel: Kernel, vectors: Floats, beta: Floats, X: Floats) -> Work[Floats]:
    used, total = np.flatnonzero(beta), np.zeros(len(X))
    for block in blocks(len(used), len(X)):
        total += beta[used[block]] @ kernel(vectors[used[block]], X)
        yield
    return total


def _balance(alpha: Floats, y: Floats) -> None:
    """Restore Σ α·y = 0, by taking the excess from the heavier class, smallest α first."""
    excess = float(alpha @ y)
    if abs(excess) <= 1e-13 * alpha.sum():
        return
    heavier = np.flatnonzero((y * excess > 0) & (alpha > 0))
    heavier = heavier[np.argsort(alpha[heavier], kind="stable")]
    left = np.cumsum(alpha[heavier]) - abs(excess)
    blur = 1e-13 * alpha.sum()  # An α that is all but whole stays whole: it may be at its bound.
    alpha[heavier] = np.where(left >= alpha[heavier] - blur, alpha[heavier], left * (left > blur))
