"""Arrays, lists and data frames as a table's rows."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.dataset import MAX_MAGNITUDE, Dataset
from playground.files.errors import UsageError
from playground.files.tables import Choices, load
from playground.files.tables.building import table_of
from playground.files.tables.classes import find_classes
from playground.files.tables.guesses import are_classes
from playground.files.tables.limits import check_shape
from playground.files.tables.loading import Loaded
from playground.i18n import tr

Columns = dict[str, NDArray[Any]]


def is_named(data: Any) -> bool:
    """Whether it is a data frame or a dictionary, whose columns have names."""
    return isinstance(data, Mapping) or hasattr(data, "columns")


def columns_of(data: Any) -> Columns:
    if is_named(data):
        names = list(data if isinstance(data, Mapping) else data.columns)
        if len(set(map(str, names))) < len(names):
            raise UsageError(tr("Two columns of X have the same name."))
        return {str(name): _column(data[name]) for name in names}
    rows = np.asarray(data) if hasattr(data, "shape") else np.array(data, object)
    if (
        rows.ndim not in (1, 2)
        or not rows.size
        or isinstance(rows.flat[0], list | tuple | np.ndarray)
    ):
        raise UsageError(tr("X must have one row for each point, and all rows of one length."))
    table = rows.reshape(len(rows), -1)
    return {f"x{j + 1}": _column(column) for j, column in enumerate(table.T)}


def _column(values: Any) -> NDArray[Any]:
    """Numbers as a numeric array. Anything else stays as it is, with None for what is missing."""
    array = np.asarray(values if hasattr(values, "dtype") else np.array(values, object))
    if array.dtype.kind in "biuf":
        return array
    entries = array.astype("datetime64[s]").tolist() if array.dtype.kind == "M" else array.tolist()
    if all(isinstance(entry, Real) for entry in entries):
        return np.array(entries)
    return np.array(
        [None if str(entry) in ("nan", "<NA>", "NaT") else entry for entry in entries], object
    )


def load_arrays(data: Any, y: Any, choices: Choices) -> tuple[Loaded, NDArray[Any]]:
    """Also gives the targets as they came. Given y, every column of X is a feature by default."""
    columns = columns_of(data)
    if y is not None:
        if choices.target is not None:
            raise UsageError(tr("Give either y or target, not both."))
        targets = _column(np.asarray(y)[:, 0] if np.shape(y)[1:] == (1,) else y)
        if targets.ndim != 1 or any(len(own) != len(targets) for own in columns.values()):
            raise UsageError(tr("y must hold one value for each row of X."))
        name = str(getattr(y, "name", None) or "y")
        while name in columns:
            name += "′"
        choices = replace(choices, target=name, features=choices.features or tuple(columns))
        plain = choices.features == tuple(columns) and not choices.kinds
        if plain and all(map(is_clean, (*columns.values(), targets))):
            return _numbers(columns, name, targets, choices), targets
        columns[name] = targets
    table = table_of({name: own.tolist() for name, own in columns.items()}, choices.target)
    loaded = load(table, choices)
    return loaded, list(columns.values())[table.names.index(str(loaded.choices.target))]


def is_clean(column: NDArray[Any]) -> bool:
    return column.dtype.kind in "biuf" and bool(
        (np.abs(column.astype(float)) <= MAX_MAGNITUDE).all()
    )


def _numbers(columns: Columns, name: str, y: NDArray[Any], choices: Choices) -> Loaded:
    """Clean numbers need no reading, which would take far longer than training on them."""
    check_shape(len(y), len(columns) + 1)
    regression = choices.regression
    if regression is None:
        regression = choices.positive is None and not are_classes(y.astype(float), len(columns))
    if regression:
        data = Dataset.of(np.column_stack([*columns.values(), y]), columns=[*columns, name])
        return Loaded(data, replace(choices, regression=True), (), (), ())
    (target,) = table_of({name: y.tolist()}).columns
    classes = find_classes(target, np.arange(len(y)), ".", choices.positive)
    X = np.column_stack(list(columns.values()))
    data = Dataset.of(
        X, classes.labels, columns=list(columns), classes=classes.names, class_column=name
    )
    return Loaded(data, replace(choices, regression=False), (), classes.notes, ())
