"""The words around a picture: its legend and its notes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from playground.pictures import marks
from playground.pictures.legend import without_least
from playground.pictures.marks import Dots, Glyph, Mark, Stroke, Style, Texts, places
from playground.pictures.theme import Theme, faded

MOST_ROWS = 2
SHORTEST = 70  # Pixels for an entry
FAINTEST = 0.7  # The opacity of a line's sample. Faint lines add up in a plot, but it is alone.


def row_height(font: QFont, theme: Theme) -> float:
    return QFontMetricsF(font).height() + 3 * theme.scale


@lru_cache(maxsize=16)
def legend_rows(
    title: str, entries: tuple[Style, ...], width: float, font: QFont, theme: Theme
) -> list[list[Mark]]:
    """The title and the entries, as rows of marks. Each row starts with a patch of paper.

    Across, their unit is a pixel. Up, it is a row, and the first row lies between 0 and −1. If they
    take over two rows, the least needed entries are left out, and then the rest are shortened.
    """
    longest, cut = width, False

    def rows() -> list[list[Mark]]:
        return _rows(title, entries, width, longest, font, theme, "…" if cut else "")

    if len(rows()) > MOST_ROWS:
        longest = width / 2 - 14 * theme.scale
    while len(rows()) > MOST_ROWS and entries:
        if (fewer := without_least(entries)) is None and longest > SHORTEST * theme.scale:
            longest *= 0.85
        else:
            entries, cut = entries[:-1] if fewer is None else fewer, True
    return rows()


def _rows(
    title: str,
    entries: tuple[Style, ...],
    width: float,
    longest: float,
    font: QFont,
    theme: Theme,
    ending: str,
) -> list[list[Mark]]:
    metrics, scale = QFontMetricsF(font), theme.scale
    rows: list[list[Mark]] = []
    x, paper = width, marks.Tint(faded(theme.paper, 0.85))
    for style, text in ((None, title), *((s, s.label) for s in entries), (None, ending)):
        if not text:
            continue
        indent = 0 if style is None else (17 if isinstance(style, Glyph) else 21) * scale
        room = (longest if style else width) - indent - 12 * scale
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        length = indent + metrics.horizontalAdvance(text)
        if x + length > width - 4 * scale:
            x, rows = 8 * scale, [*rows, [marks.Areas([], paper)]]
        row, y = rows[-1], 0.5 - len(rows)
        row[0] = marks.Boxes(places((0, y - 0.5)), places((x + length + 8, y + 0.5)), paper)
        row += [_sample(style, x, x + indent - 3 * scale, y)] if style else []
        colour = theme.muted if style else theme.ink
        row.append(Texts(places((x + indent, y)), [text], colour, (1, 0)))
        x += length + 13 * scale
    return rows


def _sample(style: Style, left: float, right: float, y: float) -> Mark:
    if isinstance(style, Glyph):
        size = 9 if style.fill and style.edge else min(style.size, 12)
        edge = style.edge if style.fill or not style.edge else faded(style.edge, 0.8)
        return Dots(places(((left + right) / 2, y)), (replace(style, size=size, edge=edge),))
    if isinstance(style, Stroke):
        colour = faded(style.colour, max(QColor(style.colour).alphaF(), FAINTEST))
        thin = replace(style, colour=colour, width=min(style.width, 3), dash=min(style.dash, 4))
        return marks.Segments(places((left, y)), places((right, y)), thin)
    return marks.Boxes(places((left, y - 0.27)), places((right, y + 0.27)), style)


def paint_notes(painter: QPainter, box: QRectF, notes: Sequence[str], theme: Theme) -> None:
    """Stacked up from the bottom of the box."""
    flags, gap = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, 5 * theme.scale
    room = box.adjusted(3 * gap, 0, -3 * gap, 0)
    bottom = box.bottom() - 2 * gap
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for note in notes:
        text = painter.boundingRect(room, flags, note)
        text.moveBottom(bottom)
        painter.setPen(QColor(theme.line))
        painter.setBrush(QColor(faded(theme.panel, 0.92)))
        painter.drawRoundedRect(text.adjusted(-2 * gap, -gap / 1.5, 2 * gap, gap / 1.5), gap, gap)
        painter.setPen(QColor(theme.ink))
        painter.drawText(text.adjusted(-1, 0, 1, 0), flags, note)
        bottom = text.top() - 2 * gap
