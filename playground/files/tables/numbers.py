"""Columns of numbers, with a decimal point or a decimal comma, and perhaps a unit: % or $."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.files.errors import FileError
from playground.files.tables.cells import UNITS, is_missing_number, plain
from playground.i18n import tr

_SAMPLE_CELLS = 1000
_OTHER_MARK = {".": ",", ",": "."}
# A thousand and more, or one and a bit? The cell alone cannot tell.
_DOUBTFUL = {
    mark: re.compile(rf"^[-+−€]*[1-9]\d?\d?[{mark}]\d{{3}} ?[%€]?$", re.MULTILINE) for mark in ".,"
}
_UNIT = re.compile(f"[{UNITS}]")
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d?\d?([{other}\s'’]\d{{3}})+([{mark}]\d*)?")
    for mark, other in _OTHER_MARK.items()
}


def mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    """Whether at least half of the filled cells pass the test."""
    present = _filled(_sample(cells)) or _filled(cells)
    passed = sum(count for cell, count in present.items() if test(cell))
    return bool(present) and 2 * passed >= sum(present.values())


def _filled(cells: Sequence[str]) -> dict[str, int]:
    """How often each cell occurs. A large table repeats few cells very often."""
    return {cell: count for cell, count in Counter(cells).items() if not is_missing_number(cell)}


def find_unit(cells: Sequence[str]) -> str:
    """The percent or currency sign that most of the numbers have, if any."""
    if not _UNIT.search(plain("".join(_sample(cells)))):
        return ""
    sample = [plain(cell) for cell in _sample(cells) if not is_missing_number(cell)]
    counts = Counter(_UNIT.findall("".join(sample)))
    return next((unit for unit, count in counts.items() if 2 * count >= len(sample)), "")


def find_decimal_mark(columns: dict[str, list[str]]) -> str:
    """The mark that most cells prove. Refuse to guess at a cell like 1,234."""
    with_commas = [cells for cells in columns.values() if "," in "".join(cells)]
    if not with_commas:
        return "."
    lead = sum(  # of the point over the comma
        math.isnan(to_number(cell, ",")) - math.isnan(to_number(cell, "."))
        for cells in columns.values()
        for cell in _sample(cells)
    )
    mark = "," if lead < 0 else "."
    for name, cells in columns.items():
        text = "\n".join(cells)
        doubtful = _DOUBTFUL[_OTHER_MARK[mark]].search(text)
        if doubtful and (lead == 0 or mark in text):
            raise FileError(
                tr(
                    "Row {row} of column “{column}” holds {cell}, which can be read in two ways. "
                    "Choose the decimal mark: a point or a comma.",
                    row=text.count("\n", 0, doubtful.start()) + 1,
                    column=name,
                    cell=doubtful[0],
                )
            )
    return mark


def has_thousands_marks(cells: Sequence[str], mark: str) -> bool:
    other = _OTHER_MARK[mark]
    return other in "".join(cells) and bool(_DOUBTFUL[other].search("\n".join(cells)))


def to_numbers(cells: Sequence[str], mark: str, unit: str) -> Floats:
    """The values, with NaN for each cell that is not a number in this unit."""
    if 4 * len(set(sample := _sample(cells))) < len(sample):  # Read each different cell once.
        distinct = list(set(cells))
        known = dict(zip(distinct, _each_to_number(distinct, mark, unit).tolist(), strict=True))
        return np.fromiter(map(known.__getitem__, cells), float, len(cells))
    return _each_to_number(cells, mark, unit)


def _each_to_number(cells: Sequence[str], mark: str, unit: str) -> Floats:
    text = "".join(cells)
    if "_" not in text and _OTHER_MARK[mark] not in text:
        try:  # Most columns are clean, and this is several times faster.
            pointed = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
            return np.fromiter(map(float, pointed), float, len(cells))
        except ValueError:
            pass
    values = np.array([to_number(cell, mark) for cell in cells])
    for row, cell in enumerate(cells):
        own = "".join(_UNIT.findall(plain(cell)))
        # Among prices a bare 7 is a price too, but among percentages 0.4 may mean 40%.
        if own != unit and (own or unit == "%") and values[row] != 0:
            values[row] = math.nan
    return values


def to_number(cell: str, mark: str) -> float:
    """The number without its unit, or NaN."""
    cell, units = _UNIT.subn("", plain(cell))
    if units:  # Accountants write −$5 as ($5).
        cell = re.sub(r"^\((.*)\)$", r"-\1", "".join(cell.split()))
    if _GROUPED[mark].fullmatch(cell):
        cell = re.sub(rf"[^-\d{mark}]", "", cell)
    if "_" in cell or _OTHER_MARK[mark] in cell:  # Python would read 1_2 as 12.
        return math.nan
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def _sample(cells: Sequence[str]) -> Sequence[str]:
    return cells[:: 1 + len(cells) // _SAMPLE_CELLS]
