"""The perceptron in its dual form.

From zero, w is always a sum of the points that it was wrong about: w = Σ αᵢ·yᵢ·xᵢ. So keep α
instead of w. The points then appear only in inner products, and a kernel K can stand in for those.

    model   f(x) = Σ αⱼ·yⱼ·K(xⱼ, x) + b
    step    take one mistake i:   αᵢ ← αᵢ + η,   b ← b + η·yᵢ
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Function, KernelSum
from playground.core.gram import KernelGram
from playground.core.kernels import KernelKind
from playground.core.order import Points
from playground.core.rounding import add, zeroed
from playground.core.scratch import scratch_property
from playground.models.perceptron.mistakes import MistakeLearner, MistakeState


@dataclass(frozen=True, eq=False)
class DualPerceptronState(MistakeState):
    alpha: Floats
    sums: Floats  # Σ αⱼ·yⱼ·K(xⱼ, x) for each point
    sizes: Floats  # The same with every part made positive: it bounds the rounding error


class DualPerceptron(MistakeLearner[DualPerceptronState]):
    @scratch_property
    def K(self) -> KernelGram:
        return KernelGram(self.problem.X, self.kernel, self.problem.kernel_memory)

    def start(self) -> DualPerceptronState:
        zeros = np.zeros(len(self.problem.y))
        return DualPerceptronState(0, (), self, 0, 0.0, zeros, zeros, zeros)

    def step(self, state: DualPerceptronState) -> DualPerceptronState | None:
        mistake = self.order.next_mistake(partial(self.wrong, state), state.visits)
        return None if mistake is None else self.update(state, *mistake)

    def update(self, state: DualPerceptronState, i: int, visits: int) -> DualPerceptronState:
        y, eta = float(self.problem.y[i]), self.settings.rate
        alpha = state.alpha.copy()
        alpha[i] += eta
        b = add(state.b, eta * y) if self.settings.bias else 0.0

        change = eta * y * self.K.row(i)
        sums, sizes = state.sums + change, state.sizes + np.abs(change)
        return DualPerceptronState(state.t + 1, (i,), self, visits, b, alpha, sums, sizes)

    def f(self, state: DualPerceptronState, points: Points) -> Floats:
        return zeroed(state.sums[points] + state.b, state.sizes[points] + abs(state.b))

    def function(self, state: DualPerceptronState) -> Function:
        used = state.alpha > 0
        X, coefficients = self.problem.X[used], (state.alpha * self.problem.y)[used]
        if self.kernel.kind is KernelKind.LINEAR:
            w = add(np.maximum(coefficients, 0) @ X, np.minimum(coefficients, 0) @ X)
            return self.with_weights(w, state.b)
        exact_zeros = bool(self.settings.tie)
        return KernelSum(self.kernel, self.problem.scaling, X, coefficients, state.b, exact_zeros)

    def alphas(self, state: DualPerceptronState) -> Floats:
        return state.alpha
