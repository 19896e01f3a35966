"""What every model's settings can be asked, and the declarations that several models share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.declarations import Choice, Number, Option, Settings, Switch, Vector, setting
from playground.core.kernels import Kernel, KernelKind
from playground.i18n import phrase

STEPS = Number(1, 10_000_000, whole=True)
SEED = Number(0, 2**32 - 1, whole=True)
DEGREE = Number(1, 15, whole=True, slider=(1, 15))
TOLERANCES = Number(1e-12, 1)

Applies = Callable[[Any], bool]


def always(_: Any) -> bool:
    return True


def takes_steps(settings: "ModelSettings") -> bool:
    return settings.takes_steps


def step_limit_setting(default: int) -> int:
    tip = phrase("Training stops after this many steps.")
    return setting(default, STEPS, phrase("Step limit"), tip, when=takes_steps, rare=True)


def seed_setting(when: Applies) -> int:
    tip = phrase("The same seed gives the same random order.")
    return setting(0, SEED, phrase("Seed"), tip, when=when, rare=True)


def start_setting(when: Applies) -> tuple[float, ...] | None:
    tip = phrase("The weights to start from: w₁, …, b in the data's own units. Empty is zero.")
    return setting(None, Vector(), phrase("Start"), tip, when=when, rare=True)


class BiasNotation(Option):
    APART = "apart", phrase("b apart")
    WEIGHT = "weight", phrase("w₀, with x₀ = 1")


def bias_setting() -> bool:
    tip = phrase(
        "Without a bias, b stays 0 and the line passes through the origin. "
        "Standardising then scales the features, but does not shift them."
    )
    return setting(True, Switch(), phrase("Bias b"), tip, convention=True, brief=phrase("no bias"))


def bias_notation_setting(when: Applies = always) -> BiasNotation:
    tip = phrase(
        "Write the bias apart as b, or as one more weight w₀ on an input x₀ that is always 1. "
        "The steps are the same."
    )
    return setting(
        BiasNotation.APART,
        Choice(tuple(BiasNotation)),
        phrase("Write b as"),
        tip,
        when=lambda settings: settings.has_bias and when(settings),
        rare=True,
        convention=True,
    )


def kernel_setting(when: Applies = always) -> KernelKind:
    tip = phrase(
        "How two points are compared. Linear gives a flat boundary; the others let it bend."
    )
    return setting(KernelKind.LINEAR, Choice(tuple(KernelKind)), phrase("Kernel"), tip, when=when)


def gamma_setting() -> float | None:
    tip = phrase(
        "The kernel's scale: a larger γ lets the boundary bend more tightly. "
        "Automatic is 1 / the sum of the features' variances."
    )
    domain = Number(1e-30, 1e30, slider=(0.001, 100))
    return setting(None, domain, phrase("Gamma γ"), tip, when=_bends, brief="γ = {value}")


def kernel_degree_setting() -> int:
    tip = phrase("The power in the kernel (γ x·z + constant)^degree.")
    return setting(3, DEGREE, phrase("Degree"), tip, when=_is_poly, brief=phrase("degree {value}"))


def coef0_setting() -> float:
    """A negative constant would not make a kernel."""
    tip = phrase("The constant in the kernel (γ x·z + constant)^degree, often called coef0.")
    return setting(1.0, Number(0, 1e6), phrase("Constant"), tip, when=_is_poly, rare=True)


def _bends(settings: "ModelSettings") -> bool:
    return settings.kernel_kind is not KernelKind.LINEAR


def _is_poly(settings: "ModelSettings") -> bool:
    return settings.kernel_kind is KernelKind.POLY


@dataclass(frozen=True)
class ModelSettings(Settings):
    """Shared code knows some settings by name.

    They are method, max_steps, start, bias, bias_notation, and a kernel's four.
    """

    always_stated: ClassVar[tuple[str, ...]] = ()  # In a run's summary, even at their defaults
    penalties: ClassVar[tuple[str, ...]] = ("ridge", "lasso")  # A sweep draws the weights' paths.
    expands_by: ClassVar[str] = ""  # Its own setting for the degree of its terms, if it has one

    @property
    def method_key(self) -> str:
        return str(getattr(self, "method", ""))

    @property
    def step_limit(self) -> int:
        return getattr(self, "max_steps", None) or 100_000

    @property
    def has_bias(self) -> bool:
        return getattr(self, "bias", True)

    @property
    def bias_is_weight(self) -> bool:
        """Whether b is written as w₀, the weight of an input x₀ = 1."""
        chosen = getattr(self, "bias_notation", None) is BiasNotation.WEIGHT
        return chosen and "bias_notation" in self.in_use()

    @property
    def binary_labels(self) -> bool:
        """Whether the classes are written as y = 0 and y = 1. A learner always gets ±1."""
        return False

    @property
    def tie(self) -> int:
        """The class, ±1, that f = 0 votes for. With 0 it votes for neither, and is a mistake."""
        return 0

    @property
    def boundary_level(self) -> float:
        """The value of f at which the predicted class changes."""
        return 0.0

    def votes(self, f: Floats) -> Floats:
        """Numbers whose signs are the predicted classes."""
        if self.boundary_level:
            return f - self.boundary_level
        return np.where(f == 0, self.tie, f) if self.tie else f

    def mistakes(self, y: Floats, f: Floats) -> Mask:
        return y * self.votes(f) <= 0

    def divisor(self, points: int) -> float:
        """What the summed loss of so many points is divided by."""
        return points

    @property
    def exact(self) -> Self | None:
        """The settings that give the same answer in one step, if there is such a method."""
        return None

    @property
    def takes_steps(self) -> bool:
        return True

    @property
    def answers_at_once(self) -> bool:
        """As a model's own `answers_at_once`, but for these settings only."""
        return False

    @property
    def term_degree(self) -> int:
        """The weights belong to all powers and products of the features, up to this degree."""
        return 1

    @property
    def kernel_kind(self) -> KernelKind:
        return KernelKind.LINEAR

    @property
    def automatic_gamma(self) -> bool:
        """Whether there is a kernel whose γ is left to the data."""
        return _bends(self) and vars(self)["gamma"] is None

    def make_kernel(self, automatic_gamma: float) -> Kernel:
        if not _bends(self):
            return Kernel()
        values = vars(self)
        gamma = values["gamma"] or automatic_gamma
        if _is_poly(self):
            return Kernel(KernelKind.POLY, gamma, values["degree"], values["coef0"])
        return Kernel(self.kernel_kind, gamma)

    @property
    def can_be_started(self) -> bool:
        """Whether a run can start from given weights."""
        return "start" in self.in_use()

    def started_at(self, start: tuple[float, ...]) -> Self:
        changes: dict[str, Any] = {"start": start if self.has_bias else start[:-1]}
        return replace(self, **changes)

    def for_table(self, features: int, *, watched: bool) -> Self:
        """For a table that is just opened: in the window if `watched`, or else by a command."""
        return self

    def implied(self, options: dict[str, Any]) -> dict[str, Any]:
        """A command's options, with what follows from them. Raises ValueError if they clash."""
        return options


@dataclass(frozen=True)
class PlainSettings(ModelSettings):
    """For a model that declares none."""

    max_steps: int = step_limit_setting(100_000)


@dataclass(frozen=True)
class Preparation(Settings):
    """What happens to the data before any model sees it."""

    standardize: bool | None = setting(
        False,
        Switch(automatic=True),
        phrase("Standardise"),
        phrase("Shift and scale each feature to mean 0 and variance 1 on the training points."),
    )
    all_features: bool = setting(
        True,
        Switch(),
        phrase("Use all features"),
        phrase("Train on every column. Switch off to use only those on the axes."),
    )
    test_share: float = setting(
        0.0,
        Number(0, 0.9),
        phrase("Test share"),
        phrase("The share of the points that is kept out of training, to test on."),
    )
    split_seed: int = setting(
        0,
        SEED,
        phrase("Split seed"),
        phrase("The same seed picks the same test points."),
        when=lambda preparation: preparation.test_share > 0,
    )
    expand: int = setting(
        1,
        Number(1, 15, whole=True),
        phrase("Terms up to"),
        phrase("Train on all powers and products of the features, up to this degree."),
    )
    terms: tuple[float, ...] | None = setting(
        None,
        Vector(),
        phrase("Factors"),
        phrase("A factor for each of those terms, by rising power. 0 leaves its term out."),
    )
