"""Pan and zoom."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

from playground.core.arrays import Floats
from playground.i18n import tr
from playground.pictures.geometry import Bounds
from playground.plots.drawing.plot import Pointer
from playground.window.tools.tool import Tool

NOTCH = 1.2  # The zoom of one notch of the wheel


class PanTool(Tool):
    picture, key, cursor = "pan", "H", Qt.CursorShape.OpenHandCursor

    def name(self) -> str:
        return tr("Pan")

    def tip(self) -> str:
        return tr(
            "Drag to move the view. With any tool, the middle button pans and the wheel zooms."
        )

    def grabs(self, pointer: Pointer) -> bool:
        with_control = pointer.modifiers & Qt.KeyboardModifier.ControlModifier
        return bool(pointer.buttons & Qt.MouseButton.MiddleButton or with_control)

    def press(self, pointer: Pointer) -> None:
        self._last = pointer.pixel

    def drag(self, pointer: Pointer) -> None:
        self.shift(pointer.pixel - self._last)
        self._last = pointer.pixel

    def shift(self, pixels: Floats) -> None:
        mapping = self.canvas.mapping
        centre = mapping.bounds.centre - pixels / mapping.pixels_per_unit
        self.session.look(bounds=Bounds.centred(centre, mapping.bounds.size))

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        """In by this factor, about that pixel or the middle."""
        mapping = self.canvas.mapping
        about = mapping.bounds.centre if pixel is None else mapping.to_data(pixel)
        self.session.look(bounds=mapping.bounds.zoomed(1 / factor, about))

    def scroll(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, or zoom with Ctrl."""
        fingers = event.deviceType() == QInputDevice.DeviceType.TouchPad
        if fingers and not event.pixelDelta().isNull() and not event.modifiers():
            self.shift(np.array([event.pixelDelta().x(), event.pixelDelta().y()], float))
        else:
            notches = min(max(event.angleDelta().y() / 120, -10), 10)
            self.zoom(NOTCH**notches, np.array([event.position().x(), event.position().y()]))
