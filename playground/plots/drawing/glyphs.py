"""The shapes of points: as outlines, and as ready-made pixels that are quick to copy."""

import math
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from playground.pictures.marks import Glyph, Shape

# Corners, the angle of the first, and the radii that they take in turn. The areas are about equal.
_POLYGONS = {
    Shape.TRIANGLE: (3, 90, (1.35,)),
    Shape.SQUARE: (4, 45, (1.25,)),
    Shape.DIAMOND: (4, 90, (1.25,)),
    Shape.DOWN: (3, 270, (1.35,)),
    Shape.STAR: (10, 90, (1.4, 0.65)),
    Shape.PLUS: (12, 45, (0.6, 1.2, 1.2)),
    Shape.PENTAGON: (5, 90, (1.12,)),
    Shape.LEFT: (3, 180, (1.35,)),
    Shape.RIGHT: (3, 0, (1.35,)),
}


@cache
def _outline(shape: Shape, radius: float) -> QPolygonF:
    count, first, radii = _POLYGONS[shape]
    angles = np.radians(first + 360 * np.arange(count) / count)
    corners = radius * np.resize(radii, count) * np.exp(-1j * angles)
    return QPolygonF([QPointF(corner.real, corner.imag) for corner in corners])


def paint_glyph(painter: QPainter, glyph: Glyph, x: float, y: float, scale: float) -> None:
    r = glyph.size * scale / 2
    pen = QPen(QColor(glyph.edge), glyph.width * scale) if glyph.edge else QPen(Qt.PenStyle.NoPen)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(QColor(glyph.fill) if glyph.fill else Qt.BrushStyle.NoBrush)
    if glyph.shape is Shape.CIRCLE:
        painter.drawEllipse(QRectF(x - r, y - r, 2 * r, 2 * r))
    elif glyph.shape is Shape.CROSS:
        for slope in (r, -r):
            painter.drawLine(QPointF(x - r, y - slope), QPointF(x + r, y + slope))
    else:
        painter.drawPolygon(_outline(glyph.shape, r).translated(x, y))


@lru_cache(maxsize=64)
def atlas(glyphs: tuple[Glyph, ...], scale: float) -> QImage:
    """The glyphs side by side, each in the middle of a square as wide as the image is high."""
    reach = max(g.size * (0.7 if g.shape in _POLYGONS else 0.5) + g.width / 2 for g in glyphs)
    cell = 2 * math.ceil(reach * scale) + 1
    image = QImage(cell * len(glyphs), cell, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for k, glyph in enumerate(glyphs):
            paint_glyph(painter, glyph, (k + 0.5) * cell, cell / 2, scale)
    return image
