"""From a table and the user's choices to a dataset, with an account of what was left out."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.dataset import MAX_MAGNITUDE, Dataset
from playground.files.errors import FileError
from playground.files.tables.cells import is_missing_label, is_missing_number, is_number, shortened
from playground.files.tables.choices import (
    Choices,
    default_features,
    default_target,
    is_blank,
    looks_like_classes,
)
from playground.files.tables.classes import find_classes
from playground.files.tables.table import Column, Table, listed
from playground.i18n import tr, tr_count


@dataclass(frozen=True)
class Loaded:
    data: Dataset  # Its ids are the 1-based data rows. For regression, the target is last.
    choices: Choices  # with every default resolved, by name
    dropped: tuple[int, ...]  # 1-based data rows
    notes: tuple[str, ...]


class CellError(FileError):
    def __init__(self, message: str, row: int, column: Column) -> None:
        """`row` counts from 0."""
        super().__init__(message)
        self.row, self.column = row, column


_DEFAULTS = Choices()


def load(table: Table, choices: Choices = _DEFAULTS) -> Loaded:
    named = choices.target
    target = default_target(table, choices) if named is None else table.column(named)
    features = _features(table, target, choices.features)
    names = tuple(column.name for column in features)
    notes = [*table.notes, *(_left_out(table, target, names) if choices.features is None else ())]

    values = np.column_stack([_numbers(column) for column in features])
    if not choices.regression and (not target.numeric or _has_word_classes(target)):
        y = None
        unlabelled = _missing_labels(target)
        if target.numeric:
            notes.append(tr("The classes in “{name}” mix numbers and words.", name=target.name))
    else:
        y = _numbers(target)
        unlabelled = np.isnan(y)
    missing = unlabelled | np.isnan(values).any(axis=1)
    rows = np.flatnonzero(~missing)
    dropped = tuple((np.flatnonzero(missing) + 1).tolist())
    if not len(rows):
        raise FileError(tr("Every row has a missing value in a column in use. Choose others."))
    if dropped:
        notes.append(
            tr_count(
                "Dropped {n} row for a missing value: row {rows}.",
                "Dropped {n} rows for missing values: rows {rows}.",
                len(dropped),
                rows=listed(dropped),
            )
        )

    regression = choices.regression
    if regression is None:
        regression = y is not None and not looks_like_classes(y[rows], len(features))
    if regression and y is not None:
        data = Dataset.of(np.column_stack([values, y])[rows], columns=(*names, target.name))
        positive = None
    else:
        classes = find_classes(target, rows, table.decimal, choices.positive)
        data = Dataset.of(
            values[rows],
            classes.labels,
            columns=names,
            classes=classes.names,
            class_column=target.name,
        )
        positive = classes.names[1] if len(classes.names) == 2 else None
        notes += classes.notes
    resolved = Choices(target.name, names, positive, regression)
    return Loaded(replace(data, ids=rows + 1), resolved, dropped, tuple(notes))


def _features(table: Table, target: Column, wanted: tuple[str, ...] | None) -> list[Column]:
    if wanted == ():
        raise FileError(tr("Choose at least one feature."))
    features = [table.column(name) for name in wanted or default_features(table, target.name)]
    if not features:
        raise FileError(
            tr(
                "There is no column of numbers besides the target, “{name}”. "
                "If there should be, check the separator.",
                name=target.name,
            )
        )
    if target in features:
        raise FileError(tr("“{name}” cannot be both the target and a feature.", name=target.name))
    column, count = Counter(features).most_common(1)[0]
    if count > 1:
        raise FileError(tr("The feature “{name}” is chosen twice.", name=column.name))
    return features


def _numbers(column: Column) -> Floats:
    """The column's values, NaN where missing. Any other cell that is unusable is refused."""
    if column.values is None:
        raise FileError(
            tr("Column “{name}” does not hold numbers. Choose another.", name=column.name)
        )
    for row in np.flatnonzero(~(np.abs(column.values) <= MAX_MAGNITUDE)).tolist():
        cell = column.cells[row]
        if is_missing_number(cell):
            continue
        if not np.isnan(column.values[row]):
            why = tr("Numbers must be finite, and no larger than {limit:g}.", limit=MAX_MAGNITUDE)
        elif is_number(cell):
            why = tr("Write plain numbers, with no unit and the same decimal mark throughout.")
        elif row == 0 and not column.named:
            why = tr("That is not a number. If this row names the columns, choose it as a header.")
        else:
            why = tr("That is not a number. Correct it, empty it, or leave the column out.")
        place = tr(
            "Row {row} of column “{column}” holds “{cell}”.",
            row=row + 1,
            column=column.name,
            cell=shortened(cell),
        )
        raise CellError(f"{place} {why}", row, column)
    return column.values


def _has_word_classes(column: Column) -> bool:
    """Whether a number column has labels like "3+" in it: words too common to be slips."""
    assert column.values is not None
    others = (column.cells[row] for row in np.flatnonzero(np.isnan(column.values)).tolist())
    words = Counter(cell for cell in others if not is_missing_number(cell))
    return bool(words) and min(words.values()) >= max(2, len(column.cells) // 20)


def _missing_labels(column: Column) -> Mask:
    is_missing = is_missing_number if column.numeric else is_missing_label
    return np.array([is_missing(cell) for cell in column.cells])


def _left_out(table: Table, target: Column, features: tuple[str, ...]) -> list[str]:
    unused = [c for c in table.columns if c is not target and c.name not in features]
    filled = [column for column in unused if not is_blank(column)]
    notes = []
    if names := [column.name for column in filled if column.numeric]:
        notes.append(tr("Left out as row numbers: {names}.", names=listed(names)))
    if names := [column.name for column in filled if not column.numeric]:
        notes.append(tr("Left out as text: {names}.", names=listed(names)))
    if names := [column.name for column in unused if column not in filled]:
        notes.append(tr("Left out as empty, or nearly: {names}.", names=listed(names)))
    return notes
