"""Paints marks, in pixels. Each mark goes to Qt as one array, so thousands of points stay quick.

docs/architecture.md gives the figures that rule out pyqtgraph's own items for this.
"""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)
from shiboken6 import Shiboken

from playground.core.arrays import Floats, Mask
from playground.pictures.geometry import clip_polygon, clip_segments, dashes
from playground.pictures.marks import Areas, Boxes, Dots, Mark, Segments, Stroke, Texts
from playground.pictures.theme import Theme, faded
from playground.pictures.viewport import Viewport
from playground.plots.drawing.glyphs import atlas, paint_glyph

FEW_DOTS = 40  # Up to this many are drawn as outlines, which can lie between pixels.
MARGIN = 30  # Pixels beyond the box from which a mark may still reach into it
HEAD = np.array([0, 1 + 0.4j, 0.8, 1 - 0.4j])  # An arrow's: its tip is 0, and it points left.
SMOOTH = QPainter.RenderHint.Antialiasing


def _draw_rows(draw: Any, kind: type, table: Floats, *more: object) -> None:
    """Call a method of QPainter that takes a C array. Each row holds the fields of one `kind`."""
    rows = np.ascontiguousarray(table, np.float64)
    if len(rows):
        draw(Shiboken.wrapInstance(rows.ctypes.data, kind), len(rows), *more)


class MarkPainter:
    def __init__(self, painter: QPainter, mapping: Viewport, theme: Theme) -> None:
        self.painter, self.mapping, self.theme = painter, mapping, theme
        self.low, self.high = mapping.limits(MARGIN)

    def paint(self, mark: Mark) -> None:
        match mark:
            case Dots() if len(mark.xy):
                self._dots(mark)
            case Segments() if len(mark.a):
                self._lines(
                    self.mapping.to_pixels(mark.a), self.mapping.to_pixels(mark.b), mark.style
                )
            case Areas():
                self._areas(mark)
            case Boxes():
                self._boxes(mark)
            case Texts(framed=True):
                self._cards(mark)
            case Texts():
                self._texts(mark)

    def _visible(self, pixels: Floats) -> Mask:
        x, y = pixels.T
        seen: Mask = (x > self.low[0]) & (x < self.high[0]) & (y > self.low[1]) & (y < self.high[1])
        return seen

    def _dots(self, dots: Dots) -> None:
        pixels = self.mapping.to_pixels(dots.xy)
        seen = self._visible(pixels)
        pixels = pixels[seen]
        which = np.zeros(len(pixels), np.intp) if dots.which is None else dots.which[seen]
        if len(pixels) <= FEW_DOTS or self.painter.paintEngine().type() != QPaintEngine.Type.Raster:
            self.painter.setRenderHint(SMOOTH)
            for (x, y), k in zip(pixels.tolist(), which.tolist(), strict=True):
                paint_glyph(self.painter, dots.glyphs[k], x, y, self.theme.scale)
            return
        density = self.painter.deviceTransform().m11()  # The device's pixels to one of ours
        sheet = atlas(dots.glyphs, self.theme.scale * density)
        cell = sheet.height()
        # Each row: the centre, the source rectangle, two scales, a rotation and an opacity.
        table = np.tile([0.0, 0, 0, 0, cell, cell, 1, 1, 0, 1], (len(pixels), 1))
        table[:, :2], table[:, 2] = np.floor(pixels * density) + 0.5, which * cell
        self.painter.save()
        self.painter.setRenderHint(SMOOTH, False)
        self.painter.scale(1 / density, 1 / density)
        pixmap = QPixmap.fromImage(sheet)
        _draw_rows(self.painter.drawPixmapFragments, QPainter.PixmapFragment, table, pixmap)
        self.painter.restore()

    def _lines(self, a: Floats, b: Floats, stroke: Stroke) -> None:
        """Between pixels. A segment with an end that is not finite is left out."""
        a, b = clip_segments(a, b, self.low, self.high)
        if stroke.arrow:
            b = self._heads(a, b, stroke)
        if stroke.dash:
            a, b = dashes(a, b, stroke.dash * self.theme.scale)
        pen = QPen(QColor(stroke.colour), stroke.width * self.theme.scale)
        see_through = pen.color().alpha() < 255  # Caps would overlap, and show as beads.
        if stroke.dash or see_through:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        self.painter.setPen(pen)
        upright = len(a) > FEW_DOTS and not stroke.arrow and (a[:, 0] == b[:, 0]).all()
        self.painter.setRenderHint(SMOOTH, not upright)  # Residuals are many, and gain nothing.
        _draw_rows(self.painter.drawLines, QLineF, np.hstack([a, b]))

    def _heads(self, a: Floats, b: Floats, stroke: Stroke) -> Floats:
        """Paint the arrows' heads, and return where their shafts end."""
        tips, back = b @ [1, 1j], (a - b) @ [1, 1j]
        back *= np.minimum((5 + 2.6 * stroke.width) * self.theme.scale / (abs(back) + 1e-9), 0.6)
        self.painter.setRenderHint(SMOOTH)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(stroke.colour))
        for head in (tips[:, None] + back[:, None] * HEAD).tolist():
            self.painter.drawPolygon(QPolygonF([QPointF(z.real, z.imag) for z in head]))
        return b + 0.75 * np.column_stack([back.real, back.imag])

    def _areas(self, areas: Areas) -> None:
        path = QPainterPath()
        for ring in areas.rings:
            pixels = self.mapping.to_pixels(ring)
            if not self._visible(pixels).all():
                pixels = clip_polygon(np.clip(pixels, -1e100, 1e100), self.low, self.high)
            if len(pixels) > 2:
                path.addPath(pg.arrayToQPath(*pixels.T, finiteCheck=False))
        self.painter.setRenderHint(SMOOTH, False)
        self.painter.fillPath(path, QColor(areas.style.colour))

    def _boxes(self, boxes: Boxes) -> None:
        a, b = (
            np.clip(self.mapping.to_pixels(xy), self.low, self.high) for xy in (boxes.a, boxes.b)
        )
        rectangles = np.hstack([np.minimum(a, b), np.maximum(abs(b - a), 1)])
        self.painter.setRenderHint(SMOOTH, False)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(boxes.style.colour))
        _draw_rows(self.painter.drawRects, QRectF, rectangles)

    def _cards(self, texts: Texts) -> None:
        """Beside its place, on the side where the box has room."""
        painter, box, gap = self.painter, QRectF(*self.mapping.box), self.theme.pixels(6)
        dx, dy = (self.theme.scale * abs(offset) for offset in texts.offset)
        painter.setRenderHint(SMOOTH)
        for (x, y), text in zip(
            self.mapping.to_pixels(texts.xy).tolist(), texts.texts, strict=True
        ):
            card = painter.boundingRect(box, Qt.AlignmentFlag.AlignLeft, text)
            card.adjust(0, 0, 3 * gap, 2 * gap)
            left = x + dx if x + dx + card.width() < box.right() else x - dx - card.width()
            top = y + dy if y + dy + card.height() < box.bottom() else y - dy - card.height()
            card.moveTo(max(round(left), box.left()) + 0.5, max(round(top), box.top()) + 0.5)
            painter.setPen(QColor(self.theme.line))
            painter.setBrush(QColor(faded(self.theme.paper, 0.96)))
            painter.drawRoundedRect(card, gap, gap)
            painter.setPen(QColor(texts.colour))
            painter.drawText(card.translated(1.5 * gap, gap), Qt.AlignmentFlag.AlignLeft, text)

    def _texts(self, texts: Texts) -> None:
        metrics = QFontMetricsF(self.painter.font())
        height, ascent = metrics.height(), metrics.ascent()
        dx, dy = (self.theme.scale * offset for offset in texts.offset)
        pixels = self.mapping.to_pixels(texts.xy)
        self.painter.setPen(QColor(texts.colour))
        for k in np.flatnonzero(self._visible(pixels)).tolist():
            (x, y), text = pixels[k].tolist(), texts.texts[k]
            width = metrics.horizontalAdvance(text)
            x += dx - width * (0 if dx > 0 else 1 if dx < 0 else 0.5)
            y -= dy + height * (1 if dy > 0 else 0 if dy < 0 else 0.5)
            if texts.backed:
                box = self.mapping.box
                x = max(min(x, box.left + box.width - width - 2), box.left + 2)
                patch = QRectF(x - 2, y, width + 4, height)
                self.painter.setRenderHint(SMOOTH, False)
                self.painter.fillRect(patch, QColor(faded(self.theme.paper, 0.8)))
            self.painter.drawText(QPointF(x, y + ascent), text)
