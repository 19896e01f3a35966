"""What the primal and the dual perceptron share: f at some of the points, and which are wrong."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from playground.core.arrays import Floats, Mask
from playground.core.learner import Learner, Problem, State
from playground.core.order import Points, Visits
from playground.models.perceptron.settings import PerceptronSettings

ALL = slice(None)


@dataclass(frozen=True, eq=False)
class MistakeState(State):
    """A step needs f only as far as the next mistake. The rest is worked out if someone asks."""

    learner: "MistakeLearner[Any]"
    visits: int  # Points looked at so far, right or wrong
    b: float

    @property
    @lru_cache(maxsize=2)  # noqa: B019 (a step's explanation asks often, about two states)
    def f(self) -> Floats:
        return self.learner.f(self, ALL)

    @property
    def wrong(self) -> Mask:
        return self.learner.settings.mistakes(self.learner.problem.y, self.f)


S = TypeVar("S", bound=MistakeState)


class MistakeLearner(Learner[S]):
    settings: PerceptronSettings
    picks = 1

    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        super().__init__(problem, settings)
        self.order = Visits(settings.order, len(problem.y), settings.seed)

    @abstractmethod
    def f(self, state: S, points: Points) -> Floats:
        """f(x) at these points. Within rounding error of 0 counts as 0."""

    @abstractmethod
    def update(self, state: S, i: int, visits: int) -> S:
        """Learn from the mistake at point i."""

    def wrong(self, state: S, points: Points) -> Mask:
        return self.settings.mistakes(self.problem.y[points], self.f(state, points))

    def outputs(self, state: S) -> Floats:
        return self.f(state, ALL)

    def step_with(self, state: S, points: tuple[int, ...]) -> S | None:
        """The user may choose the mistake."""
        (i,) = points
        return self.update(state, i, self.order.after(i, state.visits)) if state.wrong[i] else None
