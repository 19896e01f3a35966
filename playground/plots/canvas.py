"""The canvas's widget. What a click does to it is up to the window's tools."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputDevice, QTouchEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from playground.i18n import tr
from playground.pictures.canvas.artist import CanvasArtist
from playground.pictures.canvas.card import hover_marks
from playground.pictures.canvas.layers import Layers
from playground.pictures.canvas.plane import Plane
from playground.pictures.marks import Mark
from playground.pictures.view_state import ViewState
from playground.plots.drawing.plot import Plot
from playground.plots.drawing.touch import Fingers
from playground.plots.guard import guarded


class Canvas(Plot):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, least_rows=2)
        self.setAccessibleName(tr("Canvas"))
        self.view_state: ViewState | None = None
        self.artist = CanvasArtist()
        self._cursor: Sequence[Mark] = ()
        self._hint = ""
        self._drawing = self.picture
        self.resized.connect(self._redraw)
        self.axes.navigated.connect(self._navigated)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self._fingers = Fingers(self.axes, partial(QApplication.sendEvent, self.viewport()))

    @property
    def plane(self) -> Plane:
        return self.artist.plane

    @property
    def layers(self) -> Layers | None:
        return self.artist.layers

    def draw(self, view_state: ViewState) -> None:
        old, self.view_state = self.view_state, view_state
        if (
            view_state.same_but_for_lights(old)
            and old
            and np.array_equal(old.selected, view_state.selected)
        ):
            self._finish()
        else:
            self._redraw()

    def show_cursor(self, marks: Sequence[Mark]) -> None:
        """Marks of the tool in hand, on top of everything."""
        if marks or self._cursor:
            self._cursor = marks
            self._finish()

    def show_hint(self, hint: str) -> None:
        if hint != self._hint:
            self._hint = hint
            self._finish()

    @guarded()
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.holds(event.position()):  # Over an axis, it would stretch that axis alone.
            super().wheelEvent(event)

    @guarded(False)
    def viewportEvent(self, event: QEvent) -> bool:
        screen = QInputDevice.DeviceType.TouchScreen
        if isinstance(event, QTouchEvent) and event.deviceType() == screen:
            self._fingers.touch(event)
            event.accept()
            return True
        return super().viewportEvent(event)

    def _navigated(self) -> None:
        if self.view_state and self.plane.projected:  # It always shows every point.
            self._redraw()

    def _redraw(self) -> None:
        view_state = self.view_state
        if view_state is None:
            return
        topic = (
            view_state.document.model,
            view_state.view.overlays,
            len(view_state.pins),
            view_state.frame is None,
        )
        self._drawing = self.fit(view_state.theme, self.artist.picture(view_state), topic)
        self._finish()

    def _finish(self) -> None:
        """Add what follows the mouse. It costs next to nothing, unlike the rest."""
        view_state, drawing = self.view_state, self._drawing
        if view_state is None:
            return
        hovering = hover_marks(view_state, self.plane, self.layers)
        marks = [*drawing.marks, *self._cursor, *hovering]
        hint = [self._hint] if self._hint else []
        self.lit = view_state.lit
        self.show_picture(replace(drawing, marks=marks, notes=[*hint, *drawing.notes]))
