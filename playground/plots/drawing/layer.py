"""The item in a plot's scene that paints marks."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmapCache

from playground.core.work import Work, finish
from playground.pictures.marks import Dots, Mark
from playground.pictures.theme import Theme
from playground.pictures.viewport import Viewport
from playground.plots.drawing.captions import paint_notes
from playground.plots.drawing.painter import MarkPainter
from playground.plots.guard import guarded

CACHE_KILOBYTES = 200_000  # Qt's own limit is less than one layer takes on a large screen.


class PlotLayer(pg.GraphicsWidget):
    def __init__(self, parent: pg.GraphicsWidget, *, cached: bool) -> None:
        """Qt keeps the pixels of a cached layer, and copies them until its contents change."""
        super().__init__(parent)
        self._marks: Sequence[Mark] = ()
        self._setting: tuple[Viewport, Theme, Sequence[str]] | None = None
        self.hide()
        if cached:
            QPixmapCache.setCacheLimit(CACHE_KILOBYTES)
            self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def fill(
        self, marks: Sequence[Mark], mapping: Viewport, theme: Theme, notes: Sequence[str] = ()
    ) -> None:
        same = len(marks) == len(self._marks) and all(map(_alike, marks, self._marks))
        if not same or (mapping, theme, notes) != self._setting:
            self._marks, self._setting = marks, (mapping, theme, notes)
            self.setGeometry(*mapping.box)
            self.setVisible(bool(marks or notes))
            self.update()

    @guarded()
    def paint(self, painter: QPainter, *_: object) -> None:
        finish(self.paint_in_steps(painter))

    def paint_in_steps(self, painter: QPainter) -> Work[None]:
        assert self._setting is not None
        place, (mapping, theme, notes) = self.geometry(), self._setting
        painter.translate(-place.topLeft())
        painter.setClipRect(place.toRect(), Qt.ClipOperation.IntersectClip)
        painter.setFont(self.font())
        mark_painter = MarkPainter(painter, mapping, theme)
        for mark in self._marks:
            mark_painter.paint(mark)
            yield
        paint_notes(painter, place, notes, theme)


def _alike(new: Mark, old: Mark) -> bool:
    """Points are made afresh for each picture, so they are compared by value."""
    if isinstance(new, Dots) and isinstance(old, Dots) and new is not old:
        same_kinds = np.array_equal(np.asarray(new.which), np.asarray(old.which))
        return new.glyphs == old.glyphs and same_kinds and np.array_equal(new.xy, old.xy)
    return new is old
