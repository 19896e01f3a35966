"""The widget that shows a picture, lights the points in it, and reports the mouse."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy, QWidget

from playground.core.arrays import Floats, Ints
from playground.core.work import Work, finish
from playground.pictures.geometry import Bounds, distances
from playground.pictures.marks import Dots, Glyph, Mark, Picture, Segments, Shape, Stroke
from playground.pictures.theme import LIGHT, TEXT_PIXELS, Theme, faded
from playground.pictures.viewport import Box, Viewport
from playground.plots.drawing.axis import Axis, Ticks, ticks
from playground.plots.drawing.captions import (
    Legend,
    legend_entries,
    paint_notes,
    paint_titles,
)
from playground.plots.drawing.easel import Easel
from playground.plots.drawing.still import Cloud, Still

REACH = 10  # Pixels within which the mouse points at something
MOST_LIT = 2_000


@dataclass(frozen=True, eq=False)
class Pointer:
    xy: Floats  # In the picture's units
    pixel: Floats
    buttons: Qt.MouseButton
    modifiers: Qt.KeyboardModifier
    point: int | None  # The id of the point there. It is not looked for during a drag.


class _Surface(pg.GraphicsWidget):
    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint
        self.setZValue(-1)

    def paint(self, painter: QPainter, *_: object) -> None:
        self._paint(painter)


class Plot(pg.GraphicsView):
    pointed = Signal(object)  # The id of the point under the mouse, or None
    pressed = Signal(object)  # Pointer
    moved = Signal(object)  # Pointer, with or without a button held
    released = Signal(object)  # Pointer
    left = Signal()
    resized = Signal()

    def __init__(self, parent: QWidget | None = None, *, legend_rows: int = 1) -> None:
        super().__init__(parent)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setMinimumSize(60, 60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._least_rows = self._legend_rows = legend_rows
        self._legend_for: object = None
        self._axes_for: object = None
        self.picture = Picture(Bounds(0, 1, 0, 1))
        self.mapping = Viewport(self.picture.bounds, Box(0, 0, 1, 1))
        self.lit: Ints = np.zeros(0, np.intp)
        self.grid: tuple[Ticks, Ticks] = ((), ())
        self._backdrop, self._cloud = Still(), Cloud()
        self._set_legend: tuple[object, Legend] | None = None
        self._surface, self._axes = _Surface(self._paint), (Axis("bottom"), Axis("left"))
        for item in (self._surface, *self._axes):
            self.scene().addItem(item)
        for axis in self._axes:  # They are painted with the backdrop, which is mostly copied.
            axis.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self._dress(LIGHT)

    def _dress(self, theme: Theme) -> None:
        self.theme = theme
        self.text_font = QFont(self.font())
        self.text_font.setPixelSize(theme.pixels(TEXT_PIXELS - 1))
        self.metrics = QFontMetricsF(self.text_font)
        self.setBackground(theme.paper)
        for axis in self._axes:
            axis.dress(theme, self.text_font)

    def compose(
        self, theme: Theme, draw: Callable[[Box], Picture], frame: Picture, topic: object = None
    ) -> None:
        """Show the picture that `draw` makes for the box left free by the axes of `frame`.

        Room is made for the legend. Given a `topic`, that is done only when the topic changes, so
        that the picture does not shift under the mouse.
        """
        if theme != self.theme:
            self._dress(theme)
        box = self._box(frame)
        picture, setting = (
            draw(Box(box.x(), box.y(), box.width(), box.height())),
            (topic, theme, self.size()),
        )
        new, self._legend_for = setting != self._legend_for, setting
        if new or topic is None:
            legend = self._legend(picture)
            rows = min(legend.rows, int(0.3 * self.height() / legend.row_height))
            rows = max(rows, self._least_rows if new else self._legend_rows)
            if rows != self._legend_rows:
                self._legend_rows = rows
                box = self._box(frame)
                picture = draw(Box(box.x(), box.y(), box.width(), box.height()))
        self._show(picture, box)

    def _legend(self, picture: Picture) -> Legend:
        width = self.width() - 12 * self.theme.scale
        recipe = (picture.title, legend_entries(picture), width, self.text_font, self.theme)
        if self._set_legend is None or self._set_legend[0] != recipe:
            self._set_legend = recipe, Legend(*recipe)
        return self._set_legend[1]

    def show_picture(self, theme: Theme, picture: Picture) -> None:
        if picture is not self.picture or (None, theme, self.size()) != self._legend_for:
            self.compose(theme, lambda _: picture, picture)

    def light(self, ids: Ints) -> None:
        if not np.array_equal(ids, self.lit):
            self.lit = ids
            self.viewport().update()

    def id_at(self, pixel: Floats) -> int | None:
        """Of points in one place, the last, which is drawn on top."""
        targets = self.picture.targets
        if targets is None or not len(targets.ids):
            return None
        ends = None if targets.b is None else self.mapping.to_pixels(targets.b)
        away = distances(pixel, self.mapping.to_pixels(targets.a), ends)
        k = len(away) - 1 - int(away[::-1].argmin())
        return int(targets.ids[k]) if away[k] <= REACH * self.theme.scale else None

    # Layout

    def sizeHint(self) -> QSize:
        return QSize(60, 60)  # Qt's own follows the present size, so plots could not share fairly.

    def _up_ticks(self, picture: Picture, height: float) -> Ticks:
        _, _, bottom, top = picture.bounds
        spacing = (44 if height > 250 else 26) * self.theme.scale
        return ticks(picture.up, bottom, top, height / spacing) if picture.up else ()

    def _box(self, picture: Picture) -> QRectF:
        line, gap = self.metrics.height(), 4 * self.theme.scale
        rows = self._legend_rows if picture.legend or picture.title else 0
        top = gap + rows * (line + 3 * self.theme.scale) + (0 if rows else gap)
        bottom = left = gap
        if picture.across:
            bottom += line + (line if picture.across.title else 0)
        height = max(self.height() - top - bottom, 10)
        if picture.up:  # In coarse steps, so that the box seldom moves
            widths = [self.metrics.horizontalAdvance(t) for _, t in self._up_ticks(picture, height)]
            unit = line * (2 if height > 250 else 0.9)
            left += gap + min(np.ceil(max([1, *widths]) / unit) * unit, self.width() * 0.5)
            left += line if picture.up.title else 0
        width = max(self.width() - left - 3 * gap, 10)
        return QRectF(round(left), round(top), round(width), round(height))

    def _show(self, picture: Picture, box: QRectF) -> None:
        self.picture, mapping = (
            picture,
            Viewport(picture.bounds, Box(box.x(), box.y(), box.width(), box.height())),
        )
        self.viewport().update()
        axes = (mapping, picture.across, picture.up, self.theme, self.size())
        if axes != self._axes_for:
            self.mapping, self._axes_for = mapping, axes
            self._place_axes(picture, box)

    def _place_axes(self, picture: Picture, box: QRectF) -> None:
        left, right, bottom, top = picture.bounds
        across: Ticks = ()
        if picture.across:
            across = ticks(picture.across, left, right, box.width() / (44 * self.theme.scale))
            widest = max((self.metrics.horizontalAdvance(t) for _, t in across), default=0) + 10
            if widest * len(across) > box.width():
                across = ticks(picture.across, left, right, box.width() / widest)
        self.grid = across, self._up_ticks(picture, box.height())

        self._surface.setGeometry(QRectF(self.rect()))
        below = QRectF(box.left(), box.bottom(), box.width(), self.height() - box.bottom())
        beside = QRectF(0, box.top(), box.left(), box.height())
        for axis, scale, place, ends, labelled in zip(
            self._axes,
            (picture.across, picture.up),
            (below, beside),
            ((left, right), (bottom, top)),
            self.grid,
            strict=True,
        ):
            axis.setVisible(scale is not None)
            if axis.geometry() != place:
                axis.setMinimumSize(place.size())
                axis.setMaximumSize(place.size())
                axis.setGeometry(place)
            axis.show_ticks(*ends, labelled)

    # Painting

    def _paint(self, painter: QPainter) -> None:
        finish(self.print_to(painter))

    def print_to(self, painter: QPainter) -> Work[None]:
        """Paint on any device, with a pause after each mark."""
        picture, box, theme = self.picture, QRectF(*self.mapping.box), self.theme
        painter.setFont(self.text_font)
        easel, size = Easel(painter, self.mapping, theme), QSizeF(self.size())
        subject = (self._legend(picture), picture.across, picture.up, self.grid, picture.ground)
        self._backdrop.paint(easel, size, subject, self._paint_backdrop)
        painter.save()
        painter.setClipRect(box.toRect().adjusted(0, -1, 1, 1))
        try:
            for mark in (*picture.marks, *self._lights()):
                if mark not in picture.ground:
                    self._cloud.paint_mark(easel, size, mark)
                yield
        finally:  # An export can be cancelled here.
            painter.restore()
        self._legend(picture).paint(painter, box.top(), inside=True)
        paint_notes(painter, box, picture.notes, theme)

    def _paint_backdrop(self, easel: Easel) -> None:
        painter, picture, box = easel.painter, self.picture, QRectF(*self.mapping.box)
        if easel.on_pixels:
            painter.fillRect(self.rect(), QColor(self.theme.paper))  # Opaque, it is quick to copy.
        painter.save()
        painter.setClipRect(box.toRect().adjusted(0, -1, 1, 1))
        self._paint_grid(easel)
        easel.paint(picture.ground)
        painter.restore()
        painter.setPen(QColor(self.theme.muted))
        paint_titles(painter, box, QRectF(self.rect()), picture)
        self._legend(picture).paint(painter, box.top(), inside=False)
        for axis in self._axes:
            if axis.isVisible():
                painter.save()
                painter.translate(axis.pos())
                axis.paint(painter, None, None)
                painter.restore()

    def _paint_grid(self, easel: Easel) -> None:
        left, right, bottom, top = self.mapping.bounds
        across, up = (
            [value for value, _ in labelled] if scale and scale.names is None else []
            for scale, labelled in zip(
                (self.picture.across, self.picture.up), self.grid, strict=True
            )
        )
        lines = [(x, bottom, x, top) for x in across] + [(left, y, right, y) for y in up]
        ends = np.floor(self.mapping.to_pixels(np.array(lines).reshape(-1, 2, 2)))
        zero = np.array([*across, *up]) == 0
        for chosen, colour in ((~zero, self.theme.grid), (zero, self.theme.line)):
            stroke = Stroke(colour, 1 / self.theme.scale)
            easel.lines(ends[chosen, 0], ends[chosen, 1], stroke, smooth=False)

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

    # Events. pyqtgraph's own handling of the mouse is not wanted.

    def _pointer(self, event: QMouseEvent, *, seeking: bool) -> Pointer:
        pixel = np.array([event.position().x(), event.position().y()])
        point = self.id_at(pixel) if seeking and self._holds(event) else None
        return Pointer(
            self.mapping.to_data(pixel), pixel, event.buttons(), event.modifiers(), point
        )

    def _holds(self, event: QMouseEvent) -> bool:
        return QRectF(*self.mapping.box).adjusted(-3, -3, 3, 3).contains(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._holds(event):
            self.pressed.emit(self._pointer(event, seeking=True))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event, seeking=not event.buttons())
        if not pointer.buttons:
            self.pointed.emit(pointer.point)
        self.moved.emit(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit(self._pointer(event, seeking=False))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            self.resized.emit()
