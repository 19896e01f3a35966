"""Sequential minimal optimisation (Platt, 1998), on the dual problem of the SVM:

    maximise    D(α) = Σ αᵢ − ½ Σ Σ αᵢ·αⱼ·yᵢ·yⱼ·K(xᵢ, xⱼ)
    subject to  0 ≤ αᵢ ≤ C   and   Σ αᵢ·yᵢ = 0

The equality ties the α together, so the smallest possible step moves two of them. Along that line
D is a parabola, whose top has a formula.

Write bᵢ = yᵢ − Σ αⱼ·yⱼ·K(xⱼ, xᵢ) for the bias that would put point i exactly on its margin. By the
KKT conditions, a point whose α·y can still rise wants b ≥ bᵢ, and one whose α·y can still fall
wants b ≤ bᵢ. α is optimal when one b satisfies them all. The error f(xᵢ) − yᵢ is Eᵢ = b − bᵢ.

The choice of pair is that of Fan, Chen and Lin (2005).
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import EPSILON, Floats, Ints, Mask
from playground.core.learners.gram import FeatureGram, Gram
from playground.core.problem import State
from playground.core.work import Work

TIE = 1e-6  # Of the worst conflict, or of the best gain


@dataclass(frozen=True)
class PairMove:
    """The working of one step, for the second point of its pair."""

    curvature: float
    low: float  # L
    high: float  # H
    unclipped: float


@dataclass(frozen=True, eq=False)
class SvmState(State):
    alpha: Floats
    wanted: Floats  # bᵢ for each point
    w: Floats  # Empty unless the kernel's features are written out
    move: PairMove | None = None


@dataclass(frozen=True)
class Conflict:
    """Point i wants b ≥ `floor`, and point j wants b ≤ `ceiling`. No points want more."""

    i: int
    j: int
    floor: float
    ceiling: float

    @property
    def size(self) -> float:
        return self.floor - self.ceiling


class Dual:
    def __init__(self, K: Gram, y: Floats, C: float) -> None:
        self.K, self.y, self.C = K, y, C
        # The value of each α at which α·y is highest, and at which it is lowest
        self._top, self._bottom = np.where(y > 0, C, 0.0), np.where(y > 0, 0.0, C)
        self._least_curvature = EPSILON * float(K.diagonal.max()) + 1e-100

    def zero(self) -> SvmState:
        width = self.K.Z.shape[1] if isinstance(self.K, FeatureGram) else 0
        return SvmState(0, (), np.zeros(len(self.y)), self.y, np.zeros(width))

    def at(self, alpha: Floats) -> Work[SvmState]:
        return self.changed(self.zero(), np.arange(len(alpha)), alpha)

    def changed(
        self, state: SvmState, points: Ints, new: Floats, dw: Floats | None = None
    ) -> Work[SvmState]:
        """With new α for these points. The caller may know the change in w to more digits."""
        K, alpha = self.K, state.alpha.copy()
        alpha[points] = new
        change = (alpha - state.alpha) * self.y
        if isinstance(K, FeatureGram):
            w = state.w + (change @ K.Z if dw is None else dw)
            return SvmState(state.t, (), alpha, self.y - K.Z @ w, w)
        return SvmState(state.t, (), alpha, state.wanted - (yield from K.times(change)), state.w)

    def balanced(self, alpha: Floats) -> Floats:
        """Restore Σ α·y = 0, by taking the excess from the heavier class, smallest α first."""
        excess, blur = float(alpha @ self.y), 1e-14 * alpha.sum()
        if abs(excess) <= blur:
            return alpha
        heavier = np.flatnonzero((self.y * excess > 0) & (alpha > 0))
        heavier = heavier[np.argsort(alpha[heavier], kind="stable")]
        left = np.cumsum(alpha[heavier]) - abs(excess)
        whole = left >= alpha[heavier] - blur  # An α that is all but whole stays so: it may be C.
        alpha = alpha.copy()
        alpha[heavier] = np.where(whole, alpha[heavier], left * (left > blur))
        return alpha

    def tidied(self, state: SvmState) -> SvmState:
        """Put the free α on their bounds, if only rounding errors have kept them off.

        Even one such α would claim to fix b, when really any b in an interval will do.
        """
        free = self.free(state)
        bounds = np.where(state.alpha[free] > self.C / 2, self.C, 0.0)
        errors = 2 * abs(float(state.alpha @ self.y)) + 1e-13 * float(state.alpha.sum())
        if not 0 < np.abs(state.alpha[free] - bounds).sum() <= errors:
            return state
        alpha = state.alpha.copy()
        alpha[free] = bounds
        tidy = replace(state, alpha=alpha)
        # With a huge C, a tiny α can be real: then the points no longer agree without it.
        return tidy if self.conflict(tidy)[0].size <= self.conflict(state)[0].size + 1e-9 else state

    def limits(self, state: SvmState) -> tuple[Floats, Floats]:
        """Each point's floor and ceiling on b, infinite where it has none."""
        floors = np.where(state.alpha == self._top, -np.inf, state.wanted)
        return floors, np.where(state.alpha == self._bottom, np.inf, state.wanted)

    def conflict(self, state: SvmState) -> tuple[Conflict, Floats]:
        """The worst conflict over b, and each point's ceiling."""
        floors, ceilings = self.limits(state)
        i, j = int(floors.argmax()), int(ceilings.argmin())
        return Conflict(i, j, float(floors[i]), float(ceilings[j])), ceilings

    def gains(self, i: int, floor: float, ceilings: Floats) -> Floats:
        """For each point, twice the rise in D that a step with i promises, if nothing clips it."""
        diagonal = self.K.diagonal
        curvatures = np.maximum(diagonal + diagonal[i] - 2 * self.K.row(i), self._least_curvature)
        gains: Floats = np.square(np.maximum(floor - ceilings, 0)) / curvatures
        return gains

    def pair(self, state: SvmState, conflict: Conflict, ceilings: Floats) -> tuple[int, int]:
        """The point with the highest floor, and the partner that promises most.

        Ties are common, since a step leaves its two points wanting the same b. They go to the
        earliest point. Left to rounding, they would give each computer its own steps.
        """
        highest = state.wanted >= conflict.floor - TIE * conflict.size
        i = int((highest & (state.alpha != self._top)).argmax())
        floor = float(state.wanted[i])
        disagree = ceilings < floor - TIE * conflict.size  # Never i itself, nor a copy of it
        gains = self.gains(i, floor, ceilings) * disagree
        return i, int((gains >= gains.max() * (1 - TIE)).argmax())

    def is_endless(self, i: int, j: int) -> bool:
        """With no C and no curvature, D rises for ever as two α of opposite classes grow."""
        return bool(math.inf == self.C and self.y[i] != self.y[j] and self.K.curvature(i, j) == 0)

    def move(self, state: SvmState, i: int, j: int) -> SvmState:
        """Maximise D over αᵢ and αⱼ."""
        C, yi, yj = self.C, float(self.y[i]), float(self.y[j])
        ai, aj = float(state.alpha[i]), float(state.alpha[j])

        eta = self.K.curvature(i, j)
        slope = yj * float(state.wanted[j] - state.wanted[i])  # yⱼ·(Eᵢ − Eⱼ)
        unclipped = aj + slope / eta if eta > 0 else math.copysign(math.inf, slope)
        if yi == yj:
            L, H = max(0.0, ai + aj - C), min(C, ai + aj)
        else:
            L, H = max(0.0, aj - ai), min(C, C + aj - ai)
        new_j = min(max(unclipped, L), H)
        new_i = ai + yi * yj * (aj - new_j)

        # An α that reaches a bound is set to exactly that bound, or it would count as free.
        blur = 8 * EPSILON * max(ai, aj, new_j)
        new_i, new_j = (0.0 if a <= blur else C if a >= C - blur else a for a in (new_i, new_j))

        alpha = state.alpha.copy()
        alpha[i], alpha[j] = new_i, new_j
        di, dj = yi * (new_i - ai), yj * (new_j - aj)
        if isinstance(self.K, FeatureGram):
            w = state.w + di * (self.K.Z[i] - self.K.Z[j])
            wanted = self.y - self.K.Z @ w
        else:
            w, wanted = state.w, state.wanted - di * self.K.row(i) - dj * self.K.row(j)
        return SvmState(state.t + 1, (i, j), alpha, wanted, w, PairMove(eta, L, H, unclipped))

    def free(self, state: SvmState) -> Mask:
        return (state.alpha > 0) & (state.alpha < self.C)

    def bias_point(self, state: SvmState) -> int | None:
        """A free support vector lies on its margin, so it gives b. One of the pair comes first."""
        free = self.free(state)
        return next((k for k in (*state.points, int(free.argmax())) if free[k]), None)

    def bias(self, state: SvmState) -> float:
        """With no free support vector, b is the middle of its interval."""
        k = self.bias_point(state)
        if k is not None:
            return float(state.wanted[k])
        conflict, _ = self.conflict(state)
        return (conflict.floor + conflict.ceiling) / 2

    def squared_norm(self, state: SvmState) -> float:
        """‖w‖², in the kernel's feature space."""
        if isinstance(self.K, FeatureGram):
            return float(state.w @ state.w)
        return max(float((state.alpha * self.y) @ (self.y - state.wanted)), 0.0)

    def value(self, state: SvmState) -> float:
        return float(state.alpha.sum()) - self.squared_norm(state) / 2
