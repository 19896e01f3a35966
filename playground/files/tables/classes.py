"""From a column of labels to categories, and from those to the classes of a target."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Ints
from playground.core.dataset import MAX_CLASSES
from playground.files.errors import FileError
from playground.files.tables.cells import as_name, is_number
from playground.files.tables.numbers import to_number
from playground.files.tables.table import Column, listed
from playground.i18n import tr

Key = float | str  # Labels with the same key are one category, and categories sort by it.


@dataclass(frozen=True, eq=False)
class Categories:
    names: tuple[str, ...]
    labels: Ints  # For each row, an index into `names`
    notes: tuple[str, ...] = ()


def label_key(cell: str, decimal: str) -> Key:
    if is_number(cell) and math.isfinite(value := to_number(cell, decimal)):
        return value + 0.0  # Adding zero turns −0 into 0.
    folded = unicodedata.normalize("NFKC", as_name(cell)).casefold()
    return folded.removesuffix(".") or folded


def places_among(names: Sequence[str], cells: Sequence[str], decimal: str) -> Ints:
    """Which of these categories each cell is, or −1."""
    known = {label_key(name, "."): place for place, name in enumerate(names)}
    spelt = {cell: _name(label_key(cell, decimal), cell) for cell in set(cells)}
    places = {cell: known.get(label_key(name, "."), -1) for cell, name in spelt.items()}
    return np.array([places[cell] for cell in cells])


def find_categories(column: Column, rows: Ints, decimal: str) -> Categories:
    """The categories of these rows, in sorted order."""
    cells = [column.cells[row] for row in rows.tolist()]
    spellings: dict[Key, list[str]] = {}  # the commonest first
    for cell, _ in Counter(cells).most_common():
        spellings.setdefault(label_key(cell, decimal), []).append(cell)
    keys = sorted(spellings, key=lambda key: (isinstance(key, str), key))
    names = {key: _name(key, spellings[key][0]) for key in keys}
    index = {cell: i for i, key in enumerate(keys) for cell in spellings[key]}
    notes = [
        tr("Merged the labels {labels} into “{name}”.", labels=listed(merged), name=names[key])
        for key in keys
        if isinstance(key, str) and len(merged := sorted(set(map(as_name, spellings[key])))) > 1
    ]
    labels = np.array([index[cell] for cell in cells], np.intp)
    return Categories(tuple(names.values()), labels, tuple(notes))


def find_classes(target: Column, rows: Ints, decimal: str, positive: str | None) -> Categories:
    classes = find_categories(target, rows, decimal)
    classes = classes if positive is None else with_positive(classes, positive)
    _check_count(classes, target)
    return classes


def with_positive(classes: Categories, positive: str) -> Categories:
    """Two classes, of which `positive` is the second. Several others become one, the rest."""
    keys = [label_key(name, ".") for name in classes.names]
    if label_key(positive, ".") not in keys:
        raise FileError(
            tr(
                "There is no class “{name}”. The classes are: {names}.",
                name=positive,
                names=listed(classes.names),
            )
        )
    chosen = keys.index(label_key(positive, "."))
    name, others = classes.names[chosen], classes.names[:chosen] + classes.names[chosen + 1 :]
    if len(others) > 1:
        note = tr("“{name}” stands against the rest: {names}.", name=name, names=listed(others))
        classes = replace(classes, notes=(*classes.notes, note))
        others = (tr("not {name}", name=name),)
    labels = (classes.labels == chosen).astype(np.intp) * len(others)
    return replace(classes, names=(*others, name), labels=labels)


def _check_count(classes: Categories, target: Column) -> None:
    count, rows = len(classes.names), len(classes.labels)
    if count > MAX_CLASSES:
        problem = tr(
            "Column “{column}” has {count:,} different values, over the limit of {limit} classes.",
            column=target.name,
            count=count,
            limit=MAX_CLASSES,
        )
    elif count > max(5, 0.7 * rows):
        problem = tr(
            "Column “{column}” has {count} different values in {rows} rows, but a class needs "
            "several rows.",
            column=target.name,
            count=count,
            rows=rows,
        )
    else:
        return
    if target.values is not None:
        advice = tr("If it is a number to predict, use regression; or choose another target.")
    else:
        advice = tr("Choose another target, or one positive class to stand against the rest.")
    raise FileError(f"{problem} {advice}")


def _name(key: Key, spelling: str) -> str:
    if isinstance(key, str):
        return as_name(spelling)
    if re.fullmatch(r"[-+−]?[1-9][0-9]*|.*[%$€£¥₹].*", spelling):
        return spelling  # +1 stays +1.
    return repr(key).removesuffix(".0")
