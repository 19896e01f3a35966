"""The table as found, before anything is chosen from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from playground.core.arrays import Floats
from playground.files.errors import FileError
from playground.files.tables.cells import as_name, shortened
from playground.i18n import tr


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # False if we made the name up.
    cells: list[str] = field(repr=False)
    values: Floats | None = field(repr=False)  # None for text; NaN where a cell is no number

    @property
    def numeric(self) -> bool:
        return self.values is not None


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    has_header: bool
    decimal: str
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    encoding_guessed: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def numeric(self) -> tuple[bool, ...]:
        return tuple(column.numeric for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)

    def preview(self, count: int) -> list[list[str]]:
        """The first rows of data, as the file spells them."""
        rows = range(min(count, self.rows))
        return [[column.cells[row] for column in self.columns] for row in rows]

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
