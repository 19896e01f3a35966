"""A page is a view that no one sees, and that paints itself on any device."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPaintDevice, QPainter
from PySide6.QtWidgets import QWidget

from playground.core.work import Work
from playground.pictures.theme import TEXT_PIXELS
from playground.pictures.view_state import ViewState
from playground.plots.export.shot import Shot

W = TypeVar("W", bound=QWidget)


class Page(ABC, Generic[W]):
    def __init__(self, view: W, shot: Shot) -> None:
        self.view, self.shot, self.theme = view, shot, shot.theme
        self.size = QSize(*shot.size)
        self.font = QFont(view.font())
        self.font.setPixelSize(shot.theme.pixels(TEXT_PIXELS))
        view.setFont(self.font)
        view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        view.setUpdatesEnabled(False)
        view.setFixedSize(self.size)
        view.show()  # Only a widget that counts as shown lays out its parts.

    @abstractmethod
    def draw(self, view_state: ViewState) -> Work[None]:
        """Afterwards, `size` is known."""

    @abstractmethod
    def paint(self, painter: QPainter) -> Work[None]: ...

    def print_on(self, device: QPaintDevice, scale: float = 1) -> Work[None]:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.setFont(self.font)
            painter.fillRect(QRect(0, 0, *self.size.toTuple()), QColor(self.theme.paper))
            yield
            yield from self.paint(painter)

    def close(self) -> None:
        self.view.hide()
        self.view.deleteLater()
