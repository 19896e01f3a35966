"""The support vector machine (Cortes and Vapnik, 1995): the boundary with the widest margin.

    model       f(x) = w·x + b = Σ αᵢ·yᵢ·K(xᵢ, x) + b
    minimise    P = ½‖w‖² + C·Σ ξᵢ
    subject to  yᵢ·f(xᵢ) ≥ 1 − ξᵢ   and   ξᵢ ≥ 0;   a hard margin is C = ∞

Both learners here solve its dual problem, which smo.py states.
"""

from dataclasses import replace
from enum import IntEnum
from typing import Any

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import Basis
from playground.core.functions import Function, KernelSum, Polynomial
from playground.core.gram import FeatureGram, Gram, KernelGram, explicit_features, has_few_features
from playground.core.learner import Learner, State
from playground.core.rounding import ROUNDING
from playground.core.scratch import scratch_property
from playground.core.work import Work
from playground.models.svm.settings import SvmSettings
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svm.solver.exact import optimum
from playground.models.svm.solver.warm_start import carry_over


class Kkt(IntEnum):
    """What a point's α says about where it lies, or that it does not lie there yet."""

    OUTSIDE = 0  # α = 0 and y·f ≥ 1
    ON_MARGIN = 1  # 0 < α < C and y·f = 1
    INSIDE = 2  # α = C and y·f ≤ 1
    VIOLATED = 3


class Svm(Learner[SvmState]):
    settings: SvmSettings
    output_scale, has_margins = 1.0, True

    @scratch_property
    def dual(self) -> DualProblem:
        return DualProblem(self.gram(self.problem.X), self.problem.y, self.settings.bound)

    def gram(self, X: Floats) -> Gram:
        if has_few_features(self.kernel, X.shape[1]):
            return FeatureGram.centred(explicit_features(X, self.kernel))
        return KernelGram(X, self.kernel, self.problem.kernel_memory)

    @property
    def alpha_ids(self) -> Ints:
        """What each α is known by, from one edit of the data to the next."""
        return self.problem.ids

    def start(self) -> SvmState:
        return self.dual.start()

    def function(self, state: SvmState) -> Function:
        X, K = self.problem.X, self.dual.K
        if isinstance(K, FeatureGram):
            w = state.w * np.sqrt(self.kernel.term_weights(X.shape[1]))
            return Polynomial(Basis(self.problem.scaling, self.kernel.degree), w, self.bias(state))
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
        f = self.problem.y - state.implied_bias + self.dual.bias(state)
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


class Smo(Svm):
    """One pair of α a step."""

    picks = 2

    def step(self, state: SvmState) -> SvmState | None:
        return _if_moved(state, self.dual.step(state, self.settings.tolerance))

    def step_with(self, state: SvmState, points: tuple[int, ...]) -> SvmState | None:
        i, j = points
        agree = abs(state.implied_bias[i] - state.implied_bias[j]) <= ROUNDING
        return None if agree else _if_moved(state, self.dual.move(state, i, j))


def _if_moved(old: SvmState, new: SvmState | None) -> SvmState | None:
    """A bound may leave a pair no room, and rounding may swallow a tiny move."""
    return new if new and any(new.alpha[k] != old.alpha[k] for k in new.points) else None


class ExactSvm(Svm):
    """Straight to the optimum, as one step."""

    _near: tuple[Svm, SvmState] | None = None
    _answer: SvmState | None = None

    def start_near(self, old: Learner[Any], answer: State) -> None:
        if (
            isinstance(old, Svm)
            and type(old.settings) is type(self.settings)
            and isinstance(answer, SvmState)
        ):
            self._near = old, answer

    def prepare(self) -> Work[None]:
        start = None
        if self._near is not None:
            (old, answer), self._near = self._near, None
            start = yield from carry_over(
                self.dual, self.alpha_ids, old.dual, old.alpha_ids, answer
            )
        result = yield from optimum(self.dual, start)
        if isinstance(result, SvmState):
            self._answer = replace(result, t=1, points=(), move=None)

    def step(self, state: SvmState) -> SvmState | None:
        return None if state.t else self._answer
