"""A setting is declared once. Its form, its command-line option and its place in a file follow."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from numbers import Real
from typing import Any, Self, TypeVar

T = TypeVar("T")


class Option(StrEnum):
    """One of a setting's choices, written as `NAME = "key", phrase("Label")`."""

    label: str

    def __new__(cls, key: str, label: str = "") -> Self:
        option = str.__new__(cls, key)
        option._value_, option.label = key, label
        return option


@dataclass(frozen=True)
class Choice:
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False
    slider: tuple[float, float] | None = None  # The range worth sliding over; log unless whole.
    even: bool = False  # The slider is not logarithmic, though the number is not whole.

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
    """A list of numbers, such as starting weights."""


Domain = Choice | Number | Switch | Vector


@dataclass(frozen=True)
class Setting:
    domain: Domain
    label: str
    tip: str
    applies: Callable[[Any], bool]  # Given all the settings
    rare: bool  # Folded away in the form, and left out of a run's summary
    convention: bool  # Courses differ on it. Such settings are folded away together.
    brief: str  # In a run's summary, such as "η = {value}"
    automatic: bool  # Whether it may be None, which leaves the choice to the data

    def coerced(self, value: Any) -> Any:
        """The value in the setting's own type. Raises TypeError or ValueError if it has none."""
        if value is None and self.automatic:
            return None
        match self.domain:
            case Choice(options):
                return options[options.index(value)]
            case Number():
                return self.domain.coerced(value)
            case Vector():
                return tuple(Number(-1e30, 1e30).coerced(entry) for entry in value)
            case Switch():
                return bool((False, True).index(value))


def setting(
    default: T,
    domain: Domain,
    label: str,
    tip: str = "",
    *,
    when: Callable[[Any], bool] = lambda _: True,
    rare: bool = False,
    convention: bool = False,
    brief: str = "",
) -> T:
    """Declare a setting. One whose default is None is chosen automatically until it is set."""
    automatic = default is None or (isinstance(domain, Switch) and domain.automatic)
    declaration = Setting(domain, label, tip, when, rare, convention, brief, automatic)
    return field(default=default, metadata={"setting": declaration})


@cache
def _declared(kind: type) -> dict[str, Setting]:
    return {entry.name: entry.metadata["setting"] for entry in fields(kind)}


def declared(settings: Any) -> dict[str, Setting]:
    """The settings of a class or an instance, by name."""
    return _declared(settings if isinstance(settings, type) else type(settings))


class SettingError(ValueError):
    def __init__(self, name: str, setting: Setting) -> None:
        super().__init__(f"{name} cannot have this value")
        self.name, self.setting = name, setting


@dataclass(frozen=True)
class Settings:
    """They cannot be made with a value of the wrong type, or out of range."""

    def __post_init__(self) -> None:
        for name, entry in declared(self).items():
            try:
                object.__setattr__(self, name, entry.coerced(getattr(self, name)))
            except (TypeError, ValueError):
                raise SettingError(name, entry) from None

    def in_use(self) -> dict[str, Setting]:
        """Those that have an effect, given the others."""
        return {name: entry for name, entry in declared(self).items() if entry.applies(self)}
