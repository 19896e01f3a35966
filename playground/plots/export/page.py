"""An export paints from a hidden copy of a view, which can be printed on any device."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPaintDevice, QPainter
from PySide6.QtWidgets import QWidget

from playground.core.work import Work
from playground.pictures.theme import TEXT_PIXELS
from playground.pictures.view_state import ViewState
from playground.plots.export.options import ExportOptions

W = TypeVar("W", bound=QWidget)


class ExportPage(ABC, Generic[W]):
    def __init__(self, view: W, options: ExportOptions) -> None:
        self.view, self.options, self.theme = view, options, options.theme
        self.size = QSize(*options.size)
        self.font = QFont(view.font())
        self.font.setPixelSize(options.theme.pixels(TEXT_PIXELS))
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
