"""The SVM's settings."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from playground.core.declarations import Choice, Number, Option, Switch, setting
from playground.core.kernels import KernelKind
from playground.core.settings import (
    TOLERANCES,
    ModelSettings,
    coef0_setting,
    gamma_setting,
    kernel_degree_setting,
    kernel_setting,
    step_limit_setting,
    takes_steps,
)
from playground.i18n import phrase, tr


class SvmMethod(Option):
    SMO = "smo", phrase("SMO")
    EXACT = "exact", phrase("Exact")


@dataclass(frozen=True)
class SvmSettings(ModelSettings):
    method: SvmMethod = setting(
        SvmMethod.SMO,
        Choice(tuple(SvmMethod)),
        phrase("Method"),
        phrase("SMO improves two α at a time. Exact goes straight to the answer."),
    )
    kernel: KernelKind = kernel_setting()
    hard_margin: bool = setting(
        False,
        Switch(),
        phrase("Hard margin"),
        phrase("Allow no point inside the margin. This is C = ∞."),
        brief=phrase("hard margin"),
    )
    C: float = setting(
        1.0,
        Number(1e-9, 1e9, slider=(0.01, 10_000)),
        phrase("Cost C"),
        phrase("The price of a point inside the margin. A larger C gives a narrower margin."),
        when=lambda settings: not settings.hard_margin,
        brief="C = {value}",
    )
    gamma: float | None = gamma_setting()
    degree: int = kernel_degree_setting()
    coef0: float = coef0_setting()
    tolerance: float = setting(
        1e-6,
        TOLERANCES,
        phrase("Tolerance"),
        phrase("Stop when no two points disagree about b by more than this."),
        when=takes_steps,
        rare=True,
    )
    max_steps: int = step_limit_setting(500_000)

    always_stated = ("C",)

    @property
    def kernel_kind(self) -> KernelKind:
        return self.kernel

    @property
    def takes_steps(self) -> bool:
        return self.method is not SvmMethod.EXACT

    @property
    def bound(self) -> float:
        """The upper bound on every α."""
        return math.inf if self.hard_margin else self.C

    @property
    def precision(self) -> float:
        """By how much a point may miss its KKT condition."""
        return self.tolerance if self.takes_steps else 1e-7

    @property
    def exact(self) -> Self:
        usual = type(self)
        return replace(
            self, method=SvmMethod.EXACT, tolerance=usual.tolerance, max_steps=usual.max_steps
        )

    def implied(self, options: dict[str, Any]) -> dict[str, Any]:
        """C says which margin is meant."""
        if options.get("C") != math.inf:
            return {"hard_margin": False} | options if "C" in options else options
        if options.get("hard_margin") is False:
            raise ValueError(tr("-C inf is the hard margin, so it cannot be switched off."))
        return {name: value for name, value in options.items() if name != "C"} | {
            "hard_margin": True
        }
