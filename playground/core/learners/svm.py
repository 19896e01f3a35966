"""The support vector machine (Cortes and Vapnik, 1995): the boundary with the widest margin.

    model       f(x) = w·x + b = Σ αᵢ·yᵢ·K(xᵢ, x) + b
    minimise    P = ½‖w‖² + C·Σ ξᵢ
    subject to  yᵢ·f(xᵢ) ≥ 1 − ξᵢ   and   ξᵢ ≥ 0;   a hard margin is C = ∞

Both learners here solve its dual problem, which smo.py states.
"""

from dataclasses import replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import Basis
from playground.core.functions import Function, KernelSum, Polynomial
from playground.core.learners.exact_svm import is_sound, optimum
from playground.core.learners.gram import (
    FeatureGram,
    KernelGram,
    explicit_features,
    has_few_features,
)
from playground.core.learners.separability import find_overlap
from playground.core.learners.smo import Dual, SvmState
from playground.core.learners.warm_start import carry_over
from playground.core.outcome import UNRESOLVED, Overlap, Status, Stop
from playground.core.problem import Learner, Problem
from playground.core.settings import SvmSettings
from playground.core.work import Job, Work

ROUNDING = 1e-12  # Of f, which is 1 on the margin


class Kkt(IntEnum):
    """What a point's α says about where it lies, or that it does not lie there yet."""

    OUTSIDE = 0  # α = 0 and y·f ≥ 1
    ON_MARGIN = 1  # 0 < α < C and y·f = 1
    INSIDE = 2  # α = C and y·f ≤ 1
    VIOLATED = 3


class Svm(Learner[SvmState]):
    output_scale = 1.0

    def __init__(self, problem: Problem, settings: SvmSettings) -> None:
        self.problem, self.settings = problem, settings
        self.kernel = problem.kernel(settings)
        self.basis = Basis(problem.scaling, self.kernel.degree)

    @cached_property
    def dual(self) -> Dual:
        X, y, C = self.problem.X, self.problem.y, self.settings.bound
        if has_few_features(self.kernel, X.shape[1]):
            return Dual(FeatureGram.centred(explicit_features(X, self.kernel)), y, C)
        return Dual(KernelGram(X, self.kernel, self.problem.memory), y, C)

    def check(self, X: Floats) -> None:
        self.kernel.check(X)

    def start(self) -> SvmState:
        return self.dual.zero()

    def function(self, state: SvmState) -> Function:
        X, K = self.problem.X, self.dual.K
        if isinstance(K, FeatureGram):
            w = state.w * np.sqrt(self.kernel.term_weights(X.shape[1]))
            return Polynomial(self.basis, w, self.bias(state))
        return self.kernel_sum(state)

    def kernel_sum(self, state: SvmState) -> KernelSum:
        X, y, support = self.problem.X, self.problem.y, state.alpha > 0
        coefficients = state.alpha[support] * y[support]
        return KernelSum(
            self.kernel, self.problem.scaling, X[support], coefficients, self.bias(state)
        )

    def bias(self, state: SvmState) -> float:
        return self.dual.bias(state) - self.offset(state)

    def offset(self, state: SvmState) -> float:
        """How much the solver's centring of the features adds to b, and to each point's bᵢ."""
        K = self.dual.K
        return float(state.w @ K.centre) if isinstance(K, FeatureGram) else 0.0

    def outputs(self, state: SvmState) -> Floats:
        f = self.problem.y - state.wanted + self.dual.bias(state)
        f[np.abs(f) < ROUNDING] = 0  # Rounding must not pick a side for a point on the boundary.
        return f

    def objective(self, state: SvmState) -> float:
        return self.dual.value(state)

    def alphas(self, state: SvmState) -> Floats:
        return state.alpha

    def primal(self, state: SvmState) -> float | None:
        """P. A hard margin has one only if f separates: that of (w, b) rescaled to margin 1."""
        margins = self.problem.y * self.outputs(state)
        half_norm = self.dual.squared_norm(state) / 2
        if not self.settings.hard_margin:
            slack = 1 - margins
            return half_norm + self.settings.C * float(slack[slack > ROUNDING].sum())
        return half_norm / float(margins.min()) ** 2 if margins.min() > 0 else None

    def width(self, state: SvmState) -> float | None:
        """2/‖w‖, in the space that the learner works in."""
        squared_norm = self.dual.squared_norm(state)
        return 2 / squared_norm**0.5 if squared_norm > 0 else None

    def kkt(self, state: SvmState) -> Ints:
        excess, allowed = self.problem.y * self.outputs(state) - 1, 1.001 * self.settings.tolerance
        some, full = state.alpha > 0, state.alpha == self.dual.C
        violated = (some & (excess > allowed)) | (~full & (excess < -allowed))
        return np.where(violated, Kkt.VIOLATED, some.astype(np.intp) + full)

    def _find_overlap(self) -> Work[Overlap | None]:
        """A soft margin always has an answer. A hard one has none if the classes overlap."""
        if not self.settings.hard_margin:
            return None
        return (yield from find_overlap(self.problem, self.kernel))


class Smo(Svm):
    """One pair of α a step."""

    picks = 2

    def __init__(self, problem: Problem, settings: SvmSettings) -> None:
        super().__init__(problem, settings)
        self._overlap = Job(self._find_overlap())

    def step(self, state: SvmState) -> SvmState | Stop | None:
        if not self._overlap.advance():
            return None
        if self._overlap.result is not None:
            return Stop(Status.INSEPARABLE, self._overlap.result)
        conflict, ceilings = self.dual.conflict(state)
        if conflict.size <= self.settings.tolerance:
            return Stop(Status.CONVERGED) if is_sound(self.dual, state) else UNRESOLVED
        if state.t >= self.settings.max_steps:
            return Stop(Status.STEP_LIMIT)
        return self._move(state, *self.dual.pair(state, conflict, ceilings)) or UNRESOLVED

    def step_with(self, state: SvmState, points: tuple[int, ...]) -> SvmState | None:
        i, j = points
        agree = abs(state.wanted[i] - state.wanted[j]) <= 1e-12
        return None if agree else self._move(state, i, j)

    def _move(self, state: SvmState, i: int, j: int) -> SvmState | None:
        """The step on this pair, or None if it changes nothing or has no end."""
        if self.dual.is_endless(i, j):
            return None
        new = self.dual.move(state, i, j)
        return new if (new.alpha[i], new.alpha[j]) != (state.alpha[i], state.alpha[j]) else None


class ExactSvm(Svm):
    """Straight to the optimum, as one step."""

    def __init__(self, problem: Problem, settings: SvmSettings) -> None:
        super().__init__(problem, settings)
        self._answer = Job(self._solve(None))

    def start_near(self, old: Svm, answer: SvmState) -> None:
        """Begin from the answer to a similar problem."""
        self._answer = Job(self._solve((old, answer)))

    def step(self, state: SvmState) -> SvmState | Stop | None:
        if not self._answer.advance():
            return None
        match self._answer.result:
            case Overlap() as overlap:
                return Stop(Status.INSEPARABLE, overlap)
            case SvmState() as answer:
                return Stop(Status.CONVERGED) if state.t else answer
            case _:
                return UNRESOLVED

    def _solve(self, near: tuple[Svm, SvmState] | None) -> Work[SvmState | Overlap | None]:
        overlap = yield from self._find_overlap()
        if overlap is not None:
            return overlap
        state = None
        if near is not None:
            old, answer = near
            state = yield from carry_over(
                self.dual, self.problem.ids, old.dual, old.problem.ids, answer
            )
        result = yield from optimum(self.dual, state)
        return replace(result, t=1, points=(), move=None) if isinstance(result, SvmState) else None
