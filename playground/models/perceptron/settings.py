"""The perceptron's settings."""

from dataclasses import dataclass
from typing import Any

from playground.core.declarations import Choice, Number, Option, setting
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.settings import (
    STEPS,
    BiasNotation,
    ModelSettings,
    bias_notation_setting,
    bias_setting,
    coef0_setting,
    gamma_setting,
    kernel_degree_setting,
    kernel_setting,
    seed_setting,
    start_setting,
)
from playground.i18n import phrase, tr


class PerceptronMethod(Option):
    PRIMAL = "primal", phrase("Primal")
    DUAL = "dual", phrase("Dual")
    POCKET = "pocket", phrase("Pocket")


class Ties(Option):
    MISTAKE = "mistake", phrase("a mistake")
    POSITIVE = "positive", phrase("positive")
    NEGATIVE = "negative", phrase("negative")


_TIE_VOTES = {Ties.MISTAKE: 0, Ties.POSITIVE: 1, Ties.NEGATIVE: -1}


class LabelNotation(Option):
    SIGNS = "signs", phrase("−1 and +1")
    BINARY = "binary", phrase("0 and 1")


@dataclass(frozen=True)
class PerceptronSettings(ModelSettings):
    method: PerceptronMethod = setting(
        PerceptronMethod.PRIMAL,
        Choice(tuple(PerceptronMethod)),
        phrase("Method"),
        phrase(
            "Primal updates w. Dual keeps an α for each point, and can use a kernel. "
            "Pocket answers with the best weights that it has seen."
        ),
    )
    order: Order = setting(
        Order.CYCLIC,
        Choice(tuple(Order)),
        phrase("Order"),
        phrase(
            "Which mistake comes next. Cyclic goes on after the last one, First mistake starts "
            "again at the first point, and Random shuffles every pass."
        ),
    )
    rate: float = setting(
        1.0,
        Number(1e-12, 1e6, slider=(0.01, 10)),
        phrase("Rate η"),
        phrase("The size of an update. From a start at zero, it only rescales w and b."),
        brief="η = {value}",
    )
    kernel: KernelKind = kernel_setting(lambda settings: settings.is_dual)
    gamma: float | None = gamma_setting()
    degree: int = kernel_degree_setting()
    coef0: float = coef0_setting()
    start: tuple[float, ...] | None = start_setting(lambda settings: not settings.is_dual)
    max_steps: int | None = setting(
        None,
        STEPS,
        phrase("Step limit"),
        phrase(
            "Training stops after this many updates. Automatic stops early if the classes "
            "are proved inseparable."
        ),
        rare=True,
    )
    seed: int = seed_setting(lambda settings: settings.order is Order.RANDOM)
    ties: Ties = setting(
        Ties.MISTAKE,
        Choice(tuple(Ties)),
        phrase("f = 0 is"),
        phrase(
            "What a point exactly on the boundary counts as. "
            "If your course says that f ≥ 0 gives 1, choose positive."
        ),
        convention=True,
        brief=phrase("f = 0 is {value}"),
    )
    label_notation: LabelNotation = setting(
        LabelNotation.SIGNS,
        Choice(tuple(LabelNotation)),
        phrase("Labels y"),
        phrase(
            "With −1 and +1 the update is η·y·x, and with 0 and 1 it is η·(y − ŷ)·x. "
            "The steps are the same."
        ),
        when=lambda settings: not settings.is_dual,
        rare=True,
        convention=True,
    )
    bias: bool = bias_setting()
    bias_notation: BiasNotation = bias_notation_setting(lambda settings: not settings.is_dual)

    @property
    def tie(self) -> int:
        return _TIE_VOTES[self.ties]

    @property
    def binary_labels(self) -> bool:
        """The dual form needs the labels' signs."""
        return self.label_notation is LabelNotation.BINARY and not self.is_dual

    @property
    def is_dual(self) -> bool:
        return self.method is PerceptronMethod.DUAL

    @property
    def kernel_kind(self) -> KernelKind:
        return self.kernel if self.is_dual else KernelKind.LINEAR

    def implied(self, options: dict[str, Any]) -> dict[str, Any]:
        """A kernel needs the dual form."""
        if options.get("kernel", KernelKind.LINEAR) == KernelKind.LINEAR:
            return options
        if options.get("method", PerceptronMethod.DUAL) != PerceptronMethod.DUAL:
            raise ValueError(tr("Only the dual perceptron can use a kernel. Use --method dual."))
        return options | {"method": PerceptronMethod.DUAL}
