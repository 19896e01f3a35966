"""The SVM's dual problem, solved to the end in few steps.

SMO soon finds which α are 0, free or C, but can take very long to settle the free ones. With the
others fixed, those solve a linear system. So SMO steps take turns with Newton steps, which move all
the free α at once. A Newton step works on β = α·y, in a direction d with Σ d = 0.
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.learners.gram import FeatureGram, KernelGram
from playground.core.learners.smo import EPSILON, Conflict, Dual, SvmState
from playground.core.outcome import Overlap, Unresolved
from playground.core.work import Work

TOLERANCE = 1e-7
COARSEST = 1e-2  # With rounding errors in f beyond this, an answer would mean little.
MOST_FREE = 800  # Beyond this a Newton step is slow, and SMO does well alone.


def solve(dual: Dual, state: SvmState) -> Work[SvmState | Overlap | Unresolved]:
    """From any feasible state: the optimum or, with C = ∞, maybe a proof that there is none."""
    owed = 0.0  # SMO steps to take before the next Newton step, so that each gets half the time
    tolerance = TOLERANCE
    for turn in range(20_000 + 100 * len(dual.y)):
        conflict, ceilings = dual.conflict(state)
        if conflict.size <= tolerance:
            return state if _rounding(dual, state) <= COARSEST else Unresolved()
        if owed <= 0 and (turn or state.alpha.any()):
            result, owed = yield from _newton(dual, state, conflict)
            if isinstance(result, Overlap):
                return result
            state = result
            tolerance = max(TOLERANCE, _rounding(dual, state))
        else:
            i, j = conflict.i, dual.partner(conflict, ceilings)
            if dual.is_endless(i, j):
                return Overlap(np.array([i, j]), np.ones(2))
            state = dual.move(state, i, j)
            # While SMO sends α straight to their bounds, it needs little help.
            owed -= 1 if 0 < state.alpha[j] < dual.C else 0.2
        yield
    return Unresolved()


def _rounding(dual: Dual, state: SvmState) -> float:
    """About how large the rounding errors in f are."""
    if isinstance(dual.K, FeatureGram):
        return (
            4
            * EPSILON
            * float((np.abs(dual.K.Z[state.alpha > 0]) @ np.abs(state.w)).max(initial=0))
        )
    return EPSILON * float(state.alpha @ dual.K.diagonal)


@dataclass(frozen=True, eq=False)
class Direction:
    d: Floats  # The change in β for a step of length 1
    length: float  # The step that raises D most; infinite where D has no curvature
    pull: Floats  # The change in the working points' f
    dw: Floats | float = 0.0


def _newton(
    dual: Dual, state: SvmState, conflict: Conflict
) -> Work[tuple[SvmState | Overlap, float]]:
    """Maximise D over the free α and the pair in conflict. Also return the cost, in SMO steps.

    Whenever an α runs into its bound it stays there, and the rest go on without it.
    """
    K, C = dual.K, dual.C
    working = dual.free(state)
    working[[conflict.i, conflict.j]] = True
    points = np.flatnonzero(working)
    if len(points) > MOST_FREE and isinstance(K, KernelGram):
        return state, 200
    y, alpha, wanted, w = dual.y[points], state.alpha[points], state.wanted[points], state.w
    block = K.Z[points] if isinstance(K, FeatureGram) else K.kernel(K.X[points], K.X[points])
    active, microseconds = np.arange(len(points)), 0.0

    while len(active) > 1:
        m = len(active)
        if isinstance(K, FeatureGram):
            way = _feature_direction(block[active], wanted[active])
            microseconds += 60 + m * block.shape[1] * min(m, block.shape[1]) / 300
        else:
            way = _kernel_direction(block[np.ix_(active, active)], wanted[active])
            microseconds += 50 + m**2 / 100 + m**3 / 40_000
        rise = way.d * y[active]
        room = np.where(rise > 0, C - alpha[active], alpha[active])
        lengths = np.divide(room, np.abs(rise), out=np.full(m, np.inf), where=rise != 0)
        length = min(way.length, float(lengths.min()))
        if length == np.inf:  # D rises for ever, and d shows why.
            return _overlap(points[active], rise), 0
        alpha[active] = np.clip(alpha[active] + length * rise, 0, C)
        wanted[active] -= length * way.pull
        w = w + length * way.dw
        stopped = lengths <= length * (1 + 1e-12)
        alpha[active[stopped]] = np.where(rise[stopped] > 0, C, 0.0)
        active = active[~stopped]
        if not stopped.any():
            break
        yield

    blur = 1e-13 * alpha.max()  # What rounding leaves of an α is no reason to call it free.
    alpha[(alpha < blur) & (state.alpha[points] > 1e6 * blur)] = 0
    alpha[alpha > C - blur] = C
    everything = state.alpha.copy()
    everything[points] = alpha
    if isinstance(K, FeatureGram):
        wanted = dual.y - K.Z @ w
    else:
        wanted = state.wanted - (yield from K.combine(points, (alpha - state.alpha[points]) * y))
        microseconds += len(points) * (2 + len(dual.y) / 2000)
    return SvmState(state.t + 1, (), everything, wanted, w), microseconds / (25 + len(dual.y) / 80)


def _feature_direction(Z: Floats, wanted: Floats) -> Direction:
    """Newton's direction from the features themselves, which keeps twice the digits that K does."""
    A, slope = Z - Z[0], wanted - wanted.mean()
    A -= A.mean(axis=0)
    U, S, Vt = np.linalg.svd(A, full_matrices=False)
    rank = min(int(np.count_nonzero(1e-14 * S[0] < S)), len(A) - 1)
    U, S, Vt = U[:, :rank], S[:rank], Vt[:rank]
    reachable = U.T @ slope
    flat = slope - U @ reachable  # Along this, β changes but w does not.
    flat -= U @ (U.T @ flat) + flat.mean()
    size = float(np.abs(flat).max())
    if rank < len(A) - 1 and size > max(TOLERANCE / 10, 1e-12 * np.abs(slope).max()):
        return Direction(flat * (np.abs(flat) > 1e-12 * size), np.inf, np.zeros(len(A)))
    d = U @ (reachable / S**2)
    return Direction(d - d.mean(), 1.0, U @ reachable, (reachable / S) @ Vt)


def _kernel_direction(K: Floats, wanted: Floats) -> Direction:
    """Newton's direction from K. A slight ridge turns a flat direction into a very long step."""
    m = len(K)
    ridge = 1e-13 * m * float(K.diagonal().max()) + 1e-100
    slope = wanted - wanted.mean()
    u, v = np.linalg.solve(K + ridge * np.eye(m), np.column_stack([slope, np.ones(m)])).T
    d = u - v * (u.sum() / v.sum())
    d -= d.mean()
    pull = K @ d
    curvature, gain = float(d @ pull) + ridge / 100 * float(d @ d), float(slope @ d)
    return Direction(d, gain / curvature if gain > 0 and curvature > 0 else 0.0, pull)


def _overlap(points: Ints, rise: Floats) -> Overlap:
    return Overlap(points[rise > 0], 2 * rise[rise > 0] / rise.sum())
