"""Each model's settings, declared once. The form, the command's options and the file follow."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from numbers import Real
from typing import Any, TypeVar

T = TypeVar("T")


class Model(StrEnum):
    PERCEPTRON = "perceptron"
    REGRESSION = "regression"
    SVM = "svm"


class Method(StrEnum):
    PRIMAL = "primal"
    DUAL = "dual"
    POCKET = "pocket"
    GRADIENT = "gradient"
    SGD = "sgd"
    SMO = "smo"
    EXACT = "exact"


class Order(StrEnum):
    CYCLIC = "cyclic"
    FIRST = "first"
    RANDOM = "random"


class KernelKind(StrEnum):
    LINEAR = "linear"
    POLY = "poly"
    RBF = "rbf"


@dataclass(frozen=True)
class Choice:
    options: tuple[StrEnum, ...]


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False
    slider: tuple[float, float] | None = None  # The range worth sliding over; log unless whole.

    def coerced(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(value)
        number: Any = value
        if not self.low <= number <= self.high or (self.whole and number % 1):
            raise ValueError(value)
        return int(number) if self.whole else float(number)


@dataclass(frozen=True)
class Switch:
    automatic: bool = False  # Whether it can also be left to the data


@dataclass(frozen=True)
class Vector:
    """Starting weights: w₁, …, b in the data's own units."""


Kind = Choice | Number | Switch | Vector


@dataclass(frozen=True)
class Setting:
    kind: Kind
    applies: Callable[[Any], bool]
    rare: bool
    automatic: bool  # Whether it may be None, which leaves the choice to the data

    def coerced(self, value: Any) -> Any:
        """The value in the setting's own type. Raises TypeError or ValueError if it has none."""
        if value is None and self.automatic:
            return None
        match self.kind:
            case Choice(options):
                return options[options.index(value)]
            case Number():
                return self.kind.coerced(value)
            case Vector():
                return tuple(Number(-1e30, 1e30).coerced(entry) for entry in value)
            case Switch():
                return bool((False, True).index(value))


def setting(
    default: T, kind: Kind, when: Callable[[Any], bool] = lambda _: True, *, rare: bool = False
) -> T:
    """Declare a setting. One whose default is None is chosen automatically until it is set."""
    automatic = default is None or (isinstance(kind, Switch) and kind.automatic)
    return field(default=default, metadata={"setting": Setting(kind, when, rare, automatic)})


def declared(settings: Any) -> dict[str, Setting]:
    """The settings of a class or an instance, by name."""
    return {entry.name: entry.metadata["setting"] for entry in fields(settings) if entry.metadata}


class SettingError(ValueError):
    def __init__(self, name: str, kind: Kind) -> None:
        super().__init__(f"{name} is out of range")
        self.name, self.kind = name, kind


class Checked:
    """Settings that cannot be made with a value of the wrong type, or out of range."""

    def __post_init__(self) -> None:
        for name, entry in declared(self).items():
            try:
                object.__setattr__(self, name, entry.coerced(getattr(self, name)))
            except (TypeError, ValueError):
                raise SettingError(name, entry.kind) from None

    @property
    def automatic_gamma(self) -> bool:
        """Whether there is a kernel whose γ is left to the data."""
        gamma = declared(self).get("gamma")
        return gamma is not None and gamma.applies(self) and vars(self)["gamma"] is None


KERNELS = Choice(tuple(KernelKind))
DEGREE = Number(1, 15, whole=True, slider=(1, 15))
GAMMA = Number(1e-30, 1e30, slider=(0.001, 100))
COEF0 = Number(0, 1e6)  # A negative constant would not make a kernel.
SEED = Number(0, 2**32 - 1, whole=True)
STEPS = Number(1, 10_000_000, whole=True)
TOLERANCE = Number(1e-12, 1)


def _bends(settings: Any) -> bool:
    return settings.kernel_kind is not KernelKind.LINEAR


def _is_poly(settings: Any) -> bool:
    return settings.kernel_kind is KernelKind.POLY


def _steps(settings: Any) -> bool:
    return settings.method is not Method.EXACT


@dataclass(frozen=True)
class PerceptronSettings(Checked):
    method: Method = setting(Method.PRIMAL, Choice((Method.PRIMAL, Method.DUAL, Method.POCKET)))
    order: Order = setting(Order.CYCLIC, Choice(tuple(Order)))
    rate: float = setting(1.0, Number(1e-12, 1e6, slider=(0.01, 10)))
    kernel: KernelKind = setting(KernelKind.LINEAR, KERNELS, lambda s: s.method is Method.DUAL)
    gamma: float | None = setting(None, GAMMA, _bends)
    degree: int = setting(3, DEGREE, _is_poly)
    coef0: float = setting(1.0, COEF0, _is_poly, rare=True)
    start: tuple[float, ...] | None = setting(
        None, Vector(), lambda s: s.method is not Method.DUAL, rare=True
    )
    max_steps: int | None = setting(None, STEPS, rare=True)
    seed: int = setting(0, SEED, lambda s: s.order is Order.RANDOM, rare=True)

    @property
    def kernel_kind(self) -> KernelKind:
        return self.kernel if self.method is Method.DUAL else KernelKind.LINEAR

    @property
    def exact(self) -> None:
        """The perceptron has no one answer to jump to."""
        return None


@dataclass(frozen=True)
class RegressionSettings(Checked):
    method: Method = setting(Method.GRADIENT, Choice((Method.GRADIENT, Method.SGD, Method.EXACT)))
    rate: float | None = setting(None, Number(1e-30, 1e30, slider=(1e-4, 3)), _steps)
    degree: int = setting(1, DEGREE)
    ridge: float = setting(0.0, Number(0, 1e12, slider=(0.001, 1000)))
    order: Order = setting(
        Order.RANDOM,
        Choice((Order.RANDOM, Order.CYCLIC)),
        lambda s: s.method is Method.SGD,
        rare=True,
    )
    start: tuple[float, ...] | None = setting(None, Vector(), _steps, rare=True)
    tolerance: float | None = setting(None, TOLERANCE, _steps, rare=True)
    max_steps: int = setting(100_000, STEPS, _steps, rare=True)
    seed: int = setting(
        0, SEED, lambda s: s.method is Method.SGD and s.order is Order.RANDOM, rare=True
    )

    @property
    def precision(self) -> float:
        """How near a fit must come to the best one, as a share of the spread of y."""
        if self.method is Method.EXACT:
            return 1e-8
        return self.tolerance or (1e-3 if self.method is Method.SGD else 1e-6)

    @property
    def exact(self) -> "RegressionSettings":
        """The settings that decide the answer, without those that decide the way to it."""
        return RegressionSettings(Method.EXACT, degree=self.degree, ridge=self.ridge)


@dataclass(frozen=True)
class SvmSettings(Checked):
    method: Method = setting(Method.SMO, Choice((Method.SMO, Method.EXACT)))
    kernel: KernelKind = setting(KernelKind.LINEAR, KERNELS)
    hard_margin: bool = setting(False, Switch())
    C: float = setting(1.0, Number(1e-9, 1e9, slider=(0.01, 10_000)), lambda s: not s.hard_margin)
    gamma: float | None = setting(None, GAMMA, _bends)
    degree: int = setting(3, DEGREE, _is_poly)
    coef0: float = setting(1.0, COEF0, _is_poly, rare=True)
    tolerance: float = setting(1e-6, TOLERANCE, _steps, rare=True)
    max_steps: int = setting(500_000, STEPS, _steps, rare=True)

    @property
    def kernel_kind(self) -> KernelKind:
        return self.kernel

    @property
    def bound(self) -> float:
        """The upper bound on every α."""
        return math.inf if self.hard_margin else self.C

    @property
    def precision(self) -> float:
        """By how much a point may miss its KKT condition."""
        return 1e-7 if self.method is Method.EXACT else self.tolerance

    @property
    def exact(self) -> "SvmSettings":
        """The settings that decide the answer, without those that decide the way to it."""
        return SvmSettings(
            Method.EXACT, self.kernel, self.hard_margin, self.C, self.gamma, self.degree, self.coef0
        )


@dataclass(frozen=True)
class Preparation(Checked):
    """What happens to the data before any model sees it."""

    standardize: bool | None = setting(False, Switch(automatic=True))
    all_features: bool = setting(True, Switch())
    test_share: float = setting(0.0, Number(0, 0.9))
    split_seed: int = setting(0, SEED, lambda s: s.test_share > 0)


Settings = PerceptronSettings | RegressionSettings | SvmSettings


@dataclass(frozen=True, kw_only=True)
class EveryModel:
    """Each model's settings, under its name. Switching models loses none of them."""

    perceptron: PerceptronSettings = field(default_factory=PerceptronSettings)
    regression: RegressionSettings = field(default_factory=RegressionSettings)
    svm: SvmSettings = field(default_factory=SvmSettings)
