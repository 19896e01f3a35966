"""From a table and the user's choices to a dataset, with an account of each guess and each loss."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from playground.core.arrays import Mask, blocks
from playground.core.dataset import Dataset
from playground.core.file_columns import FileColumn
from playground.files.errors import FileError
from playground.files.tables import guesses, notes
from playground.files.tables.classes import find_categories, find_classes
from playground.files.tables.features import as_numbers, checked_numbers, missing_cells, plan
from playground.files.tables.limits import check_shape
from playground.files.tables.table import Column, Kind, Table
from playground.i18n import tr

COSTLY = 0.1  # The share of the rows that may be dropped before the columns are blamed


@dataclass(frozen=True)
class Choices:
    """What to take from a table. None asks for the default. Columns go by the file's names."""

    target: str | None = None  # a name or a 1-based column number; an exact name wins
    features: tuple[str, ...] | None = None
    positive: str | None = None  # Of more than two classes, it stands against the rest.
    regression: bool | None = None  # whether the target is a number to fit, or a class
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)  # New names for columns


@dataclass(frozen=True)
class Loaded:
    data: Dataset  # Its ids are the 1-based data rows. For regression, the target is last.
    choices: Choices  # with every default resolved, by name
    dropped: tuple[int, ...]  # 1-based data rows
    notes: tuple[str, ...]
    costly: tuple[str, ...]  # The features whose gaps cost many rows, the worst first


_DEFAULTS = Choices()


def revised(table: Table, choices: Choices) -> Table:
    """The table, with the kinds that the user has chosen."""
    kinds = {table.column(name): kind for name, kind in choices.kinds.items()}
    columns = (replace(c, kind=kinds[c], declared=True) if c in kinds else c for c in table.columns)
    return replace(table, columns=tuple(columns))


def proposed(table: Table, choices: Choices) -> Choices:
    """With the default target, if there is one, and features, even if they will not load."""
    table, target = revised(table, choices), None
    with suppress(FileError):
        target = _target(table, choices)[0]
    features = tuple(column.name for column in guesses.guess_features(table, target))
    features = features if choices.features is None else choices.features
    return replace(choices, target=target.name if target else None, features=features)


def class_names(table: Table, choices: Choices) -> tuple[str, ...]:
    """The target's classes, if there are few enough to choose a positive one from."""
    if choices.target is None or choices.regression:
        return ()
    target = table.column(choices.target)
    cells = [cell for cell in set(target.cells) if not target.is_missing(cell)]
    if len(cells) > guesses.MOST_CATEGORIES:
        return ()
    return find_categories(target, np.flatnonzero(~missing_cells(target)), table.decimal).names


def load(table: Table, choices: Choices = _DEFAULTS) -> Loaded:
    table = revised(table, choices)
    target, why = _target(table, choices)
    features = _features(table, target, choices.features)
    regression = _is_regression(target, len(features), choices)
    told = [*table.notes, *why]
    if choices.regression is None and target.kind is Kind.NUMBER:
        told.append(notes.task(target, regression))
    if choices.features is None:
        told += notes.left_out([c for c in table.columns if c is not target and c not in features])

    gaps = {column: missing_cells(column) for column in (*features, target)}
    kept, costs = ~np.any(list(gaps.values()), axis=0), _costs(gaps, features)
    if not kept.any():
        problem = tr("Every row has a missing value in a column in use. Choose others.")
        raise FileError(" ".join([problem, *notes.costs(costs)]))
    dropped = tuple((np.flatnonzero(~kept) + 1).tolist())
    data = _points(table, features, target if regression else None, kept, choices.names)
    told += [*notes.converted(data.file_columns), *notes.dropped(dropped), *notes.costs(costs)]

    if not regression:
        if target.kind is Kind.NUMBER:
            checked_numbers(target)  # A slip among numbers is no class.
        classes = find_classes(target, np.flatnonzero(kept), table.decimal, choices.positive)
        name = choices.names.get(target.name, target.name)
        data = replace(data, classes=classes.names, labels=classes.labels, class_column=name)
        told += classes.notes
    _check_names(data.columns if regression else [*data.columns, data.class_column])
    positive = data.classes[1] if len(data.classes) == 2 and not regression else None
    chosen = tuple(column.name for column in features)
    resolved = Choices(target.name, chosen, positive, regression, choices.kinds, choices.names)
    return Loaded(data, resolved, dropped, tuple(told), tuple(costs))


def _points(
    table: Table, features: list[Column], y: Column | None, kept: Mask, names: Mapping[str, str]
) -> Dataset:
    """The rows that are kept, as numbers: the features, and then regression's target `y`."""
    hows = {c: FileColumn(names.get(c.name, c.name), c.name) for c in table.columns}
    used = [*features, y] if y else features
    hows |= {c: plan(table, c, hows[c].name, kept, is_target=c is y) for c in used}
    if not any(hows[column].made for column in features):
        raise FileError(tr("Each feature is a category with only one value. Choose others."))
    columns = [name for column in used for name in hows[column].made]
    check_shape(int(kept.sum()), len(columns))
    values, made = np.empty((int(kept.sum()), len(columns))), 0
    for some in blocks(len(used), len(values) // 32):  # A wide table is not copied whole.
        part = np.vstack([as_numbers(table, c, hows[c]).T for c in used[some]]).T[kept]
        values[:, made : made + part.shape[1]] = part
        made += part.shape[1]
    data = Dataset.of(values, columns=columns)
    return replace(data, ids=np.flatnonzero(kept) + 1, file_columns=tuple(hows.values()))


def _target(table: Table, choices: Choices) -> tuple[Column, list[str]]:
    """The target, and a note if it is a guess."""
    if choices.target is not None:
        return table.column(choices.target), []
    if len(table.columns) == 1:
        raise FileError(
            tr("The table has only one column. If there should be more, check the separator.")
        )
    taken = [table.column(name) for name in choices.features or ()]
    target, note = guesses.guess_target(table, taken, choices.regression)
    return target, [note]


def _features(table: Table, target: Column, wanted: tuple[str, ...] | None) -> list[Column]:
    if wanted == ():
        raise FileError(tr("Choose at least one feature."))
    features = list(map(table.column, wanted or ())) or guesses.guess_features(table, target)
    if not features:
        problem = tr(
            "There are no numbers, dates or categories to learn “{name}” from.", name=target.name
        )
        others = [column for column in table.columns if column is not target]
        raise FileError(" ".join([problem, *notes.left_out(others)]))
    if target in features:
        raise FileError(tr("“{name}” cannot be both the target and a feature.", name=target.name))
    column, count = Counter(features).most_common(1)[0]
    if count > 1:
        raise FileError(tr("The feature “{name}” is chosen twice.", name=column.name))
    return features


def _is_regression(target: Column, feature_count: int, choices: Choices) -> bool:
    if choices.regression is not None:
        return choices.regression
    if target.kind is Kind.CATEGORY or target.values is None or choices.positive is not None:
        return target.kind is Kind.DATE
    return target.declared or not guesses.are_classes(target.values, feature_count)


def _check_names(names: Sequence[str]) -> None:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise FileError(tr("Two columns are called “{name}”. Rename one.", name=name))


def _costs(gaps: Mapping[Column, Mask], features: Sequence[Column]) -> dict[str, tuple[int, int]]:
    """If many rows are lost: each feature to blame, with its gaps and the rows kept without it."""
    counts = np.sum(list(gaps.values()), axis=0)
    if np.count_nonzero(counts) < max(2, COSTLY * len(counts)):
        return {}
    worst = sorted(features, key=lambda column: -gaps[column].sum())
    return {
        column.name: (int(gaps[column].sum()), int((counts == gaps[column]).sum()))
        for column in worst
        if 10 * gaps[column].sum() >= np.count_nonzero(counts) and len(features) > 1
    }
