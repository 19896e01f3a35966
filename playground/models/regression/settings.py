"""The settings of least-squares regression."""

from dataclasses import dataclass, replace
from typing import Any, Self

from playground.core.declarations import Choice, Number, Option, setting
from playground.core.order import Order
from playground.core.settings import (
    DEGREE,
    TOLERANCES,
    BiasNotation,
    ModelSettings,
    bias_notation_setting,
    bias_setting,
    seed_setting,
    start_setting,
    step_limit_setting,
    takes_steps,
)
from playground.i18n import phrase, tr


class RegressionMethod(Option):
    GRADIENT = "gradient", phrase("Gradient")
    SGD = "sgd", phrase("SGD")
    COORDINATE = "coordinate", phrase("Coordinate")
    EXACT = "exact", phrase("Exact")


class LossScale(Option):
    HALF_MEAN = "half-mean", phrase("Σ(f − y)² / 2n")
    MEAN = "mean", phrase("Σ(f − y)² / n")
    HALF_SUM = "half-sum", phrase("Σ(f − y)² / 2")
    SUM = "sum", phrase("Σ(f − y)²")

    @property
    def halved(self) -> bool:
        return self in (LossScale.HALF_MEAN, LossScale.HALF_SUM)

    @property
    def averaged(self) -> bool:
        return self in (LossScale.HALF_MEAN, LossScale.MEAN)


def order_setting() -> Order:
    return setting(
        Order.RANDOM,
        Choice((Order.RANDOM, Order.CYCLIC)),
        phrase("Order"),
        phrase("Random shuffles the points for every pass. Cyclic takes them in turn."),
        when=lambda settings: settings.is_stochastic,
        rare=True,
    )


class FitSettings(ModelSettings):
    """What descent.py asks of any model's settings. Each model declares these in its own words."""

    rate: float | None
    ridge: float
    order: Order
    start: tuple[float, ...] | None
    seed: int

    @property
    def is_stochastic(self) -> bool:
        return False

    @property
    def precision(self) -> float:
        """The tolerance in use."""
        raise NotImplementedError


@dataclass(frozen=True)
class RegressionSettings(FitSettings):
    method: RegressionMethod = setting(
        RegressionMethod.GRADIENT,
        Choice(tuple(RegressionMethod)),
        phrase("Method"),
        phrase(
            "Gradient steps downhill using all points, and SGD using one at a time. "
            "Coordinate sets one weight at a time, and suits the lasso. "
            "Exact solves for the best fit in one step."
        ),
    )
    rate: float | None = setting(
        None,
        Number(1e-30, 1e30, slider=(1e-4, 3)),
        phrase("Rate η"),
        phrase("The size of a step. Too high a rate diverges; the automatic one never does."),
        when=lambda settings: settings.descends,
        brief="η = {value}",
    )
    degree: int = setting(
        1,
        DEGREE,
        phrase("Degree"),
        phrase("The highest power of x in the fit: 1 is a line, 2 a parabola."),
        brief=phrase("degree {value}"),
    )
    ridge: float = setting(
        0.0,
        Number(0, 1e12, slider=(0.001, 1000)),
        phrase("Ridge"),
        phrase("Adds ridge·‖w‖² to the squared errors, which keeps the weights small."),
        brief=phrase("ridge = {value}"),
    )
    lasso: float = setting(
        0.0,
        Number(0, 1e12, slider=(0.001, 100)),
        phrase("Lasso A"),
        phrase(
            "Adds A·(|w₁| + |w₂| + …) to the loss, which sets the weakest weights to exactly 0."
        ),
        when=lambda settings: not settings.descends,
        brief=phrase("lasso = {value}"),
    )
    order: Order = order_setting()
    start: tuple[float, ...] | None = start_setting(lambda settings: settings.descends)
    tolerance: float | None = setting(
        None,
        TOLERANCES,
        phrase("Tolerance"),
        phrase("Stop when the fit is this near to the best one, as a share of the spread of y."),
        when=takes_steps,
        rare=True,
    )
    max_steps: int = step_limit_setting(100_000)
    seed: int = seed_setting(
        lambda settings: settings.is_stochastic and settings.order is Order.RANDOM
    )
    loss: LossScale = setting(
        LossScale.HALF_MEAN,
        Choice(tuple(LossScale)),
        phrase("Loss L"),
        phrase(
            "How your course scales the loss. The best fit is the same, but the gradient is not, "
            "and so neither is a step at a given rate."
        ),
        convention=True,
        brief="L = {value}",
    )
    bias: bool = bias_setting()
    # A penalty spares b, so with it b must stand apart from w.
    bias_notation: BiasNotation = bias_notation_setting(
        lambda settings: not (settings.ridge or settings.is_lasso)
    )

    expands_by = "degree"

    def divisor(self, points: int) -> float:
        """One point's loss is (f − y)² / 2, so a loss that is not halved doubles it."""
        return (points if self.loss.averaged else 1) / (1 if self.loss.halved else 2)

    @property
    def is_stochastic(self) -> bool:
        return self.method is RegressionMethod.SGD

    @property
    def takes_steps(self) -> bool:
        return self.method is not RegressionMethod.EXACT

    @property
    def descends(self) -> bool:
        return self.method in (RegressionMethod.GRADIENT, RegressionMethod.SGD)

    @property
    def is_lasso(self) -> bool:
        return self.method is RegressionMethod.COORDINATE or (self.lasso > 0 and not self.descends)

    @property
    def answers_at_once(self) -> bool:
        return self.is_lasso

    @property
    def term_degree(self) -> int:
        return self.degree

    @property
    def precision(self) -> float:
        """How near a fit must come to the best one, as a share of the spread of y."""
        if not self.takes_steps:
            return 1e-8
        return self.tolerance or (1e-3 if self.is_stochastic else 1e-6)

    @property
    def exact(self) -> Self:
        solved = replace(self, method=RegressionMethod.EXACT)
        used = solved.in_use().keys() - ({"lasso"} if self.descends else set())
        return type(self)(**{name: value for name, value in vars(solved).items() if name in used})

    @property
    def can_be_started(self) -> bool:
        return not self.is_lasso

    def started_at(self, start: tuple[float, ...]) -> Self:
        """The closed form has no start, so descent takes its place."""
        method = self.method if self.descends else RegressionMethod.GRADIENT
        return replace(super().started_at(start), method=method)

    def implied(self, options: dict[str, Any]) -> dict[str, Any]:
        """The lasso's corners are beyond the gradient."""
        if not options.get("lasso"):
            return options
        if options.get("method") in (RegressionMethod.GRADIENT, RegressionMethod.SGD):
            raise ValueError(tr("The lasso has no gradient at 0. Use --method coordinate."))
        return {"method": RegressionMethod.COORDINATE} | options

    def for_table(self, features: int, *, watched: bool) -> Self:
        """Descent is worth watching on a straight line. With more features it is often slow."""
        return self if watched and features == 1 else replace(self, method=RegressionMethod.EXACT)
