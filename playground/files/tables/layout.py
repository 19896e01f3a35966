"""The one rule that finds the table among the rows of any file.

The commonest pattern of numbers and dates in a row shows what the data looks like. The table
reaches from the first row of that kind to the last, and its header is the row of names above it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from playground.files.errors import FileError
from playground.files.tables.cells import Row, is_value, is_word, shortened
from playground.files.tables.limits import MAX_OTHER_LINES, check_shape
from playground.files.tables.table import Kind, Role
from playground.i18n import tr, tr_count

_SAMPLE_ROWS = 200
_COMMENT = re.compile(r"(#+|%+|//)(\s+|$)")
_DECORATION = re.compile(r"[#%]|//|```|:?---|===")
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|mean|average|合计|总计|平均值?):?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµμn]?[mgslLVAWNJ][²³23]?(/\w+)?|°.?|[-%$€£¥Kh]|min|years")


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: list[Row]  # Every row has the same length, and so has the header.
    notes: tuple[str, ...] = ()
    # What the file declares, by column from 0
    kinds: dict[int, Kind] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)


@dataclass(frozen=True)
class _Pattern:
    """What a row of data looks like."""

    numbers: tuple[int, ...]  # the columns that hold numbers
    width: int
    labels: frozenset[tuple[int, str]]  # the words seen in the other columns

    def has_numbers(self, row: Row) -> bool:
        """Whether the number columns hold values, even missing ones, more than words."""
        cells = [row[i] for i in self.numbers if i < len(row) and row[i]]
        if set(cells) == {"-"}:  # a row of units, where there are none
            return False
        words = sum(map(is_word, cells))
        if any(map(is_value, cells)):
            return 2 * words <= len(cells)
        return bool(cells) and not words

    def has_label(self, row: Row) -> bool:
        return _width(row) <= self.width and not self.labels.isdisjoint(enumerate(row))


def find_table(source: Iterable[Row], header: bool | None, *, spaced: bool) -> Layout:
    """`header` forces or forbids a header. In `spaced` text, an empty cell leaves no trace."""
    rows = _filled_rows(source)
    pattern = _pattern(rows)
    start = _first_data_row(rows, pattern)
    above = rows[:start]
    body = [row for row in rows[start:] if not _is_comment(row)]
    comments = len(rows) - start - len(body)
    below = _take_footer(body, pattern)

    names, notes = None, []
    names_above = bool(above) and _width(above[-1]) >= pattern.width
    if header is not False and not names_above and _looks_like_names(body, pattern):
        names = body.pop(0)
        notes = [] if header else [tr("The first row is taken as the names of the columns.")]
    elif header is not False:
        names = _take_header(above, body, pattern, spaced)
    if header is False and above and _width(above[-1]) == pattern.width:
        body.insert(0, above.pop())
    elif names is None and header:
        names = body.pop(0)

    notes += _skipped_notes(above, below, comments)
    if names is None:
        notes.append(tr("The table has no header, so its columns are numbered."))
    return squared(names, body, notes, spaced)


def _filled_rows(source: Iterable[Row]) -> list[Row]:
    rows: list[Row] = []
    for row in filter(any, source):
        rows.append(row)
        if len(rows) % 256 == 1:  # Stop early in a file that is far too large.
            check_shape(len(rows) - MAX_OTHER_LINES, _width(row) - 1)
    return rows


def _width(row: Row) -> int:
    """The number of cells, up to the last that is filled."""
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width


def _shape(row: Row) -> tuple[tuple[int, ...], int]:
    values = set(filter(is_value, set(row)))
    return tuple(i for i, cell in enumerate(row) if cell in values), _width(row)


def _is_comment(row: Row) -> bool:
    """Whether it is a comment or a ruled line. A row that starts #N/A or #12 may be data."""
    first = row[0] or next(filter(None, row))
    if not _DECORATION.match(first):
        return False
    return bool(_COMMENT.match(first)) or not any(map(is_value, row))


def _pattern(rows: list[Row]) -> _Pattern:
    plain = [row for row in rows if not _is_comment(row)]
    sample = [(_shape(row), row) for row in plain[:: -1 - len(plain) // _SAMPLE_ROWS]]
    votes = Counter(shape for shape, _ in sample if shape[0])
    words = Counter(shape for shape, _ in sample if not shape[0])
    if not sample:
        raise FileError(tr("There is no table here: every line is empty or a comment."))
    if 5 * votes.total() < max((n for (_, width), n in words.items() if width > 1), default=0):
        votes.clear()  # A table of words, with a number or two in its title
    best = max(votes or words, key=lambda s: votes[s] * len(s[0]) or words[s] * s[1])
    check_shape(0, best[1])
    typical = [row for shape, row in sample if shape == best]
    others = set(range(best[1])).difference(best[0])
    cells = ((i, row[i]) for row in typical for i in others)
    return _Pattern(*best, labels=frozenset((i, cell) for i, cell in cells if is_word(cell)))


def _first_data_row(rows: list[Row], pattern: _Pattern) -> int:
    """The first typical row, or an earlier one that only has a gap or a slip in it."""
    typical = pattern.numbers, pattern.width
    start = next(i for i, row in enumerate(rows) if _shape(row) == typical and not _is_comment(row))
    for i in reversed(range(start)):
        if _is_comment(rows[i]):
            continue
        # A label alone proves nothing in the top row: a column "y" may hold y and n.
        under_names = i > 0 and _width(rows[i - 1]) >= pattern.width
        labelled = pattern.has_label(rows[i]) and (under_names or any(map(is_value, rows[i])))
        if not (labelled or pattern.has_numbers(rows[i])):
            break
        start = i
    return start


def _take_footer(body: list[Row], pattern: _Pattern) -> list[Row]:
    """Remove the remarks and totals from the end of `body`, and return them."""
    footer: list[Row] = []
    while len(body) > 1:
        row = body[-1]
        first = next(filter(None, row))
        is_total = _TOTAL.fullmatch(first) and not any(first in other for other in body[:-1])
        is_full = not pattern.numbers and _width(row) == pattern.width
        if not is_total and (pattern.has_numbers(row) or pattern.has_label(row) or is_full):
            break
        footer.append(body.pop())
    return footer[::-1]


def _take_header(above: list[Row], body: list[Row], pattern: _Pattern, spaced: bool) -> Row | None:
    """Remove the row of names from `above`, and return it."""
    plain = [i for i, row in enumerate(above) if not _is_comment(row)]
    places = plain[:-3:-1]  # The last row, and then the one before it.
    if len(places) == 2 and _is_units(above[places[0]], names=above[places[1]]):
        places.reverse()
    for i in [*places[:1], *range(len(above))[:-3:-1]]:
        if names := _as_names(above[i], body, pattern, spaced):
            del above[i]
            return names
    return None


def _is_units(row: Row, names: Row) -> bool:
    if len(names) != len(row) or _width(names) < max(_width(row), 2):
        return False
    filled = [cell for cell in row if cell]
    mostly_units = 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)
    return mostly_units or len(set(filled)) < len(set(names) - {""})


def _as_names(row: Row, body: list[Row], pattern: _Pattern, spaced: bool) -> Row | None:
    """The row as a header, or None if it is a title."""
    if all(_DECORATION.match(cell) for cell in row if cell):
        return None
    if spaced and len(row) == pattern.width + 1 and row[0].endswith((":", "#", "%")):
        return row[1:]  # "Data: y x", or "# x y"
    if _COMMENT.match(row[0]) and (spaced or _width(row) != pattern.width):
        return None
    if len(row) == pattern.width - 1 and len(row) > 1 and _has_row_names(body):
        return ["", *row]  # R gives its column of row names no cell in the header.
    if spaced and len(row) != pattern.width:
        return None
    if sum(map(bool, row)) == 1 and _width(row) != pattern.width:
        return None
    return [_COMMENT.sub("", row[0], 1) if _COMMENT.match(row[0]) else row[0], *row[1:]]


def _has_row_names(body: list[Row]) -> bool:
    first = [row[0] for row in body]
    counts = all(cell == str(number) for number, cell in enumerate(first, 1))
    return counts or (len(set(first)) == len(first) and all(map(is_word, first)))


def _looks_like_names(body: list[Row], pattern: _Pattern) -> bool:
    """Whether the first row is a header that passes for data: words, years, or 0, 1, 2, ..."""
    first, below = body[0], body[1:_SAMPLE_ROWS]
    under = [{row[i] for row in below if i < len(row)} for i in range(len(first))]
    recurring = sum(is_word(cell) and cell in under[i] for i, cell in enumerate(first))
    if not pattern.numbers:
        return 2 * recurring < pattern.width
    places = [i for i, cell in enumerate(first) if is_value(cell)]
    numbers = [first[i] for i in places]
    if recurring or not below or not numbers or len(set(numbers)) < len(numbers):
        return False
    has_name = any(is_word(first[i]) for i in pattern.numbers if i < len(first))
    if all(map(_YEAR.fullmatch, numbers)):
        alike = [any(re.fullmatch(r"[12]\d{3}", cell) for cell in under[i]) for i in places]
        return has_name or not all(alike)
    counts = (
        len(first) > 2 and len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]
    )
    return counts and (has_name or all(re.search("[.,]", "".join(under[i])) for i in places[:2]))


def squared(names: Row | None, body: list[Row], notes: list[str], spaced: bool = False) -> Layout:
    """Give every row the same length, unless its cells may be in the wrong columns."""
    if not body:
        raise FileError(tr("The table has a header, but no rows of data."))
    length = len(names) if names else Counter(map(len, body)).most_common(1)[0][0]
    short = 0
    width = _width(names or [])
    for number, row in enumerate(body, 1):
        if len(row) > width:
            width = max(width, _width(row))
        if width > length or (spaced and len(row) < length):
            raise FileError(
                tr(
                    "Row {row} (“{text}”) has {count} cells, but the table has {columns} columns. "
                    "Correct the file, or choose another separator.",
                    row=number,
                    text=_quoted(row),
                    count=_width(row),
                    columns=length,
                )
            )
    check_shape(len(body), width)
    for row in [*body, names] if names else body:
        if len(row) != width:
            short += len(row) < width
            row[:] = row[:width] + [""] * (width - len(row))
    if short:
        notes.append(
            tr_count(
                "{n} row is short, so its last cells count as missing.",
                "{n} rows are short, so their last cells count as missing.",
                short,
            )
        )
    return Layout(names, body, tuple(notes))


def _skipped_notes(above: Sequence[Row], below: Sequence[Row], comments: int) -> list[str]:
    notes = []
    if above:
        notes.append(
            tr_count(
                "Skipped {n} line above the data: “{text}”.",
                "Skipped {n} lines above the data, from “{text}” on.",
                len(above),
                text=_quoted(above[0]),
            )
        )
    if comments:
        notes.append(tr_count("Skipped {n} comment line.", "Skipped {n} comment lines.", comments))
    if below:
        notes.append(
            tr_count(
                "Skipped {n} line below the data: “{text}”.",
                "Skipped {n} lines below the data, from “{text}” on.",
                len(below),
                text=_quoted(below[0]),
            )
        )
    return notes


def _quoted(row: Row) -> str:
    return shortened(" ".join(filter(None, row)))
