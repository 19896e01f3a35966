"""A trained model's predictions for the rows of another table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.file_columns import FileColumn
from playground.core.frame import Frame
from playground.files.errors import FileError
from playground.files.tables.cells import as_cell
from playground.files.tables.features import as_numbers, missing_cells
from playground.files.tables.table import Column, Kind, Role, Table, listed
from playground.i18n import tr, tr_count


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table  # The rows as given, with the predictions as the last column
    values: tuple[str | float | None, ...]  # A class, a number, or None if the row cannot be used
    notes: tuple[str, ...]


def predict_table(frame: Frame, table: Table) -> Predictions:
    """Columns match by name. They become numbers as the training table's did."""
    document = frame.document
    if not frame.has_answer:
        raise FileError(tr("Training found no answer, so there is nothing to predict with."))
    X, notes = _features(document, table)
    rows = np.flatnonzero(~np.isnan(X).any(axis=1))
    values: list[str | float | None] = [None] * table.rows
    if len(rows):
        with np.errstate(all="ignore"):
            answers = frame.predict(X[rows]).tolist()
        for row, answer in zip(rows.tolist(), answers, strict=True):
            if math.isfinite(answer):
                values[row] = document.data.classes[answer] if document.classifies else answer
    if skipped := [row for row, value in enumerate(values, 1) if value is None]:
        notes.append(
            tr_count(
                "{n} row has no prediction, for a value that is missing or new: row {rows}.",
                "{n} rows have no prediction, for values that are missing or new: rows {rows}.",
                len(skipped),
                rows=listed(skipped),
            )
        )
    name = tr("predicted {target}", target=document.target_name)
    while name in table.names:
        name += "′"
    cells = [as_cell(value, table.decimal) for value in values]
    kind = Kind.CATEGORY if document.classifies else Kind.NUMBER
    added = Column(name, True, cells, None, kind=kind, role=Role.TARGET)
    whole = replace(table, columns=(*table.columns, added))
    return Predictions(whole, tuple(values), (*table.notes, *notes))


def _features(document: Document, table: Table) -> tuple[Floats, list[str]]:
    """The rows in the columns `document.features`, and notes on what did not fit."""
    data = document.data
    names = [*data.columns, data.class_column] if document.classifies else data.columns
    known = data.file_columns or tuple(FileColumn(name, name) for name in names)
    needed = [how for how in known if set(how.made) & set(document.feature_names)]
    columns = (
        _by_name(table, needed) if table.has_header else _by_place(table, needed, known, document)
    )

    numbers: dict[str, Floats] = {}
    notes = []
    for how, column in zip(needed, columns, strict=True):
        made = as_numbers(table, column, how)
        numbers |= dict(zip(how.made, made.T, strict=True))
        new: Ints = np.flatnonzero(np.isnan(made[:, 0]) & ~missing_cells(column))
        if how.categories and len(new):
            values = listed(list(dict.fromkeys(column.cells[row] for row in new)))
            notes.append(
                tr("Training never saw these in “{name}”: {values}.", name=how.name, values=values)
            )
        elif not how.categories and column.unit != how.unit:
            _check_units(column, how)
    return np.column_stack([numbers[name] for name in document.feature_names]), notes


def _check_units(column: Column, how: FileColumn) -> None:
    """A bare number is taken to be in the training table's unit, but 0.4 may mean 40%."""
    may_be_shares = how.unit == "%" and column.values is not None and not (column.values > 1).any()
    if may_be_shares or column.unit == "%" or (column.unit and how.unit):
        raise FileError(
            tr(
                "“{name}” is not in the unit that training had. Write its numbers like {example}.",
                name=column.name,
                example=f"40{how.unit}",
            )
        )


def _by_name(table: Table, needed: Sequence[FileColumn]) -> list[Column]:
    found = {column.name.casefold(): column for column in table.columns}
    found |= {column.name: column for column in table.columns}
    columns = []
    for how in needed:
        spellings = how.heading, how.name, how.heading.casefold(), how.name.casefold()
        columns.append(next((found[name] for name in spellings if name in found), None))
    if lacking := [how.heading for how, c in zip(needed, columns, strict=True) if c is None]:
        raise FileError(
            tr(
                "The new table lacks columns that the model needs: {lacking}. It has: {names}.",
                lacking=listed(lacking),
                names=listed(table.names),
            )
        )
    return list(filter(None, columns))


def _by_place(
    table: Table, needed: Sequence[FileColumn], known: Sequence[FileColumn], document: Document
) -> list[Column]:
    """With no header, it must be laid out as the training table, or so without the target."""
    for layout in known, [how for how in known if how.name != document.target_name], needed:
        if len(layout) == len(table.columns):
            return [table.columns[layout.index(how)] for how in needed]
    raise FileError(
        tr(
            "The new table has no header, and {count} columns. Give it a header, or just these "
            "columns in this order: {names}.",
            count=len(table.columns),
            names=listed([how.heading for how in needed]),
        )
    )
