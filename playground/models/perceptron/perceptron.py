"""The perceptron (Rosenblatt, 1958), and its pocket variant (Gallant, 1990).

    model     f(x) = w·x + b, and the class is the sign of f
    mistake   a point with y·f(x) ≤ 0
    loss      L = −Σ y·f(x), over the mistakes
    step      take one mistake:   w ← w + η·y·x,   b ← b + η·y

It stops when no mistake is left, which happens if and only if a hyperplane separates the classes.
Some courses let f = 0 vote for one class, and some have no b: the settings say which.
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.functions import Polynomial
from playground.core.learner import Learner, Problem, State
from playground.core.order import Visits
from playground.core.rounding import add, zeroed
from playground.models.perceptron.settings import PerceptronSettings


@dataclass(frozen=True, eq=False)
class Best:
    """The weights with the fewest mistakes so far: what is in the pocket."""

    t: int
    w: Floats
    b: float
    mistakes: int


@dataclass(frozen=True, eq=False)
class MistakeState(State):
    visits: int  # Points looked at so far, right or wrong
    f: Floats  # f(x) for each point
    wrong: Mask
    b: float


@dataclass(frozen=True, eq=False)
class PerceptronState(MistakeState):
    w: Floats
    best: Best


class Perceptron(Learner[PerceptronState]):
    settings: PerceptronSettings
    picks = 1

    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        super().__init__(problem, settings)
        self.theta = problem.starting_weights(settings.start, bias=settings.bias)  # w, then b
        self.order = Visits(settings.order, len(problem.y), settings.seed)
        self._sizes = np.abs(self.X)

    def start(self) -> PerceptronState:
        w, b = self.theta[:-1], float(self.theta[-1])
        f, wrong = self.classify(w, b)
        return PerceptronState(0, (), 0, f, wrong, b, w, Best(0, w, b, int(wrong.sum())))

    def step(self, state: PerceptronState) -> PerceptronState | None:
        """Go on round the points to the next mistake, and learn from it."""
        if not state.wrong.any():
            return None
        i, visits = self.order.next_mistake(state.wrong, state.visits)
        return self.update(state, i, visits)

    def update(self, state: PerceptronState, i: int, visits: int) -> PerceptronState:
        x, y, eta = self.X[i], self.problem.y[i], self.settings.rate
        w = add(state.w, eta * y * x)
        b = float(add(state.b, eta * y)) if self.settings.bias else 0.0

        t = state.t + 1
        f, wrong = self.classify(w, b)
        mistakes = int(np.count_nonzero(wrong))
        best = Best(t, w, b, mistakes) if mistakes < state.best.mistakes else state.best
        return PerceptronState(t, (i,), visits, f, wrong, b, w, best)

    def classify(self, w: Floats, b: float) -> tuple[Floats, Mask]:
        """f for every point, and which are mistakes. Within rounding error of 0 counts as 0."""
        f = zeroed(self.X @ w + b, self._sizes @ np.abs(w) + abs(b))
        return f, self.settings.mistakes(self.problem.y, f)

    def step_with(self, state: PerceptronState, points: tuple[int, ...]) -> PerceptronState | None:
        """The user may choose the mistake."""
        (i,) = points
        return self.update(state, i, self.order.after(i, state.visits)) if state.wrong[i] else None

    def function(self, state: PerceptronState) -> Polynomial:
        return self.with_weights(state.w, state.b)

    def outputs(self, state: PerceptronState) -> Floats:
        return state.f


class Pocket(Perceptron):
    """Takes the same steps, but answers with the best weights that it has seen."""

    def function(self, state: PerceptronState) -> Polynomial:
        return self.with_weights(state.best.w, state.best.b)

    def outputs(self, state: PerceptronState) -> Floats:
        return self.classify(state.best.w, state.best.b)[0]
