"""When a run ends, and with what evidence. This is kept apart from the learners' own rules."""

from typing import Any, Generic, TypeVar

import numpy as np

from playground.core.learner import Answer, Learner, Problem, S
from playground.core.outcome import Status, Stop
from playground.core.settings import ModelSettings
from playground.core.work import Work

LARGEST_OUTPUT = 1e120  # Its square, summed over all the points, is still finite.

L = TypeVar("L", bound=Learner[Any])


class StopRule(Generic[L, S]):
    """By default a run has converged when no step is left, and otherwise goes on to its limit."""

    def __init__(self, learner: L) -> None:
        self.learner = learner

    def before_start(self) -> Work[Stop | None]:
        """Why no step should be taken at all, if there is a reason."""
        yield from ()
        return None

    def judge(self, state: S, after: S | None) -> Work[Stop | None]:
        """Why the run ends at `state`, or None if it goes on to `after`, the learner's next."""
        yield from ()
        if after is None:
            return Stop(Status.CONVERGED)
        if not np.abs(self.learner.outputs(after)).max() < LARGEST_OUTPUT:
            return Stop(Status.DIVERGED)
        return Stop(Status.STEP_LIMIT) if state.t >= self.learner.settings.step_limit else None

    def appraise(self, stop: Stop) -> Work[Stop]:
        """The same stop, with figures that take work and decide nothing. Experiments skip this."""
        yield from ()
        return stop


def is_finite(problem: Problem, _: ModelSettings, answer: Answer) -> Work[bool]:
    """The check for a model that states no condition for its answer."""
    f = yield from answer.function.values(problem.raw)
    return bool(np.isfinite(f).all())
