"""The perceptron in its dual form.

From zero, w is always a sum of the points that it was wrong about: w = Σ αᵢ·yᵢ·xᵢ. So keep α
instead of w. The points then appear only in inner products, and a kernel K can stand in for those.

    model   f(x) = Σ αⱼ·yⱼ·K(xⱼ, x) + b
    step    take one mistake i:   αᵢ ← αᵢ + η,   b ← b + η·yᵢ
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import Basis
from playground.core.functions import Function, KernelSum, Polynomial
from playground.core.learners.gram import KernelGram
from playground.core.learners.mistake_driven import ROUNDING, MistakeDriven, MistakeState, add
from playground.core.problem import Problem
from playground.core.settings import KernelKind, PerceptronSettings


@dataclass(frozen=True, eq=False)
class DualPerceptronState(MistakeState):
    alpha: Floats
    b: float
    sums: Floats  # Σ αⱼ·yⱼ·K(xⱼ, x) for each point
    sizes: Floats  # The same with every part made positive: it bounds the rounding error


class DualPerceptron(MistakeDriven[DualPerceptronState]):
    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        super().__init__(problem, settings)
        self.basis = Basis(problem.scaling)

    @cached_property
    def K(self) -> KernelGram:
        return KernelGram(self.problem.X, self.kernel, self.problem.memory)

    def start(self) -> DualPerceptronState:
        zeros = np.zeros(len(self.problem.y))
        return DualPerceptronState(0, (), 0, zeros, zeros == 0, zeros, 0.0, zeros, zeros)

    def update(self, state: DualPerceptronState, i: int, visits: int) -> DualPerceptronState:
        y, eta = self.problem.y, self.settings.rate
        alpha = state.alpha.copy()
        alpha[i] += eta
        b = float(add(state.b, eta * y[i]))

        change = eta * y[i] * self.K.row(i)
        sums, sizes = state.sums + change, state.sizes + np.abs(change)
        f = sums + b
        f[np.abs(f) <= ROUNDING * (sizes + abs(b))] = 0
        return DualPerceptronState(state.t + 1, (i,), visits, f, y * f <= 0, alpha, b, sums, sizes)

    def function(self, state: DualPerceptronState) -> Function:
        used = state.alpha > 0
        X, coefficients = self.problem.X[used], (state.alpha * self.problem.y)[used]
        if self.kernel.kind is KernelKind.LINEAR:
            w = add(np.maximum(coefficients, 0) @ X, np.minimum(coefficients, 0) @ X)
            return Polynomial(self.basis, w, state.b)
        return KernelSum(self.kernel, self.problem.scaling, X, coefficients, state.b)

    def alphas(self, state: DualPerceptronState) -> Floats:
        return state.alpha
