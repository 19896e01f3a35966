"""How far the cells of an xlsx sheet reach.

The workbook library sets memory aside for a sheet's whole rectangle before it says how large that
is, so one stray cell far from the table would cost gigabytes. The size that a sheet declares will
not do, since it counts cells that are only coloured.
"""

import re
from xml.etree import ElementTree
from zipfile import ZipFile

from playground.files.errors import FileError
from playground.files.tables.limits import MAX_SHEET_CELLS
from playground.i18n import tr

_BOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^<>/]*><(?!/)')
_PIECE, _OVERLAP = 2**17, 200  # Bytes. No other thread runs during a search.


def check_extent(archive: ZipFile, sheet: str) -> None:
    if _BOOK not in archive.namelist():
        return
    xml = archive.read(_part(archive, sheet))
    columns: set[bytes] = set()
    rows: list[int] = []
    for start in range(0, len(xml), _PIECE):
        if cells := _FILLED_CELL.findall(xml, start, start + _PIECE + _OVERLAP):
            columns.update(column for column, _ in cells)
            rows += int(cells[0][1]), int(cells[-1][1])
    if not rows:
        return
    left, right = min(columns, key=_number), max(columns, key=_number)
    if (max(rows) - min(rows) + 1) * (_number(right) - _number(left) + 1) > MAX_SHEET_CELLS:
        raise FileError(
            tr(
                "The sheet “{name}” reaches to row {row} and column {column}, which is over the "
                "limit of {limit:,} cells. Delete any stray cell that is far from the table.",
                name=sheet,
                row=max(rows),
                column=right.decode(),
                limit=MAX_SHEET_CELLS,
            )
        )


def _part(archive: ZipFile, sheet: str) -> str:
    """The file in the archive that holds a sheet."""
    book, links = (ElementTree.fromstring(archive.read(name)) for name in (_BOOK, _LINKS))
    entry = next(own for own in book.iterfind(".//{*}sheet") if own.get("name") == sheet)
    key = next(value for name, value in entry.items() if name.endswith("}id"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _number(column: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(column[::-1]))
