"""Text files: bytes into text, and text into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from playground.files.errors import FileError
from playground.files.tables.cells import Row, is_number
from playground.files.tables.limits import MAX_LINES, check_shape
from playground.i18n import tr

_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_MARKS = ",;\t|，"  # The separators that we look for, besides the space.
_SAMPLE_LINES = 50
_SAMPLE_WIDTH = 400


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(
            content,
            max_bytes=len(content),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            compat_names=False,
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
    """Judge by the last lines that hold numbers, since prose comes before a table."""
    ends = (line[:_SAMPLE_WIDTH].strip(" ") for line in reversed(lines[-1000:]))
    sample = list(islice(filter(_holds_number, ends), _SAMPLE_LINES))[::-1]
    counts = Counter(mark for line in sample for mark in _possible_separators(line))
    candidates = [mark for mark, count in counts.most_common() if 2 * count >= max(counts.values())]
    if len(candidates) < 2:  # Nothing to choose between, and clevercsv is slow to import.
        return candidates[0] if candidates else ","

    import clevercsv

    dialect = clevercsv.Detector().detect(re.sub("[ \0]+", " ", "\n".join(sample)), candidates)
    if dialect is None or not dialect.delimiter:
        raise FileError(tr("It is not clear what separates the columns. Choose the separator."))
    return str(dialect.delimiter)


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


def _holds_number(line: str) -> bool:
    words = re.split(f'[{_MARKS} "]', line)
    return not line.startswith(("# ", "% ", "//")) and any(map(is_number, words))


def _possible_separators(line: str) -> list[str]:
    line = re.sub(r'"[^"]*"', "0", line)
    marks = [mark for mark in _MARKS if mark in line]
    words = re.split(r"[;\t| ]+", line)
    with_comma = [word for word in words if "," in word]
    are_decimals = all(re.fullmatch(r"[-+−]?[\d.]*,\d+([eE].\d*)?", word) for word in with_comma)
    if with_comma and are_decimals and sum(map(is_number, words)) > 1:
        marks.remove(",")
    if re.search(r"\d +[-+.]?\d" if marks else r"\S\s+\S", line):
        marks.append(" ")
    return marks
