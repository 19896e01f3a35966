"""From a column of any kind to numbers, for training and for new rows alike. NaN is missing."""

from datetime import datetime, timedelta
from itertools import compress

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.dataset import MAX_MAGNITUDE
from playground.core.file_columns import FileColumn
from playground.files.errors import FileError
from playground.files.tables.cells import is_missing_number, is_number, shortened
from playground.files.tables.classes import find_categories, places_among
from playground.files.tables.dates import to_dates
from playground.files.tables.guesses import MOST_CATEGORIES
from playground.files.tables.table import Column, Kind, Table
from playground.i18n import tr


class CellError(FileError):
    def __init__(self, column: Column, row: int, why: str) -> None:
        """`row` counts from 0."""
        place = tr(
            "Row {row} of column “{column}” holds “{cell}”.",
            row=row + 1,
            column=column.name,
            cell=shortened(column.cells[row]),
        )
        super().__init__(f"{place} {why}")
        self.row, self.column = row, column.name


def missing_cells(column: Column) -> Mask:
    missing = np.zeros(len(column.cells), bool)
    unsure = ~missing if column.values is None else np.isnan(column.values)
    missing[unsure] = [column.is_missing(column.cells[row]) for row in np.flatnonzero(unsure)]
    return missing


def plan(table: Table, column: Column, name: str, kept: Mask, *, is_target: bool) -> FileColumn:
    """How to turn this column into numbers, going by the rows that are kept."""
    if column.kind is Kind.DATE:
        first = min(filter(None, compress(_dates(table, column), kept)))
        return FileColumn(name, column.name, first_day=datetime(*first.timetuple()[:3]))
    # Words that were chosen as a feature can only be categories.
    if not is_target and (column.kind is Kind.CATEGORY or _holds_words(column)):
        values = find_categories(column, np.flatnonzero(kept), table.decimal).names
        if len(values) > MOST_CATEGORIES:
            raise FileError(
                tr(
                    "“{name}” has {count:,} different values, over the limit of {limit} for a "
                    "category. Leave it out.",
                    limit=MOST_CATEGORIES,
                    name=column.name,
                    count=len(values),
                )
            )
        return FileColumn(name, column.name, categories=values)
    return FileColumn(name, column.name, column.unit)


def as_numbers(table: Table, column: Column, how: FileColumn) -> Floats:
    """One column for each name in `how.made`. A category that `how` does not know is missing."""
    if how.categories:
        which = places_among(how.categories, column.cells, table.decimal)[:, None]
        return np.where(which < 0, np.nan, which == np.arange(1, len(how.categories)))
    if first := how.first_day:
        dates = _dates(table, column)
        return np.array([[(date - first) / timedelta(1) if date else np.nan] for date in dates])
    return checked_numbers(column)[:, None]


def checked_numbers(column: Column) -> Floats:
    """The column's values. A cell that is neither usable nor missing is refused."""
    values = np.full(len(column.cells), np.nan) if column.values is None else column.values
    for row in np.flatnonzero(~(np.abs(values) <= MAX_MAGNITUDE)).tolist():
        cell = column.cells[row]
        if is_missing_number(cell):
            continue
        if column.values is None:
            raise FileError(
                tr(
                    "Column “{name}” does not hold numbers, but text such as “{cell}”.",
                    name=column.name,
                    cell=shortened(next(filter(_is_text, column.cells), cell)),
                )
            )
        if not np.isnan(values[row]):
            why = tr("Numbers must be finite, and no larger than {limit:g}.", limit=MAX_MAGNITUDE)
        elif is_number(cell):
            why = tr("Write the column's numbers with the same unit and decimal mark throughout.")
        elif row == 0 and not column.named:
            why = tr("That is not a number. If this row names the columns, choose it as a header.")
        else:
            why = tr("That is not a number. Correct it, empty it, or leave the column out.")
        raise CellError(column, row, why)
    return values


def _holds_words(column: Column) -> bool:
    return column.values is None and column.kind is not Kind.NUMBER


def _is_text(cell: str) -> bool:
    return not is_number(cell) and not is_missing_number(cell)


def _dates(table: Table, column: Column) -> list[datetime | None]:
    dates = to_dates(column.cells, column.name, table.date_order)
    for row, date in enumerate(dates):
        if date is None and not is_missing_number(column.cells[row]):
            why = tr("That is not a date. Correct it, empty it, or leave the column out.")
            raise CellError(column, row, why)
    return dates
