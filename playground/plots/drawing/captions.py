"""The words around a picture: its legend, its notes and the titles of its axes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from playground.plots.drawing.glyphs import paint_glyph
from playground.plots.drawing.marks import Dots, Glyph, Picture, Stroke, Style, Texts
from playground.plots.theme import Theme, faded

CENTRED = Qt.AlignmentFlag.AlignCenter
ELIDE = Qt.TextElideMode.ElideRight


def legend_entries(picture: Picture) -> tuple[Style, ...]:
    """The styles that have a label: points first, then lines, then areas."""

    def styles() -> Iterator[Style]:
        for mark in picture.marks if picture.legend else ():
            if not isinstance(mark, Texts):
                yield from mark.glyphs if isinstance(mark, Dots) else (mark.style,)

    labelled = {style.label: style for style in styles() if style.label}.values()
    solid = [s for s in labelled if isinstance(s, Glyph) and s.fill and s.edge]
    rest = sorted(labelled, key=lambda s: (not isinstance(s, Glyph), not isinstance(s, Stroke)))
    return tuple(dict.fromkeys([*solid, *rest]))


def paint_legend(
    painter: QPainter, area: QRectF, title: str, entries: Sequence[Style], theme: Theme
) -> None:
    """In rows from the top of the area. Rows that do not fit there go on over the picture."""
    metrics, scale = QFontMetricsF(painter.font()), theme.scale
    height, x, y = metrics.height() + 3 * scale, area.left(), area.top()
    baseline = (height - metrics.height()) / 2 + metrics.ascent()
    if title:
        title = metrics.elidedText(title, ELIDE, area.width())
        painter.setPen(QColor(theme.ink))
        painter.drawText(QPointF(x, y + baseline), title)
        x += metrics.horizontalAdvance(title) + 12 * scale
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for style in entries:
        sample = (14 if isinstance(style, Glyph) else 18) * scale
        text = metrics.elidedText(style.label, ELIDE, area.width() - sample - 5 * scale)
        width = sample + 4 * scale + metrics.horizontalAdvance(text)
        if x + width > area.right() and x > area.left():
            x, y = area.left(), y + height
        if y + height > area.bottom() + 2:
            patch = QRectF(x, y, width + 12 * scale, height)
            painter.fillRect(patch, QColor(faded(theme.paper, 0.85)))
        _paint_sample(painter, style, QRectF(x, y, sample, height), scale)
        painter.setPen(QColor(theme.muted))
        painter.drawText(QPointF(x + sample + 4 * scale, y + baseline), text)
        x += width + 12 * scale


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
    flags, gap = CENTRED | Qt.TextFlag.TextWordWrap, 5 * theme.scale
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


def paint_titles(painter: QPainter, box: QRectF, whole: QRectF, picture: Picture) -> None:
    metrics = QFontMetricsF(painter.font())
    height = metrics.height() + 2
    if picture.across and picture.across.title:
        text = metrics.elidedText(picture.across.title, ELIDE, box.width())
        painter.drawText(
            QRectF(box.left(), whole.bottom() - height, box.width(), height), CENTRED, text
        )
    if picture.up and picture.up.title:
        text = metrics.elidedText(picture.up.title, ELIDE, box.height())
        painter.save()
        painter.rotate(-90)
        painter.drawText(QRectF(-box.bottom(), 2, box.height(), height), CENTRED, text)
        painter.restore()
