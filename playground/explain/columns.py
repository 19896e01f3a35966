"""What a narrator fills in: the step table's columns, the point table's, and the readout."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from playground.core.arrays import Floats

N = TypeVar("N", contravariant=True)
Cell = int | float | str | None


@dataclass(frozen=True)
class Symbol:
    """A heading that is set as mathematics."""

    letter: str
    index: str = ""

    def __str__(self) -> str:
        return self.letter + self.index


@dataclass(frozen=True)
class Room:
    """What a step table has room for."""

    width: int  # The most weights, or α, to list
    many_pairs: bool  # Of classes, whose rows share the columns


@dataclass(frozen=True)
class StepColumns(Generic[N]):
    """Columns that belong together. `cells` asks a step's narrator, and may give None."""

    headings: list[str | Symbol]
    cells: Callable[[N], Sequence[Cell] | None]
    note: str = ""


@dataclass(frozen=True, eq=False)
class PointColumn:
    name: str
    tip: str
    values: Floats  # One for each row of the data; NaN where the column does not apply
    words: tuple[str, ...] | None = None  # If given, a value is an index into these.


@dataclass(frozen=True)
class Indicator:
    """One of the few numbers that are always in sight."""

    label: str
    value: str
    tip: str
