"""The icons, as outlines on a 20×20 grid, drawn in the theme's colours."""

from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from playground.pictures.point_marks import class_glyph
from playground.pictures.theme import LIGHT, Theme
from playground.plots.drawing.glyphs import paint_glyph

PIXELS = 80  # Enough for large type on a dense screen


def _dot(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


# Each is a path to stroke, and one to fill.
_ICONS = {
    "start": ("M5 5v10", "M15 4.5v11L7 10z"),
    "back": ("M12.5 4.5L7 10l5.5 5.5", ""),
    "play": ("", "M6 3.5v13L17 10z"),
    "pause": ("", "M5 4h3.6v12H5zM11.4 4H15v12h-3.6z"),
    "step": ("M7.5 4.5L13 10l-5.5 5.5", ""),
    "end": ("M15 5v10", "M5 4.5v11L13 10z"),
    "point": ("M14.5 2.5v6M11.5 5.5h6", _dot(8, 12, 4)),
    "select": ("M5 3v12.5l3.5-3.2 2.2 4.9 2.2-1-2.2-4.7H15.5z", ""),
    "brush": (
        "",
        "".join(
            _dot(x, y, 1.6)
            for x, y in ((10, 10), (5, 7), (10, 4), (15, 7), (15.5, 13), (10, 16), (4.5, 13))
        ),
    ),
    "erase": ("M3 12.5L11.5 4l5.5 5.5-7 7H7zM7 8.5l5.5 5.5M10 16.5h7", ""),
    "pan": ("M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2", ""),
    "line": ("M6.5 13.5l7-7" + _dot(4.8, 15.2, 2.2) + _dot(15.2, 4.8, 2.2), ""),
    "probe": ("M10 1.5L18.5 10 10 18.5 1.5 10zM8 8.3a2 2 0 1 1 2 2v.7", _dot(10, 13.4, 0.9)),
    "choose": (_dot(10, 10, 6) + "M10 1.5v3M10 15.5v3M1.5 10h3M15.5 10h3", _dot(10, 10, 2.3)),
    "snap": ("M7 3v14M13 3v14M3 7h14M3 13h14", _dot(13, 7, 2.5)),
    "fit": ("M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4", _dot(8, 11.5, 1.5) + _dot(12, 8.5, 1.5)),
    "pin": ("M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v6", ""),
    "settings": ("M3 6h14M3 14h14", _dot(7, 6, 2.4) + _dot(13, 14, 2.4)),
    "sweep": ("M2.5 4.5C5 13 7.5 14.5 10 14.5s5-2.5 7.5-8", _dot(10, 14.5, 2.6)),
    "close": ("M6 6l8 8M14 6l-8 8", ""),
    "undo": ("M7 4L3.5 7.5 7 11M4 7.5h8a4.2 4.2 0 0 1 0 8.4H8", ""),
    "add": ("M2.5 4.5h15v11h-15zM10 7v6M7 10h6", ""),
    "store": ("M6 6.5H2.5v10h15v-10H14M10 2.5v10M7 9.5l3 3 3-3", ""),
    "up": ("M10 16V4M5.5 8.5L10 4l4.5 4.5", ""),
    "down": ("M10 4v12M5.5 11.5L10 16l4.5-4.5", ""),
    "delete": ("M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5", ""),
    "folded": ("M8 6l4 4-4 4", ""),
    "unfolded": ("M6 8l4 4 4-4", ""),
}


def _blank(pixels: int = PIXELS) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill("transparent")
    return pixmap


def _rendered(body: str, pixels: int = PIXELS) -> QIcon:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">{body}</svg>'
    pixmap = _blank(pixels)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    return QIcon(pixmap)


def icon(name: str, colour: str) -> QIcon:
    stroked, filled = _ICONS[name]
    pen = 'stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round" fill="none"'
    paths = ((stroked, f'stroke="{colour}" {pen}'), (filled, f'fill="{colour}"'))
    return _rendered("".join(f'<path d="{path}" {paint}/>' for path, paint in paths if path))


def class_icon(label: int, theme: Theme) -> QIcon:
    pixmap = _blank()
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_glyph(painter, class_glyph(label, 14, theme), PIXELS / 2, PIXELS / 2, PIXELS / 20)
    return QIcon(pixmap)


def app_icon(pixels: int = PIXELS) -> QIcon:
    negative, positive = LIGHT.classes[:2]
    return _rendered(
        f'<rect width="20" height="20" rx="4" fill="{LIGHT.paper}"/>'
        f'<path d="M3 3l14 14" stroke="{LIGHT.ink}" stroke-width="1.6" stroke-linecap="round"/>'
        f'<path d="{_dot(14, 6, 3)}" fill="{positive}"/>'
        f'<path d="M2.5 17h7L6 11z" fill="{negative}"/>',
        pixels,
    )
