"""Support vector regression (Vapnik, 1995): the flattest f that keeps the points near a tube.

    model       f(x) = w·x + b = Σ αᵢ·K(xᵢ, x) + b
    minimise    P = ½‖w‖² + C·Σ max(0, |yᵢ − f(xᵢ)| − ε)
    dual        D = Σ αᵢ·yᵢ − ε·Σ |αᵢ| − ½‖w‖²,   with  −C ≤ αᵢ ≤ C  and  Σ αᵢ = 0
    step        raise the α of a point that wants f higher, and lower another's by as much

This is an SVM on two copies of each point. The positive copy asks for f ≥ y − ε, and the negative
one for f ≤ y + ε. So svm/smo.py solves it, with those two as the targets, and a point's α is its
positive copy's less its negative copy's.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import check_size
from playground.core.functions import Function, KernelSum, Polynomial
from playground.core.learner import Problem
from playground.models.svm.learners import ExactSvm, Smo, Svm
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svr.settings import SvrSettings


@dataclass(frozen=True, eq=False)
class SvrState(SvmState):
    copies: tuple[int, ...] = ()  # Those of its two points that the step moved


def unit_of(y: Floats) -> float:
    """About the spread of the targets. Dividing by a power of two loses no digit."""
    return math.ldexp(1.0, math.frexp(max(float(np.ptp(y)), 1e-50) / 4)[1]) if np.ptp(y) else 1.0


class Svr(Svm):
    """The solver expects targets of about ±1, so it gets y less `level`, in `unit`s."""

    settings: SvrSettings

    def __init__(self, problem: Problem, settings: SvrSettings) -> None:
        super().__init__(problem, settings)
        check_size(problem.y, 1)
        self.level, self.unit = float(problem.y.min() + problem.y.max()) / 2, unit_of(problem.y)
        self.output_scale = self.unit

    @cached_property
    def dual(self) -> DualProblem:
        X, y = self.problem.X, self.problem.y - self.level
        epsilon = min(self.settings.epsilon, float(np.ptp(y)) or 1)  # A wider tube holds no more.
        targets = np.concatenate([y - epsilon, y + epsilon]) / self.unit
        signs = np.repeat([1.0, -1.0], len(y))
        K = self.gram(np.vstack([X, X]))
        return DualProblem(K, signs, self.settings.C / self.unit, targets)

    @property
    def alpha_ids(self) -> Ints:
        return np.concatenate([2 * self.problem.ids, 2 * self.problem.ids + 1])

    def alphas(self, state: SvmState) -> Floats:
        up, down = state.alpha.reshape(2, -1)
        alpha: Floats = (up - down) * self.unit
        return alpha

    def bias(self, state: SvmState) -> float:
        return super().bias(state) * self.unit + self.level

    def function(self, state: SvmState) -> Function:
        function = super().function(state)
        if isinstance(function, Polynomial):
            return replace(function, w=function.w * self.unit)
        return function

    def kernel_sum(self, state: SvmState) -> KernelSum:
        X, alpha = self.problem.X, self.alphas(state)
        used = alpha != 0
        return KernelSum(self.kernel, self.problem.scaling, X[used], alpha[used], self.bias(state))

    def outputs(self, state: SvmState) -> Floats:
        f = self.dual.targets - state.implied_bias + self.dual.bias(state)
        return f[: len(self.problem.y)] * self.unit + self.level

    def objective(self, state: SvmState) -> float:
        return self.dual.value(state) * self.unit**2

    def squared_norm(self, state: SvmState) -> float:
        return self.dual.squared_norm(state) * self.unit**2

    def slack(self, f: Floats) -> Floats:
        """How far each point lies outside the tube."""
        beyond = np.abs(self.problem.y - f) - self.settings.epsilon
        return np.where(beyond > 1e-12 * self.unit, beyond, 0.0)

    def primal(self, state: SvmState) -> float:
        slack = self.slack(self.outputs(state))
        return self.squared_norm(state) / 2 + self.settings.C * float(slack.sum())


class SvrSmo(Svr, Smo):
    picks = 0

    def step(self, state: SvmState) -> SvmState | None:
        after = super().step(state)
        if after is None:
            return None
        points = tuple(copy % len(self.problem.y) for copy in after.points)
        return replace(SvrState(**vars(after)), points=points, copies=after.points)


class ExactSvr(Svr, ExactSvm):
    pass
