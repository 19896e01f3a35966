"""The settings of logistic regression."""

import math
from dataclasses import dataclass, replace
from typing import Self

from playground.core.declarations import Choice, Number, Option, setting
from playground.core.order import Order
from playground.core.settings import STEPS, TOLERANCES, bias_setting, seed_setting, start_setting
from playground.i18n import phrase
from playground.models.regression.settings import FitSettings, order_setting


class LogisticMethod(Option):
    NEWTON = "newton", phrase("Newton")
    GRADIENT = "gradient", phrase("Gradient")
    SGD = "sgd", phrase("SGD")


def _descends(settings: "LogisticSettings") -> bool:
    return settings.method is not LogisticMethod.NEWTON


@dataclass(frozen=True)
class LogisticSettings(FitSettings):
    method: LogisticMethod = setting(
        LogisticMethod.NEWTON,
        Choice(tuple(LogisticMethod)),
        phrase("Method"),
        phrase(
            "Gradient steps downhill using all points, and SGD using one at a time. "
            "Newton also uses the curvature, and needs only a few steps."
        ),
    )
    rate: float | None = setting(
        None,
        Number(1e-30, 1e30, slider=(1e-3, 30)),
        phrase("Rate η"),
        phrase("The size of a step. Too high a rate diverges; the automatic one never does."),
        when=_descends,
        brief="η = {value}",
    )
    ridge: float = setting(
        0.0,
        Number(0, 1e12, slider=(0.001, 1000)),
        phrase("Ridge"),
        phrase("Adds ridge·‖w‖² / 2 to the summed loss, which keeps the weights small. It is 1/C."),
        brief=phrase("ridge = {value}"),
    )
    threshold: float = setting(
        0.5,
        Number(0.001, 0.999, slider=(0.01, 0.99), even=True),
        phrase("Threshold"),
        phrase(
            "A point is called positive if its probability is above this. "
            "It moves the boundary, and leaves the weights alone."
        ),
        brief=phrase("threshold {value}"),
    )
    order: Order = order_setting()
    start: tuple[float, ...] | None = start_setting(_descends)
    tolerance: float | None = setting(
        None,
        TOLERANCES,
        phrase("Tolerance"),
        phrase("Stop when f is this near to the best one."),
        rare=True,
    )
    max_steps: int | None = setting(
        None,
        STEPS,
        phrase("Step limit"),
        phrase("Training stops after this many steps. Automatic stops early if w grows for ever."),
        rare=True,
    )
    seed: int = seed_setting(
        lambda settings: settings.is_stochastic and settings.order is Order.RANDOM
    )
    bias: bool = bias_setting()

    @property
    def is_stochastic(self) -> bool:
        return self.method is LogisticMethod.SGD

    @property
    def binary_labels(self) -> bool:
        return True

    @property
    def boundary_level(self) -> float:
        """The f at which p equals the threshold."""
        return math.log(self.threshold / (1 - self.threshold))

    @property
    def precision(self) -> float:
        usual = 1e-2 if self.is_stochastic else 1e-5 if _descends(self) else 1e-8
        return self.tolerance or usual

    @property
    def exact(self) -> Self | None:
        """Newton's few steps stand in for a closed form, which does not exist."""
        if not _descends(self):
            return None
        return type(self)(ridge=self.ridge, threshold=self.threshold, bias=self.bias)

    @property
    def can_be_started(self) -> bool:
        return True

    def started_at(self, start: tuple[float, ...]) -> Self:
        """Newton's method starts at zero, so descent takes its place."""
        method = self.method if _descends(self) else LogisticMethod.GRADIENT
        return replace(super().started_at(start), method=method)
