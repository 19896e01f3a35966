"""Workbooks: one sheet as rows of cells."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playground.files.errors import FileError
from playground.files.tables.cells import Row, as_cell
from playground.files.tables.extent import check_extent
from playground.files.tables.limits import check_bytes, check_cells
from playground.i18n import tr

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_ZIP = b"PK\x03\x04"  # xlsx and ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook with a password


@dataclass(frozen=True)
class Worksheet:
    name: str
    all_names: tuple[str, ...]
    rows: Iterator[Row]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def read_sheet(
    content: bytes, wanted: str | None, decimal: str, progress: Callable[[float], None]
) -> Worksheet:
    """The wanted sheet, or else the first visible one that holds a number, or else the first."""
    from python_calamine import CalamineSheet, SheetVisibleEnum

    def rows(sheet: CalamineSheet) -> Iterator[Row]:
        if not sheet.height:
            return
        check_cells(sheet.height * sheet.width)
        left = (sheet.start or (0, 0))[1]  # Empty columns on the left are not in the rows.
        merged = {
            (row, first[1] - left)
            for first, last in sheet.merged_cell_ranges or ()
            for row in range(first[0] + 1, min(last[0], sheet.total_height) + 1)
        }
        values: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        above: Row = []
        with _refusing_damage():
            for done, row in enumerate(values):
                if done % 4096 == 0:
                    progress(min(done / sheet.height, 1))
                if row.count("") < len(row):
                    # A cell that is merged down the rows belongs to each of them.
                    above = [
                        above[i] if above and (done, i) in merged else _as_text(value, decimal)
                        for i, value in enumerate(row)
                    ]
                    yield above.copy()

    def holds_number(sheet: CalamineSheet) -> bool:
        return any(
            type(value) in (int, float) for row in sheet.to_python(nrows=200) for value in row
        )

    with _refusing_damage():
        book, archive = _open(content)
        names = tuple(book.sheet_names)
        is_ods = archive is not None and "content.xml" in archive.namelist()
        choices = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            choices = [_sheet_named(wanted, names)]
        for name in [*choices, choices[0]]:
            if archive:
                check_extent(archive, name)
            sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            if len(choices) == 1 or holds_number(sheet):
                break
    return Worksheet(sheet.name, names, rows(sheet))


def sheet_names(content: bytes) -> tuple[str, ...]:
    with _refusing_damage():
        return tuple(_open(content)[0].sheet_names)


def _open(content: bytes) -> tuple["CalamineWorkbook", zipfile.ZipFile | None]:
    from python_calamine import CalamineWorkbook

    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
    if archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
    return CalamineWorkbook.from_filelike(io.BytesIO(content)), archive


def _sheet_named(wanted: str, names: tuple[str, ...]) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {name.casefold(): name for name in names}
    if wanted.casefold() not in known:
        raise FileError(
            tr(
                "There is no sheet “{name}”. The sheets are: {names}.",
                name=wanted,
                names=", ".join(names),
            )
        )
    return known[wanted.casefold()]


def _as_text(value: object, decimal: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return as_cell(getattr(value, "value", value), decimal)  # An error's value is its text: #DIV/0!


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (FileError, KeyboardInterrupt, CancelledError):
        raise
    except OverflowError:
        raise FileError(
            tr("A cell is formatted as a time, but is too large for one. Format it as a number.")
        ) from None
    except BaseException as error:  # A panic in calamine's Rust code is no Exception.
        raise FileError(
            tr(
                "This file cannot be read as a workbook: it is damaged, has a password, "
                "or is something else ({reason}).",
                reason=error,
            )
        ) from None
