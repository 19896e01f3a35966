"""The widget that shows a picture, lights the points in it, and reports the mouse."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsTextItem, QSizePolicy, QStyleOptionGraphicsItem, QWidget

from playground.core.arrays import Floats, Ints
from playground.core.work import Work
from playground.pictures.diagram import Fitted
from playground.pictures.geometry import Bounds, distances
from playground.pictures.legend import legend_entries
from playground.pictures.marks import Dots, Glyph, Mark, Picture, Segments, Shape, Stroke
from playground.pictures.theme import LIGHT, TEXT_PIXELS, Theme, faded
from playground.pictures.viewport import Box, Viewport
from playground.plots.drawing.axes import PlotAxes
from playground.plots.drawing.captions import legend_rows, row_height
from playground.plots.drawing.layer import PlotLayer
from playground.plots.guard import guarded

REACH = 10  # Pixels within which the mouse points at something
MOST_LIT = 2_000
MANY_DOTS = 600  # More than this are quicker to copy from a cached layer than to paint.


@dataclass(frozen=True, eq=False)
class Pointer:
    xy: Floats  # In the picture's units
    pixel: Floats
    buttons: Qt.MouseButton
    modifiers: Qt.KeyboardModifier
    point: int | None  # The id of the point there. It is not looked for during a drag.


class Plot(pg.GraphicsView):
    pointed = Signal(object)  # The id of the point under the mouse, or None
    pressed = Signal(object)  # Pointer
    moved = Signal(object)  # Pointer, with or without a button held
    released = Signal(object)  # Pointer
    left = Signal()
    resized = Signal()

    def __init__(self, parent: QWidget | None = None, *, least_rows: int = 1) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)  # The scene's paper covers all of it.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(60, 60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        pg.setConfigOption("mouseRateLimit", 0)  # A pan follows every move of the mouse.
        self.scene().setMoveDistance(0)
        self.axes = PlotAxes()
        self.setCentralItem(self.axes)
        # From back to front: the first marks, those that seldom change, the rest, and the legend
        self._layers = [PlotLayer(self.axes, cached=k % 2 == 1) for k in range(4)]
        self._set_theme(LIGHT)
        self.picture = Picture(self.mapping.bounds)
        self.lit: Ints = np.zeros(0, np.intp)
        self.drag_pans = False  # Otherwise a pan takes Ctrl or the middle button.
        self._panning = False
        self._least_rows = self._legend_rows = least_rows  # Kept free for the legend
        self._legend_for: object = None

    @property
    def mapping(self) -> Viewport:
        return self.axes.mapping

    @property
    def grid(self) -> tuple[dict[float, str], dict[float, str]]:
        """The ticks across and up: their places and labels."""
        return self.axes.across.ticks(), self.axes.up.ticks()

    def fit(self, theme: Theme, fitted: Fitted, topic: object = None) -> Picture:
        """Set up the axes, and return the picture that is drawn for them.

        Room is made for the legend. Given a `topic`, that is done only when the topic changes, so
        that the picture does not shift under the mouse.
        """
        if theme != self.theme:
            self._set_theme(theme)
        picture, setting = self._draw(fitted), (topic, theme, self.size())
        new, self._legend_for = setting != self._legend_for, setting
        if new or topic is None:
            most = int(0.3 * self.height() / row_height(self.text_font, theme))
            rows = min(len(self._legend(picture)), most)
            rows = max(rows, self._least_rows if new else self._legend_rows)
            if rows != self._legend_rows:
                self._legend_rows = rows
                picture = self._draw(fitted)
        return picture

    def show_picture(self, picture: Picture) -> None:
        """On the axes that `fit` has set up."""
        self.picture, marks, (back, steady, front, top) = picture, picture.marks, self._layers
        start, end = 0, len(picture.ground)
        for k, mark in enumerate(marks):
            if isinstance(mark, Dots) and mark.still and len(mark.xy) > MANY_DOTS:
                start, end = k, k + 1
        back.fill(marks[:start], self.mapping, self.theme)
        steady.fill(marks[start:end], self.mapping, self.theme)
        front.fill([*marks[end:], *self._lights()], self.mapping, self.theme, picture.notes)

        # Only a row that overflows onto the marks needs its patch of paper.
        rows, width = self._legend(picture), self.width()
        legend = [mark for k, row in enumerate(rows) for mark in row[k < self._legend_rows :]]
        count, height = max(len(rows), 1), row_height(self.text_font, self.theme)
        strip = Viewport(Bounds(0, width, -count, 0), Box(0, 2, width, count * height))
        top.fill(legend, strip, self.theme)

    def light(self, ids: Ints) -> None:
        if not np.array_equal(ids, self.lit):
            self.lit = ids
            self.show_picture(self.picture)

    def id_at(self, pixel: Floats) -> int | None:
        """Of several points in one place, it gives the last, which is drawn on top."""
        targets = self.picture.targets
        if targets is None or not len(targets.ids):
            return None
        ends = None if targets.b is None else self.mapping.to_pixels(targets.b)
        away = distances(pixel, self.mapping.to_pixels(targets.a), ends)
        k = len(away) - 1 - int(away[::-1].argmin())
        return int(targets.ids[k]) if away[k] <= REACH * self.theme.scale else None

    def print_to(self, painter: QPainter) -> Work[None]:
        """Paint on any device, past the caches, with a pause after each mark."""
        for item in self.scene().items(Qt.SortOrder.AscendingOrder):
            if item.isVisible():
                painter.save()
                painter.setTransform(item.sceneTransform(), True)
                try:
                    if isinstance(item, PlotLayer):
                        yield from item.paint_in_steps(painter)
                    elif isinstance(item, pg.AxisItem | QGraphicsTextItem):
                        option = QStyleOptionGraphicsItem()
                        option.exposedRect = item.boundingRect()
                        item.paint(painter, option, self)
                finally:  # An export can be cancelled at a pause.
                    painter.restore()

    def _set_theme(self, theme: Theme) -> None:
        self.theme, self.text_font = theme, self.font()
        self.text_font.setPixelSize(theme.pixels(TEXT_PIXELS - 1))
        self.scene().setFont(self.text_font)
        self.axes.set_theme(theme, self.text_font)
        self.setBackground(theme.paper)

    def _draw(self, fitted: Fitted) -> Picture:
        blank, theme, gap = fitted.blank, self.theme, self.theme.pixels(4)
        rows = self._legend_rows if blank.legend or blank.title else 0
        top = gap + (round(rows * row_height(self.text_font, theme)) or gap)
        self.axes.set_up(blank, theme, self.size(), top)
        return fitted.draw(self.mapping)

    def _legend(self, picture: Picture) -> list[list[Mark]]:
        entries = legend_entries(picture)
        return legend_rows(picture.title, entries, self.width(), self.text_font, self.theme)

    def _lights(self) -> list[Mark]:
        targets = self.picture.targets
        if targets is None or not len(self.lit):
            return []
        lit = np.flatnonzero(np.isin(targets.ids, self.lit))[:MOST_LIT]
        accent = self.theme.accent
        if targets.b is not None:
            return [Segments(targets.a[lit], targets.b[lit], Stroke(faded(accent, 0.4), 9))]
        size = 24 if len(lit) < 50 else 13
        return [Dots(targets.a[lit], (Glyph(Shape.CIRCLE, size, faded(accent, 0.18), accent),))]

    # Events. Those that pan or zoom go to pyqtgraph, and the rest become signals.

    def _pointer(self, event: QMouseEvent, *, seeking: bool) -> Pointer:
        pixel = np.array(event.position().toTuple())
        point = self.id_at(pixel) if seeking and self.holds(event.position()) else None
        xy = self.mapping.to_data(pixel)
        return Pointer(xy, pixel, event.buttons(), event.modifiers(), point)

    def holds(self, position: QPointF) -> bool:
        return QRectF(*self.mapping.box).adjusted(-3, -3, 3, 3).contains(position)

    paintEvent = guarded()(pg.GraphicsView.paintEvent)

    @guarded()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == event.button():  # A second button does not change what a drag does.
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            middle = event.button() == Qt.MouseButton.MiddleButton
            self._panning = bool(self.drag_pans or control or middle)
        if self._panning:
            super().mousePressEvent(event)
        elif self.holds(event.position()):
            self.pressed.emit(self._pointer(event, seeking=True))

    mouseDoubleClickEvent = mousePressEvent

    @guarded()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning and event.buttons():
            super().mouseMoveEvent(event)
            return
        pointer = self._pointer(event, seeking=not event.buttons())
        if not pointer.buttons:
            self.pointed.emit(pointer.point)
        self.moved.emit(pointer)

    @guarded()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            super().mouseReleaseEvent(event)
        else:
            self.released.emit(self._pointer(event, seeking=False))

    @guarded()
    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, or zoom with Ctrl."""
        fingers = event.deviceType() == QInputDevice.DeviceType.TouchPad
        if fingers and not event.pixelDelta().isNull() and not event.modifiers():
            self.axes.pan_by(np.array(event.pixelDelta().toTuple(), float))
        else:
            super().wheelEvent(event)

    @guarded(False)
    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.axes.zoom_by(max(1 + event.value(), 0.1), np.array(event.position().toTuple()))
            return True
        return bool(super().viewportEvent(event))

    @guarded()
    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
        self.left.emit()

    @guarded()
    def keyPressEvent(self, event: QEvent) -> None:
        event.ignore()

    @guarded()
    def resizeEvent(self, event: QEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None and not self.closed:
            self.resized.emit()

    @guarded(QSize())
    def sizeHint(self) -> QSize:
        return QSize(60, 60)  # Qt's own follows the present size, so plots could not share fairly.
