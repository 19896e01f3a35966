"""The SVM's settings."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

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
)
from playground.i18n import phrase, tr


class SvmMethod(Option):
    SMO = "smo", phrase("SMO")
    HINGE = "hinge", phrase("Hinge")
    EXACT = "exact", phrase("Exact")


def _is_dual(settings: "SvmSettings") -> bool:
    return settings.method is not SvmMethod.HINGE


@dataclass(frozen=True)
class SvmSettings(ModelSettings):
    method: SvmMethod = setting(
        SvmMethod.SMO,
        Choice(tuple(SvmMethod)),
        phrase("Method"),
        phrase(
            "SMO improves two α at a time. Hinge steps downhill on w and b, with no α and no "
            "kernel. Exact goes straight to the answer."
        ),
    )
    kernel: KernelKind = kernel_setting(_is_dual)
    hard_margin: bool = setting(
        False,
        Switch(),
        phrase("Hard margin"),
        phrase("Allow no point inside the margin. This is C = ∞."),
        when=_is_dual,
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
        when=lambda settings: settings.method is SvmMethod.SMO,
        rare=True,
    )
    max_steps: int = step_limit_setting(500_000)
    rate: float | None = setting(
        None,
        Number(1e-30, 1e30, slider=(1e-4, 1)),
        phrase("Rate η"),
        phrase("The size of a step. The automatic one decays, so that the steps settle."),
        when=lambda settings: not _is_dual(settings),
        brief="η = {value}",
    )
    gap: float = setting(
        1e-3,
        TOLERANCES,
        phrase("Gap"),
        phrase("Stop when the loss is above the least possible by no more than this share."),
        when=lambda settings: not _is_dual(settings),
        rare=True,
    )

    always_stated: ClassVar[tuple[str, ...]] = ("C",)

    def __post_init__(self) -> None:
        """Descent needs a w to move, and a finite C."""
        super().__post_init__()
        if not _is_dual(self):
            vars(self).update(kernel=KernelKind.LINEAR, hard_margin=False)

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
        stepping = ("tolerance", "max_steps", "rate", "gap")
        kept = {name: value for name, value in vars(self).items() if name not in stepping}
        return replace(type(self)(**kept), method=SvmMethod.EXACT)

    def implied(self, options: dict[str, Any]) -> dict[str, Any]:
        """C says which margin is meant."""
        hard = options.get("hard_margin") or options.get("C") == math.inf
        bends = options.get("kernel", KernelKind.LINEAR) != KernelKind.LINEAR
        if options.get("method", self.method) == SvmMethod.HINGE and (hard or bends):
            raise ValueError(tr("The hinge method needs the linear kernel and a finite C."))
        if options.get("C") != math.inf:
            return {"hard_margin": False} | options if "C" in options else options
        if options.get("hard_margin") is False:
            raise ValueError(tr("-C inf is the hard margin, so it cannot be switched off."))
        return {name: value for name, value in options.items() if name != "C"} | {
            "hard_margin": True
        }
