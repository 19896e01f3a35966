"""The table as found, before anything is chosen from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from playground.core.arrays import Floats
from playground.files.errors import FileError
from playground.files.tables.cells import as_name, is_missing_label, is_missing_number, shortened
from playground.i18n import tr


class Kind(Enum):
    NUMBER = auto()
    CATEGORY = auto()
    DATE = auto()
    IDENTIFIER = auto()
    TEXT = auto()


class Role(Enum):
    FEATURE = auto()
    TARGET = auto()
    UNUSED = auto()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # False if we made the name up.
    cells: list[str] = field(repr=False)
    values: Floats | None = field(repr=False)  # None for text; NaN where a cell is no number
    unit: str = ""  # The percent or currency sign of its numbers
    kind: Kind = Kind.NUMBER
    declared: bool = False  # Whether the kind is the file's or the user's word, and no guess
    role: Role | None = None  # Only if the file declares it

    def is_missing(self, cell: str) -> bool:
        is_words = self.values is None and self.kind not in (Kind.NUMBER, Kind.DATE)
        return is_missing_label(cell) if is_words else is_missing_number(cell)

    @cached_property
    def blank(self) -> bool:
        """Whether it is empty, or only holds a few nameless jottings beside the table."""
        if self.named:
            return all(map(is_missing_label, self.cells))
        return 2 * self.cells.count("") > len(self.cells)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    has_header: bool
    decimal: str
    date_order: str | None  # None leaves it to each column's dates.
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)

    def column(self, wanted: str) -> Column:
        return self.columns[find_column(self.names, wanted)]


def find_column(names: Sequence[str], wanted: str) -> int:
    """Find a column by its name, or else its 1-based number, or else its name in any case."""
    if wanted in names:
        return names.index(wanted)
    for index in range(len(names)):
        if wanted.strip() == str(index + 1):
            return index
    for index, name in enumerate(names):
        if name.casefold() == as_name(wanted).casefold():
            return index
    raise FileError(
        tr(
            "There is no column “{name}”. The columns are: {names}.",
            name=wanted,
            names=listed(names),
        )
    )


def listed(items: Sequence[object], most: int = 12) -> str:
    """The first few items, for a message."""
    shown = [shortened(str(item)) for item in items[:most]]
    return ", ".join([*shown, "…"] if len(items) > most else shown)
