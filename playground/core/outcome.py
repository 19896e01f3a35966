"""Why a run cannot start, why it ends, and the evidence for that."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from playground.core.arrays import Floats, Ints


class Obstacle(Enum):
    NO_POINTS = auto()
    ONE_CLASS = auto()
    NO_FEATURES = auto()
    START_LENGTH = auto()
    TOO_MANY_TERMS = auto()
    TOO_LARGE = auto()
    NO_WEIGHTS = auto()  # A student's code yields w and b, which a kernel does not have.


class CannotTrain(Exception):
    def __init__(self, obstacle: Obstacle, number: int = 0) -> None:
        super().__init__(obstacle.name)
        self.obstacle = obstacle
        self.number = number  # The length that was wanted, or the limit that was passed.


class Status(StrEnum):
    """From best to worst: a run of several pairs reports its worst."""

    CONVERGED = "converged"
    UNDETERMINED = "undetermined"
    UNBOUNDED = "unbounded"  # The loss falls for ever as the weights grow.
    INSEPARABLE = "inseparable"
    ENDED = "ended"  # A student's code stopped by itself, short of the answer.
    STEP_LIMIT = "step-limit"
    DIVERGED = "diverged"
    UNRESOLVED = "unresolved"  # There is an answer, but none was found that can be trusted.
    FAILED = "failed"  # A student's code went wrong.


@dataclass(frozen=True)
class StepBound:
    """The most steps that a run from zero can take, in any order, and the theorem that says so."""

    name: str
    steps: float


class Evidence:
    """What backs the reason for a stop."""

    def figures(self) -> dict[str, float]:
        """Those that `train --json` reports, by their keys."""
        return {}

    def step_bound(self) -> StepBound | None:
        return None

    def decided(self, theta: Floats) -> tuple[Floats, tuple[int, ...]]:
        """(w, b) for the same f, with 0 for the weights left open; and which those are."""
        return theta, ()


@dataclass(frozen=True, eq=False)
class Overlap(Evidence):
    """Proof of inseparability: a weighted mean of positive points equals one of negative points.

    The shares of each class add up to 1. With a kernel, the means are taken in its feature space.
    """

    points: Ints
    shares: Floats


@dataclass(frozen=True)
class Unresolved(Evidence):
    """Floating-point numbers are too coarse to settle the question."""


@dataclass(frozen=True)
class Refuted(Evidence):
    """The learner claimed to have converged, and the check of its answer disagreed."""


@dataclass(frozen=True)
class Stop:
    status: Status
    evidence: Evidence | None = None


UNRESOLVED = Stop(Status.UNRESOLVED, Unresolved())
REFUTED = Stop(Status.UNRESOLVED, Refuted())
