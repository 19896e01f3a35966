"""Full screen, with type and lines that can be read from the back of a hall."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

SCALE = 1.5  # On a screen of 1280×720. A larger one shows the same picture, only sharper.
LEAST_SCALE = 1.15


class Projector(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self.on = False

    @property
    def scale(self) -> float:
        size = self.window.screen().size()
        return max(SCALE * min(size.width() / 1280, size.height() / 720), LEAST_SCALE)

    def switch(self, on: bool) -> None:
        if on != self.on:
            self.on = on
            self.changed.emit()

    def follow(self) -> None:
        """Call it once the widgets have their new sizes, or the window could not shrink back."""
        state, full = self.window.windowState(), Qt.WindowState.WindowFullScreen
        self.window.setWindowState(state | full if self.on else state & ~full)
