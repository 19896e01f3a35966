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


class CannotTrain(Exception):
    def __init__(self, obstacle: Obstacle, number: int = 0) -> None:
        super().__init__(obstacle.name)
        self.obstacle = obstacle
        self.number = number  # The length that was wanted, or the limit that was passed.


class Status(StrEnum):
    """From best to worst: a run of several pairs reports its worst."""

    CONVERGED = "converged"
    UNDETERMINED = "undetermined"
    INSEPARABLE = "inseparable"
    STEP_LIMIT = "step-limit"
    DIVERGED = "diverged"
    UNRESOLVED = "unresolved"  # There is an answer, but none was found that can be trusted.


@dataclass(frozen=True, eq=False)
class Overlap:
    """Proof of inseparability: a weighted mean of positive points equals one of negative points.

    The shares of each class add up to 1. With a kernel, the means are taken in its feature space.
    """

    points: Ints
    shares: Floats


@dataclass(frozen=True)
class Novikoff:
    """Over the vectors (x, 1): the longest one, and the widest margin through the origin."""

    radius: float
    margin: float

    @property
    def bound(self) -> float:
        return (self.radius / self.margin) ** 2


@dataclass(frozen=True)
class Descent:
    """How a descent stood when it ended."""

    rate: float
    rate_limit: float  # Descent is sure not to diverge below this rate.
    best_loss: float


@dataclass(frozen=True)
class Unresolved:
    """Floating-point numbers are too coarse to settle the question."""


@dataclass(frozen=True)
class Refuted:
    """The learner claimed to have converged, and the check of its answer disagreed."""


@dataclass(frozen=True, eq=False)
class Dependence:
    """Terms that follow from earlier ones, so that the data cannot decide their weights.

    Each has a relation: weights (w, b) in the data's own units, with 1 for that term and 0 for the
    other such terms, whose f is 0 at every training point.
    """

    terms: tuple[int, ...]
    relations: Floats


Evidence = Overlap | Novikoff | Descent | Dependence | Unresolved | Refuted | None


@dataclass(frozen=True)
class Stop:
    status: Status
    evidence: Evidence = None


UNRESOLVED = Stop(Status.UNRESOLVED, Unresolved())
REFUTED = Stop(Status.UNRESOLVED, Refuted())
