"""The settings of least-squares regression."""

from dataclasses import dataclass, replace
from typing import Self

from playground.core.declarations import Choice, Number, Option, setting
from playground.core.order import Order
from playground.core.settings import (
    DEGREE,
    TOLERANCES,
    ModelSettings,
    seed_setting,
    start_setting,
    step_limit_setting,
    takes_steps,
)
from playground.i18n import phrase


class RegressionMethod(Option):
    GRADIENT = "gradient", phrase("Gradient")
    SGD = "sgd", phrase("SGD")
    EXACT = "exact", phrase("Exact")


@dataclass(frozen=True)
class RegressionSettings(ModelSettings):
    method: RegressionMethod = setting(
        RegressionMethod.GRADIENT,
        Choice(tuple(RegressionMethod)),
        phrase("Method"),
        phrase(
            "Gradient steps downhill using all points, and SGD using one at a time. "
            "Exact solves for the best fit in one step."
        ),
    )
    rate: float | None = setting(
        None,
        Number(1e-30, 1e30, slider=(1e-4, 3)),
        phrase("Rate η"),
        phrase("The size of a step. Too high a rate diverges; the automatic one never does."),
        when=takes_steps,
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
    order: Order = setting(
        Order.RANDOM,
        Choice((Order.RANDOM, Order.CYCLIC)),
        phrase("Order"),
        phrase("Random shuffles the points for every pass. Cyclic takes them in turn."),
        when=lambda settings: settings.is_stochastic,
        rare=True,
    )
    start: tuple[float, ...] | None = start_setting(takes_steps)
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

    @property
    def is_stochastic(self) -> bool:
        return self.method is RegressionMethod.SGD

    @property
    def takes_steps(self) -> bool:
        return self.method is not RegressionMethod.EXACT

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
        return type(self)(RegressionMethod.EXACT, degree=self.degree, ridge=self.ridge)

    @property
    def can_be_started(self) -> bool:
        return True

    def started_at(self, start: tuple[float, ...]) -> Self:
        """The closed form has no start, so descent takes its place."""
        method = self.method if self.takes_steps else RegressionMethod.GRADIENT
        return replace(self, start=start, method=method)

    def for_table(self, features: int, *, watched: bool) -> Self:
        """Descent is worth watching on a straight line. With more features it is often slow."""
        return self if watched and features == 1 else replace(self, method=RegressionMethod.EXACT)
