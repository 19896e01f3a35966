"""The words around a picture: its legend and its notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from playground.pictures.marks import Dots, Glyph, Picture, Stroke, Style, Texts
from playground.pictures.theme import Theme, faded
from playground.plots.drawing.glyphs import paint_glyph

ELIDE = Qt.TextElideMode.ElideRight


def legend_entries(picture: Picture) -> tuple[Style, ...]:
    """The styles that have a label: points first, then lines, then areas."""

    def styles() -> Iterator[Style]:
        for mark in picture.marks if picture.legend else ():
            if not isinstance(mark, Texts):
                yield from mark.glyphs if isinstance(mark, Dots) else (mark.style,)

    # Two pinned lines may have the same words, and each needs its entry.
    labelled = {s if isinstance(s, Stroke) else s.label: s for s in styles() if s.label}.values()
    solid = [s for s in labelled if isinstance(s, Glyph) and s.fill and s.edge]
    rest = sorted(labelled, key=lambda s: (not isinstance(s, Glyph), not isinstance(s, Stroke)))
    return tuple(dict.fromkeys([*solid, *rest]))


def row_height(font: QFont, theme: Theme) -> float:
    return QFontMetricsF(font).height() + 3 * theme.scale


class Legend:
    """A title and the entries, set in rows of a given width. Rows past `room` lie on the marks."""

    def __init__(
        self,
        title: str,
        entries: Sequence[Style],
        width: float,
        room: int,
        font: QFont,
        theme: Theme,
    ) -> None:
        self.theme, self.metrics, scale = theme, QFontMetricsF(font), theme.scale
        self.row_height = row_height(font, theme)
        self.cells: list[tuple[QRectF, float, Style | None, str]] = []
        x, row = 0.0, 0
        for style in (None, *entries) if title else entries:
            indent = 0 if style is None else (18 if isinstance(style, Glyph) else 22) * scale
            text = self.metrics.elidedText(style.label if style else title, ELIDE, width - indent)
            length = indent + self.metrics.horizontalAdvance(text)
            if x + length > width and x > 0:
                x, row = 0.0, row + 1
            cell = QRectF(x, row * self.row_height, length + 12 * scale, self.row_height)
            self.cells.append((cell, indent, style, text))
            x = cell.right()
        self.rows, self.room = row + 1, room

    def paint(self, painter: QPainter) -> None:
        theme, scale = self.theme, self.theme.scale
        baseline = 1.5 * scale + self.metrics.ascent()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, indent, style, text in self.cells:
            cell = place.translated(8 * scale, 2 * scale)
            if place.center().y() > self.room * self.row_height:
                painter.fillRect(cell, QColor(faded(theme.paper, 0.85)))
            if style:
                sample = QRectF(cell.left(), cell.top(), indent - 4 * scale, cell.height())
                _paint_sample(painter, style, sample, scale)
            painter.setPen(QColor(theme.muted if style else theme.ink))
            painter.drawText(cell.topLeft() + QPointF(indent, baseline), text)


def _paint_sample(painter: QPainter, style: Style, cell: QRectF, scale: float) -> None:
    middle = cell.center()
    if isinstance(style, Glyph):
        size = 9 if style.fill and style.edge else min(style.size, 12)
        paint_glyph(painter, replace(style, size=size), middle.x(), middle.y(), scale)
    elif isinstance(style, Stroke):
        width = min(style.width, 3) * scale
        pen = QPen(QColor(style.colour), width, c=Qt.PenCapStyle.FlatCap)
        if style.dash:
            pen.setDashPattern([min(style.dash, 5) * scale / width, 2.5 * scale / width])
        painter.setPen(pen)
        tip = QPointF(cell.right(), middle.y())
        painter.drawLine(QLineF(QPointF(cell.left(), middle.y()), tip))
        for side in (-3, 3) if style.arrow else ():
            painter.drawLine(QLineF(tip, tip + QPointF(-6, side) * scale))
    else:
        painter.fillRect(cell.adjusted(0, 4 * scale, 0, -4 * scale), QColor(style.colour))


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
