"""The item in a plot's scene that paints marks, notes or the legend."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmapCache

from playground.core.work import Work, finish
from playground.pictures.marks import Dots, Mark
from playground.pictures.theme import Theme
from playground.pictures.viewport import Viewport
from playground.plots.drawing.captions import Legend, paint_notes
from playground.plots.drawing.painter import MarkPainter

CACHE_KILOBYTES = 200_000  # Qt's own limit is less than one layer takes on a large screen.

Content = Mark | Legend | tuple[str, ...]  # The strings are notes.


class PlotLayer(pg.GraphicsWidget):
    def __init__(self, *, cached: bool) -> None:
        """Qt keeps the pixels of a cached layer, and copies them until its contents change."""
        super().__init__()
        self.contents: Sequence[Content] = ()
        self._setting: tuple[Viewport, Theme] | None = None
        self.hide()
        if cached:
            QPixmapCache.setCacheLimit(CACHE_KILOBYTES)
            self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def fill(self, contents: Sequence[Content], mapping: Viewport, theme: Theme) -> None:
        """The layer covers the box of `mapping`."""
        same = len(contents) == len(self.contents) and all(map(_alike, contents, self.contents))
        if not same or (mapping, theme) != self._setting:
            self.contents, self._setting = contents, (mapping, theme)
            self.setGeometry(*mapping.box)
            self.setVisible(bool(contents))
            self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        finish(self.paint_in_steps(painter))

    def paint_in_steps(self, painter: QPainter) -> Work[None]:
        assert self._setting is not None
        place, (mapping, theme) = self.geometry(), self._setting
        painter.translate(-place.topLeft())
        painter.setClipRect(place.toRect(), Qt.ClipOperation.IntersectClip)
        painter.setFont(self.font())
        marks = MarkPainter(painter, mapping, theme)
        for content in self.contents:
            if isinstance(content, Legend):
                content.paint(painter)
            elif isinstance(content, tuple):
                paint_notes(painter, place, content, theme)
            else:
                marks.paint(content)
            yield


def _alike(new: Content, old: Content) -> bool:
    """Points are made afresh for each picture, so they are compared by value."""
    if isinstance(new, Dots) and isinstance(old, Dots) and new is not old:
        same_kinds = np.array_equal(np.asarray(new.which), np.asarray(old.which))
        return new.glyphs == old.glyphs and same_kinds and np.array_equal(new.xy, old.xy)
    return new == old
