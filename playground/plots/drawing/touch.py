"""A touch screen: one finger is the mouse, and two pan and zoom."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QTouchEvent

from playground.core.arrays import Floats
from playground.plots.drawing.axes import PlotAxes

SLIP = 12  # Pixels that a finger may move in what is still a tap
Kind = QEvent.Type


class Fingers:
    """A first finger presses only once it moves or lifts, since a second may be on its way."""

    def __init__(self, axes: PlotAxes, send: Callable[[QMouseEvent], object]) -> None:
        self._axes, self._send = axes, send
        self._last = np.zeros((0, 2))
        self._waiting: Floats | None = None  # Where the first finger came down
        self._pressed = False

    def touch(self, event: QTouchEvent) -> None:
        now = np.array([point.position().toTuple() for point in event.points()]).reshape(-1, 2)
        if event.type() == Kind.TouchBegin:
            self._waiting, self._last = now[0], now
        ended = event.type() in (Kind.TouchEnd, Kind.TouchCancel)
        if len(now) != 1 or event.type() == Kind.TouchCancel:
            self._waiting = None
        if self._waiting is not None and (ended or np.abs(now[0] - self._waiting).max() > SLIP):
            self._mouse(Kind.MouseButtonPress, self._waiting)
            self._waiting, self._pressed = None, True
        if self._pressed and (ended or len(now) != 1):
            self._pressed = False
            self._mouse(Kind.MouseButtonRelease, self._last[0])
        elif self._pressed:
            self._mouse(Kind.MouseMove, now[0])
        elif len(now) == len(self._last) == 2:
            self._pinch(self._last, now)
        self._last = now

    def _pinch(self, old: Floats, new: Floats) -> None:
        """What was under the fingers stays under them."""
        self._axes.pan_by(new.mean(axis=0) - old.mean(axis=0))
        was, now = (float(np.linalg.norm(pair[0] - pair[1])) for pair in (old, new))
        if min(was, now) > SLIP:
            self._axes.zoom_by(now / was, new.mean(axis=0))

    def _mouse(self, kind: Kind, pixel: Floats) -> None:
        left, none, place = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, QPointF(*pixel)
        changed = none if kind == Kind.MouseMove else left
        held = none if kind == Kind.MouseButtonRelease else left
        self._send(QMouseEvent(kind, place, place, changed, held, Qt.KeyboardModifier.NoModifier))
