"""Text files: bytes into text, and text into rows of cells."""

import csv
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from playground.files.errors import FileError
from playground.files.tables.cells import Row, is_number, is_value
from playground.files.tables.limits import MAX_LINES, check_shape
from playground.files.tables.numbers import to_number
from playground.i18n import language, tr

_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_SEPARATORS = "\t;,|， "  # Of two that cut a table equally well, the earlier one is taken.
_COMMENT = re.compile("[#%] |//")
_SAMPLE_LINES, _SAMPLE_WIDTH = 40, 10_000
# A few words of Chinese fit many encodings, so a reader of Chinese gets only the likely ones.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_LIKELY_ENCODINGS = {"zh_CN": [*_UNICODE, "gb18030", "big5", "cp1252"]}


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(
            content,
            max_bytes=len(content),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            compat_names=False,
            include_encodings=_LIKELY_ENCODINGS.get(language()),
        )["encoding"]
    if encoding is None:
        raise FileError(tr("This file is neither text nor a workbook. Save it as CSV or xlsx."))
    try:
        return content.decode(encoding), encoding
    except UnicodeError:
        raise FileError(
            tr("The file is not {encoding} text. Choose another encoding.", encoding=encoding)
        ) from None
    except (LookupError, ValueError):
        raise FileError(tr("There is no encoding called “{name}”.", name=encoding)) from None


def split_lines(text: str) -> list[str]:
    """The lines that are not empty. Some programs leave control characters at the ends."""
    found = re.finditer(r"[^\r\n]+", text.lstrip("\ufeff").rstrip("\x1a\x00"))
    lines = [line[0] for line in islice(found, MAX_LINES + 1)]
    if len(lines) > MAX_LINES:
        check_shape(rows=len(lines), columns=0)
    return lines


def named_separator(name: str) -> str:
    separator = _NAMED_SEPARATORS.get(name.lower(), name)
    if len(separator) != 1 or separator in '"\r\n\0':
        raise FileError(
            tr(
                "“{name}” cannot be a separator. "
                "Give one character, or tab, space, comma or semicolon.",
                name=name,
            )
        )
    return separator


def find_separator(lines: list[str]) -> str:
    """The one that cuts the last lines best. Prose, if there is any, comes before a table."""
    ends = (line[:_SAMPLE_WIDTH] for line in reversed(lines[-1000:]))
    filled = (line for line in ends if line.strip(_SEPARATORS) and not _COMMENT.match(line))
    sample = [re.sub(r'"[^"]*"', "0", line) for line in islice(filled, _SAMPLE_LINES)]
    scores = {mark: _score(sample, mark) for mark in _SEPARATORS}
    return max(scores, key=lambda mark: scores[mark]) if any(scores.values()) else ","


def _score(lines: list[str], separator: str) -> float:
    """A point a row. Less if its length is odd, it has no value, or a cell could be cut further."""
    rows = [line.split(None if separator == " " else separator) for line in lines]
    rows = [[cell.strip() for cell in row] for row in rows if len(row) > 1]
    lengths = Counter(map(len, rows))
    odd = 0 if separator == " " else 0.5  # Spaces cut any sentence into a row of some length.
    return sum(
        (1 if lengths[len(row)] == max(lengths.values()) else odd)
        * (1 if any(map(is_value, row)) else 0.25)
        / (1 + sum(map(_is_several_cells, row)))
        for row in rows
    )


def _is_several_cells(cell: str) -> bool:
    if is_number(cell):  # 1,5,2 is only shaped like one.
        return all(math.isnan(to_number(cell, mark)) for mark in ".,")
    if is_value(cell):
        return False
    pieces = re.split("[, ]+", cell)
    return bool(re.search(r"[\t;|，]|,\S", cell)) or 2 * sum(map(is_number, pieces)) > len(pieces)


def without_tab_runs(lines: list[str]) -> list[str]:
    """Several tabs in a row are one separator, if only that gives the rows one length."""
    rows = [line.split("\t") for line in lines if "\t" in line.strip()]
    if len(set(map(len, rows))) > 1 and len({len(row) - row.count("") for row in rows}) == 1:
        return [re.sub("\t+", "\t", line.strip()) for line in lines]
    return lines


def split_cells(
    lines: list[str], separator: str, progress: Callable[[float], None]
) -> Iterator[Row]:
    """The rows. When the separator is a space, any run of white space is one separator."""
    tidy = (" ".join(line.split()) for line in lines) if separator == " " else lines
    reader = csv.reader((line + "\n" for line in tidy), delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for row in reader:
            if reader.line_num > done + 1:
                # A cell may hold a line break, but a stray quote must not swallow rows.
                spanned = lines[done : reader.line_num]
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            done = reader.line_num
            if done % 4096 == 0:
                progress(done / len(lines))
            yield list(map(str.strip, row))
    except csv.Error:
        raise FileError(
            tr(
                "The line that starts “{line}” has a quote that is never closed, "
                "or a cell that is far too long.",
                line=lines[done][:40],
            )
        ) from None
