"""Which columns to learn from, and what to choose when the user has not."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import MAX_CLASSES
from playground.files.errors import FileError
from playground.files.tables.cells import is_missing_label
from playground.files.tables.table import Column, Table, listed
from playground.i18n import tr

_ID_NAME = re.compile(
    r"(?i:id|idx|index|no\.?|nr\.?|obs|rows?|row[ _.]?(names?|number|no|id)|unnamed: 0|.*[ _.]id)"
    r"|.*[a-z]I[dD]|[#№]|编号|序号|編號|番号"
)


@dataclass(frozen=True)
class Choices:
    """What to take from a table. None asks for the default."""

    target: str | None = None  # a name or a 1-based column number; an exact name wins
    features: tuple[str, ...] | None = None
    positive: str | None = None
    regression: bool | None = None  # whether the target is a number to fit, or a class


def default_target(table: Table, choices: Choices) -> Column:
    """The lone text column, or else the last column, of those not chosen as features."""
    taken = {table.column(name) for name in choices.features or ()}
    free = [column for column in table.columns if column not in taken and not is_blank(column)]
    texts = [column for column in free if not column.numeric]
    numbers = [column for column in free if column.numeric]
    if numbers and (choices.regression or not texts):
        last = table.columns[-1]
        if last.named and is_blank(last):
            raise FileError(
                tr("The last column, “{name}”, is empty. Choose the target.", name=last.name)
            )
        return ([column for column in numbers if not _is_id(table, column)] or numbers)[-1]
    if len(texts) == 1:
        return texts[0]
    if not texts:
        raise FileError(tr("No column is left to be the target. Choose fewer features."))
    raise FileError(
        tr(
            "Several columns hold text: {names}. Choose the target.",
            names=listed([column.name for column in texts]),
        )
    )


def proposed(table: Table, choices: Choices) -> Choices:
    """With the default target, if there is one, and features, even if they will not load."""
    if choices.target is None:
        with suppress(FileError):
            choices = replace(choices, target=default_target(table, choices).name)
    if choices.features is None:
        choices = replace(choices, features=default_features(table, choices.target))
    return choices


def default_features(table: Table, target: str | None) -> tuple[str, ...]:
    """Every number column but the target and those that only number the rows."""
    chosen = None if target is None else table.column(target)
    numbers = [c for c in table.columns if c.numeric and c is not chosen and not is_blank(c)]
    features = [column for column in numbers if not _is_id(table, column)]
    # With no header to go by, 1, 2, 3 is a real x unless two features remain without it.
    enough = len(features) >= (1 if table.has_header else 2)
    return tuple(column.name for column in (features if enough else numbers))


def looks_like_classes(values: Floats, feature_count: int) -> bool:
    distinct = np.unique(values)
    whole = np.array_equal(distinct, distinct.round())
    few_and_repeating = len(distinct) <= min(MAX_CLASSES, len(values) // 2)
    return (whole and few_and_repeating) or (len(distinct) <= 2 and feature_count >= 2)


def is_blank(column: Column) -> bool:
    """Whether the column is empty, or only holds a few nameless jottings beside the table."""
    if column.named:
        return all(map(is_missing_label, column.cells))
    return 2 * column.cells.count("") > len(column.cells)


def _is_id(table: Table, column: Column) -> bool:
    values = column.values
    if values is None or (column.named and not _ID_NAME.fullmatch(column.name)):
        return False
    if table.has_header:  # Sorting or filtering may have disturbed the count.
        ids = values[~np.isnan(values)]
        return np.array_equal(ids, ids.round()) and len(np.unique(ids)) == len(ids)
    counts = any(np.array_equal(values, np.arange(len(values)) + first) for first in (0, 1))
    return counts and column is table.columns[0]
