"""From a column of labels to classes."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Ints
from playground.core.dataset import MAX_CLASSES
from playground.files.errors import FileError
from playground.files.tables.cells import as_name
from playground.files.tables.numbers import to_number
from playground.files.tables.table import Column, listed
from playground.i18n import tr

Key = float | str  # Labels with the same key are one class, and classes sort by it.


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]
    labels: Ints
    notes: tuple[str, ...]


def find_classes(target: Column, rows: Ints, decimal: str, positive: str | None) -> Classes:
    """The classes of these rows, in sorted order but for `positive`, which goes second of two."""
    cells = [target.cells[row] for row in rows.tolist()]
    mark = decimal if target.numeric else None
    spellings: dict[Key, list[str]] = {}  # the commonest first
    for cell, _ in Counter(cells).most_common():
        spellings.setdefault(_key(cell, mark), []).append(cell)
    if len(spellings) > MAX_CLASSES:
        raise _too_many(target, len(spellings))

    keys = sorted(spellings, key=lambda key: (isinstance(key, str), key))
    names = {key: _name(key, spellings[key][0]) for key in keys}
    if positive is not None:
        last = _positive_key(positive, names, target)
        keys.sort(key=lambda key: key == last)
    index = {cell: i for i, key in enumerate(keys) for cell in spellings[key]}
    notes = [
        tr("Merged the labels {labels} into “{name}”.", labels=listed(merged), name=names[key])
        for key in keys
        if isinstance(key, str) and len(merged := sorted(set(map(as_name, spellings[key])))) > 1
    ]
    labels = np.array([index[cell] for cell in cells], np.intp)
    return Classes(tuple(names[key] for key in keys), labels, tuple(notes))


def _key(cell: str, decimal: str | None) -> Key:
    if decimal and not math.isnan(value := to_number(cell, decimal)):
        return value + 0.0  # Adding zero turns −0 into 0.
    folded = unicodedata.normalize("NFKC", as_name(cell)).casefold()
    return folded.removesuffix(".") or folded


def _name(key: Key, spelling: str) -> str:
    if isinstance(key, str):
        return as_name(spelling)
    if re.fullmatch(r"[-+−]?[1-9][0-9]*", spelling):
        return spelling  # +1 stays +1.
    return repr(key).removesuffix(".0")


def _positive_key(positive: str, names: dict[Key, str], target: Column) -> Key:
    key = _key(positive, "." if target.numeric else None)
    if key not in names:
        raise FileError(
            tr(
                "There is no class “{name}”. The classes are: {names}.",
                name=positive,
                names=listed(list(names.values())),
            )
        )
    if len(names) > 2:
        raise FileError(
            tr(
                "A positive class can be chosen only of two, and “{column}” has {count} classes.",
                column=target.name,
                count=len(names),
            )
        )
    return key


def _too_many(target: Column, count: int) -> FileError:
    problem = tr(
        "Column “{column}” has {count:,} different values, over the limit of {limit} classes.",
        column=target.name,
        count=count,
        limit=MAX_CLASSES,
    )
    if target.numeric:
        advice = tr("If it is a number to predict, use regression; or choose another target.")
    else:
        advice = tr("Choose another target.")
    return FileError(f"{problem} {advice}")
