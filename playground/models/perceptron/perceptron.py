"""The perceptron (Rosenblatt, 1958), and its pocket variant (Gallant, 1990).

    model     f(x) = w·x + b, and the class is the sign of f
    mistake   a point with y·f(x) ≤ 0
    loss      L = −Σ y·f(x), over the mistakes
    step      take one mistake:   w ← w + η·y·x,   b ← b + η·y

It stops when no mistake is left, which happens if and only if a hyperplane separates the classes.
Some courses let f = 0 vote for one class, and some have no b: the settings say which.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Polynomial
from playground.core.learner import Problem
from playground.core.order import Points
from playground.core.rounding import ROUNDING, add, zeroed
from playground.models.perceptron.mistakes import ALL, MistakeLearner, MistakeState
from playground.models.perceptron.settings import PerceptronSettings


@dataclass(frozen=True, eq=False)
class PerceptronState(MistakeState):
    w: Floats
    pocket: "Best | None" = None


class Perceptron(MistakeLearner[PerceptronState]):
    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        super().__init__(problem, settings)
        self.theta = problem.starting_weights(
            settings.start, self.basis.degree, bias=settings.bias
        )  # w, then b

    def start(self) -> PerceptronState:
        return PerceptronState(0, (), self, 0, float(self.theta[-1]), self.theta[:-1])

    def step(self, state: PerceptronState) -> PerceptronState | None:
        """Go on round the points to the next mistake, and learn from it."""
        mistake = self.order.next_mistake(partial(self.wrong, state), state.visits)
        return None if mistake is None else self.update(state, *mistake)

    def update(self, state: PerceptronState, i: int, visits: int) -> PerceptronState:
        x, y, eta = self.X[i], float(self.problem.y[i]), self.settings.rate
        w = add(state.w, eta * y * x)
        b = add(state.b, eta * y) if self.settings.bias else 0.0
        return PerceptronState(state.t + 1, (i,), self, visits, b, w)

    def f(self, state: PerceptronState, points: Points) -> Floats:
        X, w, b = self.X[points], state.w, state.b
        f: Floats = X @ w + b
        if abs(f).min() >= ROUNDING * (self._radius * math.sqrt(w @ w) + abs(b)):
            return f  # No point is within rounding error of the boundary.
        return zeroed(f, abs(X) @ abs(w) + abs(b))

    @cached_property
    def _radius(self) -> float:
        """The length of the longest x."""
        return math.sqrt(np.einsum("ij,ij->i", self.X, self.X).max())

    def function(self, state: PerceptronState) -> Polynomial:
        return self.with_weights(state.w, state.b)


@dataclass(frozen=True, eq=False)
class Best:
    """The state with the fewest mistakes so far."""

    state: PerceptronState
    mistakes: int

    @classmethod
    def of(cls, state: PerceptronState, earlier: "Best | None") -> "Best":
        mistakes = int(np.count_nonzero(state.learner.wrong(state, ALL)))
        return cls(state, mistakes) if earlier is None or mistakes < earlier.mistakes else earlier


class Pocket(Perceptron):
    """Takes the same steps, but answers with the best weights that it has seen."""

    def start(self) -> PerceptronState:
        state = super().start()
        return replace(state, pocket=Best.of(state, None))

    def update(self, state: PerceptronState, i: int, visits: int) -> PerceptronState:
        new = super().update(state, i, visits)
        return replace(new, pocket=Best.of(new, state.pocket))

    def function(self, state: PerceptronState) -> Polynomial:
        assert state.pocket is not None
        return super().function(state.pocket.state)

    def outputs(self, state: PerceptronState) -> Floats:
        assert state.pocket is not None
        return super().outputs(state.pocket.state)
