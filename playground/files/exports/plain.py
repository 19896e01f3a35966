"""The step table as CSV and as Markdown, a line at a time."""

import html
import math
import re
from collections.abc import Iterable, Iterator

from playground.explain.columns import Cell, Symbol
from playground.explain.step_table import StepTable
from playground.files.tables.cells import guarded

_SUBSCRIPTS = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")


def csv_text(table: StepTable) -> Iterator[str]:
    """At full precision, and with no title or notes, so that programs can read it."""
    yield ",".join(_csv_cell(str(heading)) for heading in table.headings)
    for row in table.rows:
        yield ",".join(map(_csv_cell, row))
    if table.cut:
        yield _csv_cell(table.cut) + "," * (len(table.headings) - 1)


def _csv_cell(cell: Cell) -> str:
    """All text is quoted, which keeps it in one cell whichever separator a spreadsheet expects."""
    if isinstance(cell, str):
        return '"' + guarded(cell).replace('"', '""') + '"'
    return "" if cell is None or not math.isfinite(cell) else repr(cell + 0.0).removesuffix(".0")


def markdown(table: StepTable) -> Iterator[str]:
    yield f"**{escaped(table.title)}**"
    yield ""
    yield _markdown_row(
        h.letter + h.index.translate(_SUBSCRIPTS) if isinstance(h, Symbol) else h
        for h in table.headings
    )
    yield "|" + " ---: |" * len(table.headings)
    yield from map(_markdown_row, table.printed_rows())
    yield ""
    yield from (f"- {escaped(note)}" for note in (table.cut, *table.notes) if note)


def _markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(map(escaped, cells)) + " |"


def escaped(text: str) -> str:
    one_line = " ".join(text.split())
    return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", html.escape(one_line, quote=False))
