"""From a file, or pasted text, to a table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from playground.files.errors import FileError
from playground.files.tables import libsvm, numbers, text, workbook
from playground.files.tables.cells import Row, as_name
from playground.files.tables.layout import Layout, find_table
from playground.files.tables.limits import MAX_BYTES, check_bytes
from playground.files.tables.table import Column, Table, listed
from playground.i18n import tr

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Reading:
    """How to turn bytes into cells. None leaves a choice to the file."""

    sheet: str | None = None  # a name or a 1-based number
    separator: str | None = None  # one character, or "tab", "space", "comma", "semicolon"
    encoding: str | None = None
    decimal: str | None = None  # "." or ","
    header: bool | None = None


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
    if workbook.is_workbook(content):
        return _from_workbook(content, reading, progress)

    decoded, encoding = text.decode(content, reading.encoding)
    table = _from_text(decoded, reading, progress)
    if reading.encoding or encoding.startswith(("utf", "ascii")):
        return replace(table, encoding=encoding)
    note = tr(
        "The encoding is a guess: {encoding}. If the words look wrong, choose another.",
        encoding=encoding,
    )
    return replace(table, encoding=encoding, encoding_guessed=True, notes=(note, *table.notes))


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
    lines = text.split_lines(content)
    separator = None if reading.separator is None else text.named_separator(reading.separator)
    if separator in (None, " ") and libsvm.is_libsvm(lines):
        names, rows = libsvm.libsvm_rows(lines, _first_half(progress))
        return _table(Layout(names, rows), reading.decimal, progress)
    separator = separator or text.find_separator(lines)
    cells = text.split_cells(lines, separator, _first_half(progress))
    layout = find_table(cells, reading.header, spaced=separator == " ")
    return replace(_table(layout, reading.decimal, progress), separator=separator)


def _from_workbook(content: bytes, reading: Reading, progress: Progress) -> Table:
    decimal = reading.decimal or "."
    sheet = workbook.read_sheet(content, reading.sheet, decimal, _first_half(progress))
    table = _table(find_table(sheet.rows, reading.header, spaced=False), reading.decimal, progress)
    notes = table.notes
    if len(sheet.all_names) > 1:
        names = listed(sheet.all_names)
        notes = (tr("Read the sheet “{name}”, of: {names}.", name=sheet.name, names=names), *notes)
    return replace(table, sheets=sheet.all_names, sheet=sheet.name, notes=notes)


def _first_half(progress: Progress) -> Progress:
    return lambda share: progress(share / 2)


def _table(layout: Layout, decimal: str | None, progress: Progress) -> Table:
    given = [as_name(cell) for cell in layout.header or [""] * len(layout.body[0])]
    names = _unique_names(given)
    cells = {name: [row[i] for row in layout.body] for i, name in enumerate(names)}
    numeric = {name: column for name, column in cells.items() if numbers.holds_numbers(column)}
    decimal = decimal or numbers.find_decimal_mark(numeric)

    columns = []
    for name, given_name in zip(names, given, strict=True):
        values = numbers.to_numbers(cells[name], decimal) if name in numeric else None
        columns.append(Column(name, bool(given_name), cells[name], values))
        progress((1 + len(columns) / len(names)) / 2)

    notes = list(layout.notes)
    if grouped := [name for name in numeric if numbers.has_thousands_marks(cells[name], decimal)]:
        notes.append(
            tr(
                "Read numbers like {example} as thousands in: {names}.",
                example="1,000" if decimal == "." else "1.000",
                names=listed(grouped),
            )
        )
    return Table(tuple(columns), layout.header is not None, decimal, tuple(notes))


def _unique_names(given: Row) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(given, 1):
        name = name or tr("column {number}", number=number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
