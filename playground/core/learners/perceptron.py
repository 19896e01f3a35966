"""The perceptron (Rosenblatt, 1958), and its pocket variant (Gallant, 1990).

    model     f(x) = w·x + b, and the class is the sign of f
    mistake   a point with y·f(x) ≤ 0
    loss      L = −Σ y·f(x), over the mistakes
    step      take one mistake:   w ← w + η·y·x,   b ← b + η·y

It stops when no mistake is left, which happens if and only if a hyperplane separates the classes.
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.basis import Basis
from playground.core.functions import Polynomial
from playground.core.learners.mistake_driven import (
    ROUNDING,
    MistakeDriven,
    MistakeState,
    add,
)
from playground.core.problem import Problem
from playground.core.settings import PerceptronSettings


@dataclass(frozen=True, eq=False)
class Best:
    """The weights with the fewest mistakes so far: what is in the pocket."""

    t: int
    w: Floats
    b: float
    mistakes: int


@dataclass(frozen=True, eq=False)
class PerceptronState(MistakeState):
    w: Floats
    b: float
    best: Best


class Perceptron(MistakeDriven[PerceptronState]):
    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        super().__init__(problem, settings)
        self.theta = problem.starting_weights(settings.start)
        self.basis = Basis(problem.scaling)
        self.magnitudes = np.abs(problem.X)

    def start(self) -> PerceptronState:
        w, b = self.theta[:-1], float(self.theta[-1])
        f, wrong = self.classify(w, b)
        return PerceptronState(0, (), 0, f, wrong, w, b, Best(0, w, b, int(wrong.sum())))

    def update(self, state: PerceptronState, i: int, visits: int) -> PerceptronState:
        x, y, eta = self.problem.X[i], self.problem.y[i], self.settings.rate
        w = add(state.w, eta * y * x)
        b = float(add(state.b, eta * y))

        t = state.t + 1
        f, wrong = self.classify(w, b)
        mistakes = int(np.count_nonzero(wrong))
        best = Best(t, w, b, mistakes) if mistakes < state.best.mistakes else state.best
        return PerceptronState(t, (i,), visits, f, wrong, w, b, best)

    def classify(self, w: Floats, b: float) -> tuple[Floats, Mask]:
        """f for every point, and which are mistakes. Within rounding error of 0 counts as 0."""
        f = self.problem.X @ w + b
        f[np.abs(f) <= ROUNDING * (self.magnitudes @ np.abs(w) + abs(b))] = 0
        return f, self.problem.y * f <= 0

    def function(self, state: PerceptronState) -> Polynomial:
        return self.hyperplane(state)

    def hyperplane(self, weights: PerceptronState | Best) -> Polynomial:
        return Polynomial(self.basis, weights.w, weights.b)


class Pocket(Perceptron):
    """Takes the same steps, but answers with the best weights that it has seen."""

    def function(self, state: PerceptronState) -> Polynomial:
        return self.hyperplane(state.best)

    def outputs(self, state: PerceptronState) -> Floats:
        return self.classify(state.best.w, state.best.b)[0]
