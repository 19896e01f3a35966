"""The SVM's dual problem, solved to the end in few steps.

SMO soon finds which α are 0, free or C, but can take very long to settle the free ones. With the
others fixed, those solve a linear system. So SMO steps take turns with Newton steps, which move all
the free α at once.

Among many points, most are far from the margin and their α will not change. So a large problem is
solved a piece at a time, and each piece is a smaller problem of the same kind.
"""

import math

import numpy as np

from playground.core.arrays import EPSILON, Floats, blocks
from playground.core.gram import FeatureGram, KernelGram, WholeGram
from playground.core.kernels import Kernel
from playground.core.outcome import Overlap, Unresolved
from playground.core.work import Job, Work
from playground.models.svm.smo import Conflict, DualProblem, SvmState
from playground.models.svm.solver.feasible import balanced, changed, state_at, tidied
from playground.models.svm.solver.interior_point import MOST_FEATURES, first_guess
from playground.models.svm.solver.newton import newton_step

TOLERANCE = 1e-7
COARSEST = 1e-2  # With rounding errors in f beyond this, an answer would mean little.
MOST_FREE = 2_500  # Beyond this a Newton step needs too much memory, and SMO goes on alone.
CHEAP = 60  # A Newton step that costs fewer SMO steps than this is always worth taking.
LEAST_PIECE = 400
WIDE = 48  # From so many features on, K is written out whole wherever it fits.
WHOLE_MEMORY = 32 << 20


def optimum(dual: DualProblem, near: SvmState | None) -> Work[SvmState | Overlap | Unresolved]:
    """Solve from a start that may be near the answer; failing that, from a guess; then from 0."""
    n = len(dual.y)
    if near is not None:
        warm = Job(solve(dual, near))
        if (yield from warm.attempt(100 + n // 8)) and isinstance(warm.result, SvmState):
            return warm.result
    alpha = yield from (_guess_by_kernel if _is_wide(dual) else first_guess)(dual)
    if alpha is not None:
        guessed = Job(solve(dual, (yield from state_at(dual, balanced(dual, alpha)))))
        if (yield from guessed.attempt(3_000 + 20 * n)) and isinstance(guessed.result, SvmState):
            return guessed.result
    elif near is not None and isinstance(result := (yield from warm.wait()), SvmState):
        return result
    return (yield from solve(dual, dual.start()))


def _is_wide(dual: DualProblem) -> bool:
    """Whether the points have so many features that it pays to work from K, and not from them."""
    K, n = dual.K, len(dual.y)
    if isinstance(K, FeatureGram):
        return int(K.feature_count) > min(MOST_FEATURES, max(WIDE, n))
    return int(K.X.shape[1]) >= WIDE


def _guess_by_kernel(dual: DualProblem) -> Work[Floats | None]:
    """Solve with a linear kernel in place of the features. It keeps fewer digits, but a step then
    costs the same however many features there are."""
    K, n = dual.K, len(dual.y)
    if not isinstance(K, FeatureGram) or (dual.C == np.inf and n > K.feature_count):
        return None
    rough = DualProblem(KernelGram(K.Z, Kernel(), WHOLE_MEMORY), dual.y, dual.C, dual.targets)
    job = Job(_improve(rough, rough.start(), TOLERANCE, math.inf))
    done = yield from job.attempt(3_000 + 100 * n)
    return job.result.alpha if done and isinstance(job.result, SvmState) else None


def solve(dual: DualProblem, state: SvmState) -> Work[SvmState | Overlap | Unresolved]:
    """From any feasible state: the optimum or, with C = ∞, maybe a proof that there is none."""
    job = Job(_improve(dual, state, TOLERANCE, math.inf))
    if not (yield from job.attempt(50_000 + 500 * len(dual.y))):
        return Unresolved()
    if isinstance(job.result, Overlap):
        return job.result
    return tidied(dual, job.result) if is_sound(dual, job.result) else Unresolved()


def _improve(
    dual: DualProblem, state: SvmState, goal: float, turns: float
) -> Work[SvmState | Overlap]:
    """Go on until no conflict is above the goal, or for so many turns."""
    if isinstance(dual.K, KernelGram) and _is_wide(dual):
        dual = DualProblem((yield from WholeGram.of(dual.K)), dual.y, dual.C, dual.targets)
    tolerance, turn, size = goal, 0, _piece_size(dual, state)
    # SMO steps to take before the next Newton step, so that each gets about half of the time
    owed = _newton_cost(dual, state) - CHEAP if state.alpha.any() else 1.0
    while turn < turns:
        turn += 1
        conflict, ceilings = dual.conflict(state)
        if conflict.size <= tolerance:
            break
        if size < len(dual.y) / 1.5:
            result = yield from _improve_piece(dual, state, conflict, size, tolerance)
        elif owed <= 0:
            working = dual.free(state)
            # At the start, the worst conflict may only be an effect of the free α being off.
            if turn > 1 or np.count_nonzero(working) < 2:
                working[conflict.i] = working[conflict.j] = True
            result = state
            if np.count_nonzero(working) <= MOST_FREE:
                result = yield from newton_step(dual, state, np.flatnonzero(working))
        else:
            i = conflict.i
            j = int(dual.gains(i, conflict.floor, ceilings).argmax())
            moved = dual.move(state, i, j)
            if moved is None:
                return Overlap(np.array([i, j]), np.ones(2))
            state = moved
            # While SMO sends α straight to their bounds, it needs little help.
            owed -= 1 if 0 < state.alpha[j] < dual.C else 0.2
            yield
            continue
        if isinstance(result, Overlap):
            return result
        state, error = result, _rounding(dual, result)
        if error > COARSEST and isinstance(dual.K, KernelGram):
            break  # Without w to start again from, these errors are there to stay.
        tolerance = max(goal, error)
        owed, size = _newton_cost(dual, state), _piece_size(dual, state)
        yield
    return state


def _improve_piece(
    dual: DualProblem, state: SvmState, conflict: Conflict, size: int, tolerance: float
) -> Work[SvmState | Overlap]:
    """Work on the free points, and on those from either side that are nearest to conflict."""
    floors, ceilings = dual.limits(state)
    chosen = dual.free(state)
    each = (size - np.count_nonzero(chosen)) // 2
    left_out = 0.0  # The worst conflict among the others
    for slack in (-floors, ceilings):
        slack[chosen] = np.inf
        order = np.argpartition(slack, each)
        chosen[order[:each]] = True
        left_out -= slack[order[each]]
    points = np.flatnonzero(chosen)

    piece = DualProblem(dual.K.among(points), dual.y[points], dual.C, dual.targets[points])
    start = SvmState(0, (), state.alpha[points], state.implied_bias[points], state.w)
    # Work on the last digits is wasted if other points will disturb them again.
    last = left_out < conflict.size / 10 and _newton_cost(piece, start) <= CHEAP
    goal = tolerance / 2 if last else max(tolerance / 2, conflict.size / 10)
    result = yield from _improve(piece, start, goal, turns=5 * size)
    if isinstance(result, Overlap):
        return Overlap(points[result.points], result.shares)
    return (yield from changed(dual, state, points, result.alpha, result.w - state.w))


def _piece_size(dual: DualProblem, state: SvmState) -> int:
    return max(LEAST_PIECE, len(dual.y) // 6, 4 * int(np.count_nonzero(dual.free(state))))


def _newton_cost(dual: DualProblem, state: SvmState) -> float:
    """In SMO steps, roughly."""
    m = int(np.count_nonzero(dual.free(state)))
    return 2 + m / 4 + (m**2 + m**3 / 500) / (2000 + len(dual.y))


def is_sound(dual: DualProblem, state: SvmState) -> bool:
    """Whether rounding errors have left this answer its meaning."""
    error = _rounding(dual, state)
    if isinstance(dual.K, FeatureGram):
        # Whoever uses f adds the features' centre back in.
        error += EPSILON * float(np.abs(dual.K.centre) @ np.abs(state.w))
        # w is kept beside α, and the two must still agree on ‖w‖².
        from_alpha = (state.alpha * dual.y) @ (dual.targets - state.implied_bias)
        if abs(state.w @ state.w - from_alpha) > 1e-4 * state.alpha.sum():
            return False
        # Beside features 1e14 times as large, a step cannot see the small ones, and w leaves α.
        Z, alpha = dual.K.Z, state.alpha
        if dual.C * float(dual.K.diagonal.max()) > 1e12:
            rounding = 64 * EPSILON * alpha.max() * np.abs(Z).sum(axis=0)
            drift = np.maximum(np.abs((alpha * dual.y) @ Z - state.w) - rounding, 0)
            if drift @ drift > TOLERANCE * alpha.sum():
                return False
    return error <= COARSEST


def _rounding(dual: DualProblem, state: SvmState) -> float:
    """About how large the rounding errors in f are."""
    if isinstance(dual.K, FeatureGram):
        Z, w = dual.K.Z, np.abs(state.w)
        used = np.flatnonzero(state.alpha)
        sizes = (float((np.abs(Z[used[k]]) @ w).max()) for k in blocks(len(used), len(w)))
        return 4 * EPSILON * max(sizes, default=0.0)
    return EPSILON * float(state.alpha @ dual.K.diagonal)
