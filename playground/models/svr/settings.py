"""The settings of support vector regression: the SVM's, with a tube in place of a margin."""

from dataclasses import dataclass
from typing import Any, ClassVar

from playground.core.declarations import Choice, Number, setting
from playground.i18n import phrase
from playground.models.svm.settings import SvmMethod, SvmSettings


@dataclass(frozen=True)
class SvrSettings(SvmSettings):
    method: SvmMethod = setting(
        SvmMethod.SMO,
        Choice((SvmMethod.SMO, SvmMethod.EXACT)),
        phrase("Method"),
        phrase("SMO improves two α at a time. Exact goes straight to the answer."),
    )
    C: float = setting(
        1.0,
        Number(1e-9, 1e9, slider=(0.01, 10_000)),
        phrase("Cost C"),
        phrase("The price of each unit by which a point lies outside the tube."),
        brief="C = {value}",
    )
    epsilon: float = setting(
        0.1,
        Number(0, 1e12, slider=(0.01, 10)),
        phrase("Tube ε"),
        phrase("A point this near to the fit costs nothing. It is in the target's own units."),
        brief="ε = {value}",
    )
    hard_margin: ClassVar[bool] = False  # type: ignore[misc]
    rate: ClassVar[None] = None  # type: ignore[misc]
    gap: ClassVar[float] = 0.0  # type: ignore[misc]

    always_stated = ("C", "epsilon")

    def implied(self, options: dict[str, Any]) -> dict[str, Any]:
        return options
