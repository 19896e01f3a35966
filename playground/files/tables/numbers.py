"""Columns of numbers, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.files.errors import FileError
from playground.files.tables.cells import is_missing_number, is_number
from playground.i18n import tr

_SAMPLE_CELLS = 1000
_OTHER_MARK = {".": ",", ",": "."}
# A thousand and more, or one and a bit? The cell alone cannot tell.
_DOUBTFUL = {
    mark: re.compile(rf"^[-+−]?[1-9]\d?\d?[{mark}]\d{{3}}$", re.MULTILINE) for mark in ".,"
}
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d?\d?([{other}\s'’]\d{{3}})+([{mark}]\d*)?")
    for mark, other in _OTHER_MARK.items()
}


def holds_numbers(cells: Sequence[str]) -> bool:
    """Whether at least half of what the column holds is numbers."""
    present = [cell for cell in _sample(cells) if not is_missing_number(cell)]
    if not present:
        present = [cell for cell in cells if not is_missing_number(cell)]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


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
    text = "\n".join(cells)
    return _OTHER_MARK[mark] in text and bool(_DOUBTFUL[_OTHER_MARK[mark]].search(text))


def to_numbers(cells: Sequence[str], mark: str) -> Floats:
    """The values, with NaN for each cell that is not a number."""
    text = "".join(cells)
    if "_" not in text and _OTHER_MARK[mark] not in text:
        try:  # Most columns are clean, and this is several times faster.
            return np.array([float(cell.replace(",", ".")) for cell in cells])
        except ValueError:
            pass
    return np.array([to_number(cell, mark) for cell in cells])


def to_number(cell: str, mark: str) -> float:
    cell = cell.replace("−", "-").replace("–", "-")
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
