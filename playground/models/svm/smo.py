"""Sequential minimal optimisation (Platt, 1998), on the dual problem of the SVM:

    maximise    D(α) = Σ αᵢ − ½ Σ Σ αᵢ·αⱼ·yᵢ·yⱼ·K(xᵢ, xⱼ)
    subject to  0 ≤ αᵢ ≤ C   and   Σ αᵢ·yᵢ = 0

The equality ties the α together, so the smallest possible step moves two of them. Along that line
D is a parabola, whose top has a formula.

Write bᵢ = yᵢ − Σ αⱼ·yⱼ·K(xⱼ, xᵢ) for the bias that would put point i exactly on its margin. By the
KKT conditions, a point whose α·y can still rise needs b ≥ bᵢ, and one whose α·y can still fall
needs b ≤ bᵢ. α is optimal when one b suits them all. The error f(xᵢ) − yᵢ is Eᵢ = b − bᵢ.

    start   α = 0
    step    take two points that disagree about b, and move their α to the top of the parabola
    stop    when no two points disagree by more than the tolerance

The choice of pair is that of Fan, Chen and Lin (2005).
"""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import EPSILON, Floats, Mask
from playground.core.gram import FeatureGram, Gram
from playground.core.learner import State
from playground.core.rounding import onto_bounds

TIE = 1e-6  # Two values are tied if they differ by less than this share.


@dataclass(frozen=True)
class PairMove:
    """The working of one step, for the second point of its pair."""

    curvature: float  # η
    low: float  # L
    high: float  # H
    unclipped: float


@dataclass(frozen=True, eq=False)
class SvmState(State):
    alpha: Floats
    implied_bias: Floats  # bᵢ for each point
    w: Floats  # Empty unless the kernel's features are written out
    move: PairMove | None = None


@dataclass(frozen=True)
class Conflict:
    """The worst disagreement: point i needs b ≥ `floor`, and point j needs b ≤ `ceiling`."""

    i: int
    j: int
    floor: float
    ceiling: float

    @property
    def size(self) -> float:
        return self.floor - self.ceiling


class DualProblem:
    def __init__(self, K: Gram, y: Floats, C: float, targets: Floats | None = None) -> None:
        """`targets` are what f is on each point's margin. For a classifier, that is y."""
        self.K, self.y, self.C = K, y, C
        self.targets = y if targets is None else targets
        # The value of each α at which α·y is highest, and at which it is lowest
        self._top, self._bottom = np.where(y > 0, C, 0.0), np.where(y > 0, 0.0, C)
        self._least_curvature = EPSILON * float(K.diagonal.max()) + 1e-100

    def start(self) -> SvmState:
        return SvmState(0, (), np.zeros(len(self.y)), self.targets, np.zeros(self.K.feature_count))

    def step(self, state: SvmState, tolerance: float) -> SvmState | None:
        """One step of SMO, or None at the optimum."""
        conflict, ceilings = self.conflict(state)
        if conflict.size <= tolerance:
            return None
        i, j = self.choose_pair(state, conflict, ceilings)
        return self.move(state, i, j)

    def limits(self, state: SvmState) -> tuple[Floats, Floats]:
        """Each point's floor and ceiling on b, infinite where it has none."""
        floors = np.where(state.alpha == self._top, -np.inf, state.implied_bias)
        return floors, np.where(state.alpha == self._bottom, np.inf, state.implied_bias)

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

    def choose_pair(self, state: SvmState, conflict: Conflict, ceilings: Floats) -> tuple[int, int]:
        """The point with the highest floor, and the partner that promises most.

        Ties are common, since a step leaves its two points needing the same b. They go to the
        earliest point. Left to rounding, they would give each computer its own steps.
        """
        highest = state.implied_bias >= conflict.floor - TIE * conflict.size
        i = int((highest & (state.alpha != self._top)).argmax())
        floor = float(state.implied_bias[i])
        disagree = ceilings < floor - TIE * conflict.size  # Never i itself, nor a copy of it
        gains = self.gains(i, floor, ceilings) * disagree
        return i, int((gains >= gains.max() * (1 - TIE)).argmax())

    def move(self, state: SvmState, i: int, j: int) -> SvmState | None:
        """Maximise D over αᵢ and αⱼ. None if, with no C and no curvature, it rises for ever."""
        C, yi, yj = self.C, float(self.y[i]), float(self.y[j])
        ai, aj = float(state.alpha[i]), float(state.alpha[j])

        eta = self.K.curvature(i, j)  # Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
        slope = yj * float(state.implied_bias[j] - state.implied_bias[i])  # yⱼ·(Eᵢ − Eⱼ)
        unclipped = aj + slope / eta if eta > 0 else math.copysign(math.inf, slope)
        if yi == yj:
            L, H = max(0.0, ai + aj - C), min(C, ai + aj)
        else:
            L, H = max(0.0, aj - ai), min(C, C + aj - ai)
        new_j = min(max(unclipped, L), H)
        new_i = ai + yi * yj * (aj - new_j)
        if new_j == math.inf:
            return None

        alpha, size = state.alpha.copy(), max(ai, aj, new_j)
        alpha[i], alpha[j] = onto_bounds(new_i, C, size), onto_bounds(new_j, C, size)
        changes = yi * float(alpha[i] - ai), yj * float(alpha[j] - aj)
        w, implied = self.K.after_pair_step(
            state.w, state.implied_bias, self.targets, (i, j), changes
        )
        return SvmState(state.t + 1, (i, j), alpha, implied, w, PairMove(eta, L, H, unclipped))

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
            return float(state.implied_bias[k])
        conflict, _ = self.conflict(state)
        return (conflict.floor + conflict.ceiling) / 2

    def squared_norm(self, state: SvmState) -> float:
        """‖w‖², in the kernel's feature space."""
        if isinstance(self.K, FeatureGram):
            return float(state.w @ state.w)
        return max(float((state.alpha * self.y) @ (self.targets - state.implied_bias)), 0.0)

    def value(self, state: SvmState) -> float:
        return float((state.alpha * self.y * self.targets).sum()) - self.squared_norm(state) / 2
