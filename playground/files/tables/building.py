"""From cells to a table: each column gets a name, its numbers and a kind."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from playground.core.arrays import blocks
from playground.files.errors import FileError
from playground.files.tables import numbers
from playground.files.tables.cells import Row, as_cell, as_name, is_number
from playground.files.tables.guesses import guess_kind
from playground.files.tables.layout import Layout
from playground.files.tables.limits import check_shape
from playground.files.tables.table import Column, Kind, Role, Table, listed
from playground.i18n import tr

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Reading:
    """How to turn bytes into a table. None leaves a choice to the file."""

    sheet: str | None = None  # a name or a 1-based number
    separator: str | None = None  # one character, or "tab", "space", "comma", "semicolon"
    encoding: str | None = None
    decimal: str | None = None  # "." or ","
    header: bool | None = None
    date_order: str | None = None  # "dmy" or "mdy"


def table_of(columns: Mapping[str, Iterable[object]], target: str | None = None) -> Table:
    """A table of named columns of numbers, words or dates. None and NaN are missing values."""
    cells = [list(map(as_cell, column)) for column in columns.values()]
    lengths = sorted(set(map(len, cells)))
    if len(lengths) != 1 or lengths == [0]:
        raise FileError(tr("The columns must be of one length, with at least one row."))
    check_shape(lengths[0], len(cells))
    roles = {i: Role.TARGET for i, name in enumerate(columns) if name == target}
    rows = list(map(list, zip(*cells, strict=True)))
    return build_table(Layout(list(columns), rows, roles=roles), Reading(decimal="."))


def build_table(layout: Layout, reading: Reading, progress: Progress | None = None) -> Table:
    given = [as_name(cell) for cell in layout.header or [""] * len(layout.body[0])]
    names = _unique_names(given)
    cells = dict(zip(names, _transposed(layout.body), strict=True))
    numeric = {name: own for name, own in cells.items() if numbers.mostly(is_number, own)}
    decimal = reading.decimal or numbers.find_decimal_mark(numeric)

    columns = []
    for i, name in enumerate(names):
        unit = numbers.find_unit(cells[name]) if name in numeric else ""
        values = numbers.to_numbers(cells[name], decimal, unit) if name in numeric else None
        named = not re.fullmatch(r"(Unnamed: \d+)?", given[i])  # pandas' word for no name
        column = Column(name, named, cells[name], values, unit, role=layout.roles.get(i))
        # An unnamed first column of a table with a header is judged as if it were called "index".
        judged = replace(column, name="index") if layout.header and not named and not i else column
        kind = guess_kind(judged, leads_headerless=not layout.header and not i and len(names) > 3)
        if i in layout.kinds and (kind, layout.kinds[i]) != (Kind.IDENTIFIER, Kind.NUMBER):
            kind = layout.kinds[i]
        columns.append(replace(column, kind=kind, declared=i in layout.kinds))
        if progress:
            progress((1 + len(columns) / len(names)) / 2)

    notes = list(layout.notes)
    if grouped := [name for name in numeric if numbers.has_thousands_marks(cells[name], decimal)]:
        notes.append(
            tr(
                "Read numbers like {example} as thousands in: {names}.",
                example="1,000" if decimal == "." else "1.000",
                names=listed(grouped),
            )
        )
    has_header = layout.header is not None
    return Table(tuple(columns), has_header, decimal, reading.date_order, tuple(notes))


def _transposed(rows: list[Row]) -> list[list[str]]:
    """A few rows at a time, which then stay in the processor's cache."""
    columns: list[list[str]] = [[""] * len(rows) for _ in rows[0]]
    for block in blocks(len(rows), len(columns) // 8):
        for column, cells in zip(columns, zip(*rows[block], strict=True), strict=True):
            column[block] = cells
    return columns


def _unique_names(given: Row) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(given, 1):
        name = name or tr("column {number}", number=number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
