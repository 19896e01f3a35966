"""From a file, or pasted text, to a table. The content shows the format, not the name."""

import re
from dataclasses import replace
from pathlib import Path

from playground.files.errors import FileError
from playground.files.tables import arrays, declared, libsvm, text, workbook
from playground.files.tables.building import Progress, Reading, build_table
from playground.files.tables.layout import Layout, find_table
from playground.files.tables.limits import MAX_BYTES, check_bytes
from playground.files.tables.table import Table, listed
from playground.i18n import tr

_FROM_THE_FILE = Reading()


def read_table(
    source: Path | str, reading: Reading = _FROM_THE_FILE, progress: Progress | None = None
) -> Table:
    """Read a file, or a `str` of pasted text. `progress` is told the share done, from 0 to 1."""
    if reading.decimal not in (None, ".", ","):
        raise FileError(tr("The decimal mark must be a point or a comma."))
    progress = progress or (lambda share: None)
    if isinstance(source, str):
        check_bytes(len(source))
        return _from_text(source, reading, progress)
    content = _read_bytes(source)
    if arrays.holds_arrays(content):
        return build_table(arrays.arrays_layout(content), replace(reading, decimal="."), progress)
    if workbook.is_workbook(content):
        return _from_workbook(content, reading, progress)

    decoded, encoding = text.decode(content, reading.encoding)
    table = replace(_from_text(decoded, reading, progress), encoding=encoding)
    if reading.encoding or encoding.startswith(("utf", "ascii")):
        return table
    note = tr(
        "The encoding is a guess: {encoding}. If the words look wrong, choose another.",
        encoding=encoding,
    )
    return replace(table, notes=(note, *table.notes))


def sheets_in(path: Path) -> tuple[str, ...]:
    """Those of a workbook, even if one of them cannot be read. Any other file has none."""
    try:
        content = _read_bytes(path)
        return workbook.sheet_names(content) if workbook.is_workbook(content) else ()
    except FileError:
        return ()


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(tr("Cannot read {path}: {reason}.", path=path, reason=reason)) from None
    if not content:
        raise FileError(tr("The file is empty."))
    check_bytes(len(content))
    return content


def _from_text(content: str, reading: Reading, progress: Progress) -> Table:
    _refuse_other_text(content[:500].lstrip("\ufeff \t\r\n"))
    lines = text.split_lines(content)
    separator = None if reading.separator is None else text.named_separator(reading.separator)
    if declared.is_arff(lines):
        return build_table(declared.arff_layout(lines), replace(reading, decimal="."), progress)
    if separator in (None, " ") and libsvm.is_libsvm(lines):
        names, rows = libsvm.libsvm_rows(lines, _first_half(progress))
        return build_table(Layout(names, rows), reading, progress)
    if separator in (None, "\t") and reading.header is not False and declared.is_orange(lines):
        cells = text.split_cells(lines, "\t", _first_half(progress))
        return build_table(declared.orange_layout(list(cells)), reading, progress)
    separator = separator or text.find_separator(lines)
    lines = text.without_tab_runs(lines) if separator == "\t" else lines
    cells = text.split_cells(lines, separator, _first_half(progress))
    layout = find_table(cells, reading.header, spaced=separator == " ")
    return replace(build_table(layout, reading, progress), separator=separator)


def _refuse_other_text(start: str) -> None:
    if start.startswith("{") and "playground-lesson" in start:
        raise FileError(tr("This is a lesson, not a table. Open it in the window."))
    if re.match(r'[\[\s]*\{\s*"', start):
        raise FileError(tr("This is JSON, not a table. Save the data as CSV."))
    if start.lower().startswith(("<!doctype html", "<html")):
        raise FileError(tr("This is a web page, not a table. Download the raw file instead."))


def _from_workbook(content: bytes, reading: Reading, progress: Progress) -> Table:
    decimal = reading.decimal or "."
    sheet = workbook.read_sheet(content, reading.sheet, decimal, _first_half(progress))
    table = build_table(find_table(sheet.rows, reading.header, spaced=False), reading, progress)
    notes = table.notes
    if len(sheet.all_names) > 1:
        names = listed(sheet.all_names)
        notes = (tr("Read the sheet “{name}”, of: {names}.", name=sheet.name, names=names), *notes)
    return replace(table, sheets=sheet.all_names, sheet=sheet.name, notes=notes)


def _first_half(progress: Progress) -> Progress:
    return lambda share: progress(share / 2)
