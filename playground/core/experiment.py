"""An experiment as a part of a scene: what to try. Its results follow from the document."""

from dataclasses import dataclass

from playground.core.declarations import Number, Option
from playground.i18n import phrase

EVERY_POINT = 0  # As a number of folds: leave one point out at a time.
FOLDS = Number(2, 100_000, whole=True)
REPEATS = Number(2, 100_000, whole=True)


class ExperimentKind(Option):
    SWEEP = "sweep", phrase("Sweep a setting")
    SIZES = "sizes", phrase("Error against the number of points")
    SAMPLES = "samples", phrase("Repeat on fresh samples")
    TARGETS = "targets", phrase("Repeat with fresh targets")
    RESAMPLES = "resamples", phrase("Repeat on resamples")
    ORDERS = "orders", phrase("Repeat in random orders")
    COMPARE = "compare", phrase("Compare with a pinned run")

    @property
    def validates(self) -> bool:
        return self in (ExperimentKind.SWEEP, ExperimentKind.SIZES)

    @property
    def draws_examples(self) -> bool:
        return self in (ExperimentKind.SAMPLES, ExperimentKind.TARGETS)

    @property
    def repeats(self) -> bool:
        return self.draws_examples or self in (ExperimentKind.RESAMPLES, ExperimentKind.ORDERS)


@dataclass(frozen=True)
class Range:
    """The values to try for one numeric setting."""

    setting: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Recipe:
    """A generated example. The seed matters only if it decides the example's true function."""

    example: str
    size: int
    noise: float
    seed: int = 0


@dataclass(frozen=True)
class Experiment:
    kind: ExperimentKind
    over: tuple[Range, ...] = ()  # What a sweep varies
    folds: int = 5
    repeats: int = 200
    recipe: Recipe | None = None  # Where fresh samples come from
    seed: int = 0  # Of the folds, the samples and the orders
