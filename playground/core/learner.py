"""What a learner is given, and what it must be able to do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, take_rows
from playground.core.basis import Basis, Scaling, check_size, check_terms, expand, term_count
from playground.core.functions import Function, Polynomial
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.scratch import Scratch, scratch_property
from playground.core.settings import ModelSettings
from playground.core.work import Work

SCRATCH_KERNEL_MEMORY = 32 << 20


@dataclass(frozen=True, eq=False)
class Problem:
    """The training points of one regression, or of one pair of classes."""

    table: Floats  # These points and others, in the data's own units
    scaled_table: Floats
    rows: Ints  # The training points' places in both
    y: Floats  # (n,) the targets, or ±1
    ids: Ints
    scaling: Scaling  # From raw to X
    classifies: bool
    automatic_gamma: float = 1.0
    memory: int = 64 << 20  # Bytes to spend on checkpoints
    scratch: Scratch | None = None  # If the pairs of classes are too many to keep their copies

    @scratch_property
    def X(self) -> Floats:
        """(n, d) the points, after scaling."""
        same = self.scaled_table is self.table
        return self.raw if same else take_rows(self.scaled_table, self.rows)

    @scratch_property
    def raw(self) -> Floats:
        """The same points in the data's own units."""
        return take_rows(self.table, self.rows)

    @property
    def d(self) -> int:
        return int(self.table.shape[1])

    @property
    def kernel_memory(self) -> int:
        """Bytes to spend on kernel values. Only a few pairs at a time have any in scratch."""
        return self.memory if self.scratch is None else SCRATCH_KERNEL_MEMORY

    def with_points(self, X: Floats, y: Floats) -> "Problem":
        """A problem of other points, which are scaled already."""
        rows = np.arange(len(y))
        return Problem(X, X, rows, y, rows, Scaling.none(X.shape[1]), self.classifies)

    def starting_weights(
        self, start: tuple[float, ...] | None, degree: int = 1, *, bias: bool = True
    ) -> Floats:
        """(w, b) for X, from starting weights that are given in the data's own units."""
        length = term_count(self.d, degree) + 1
        if start is None:
            return np.zeros(length)
        if not bias and len(start) == length - 1:
            start = (*start, 0.0)
        if len(start) != length or (not bias and start[-1]):
            raise CannotTrain(Obstacle.START_LENGTH, length if bias else length - 1)
        with np.errstate(over="ignore", invalid="ignore"):
            theta = Basis(self.scaling.inverse, degree).unscaled(np.array(start))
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
    """A learner keeps no state of its own: the same state always leads to the same next one.

    The least that one writes is `start`, `step` and `function`.
    """

    picks = 0  # How many points a hand-picked step names; 0 if steps cannot be picked
    output_scale = 0.0  # The natural size of f at the answer, if it has one
    has_margins = False  # Whether f = ±1 are margins, which points with α > 0 support

    def __init__(self, problem: Problem, settings: ModelSettings) -> None:
        self.problem, self.settings, self.scratch = problem, settings, problem.scratch
        self.kernel = settings.make_kernel(problem.automatic_gamma)
        self.basis = Basis(problem.scaling, settings.term_degree)
        if self.basis.degree > 1:
            check_terms(problem.X, self.basis.degree)

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def step(self, state: S) -> S | None:
        """The next state, or None if there is no step left to take."""

    @abstractmethod
    def function(self, state: S) -> Function: ...

    @scratch_property
    def X(self) -> Floats:
        """The terms of the training points, which the weights belong to."""
        return expand(self.problem.X, self.basis.degree)

    def with_weights(self, w: Floats, b: float) -> Polynomial:
        """f(x) = w·x + b, for weights on the columns of `X`."""
        return Polynomial(self.basis, w, b, exact_zeros=bool(self.settings.tie))

    def prepare(self) -> Work[None]:
        """Long work that the steps need. It is done once before the first, in slices."""
        yield from ()

    def refuse_overflow(self, X: Floats) -> None:
        """Raise CannotTrain if training or predicting could overflow on these scaled points."""
        self.kernel.check(X)
        if self.basis.degree > self.kernel.degree:
            check_size(X, self.basis.degree)

    def step_with(self, state: S, points: tuple[int, ...]) -> S | None:
        """The step that uses these points, or None if they allow no step."""
        return None

    def start_near(self, old: "Learner[State]", answer: State) -> None:
        """A solver may begin from the answer to a similar problem."""

    def outputs(self, state: S) -> Floats:
        """f(x) for each training point."""
        return self.function(state)(self.problem.raw)

    def objective(self, state: S) -> float:
        """By default −Σ y·f over the mistakes, or else half the mean squared error."""
        y, f = self.problem.y, self.outputs(state)
        if self.problem.classifies:
            return mistake_loss(y, f)
        return float((f - y) @ (f - y)) / (2 * len(y))

    def mistakes(self, state: S) -> Mask:
        """For a classifier: the training points that it gets wrong."""
        return self.settings.mistakes(self.problem.y, self.outputs(state))

    def alphas(self, state: S) -> Floats | None:
        return None

    def primal(self, state: S) -> float | None:
        """The primal value, for a learner whose objective is a dual value."""
        return None

    def automatic_settings(self) -> dict[str, float]:
        """The values in use for settings that are left to the data."""
        return {"gamma": self.problem.automatic_gamma}


def mistake_loss(y: Floats, f: Floats) -> float:
    return float(np.maximum(-y * f, 0).sum())
