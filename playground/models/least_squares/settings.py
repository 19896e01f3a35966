"""The settings of the least-squares classifier: regression's, less the degree and the lasso."""

from dataclasses import dataclass
from typing import ClassVar

from playground.core.declarations import Choice, setting
from playground.i18n import phrase
from playground.models.regression.settings import RegressionMethod, RegressionSettings


@dataclass(frozen=True)
class LeastSquaresSettings(RegressionSettings):
    method: RegressionMethod = setting(
        RegressionMethod.GRADIENT,
        Choice((RegressionMethod.GRADIENT, RegressionMethod.SGD, RegressionMethod.EXACT)),
        phrase("Method"),
        phrase(
            "Gradient steps downhill using all points. SGD uses one at a time, and is Adaline. "
            "Exact solves for the best fit in one step."
        ),
    )
    degree: ClassVar[int] = 1  # type: ignore[misc]
    lasso: ClassVar[float] = 0.0  # type: ignore[misc]

    expands_by = ""
