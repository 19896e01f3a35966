"""What a learner is given, and what it must be able to do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.basis import Basis, Scaling, check_size, term_count
from playground.core.functions import Function
from playground.core.kernels import Kernel
from playground.core.outcome import CannotTrain, Obstacle, Stop
from playground.core.settings import KernelKind, PerceptronSettings, SvmSettings


@dataclass(frozen=True, eq=False)
class Problem:
    """The training points of one regression, or of one pair of classes."""

    X: Floats  # (n, d), after scaling
    y: Floats  # (n,) the targets, or ±1
    ids: Ints
    raw: Floats  # The same points in the data's own units
    scaling: Scaling  # From raw to X
    default_gamma: float = 1.0
    memory: int = 64 << 20  # Bytes to spend on kernel rows, and as many on checkpoints

    def kernel(self, settings: PerceptronSettings | SvmSettings) -> Kernel:
        kind = settings.kernel_kind
        gamma = self.default_gamma if settings.gamma is None else settings.gamma
        if kind is KernelKind.LINEAR:
            return Kernel()
        if kind is KernelKind.RBF:
            return Kernel(kind, gamma)
        return Kernel(kind, gamma, settings.degree, settings.coef0)

    def starting_weights(self, start: tuple[float, ...] | None, degree: int = 1) -> Floats:
        """(w, b) for X, from starting weights that are given in the data's own units."""
        length = term_count(self.X.shape[1], degree) + 1
        if start is None:
            return np.zeros(length)
        if len(start) != length:
            raise CannotTrain(Obstacle.START_LENGTH, length)
        with np.errstate(over="ignore", invalid="ignore"):
            theta: Floats = Basis(self.scaling.inverse, degree).unscaling @ np.array(start)
        check_size(theta, 1)
        return theta


@dataclass(frozen=True, eq=False)
class Answer:
    """All that a check may know of a learner's work."""

    function: Function
    alpha: Floats | None = None


@dataclass(frozen=True, eq=False)
class State:
    """Where a learner stands after `t` steps. Its kinds add what the last step worked out."""

    t: int
    points: tuple[int, ...]  # The training points that the last step used


S = TypeVar("S", bound=State)


class Learner(ABC, Generic[S]):
    """A learner keeps no state of its own: the same state always leads to the same next one."""

    problem: Problem
    kernel = Kernel()  # Linear
    picks = 0  # How many points a hand-picked step names; 0 if steps cannot be picked
    output_scale = 0.0  # The natural size of f at the answer, if it has one

    @abstractmethod
    def check(self, X: Floats) -> None:
        """Raise CannotTrain if training or predicting could overflow on these scaled points."""

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def step(self, state: S) -> S | Stop | None:
        """The next state, or why there is none. None means: still working, so ask again."""

    def step_with(self, state: S, points: tuple[int, ...]) -> S | None:
        """The step that uses these points, or None if they allow no step."""
        return None

    @abstractmethod
    def function(self, state: S) -> Function: ...

    @abstractmethod
    def outputs(self, state: S) -> Floats:
        """f(x) for each training point."""

    @abstractmethod
    def objective(self, state: S) -> float: ...

    def mistakes(self, state: S) -> Mask:
        """For a classifier: the training points that are on the wrong side, or on the boundary."""
        return self.problem.y * self.outputs(state) <= 0

    def alphas(self, state: S) -> Floats | None:
        return None

    def primal(self, state: S) -> float | None:
        """The primal value, for a learner whose objective is a dual value."""
        return None
