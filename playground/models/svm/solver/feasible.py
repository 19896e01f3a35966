"""Ways to set many α at once, and to keep them feasible."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.gram import FeatureGram
from playground.core.work import Work
from playground.models.svm.smo import DualProblem, SvmState


def state_at(dual: DualProblem, alpha: Floats) -> Work[SvmState]:
    return changed(dual, dual.start(), np.arange(len(alpha)), alpha)


def changed(
    dual: DualProblem, state: SvmState, points: Ints, new: Floats, dw: Floats | None = None
) -> Work[SvmState]:
    """With new α for these points. The caller may know the change in w to more digits."""
    K, alpha = dual.K, state.alpha.copy()
    alpha[points] = new
    change = (alpha - state.alpha) * dual.y
    if isinstance(K, FeatureGram):
        w = state.w + (change @ K.Z if dw is None else dw)
        return SvmState(state.t, (), alpha, dual.targets - K.Z @ w, w)
    return SvmState(state.t, (), alpha, state.implied_bias - (yield from K.times(change)), state.w)


def balanced(dual: DualProblem, alpha: Floats) -> Floats:
    """Restore Σ α·y = 0, by taking the excess from the heavier class, smallest α first."""
    excess, rounding = float(alpha @ dual.y), 1e-14 * alpha.sum()
    if abs(excess) <= rounding:
        return alpha
    heavier = np.flatnonzero((dual.y * excess > 0) & (alpha > 0))
    heavier = heavier[np.argsort(alpha[heavier], kind="stable")]
    left = np.cumsum(alpha[heavier]) - abs(excess)
    whole = left >= alpha[heavier] - rounding  # An α that is all but whole stays so: it may be C.
    alpha = alpha.copy()
    alpha[heavier] = np.where(whole, alpha[heavier], left * (left > rounding))
    return alpha


def tidied(dual: DualProblem, state: SvmState) -> SvmState:
    """Put the free α on their bounds, if only rounding errors have kept them off.

    Even one such α would claim to fix b, when really any b in an interval will do.
    """
    free = dual.free(state)
    bounds = np.where(state.alpha[free] > dual.C / 2, dual.C, 0.0)
    errors = 2 * abs(float(state.alpha @ dual.y)) + 1e-13 * float(state.alpha.sum())
    if not 0 < np.abs(state.alpha[free] - bounds).sum() <= errors:
        return state
    alpha = state.alpha.copy()
    alpha[free] = bounds
    tidy = replace(state, alpha=alpha)
    # With a huge C, a tiny α can be real: then the points no longer agree without it.
    return tidy if dual.conflict(tidy)[0].size <= dual.conflict(state)[0].size + 1e-9 else state
