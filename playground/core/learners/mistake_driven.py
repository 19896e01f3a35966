"""What every form of the perceptron shares: which mistake comes next, and when to stop."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.learners.order import next_mistake, visits_after
from playground.core.learners.separability import find_overlap, novikoff
from playground.core.outcome import Status, Stop
from playground.core.problem import Learner, Problem, State
from playground.core.settings import PerceptronSettings
from playground.core.work import Job

ROUNDING = 1e-12  # Of the size of a sum's parts. Without it, η = 0.1 leaves points on the line.
WANDERING = 1_000  # The automatic step limit once the classes are proved inseparable
PATIENCE = 100_000  # The automatic step limit otherwise


def add(old: Floats | float, change: Floats | float) -> Floats:
    """old + change, but exactly 0 where the two cancel: 0.3 − 0.1 − 0.1 − 0.1 is 0."""
    new = np.add(old, change)
    return np.where(np.abs(new) > ROUNDING * np.abs(change), new, 0.0)


def mistake_loss(y: Floats, f: Floats) -> float:
    return float(np.maximum(-y * f, 0).sum())


@dataclass(frozen=True, eq=False)
class MistakeState(State):
    visits: int  # Points looked at so far, right or wrong
    f: Floats
    wrong: Mask


M = TypeVar("M", bound=MistakeState)


class MistakeDriven(Learner[M]):
    picks = 1

    def __init__(self, problem: Problem, settings: PerceptronSettings) -> None:
        self.problem, self.settings = problem, settings
        self.kernel = problem.kernel(settings)
        self._overlap = Job(find_overlap(problem, self.kernel))
        self._novikoff = Job(novikoff(problem, self.kernel))

    def check(self, X: Floats) -> None:
        self.kernel.check(X)

    @abstractmethod
    def update(self, state: M, i: int, visits: int) -> M:
        """Learn from the mistake at point i."""

    def step(self, state: M) -> M | Stop | None:
        if not state.wrong.any():
            return self._stop(Status.CONVERGED)
        limit = self.settings.max_steps
        if state.t >= (limit or WANDERING):
            if not self._overlap.advance():
                return None
            if self._overlap.result is not None:
                return Stop(Status.INSEPARABLE, self._overlap.result)
            if state.t >= (limit or PATIENCE):
                return self._stop(Status.STEP_LIMIT)
        order, seed = self.settings.order, self.settings.seed
        return self.update(state, *next_mistake(state.wrong, order, seed, state.visits))

    def step_with(self, state: M, points: tuple[int, ...]) -> M | None:
        (i,) = points
        if not state.wrong[i]:
            return None
        order, seed = self.settings.order, self.settings.seed
        return self.update(state, i, visits_after(i, order, len(state.f), seed, state.visits))

    def _stop(self, status: Status) -> Stop | None:
        return Stop(status, self._novikoff.result) if self._novikoff.advance() else None

    def outputs(self, state: M) -> Floats:
        return state.f

    def objective(self, state: M) -> float:
        return mistake_loss(self.problem.y, self.outputs(state))
