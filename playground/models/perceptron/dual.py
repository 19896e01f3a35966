"""The perceptron in its dual form.

From zero, w is always a sum of the points that it was wrong about: w = Σ αᵢ·yᵢ·xᵢ. So keep α
instead of w. The points then appear only in inner products, and a kernel K can stand in for those.

    model   f(x) = Σ αⱼ·yⱼ·K(xⱼ, x) + b
    step    take one mistake i:   αᵢ ← αᵢ + η,   b ← b + η·yᵢ
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Function, KernelSum
from playground.core.gram import KernelGram
from playground.core.kernels import KernelKind
from playground.core.learner import Learner, Problem
from playground.core.order import Visits
from playground.core.rounding import add, zeroed
from playground.core.scratch import scratch_property
from playground.models.perceptron.perceptron import MistakeState
from playground.models.perceptron.settings import PerceptronSettings


@dataclass(frozen=True, eq=False)
class DualPerceptronState(MistakeState):
    alpha: Floats
    sums: Floats  # Σ αⱼ·yⱼ·K(xⱼ, x) for each point
    sizes: Floats  # The same with every part made positive: it bounds the rounding error


class DualPerceptron(Learner[DualPerceptronState]):
    settings: PerceptronSettings
    picks = 1

    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        super().__init__(problem, settings)
        self.order = Visits(settings.order, len(problem.y), settings.seed)

    @scratch_property
    def K(self) -> KernelGram:
        return KernelGram(self.problem.X, self.kernel, self.problem.kernel_memory)

    def start(self) -> DualPerceptronState:
        zeros = np.zeros(len(self.problem.y))
        wrong = self.settings.mistakes(self.problem.y, zeros)
        return DualPerceptronState(0, (), 0, zeros, wrong, 0.0, zeros, zeros, zeros)

    def step(self, state: DualPerceptronState) -> DualPerceptronState | None:
        if not state.wrong.any():
            return None
        return self.update(state, *self.order.next_mistake(state.wrong, state.visits))

    def step_with(
        self, state: DualPerceptronState, points: tuple[int, ...]
    ) -> DualPerceptronState | None:
        (i,) = points
        return self.update(state, i, self.order.after(i, state.visits)) if state.wrong[i] else None

    def update(self, state: DualPerceptronState, i: int, visits: int) -> DualPerceptronState:
        y, eta = self.problem.y, self.settings.rate
        alpha = state.alpha.copy()
        alpha[i] += eta
        b = float(add(state.b, eta * y[i])) if self.settings.bias else 0.0

        change = eta * y[i] * self.K.row(i)
        sums, sizes = state.sums + change, state.sizes + np.abs(change)
        f = zeroed(sums + b, sizes + abs(b))
        wrong = self.settings.mistakes(y, f)
        return DualPerceptronState(state.t + 1, (i,), visits, f, wrong, b, alpha, sums, sizes)

    def function(self, state: DualPerceptronState) -> Function:
        used = state.alpha > 0
        X, coefficients = self.problem.X[used], (state.alpha * self.problem.y)[used]
        if self.kernel.kind is KernelKind.LINEAR:
            w = add(np.maximum(coefficients, 0) @ X, np.minimum(coefficients, 0) @ X)
            return self.with_weights(w, state.b)
        exact_zeros = bool(self.settings.tie)
        return KernelSum(self.kernel, self.problem.scaling, X, coefficients, state.b, exact_zeros)

    def outputs(self, state: DualPerceptronState) -> Floats:
        return state.f

    def alphas(self, state: DualPerceptronState) -> Floats:
        return state.alpha
