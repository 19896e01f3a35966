"""Every guess at a column's kind or role. docs/data.md lists them in the same order."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import MAX_CLASSES
from playground.files.errors import FileError
from playground.files.tables import notes
from playground.files.tables.dates import is_date
from playground.files.tables.numbers import mostly
from playground.files.tables.table import Column, Kind, Role, Table
from playground.i18n import tr

MOST_CATEGORIES = 100
_ID_NAME = re.compile(r"(?i:(.*[ _.-])?id)|.*[a-z]I[dD]|.*(编号|序号|学号|編號|番号)")
# These are also the names of measurements, so the values must not repeat much.
_COUNTER_NAME = re.compile(
    r"idx|index|obs|[#№]|(.*[ _./])?(no|nr)\.?|(s|sl|sr)no|(user|customer|patient|student)id"
    r"|(rows?|serial|roll|case|record|sample|subject|patient|customer|student|employee|account)"
    r"[ _.]?(names?|(code )?number|num|no|id|code|#)|rows?|serial",
    re.IGNORECASE,
)
_TARGET_NAMES = (  # The surest first
    *("target", "label", "labels", "outcome", "survived", "class", "y", "species", "diagnosis"),
    *("目标", "标签", "类别"),
)
_AMOUNT_NAME = re.compile(r"price|cost|sales|profit|salary|charges|价格", re.IGNORECASE)
_SEX_NAME = re.compile(r"sex|gender|性别", re.IGNORECASE)


# Kinds


def guess_kind(column: Column, *, leads_headerless: bool) -> Kind:
    """`leads_headerless`: it is the first of several columns that have no names to go by."""
    if column.values is None and mostly(is_date, column.cells):
        return Kind.DATE
    if column.values is None:
        return _kind_of_words(column)
    numbers = column.values[~np.isnan(column.values)]
    others = (column.cells[row] for row in np.flatnonzero(np.isnan(column.values)).tolist())
    words = Counter(cell for cell in others if not column.is_missing(cell))
    common = max(2, len(column.cells) // 20)  # Fewer would be slips.
    if not _are_whole(numbers) or column.unit:
        return Kind.NUMBER
    if words and min(words.values()) >= common and len(set(numbers)) <= MAX_CLASSES:
        return Kind.CATEGORY  # 1, 2, 3+
    if sum(bool(re.match(r"[^\W\d].*\d", word)) for word in words) >= common:
        return Kind.IDENTIFIER  # 40211, K/7 1001
    if leads_headerless:
        return (
            Kind.IDENTIFIER if _seldom_repeat(numbers) and _look_like_ids(numbers) else Kind.NUMBER
        )
    counter = _COUNTER_NAME.fullmatch(column.name) and _seldom_repeat(numbers)
    return Kind.IDENTIFIER if counter or _ID_NAME.fullmatch(column.name) else Kind.NUMBER


def _kind_of_words(column: Column) -> Kind:
    words = [cell for cell in column.cells if not column.is_missing(cell)]
    distinct = len({word.casefold() for word in words})
    if _ID_NAME.fullmatch(column.name) or _COUNTER_NAME.fullmatch(column.name):
        return Kind.IDENTIFIER
    if distinct <= min(max(2, 0.7 * len(words)), MOST_CATEGORIES):
        return Kind.CATEGORY
    are_codes = mostly(lambda word: bool(re.fullmatch(r"\w[-\w/]*\d\w?", word)), words)
    return Kind.IDENTIFIER if are_codes else Kind.TEXT


def _seldom_repeat(numbers: Floats) -> bool:
    return len(np.unique(numbers)) >= 0.8 * len(numbers)


def _look_like_ids(numbers: Floats) -> bool:
    """They count the rows, or have six digits and more without being round, as amounts are."""
    counts = any(np.array_equal(numbers, np.arange(len(numbers)) + first) for first in (0, 1))
    long = len(numbers) >= 5 and np.median(numbers) >= 1e5 and np.mean(numbers % 10 == 0) < 0.5
    return counts or bool(long)


def _are_whole(numbers: Floats) -> bool:
    return bool(np.isfinite(numbers).all()) and np.array_equal(numbers, numbers.round())


# Roles


def guess_target(
    table: Table, taken: Sequence[Column], regression: bool | None
) -> tuple[Column, str]:
    """The target, and a note that says why. It is none of the columns that are `taken`."""
    free = [c for c in table.columns if c not in taken and c.role is not Role.UNUSED]
    if regression:
        free = [column for column in free if column.values is not None]
    if target := next((column for column in free if column.role is Role.TARGET), None):
        return target, tr("The target is “{name}”, as the file declares.", name=target.name)
    if target := _named_target(table.columns, free):
        return target, tr("The target is “{name}”, going by its name.", name=target.name)
    last = table.columns[-1]
    if last.named and last.blank:
        raise FileError(
            tr("The last column, “{name}”, is empty. Choose the target.", name=last.name)
        )
    usable = [c for c in free if not c.blank and c.kind in (Kind.NUMBER, Kind.CATEGORY)]
    if regression is not False:
        usable = [c for c in usable if c.kind is Kind.NUMBER or _holds_classes(c)]
    elif last in free and last.kind is Kind.TEXT and len(set(last.cells)) <= MAX_CLASSES:
        usable.append(last)  # A few points, each of its own class
    if not usable:
        problem = tr("No column is left that holds numbers to predict, or classes.")
        raise FileError(" ".join([problem, *notes.left_out(free), tr("Choose the target.")]))
    if not regression and _classes_come_first(usable, table.has_header):
        note = tr(
            "The target is “{name}”, which comes first and holds classes.", name=usable[0].name
        )
        return usable[0], note
    note = tr("The target is “{name}”, the last column that can be one.", name=usable[-1].name)
    return usable[-1], note


def _named_target(columns: Sequence[Column], free: Sequence[Column]) -> Column | None:
    names = [column.name.casefold() for column in columns]
    found = {name: c for name, c in zip(names, columns, strict=True) if c in free and not c.blank}
    if "y" in found and "x" in names[: names.index("y")]:
        del found["y"]  # As in x, y, colour, it may only be a coordinate.
    return next((found[name] for name in _TARGET_NAMES if name in found), None)


def _classes_come_first(columns: Sequence[Column], has_header: bool) -> bool:
    first, last = columns[0], columns[-1]
    if first is last or not _holds_classes(first) or _SEX_NAME.fullmatch(first.name):
        return False
    if _holds_classes(last):  # Both ends do. With no names to go by, two classes are likeliest.
        are_words = first.values is None and last.values is None
        return are_words and not has_header and len(set(first.cells)) == 2 < len(set(last.cells))
    if first.kind is Kind.CATEGORY:
        counts = [c for c in columns[1:] if c.values is not None and _is_count(c.values)]
        return not _AMOUNT_NAME.search(last.name) and counts != [last]
    # Small whole numbers may as well be a feature, so these need more evidence.
    assert first.values is not None
    in_order = bool((np.diff(first.values) >= 0).all())
    signs = set(first.values.tolist()) == {-1, 1}
    return not has_header and len(columns) > 2 and (in_order or signs or len(columns) > 20)


def _is_count(values: Floats) -> bool:
    numbers = values[~np.isnan(values)]
    return _are_whole(numbers) and 4 * len(np.unique(numbers)) <= len(numbers)


def _holds_classes(column: Column) -> bool:
    if column.kind is Kind.CATEGORY:
        labels = {cell.casefold() for cell in set(column.cells) if not column.is_missing(cell)}
        return 2 <= len(labels) <= MAX_CLASSES
    values = column.values
    return values is not None and len(set(column.cells)) > 1 and are_classes(values, 0)


def are_classes(values: Floats, feature_count: int) -> bool:
    """Whether a target's numbers name classes: a few whole numbers, with several rows of each."""
    numbers = values[~np.isnan(values)]
    distinct = np.unique(numbers)
    few = len(distinct) <= min(MAX_CLASSES, len(numbers) // 2)
    two = distinct.tolist() in ([0, 1], [-1, 1]) or (len(distinct) <= 2 and feature_count >= 2)
    return (few and _are_whole(distinct)) or two


def guess_features(table: Table, target: Column | None) -> list[Column]:
    """The numbers; or, if there are none, the dates; or else the categories."""
    free = [c for c in table.columns if c is not target and c.role is None and not c.blank]
    for kind in Kind.NUMBER, Kind.DATE, Kind.CATEGORY:
        if found := [column for column in free if column.kind is kind]:
            return found
    return []
