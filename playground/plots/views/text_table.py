"""The widget of the linked views that are tables."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView, QWidget

from playground.pictures.theme import LIGHT
from playground.plots.guard import guarded

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PADDING = 4  # Pixels on each side of a text


class TextTable(QTableView):
    """Paints its cells in one pass. Qt would put eight questions to Python for each of them."""

    cramped = Signal(int, int)  # A column, and the width of a text that it cannot hold

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent, showGrid=False)
        self.theme = LIGHT
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)  # Or else Tab could never leave the table.
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(RIGHT)

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def row_colour(self, row: int) -> str | None:
        raise NotImplementedError

    def text_colour(self, column: int) -> str:
        return self.theme.ink

    @guarded()
    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, metrics = self.viewport(), self.fontMetrics()
        rows = _in_sight(self.verticalHeader(), viewport.height())
        drop = (metrics.ascent() - metrics.descent()) // 2  # From a row's middle to its baseline
        with QPainter(viewport) as painter:
            for row, top, height in rows:
                if colour := self.row_colour(row):
                    painter.fillRect(0, top, self.horizontalHeader().length(), height, colour)
            for column, left, width in _in_sight(self.horizontalHeader(), viewport.width()):
                painter.setPen(QColor(self.text_colour(column)))
                right, room = left + width - PADDING, width - 2 * PADDING
                for row, top, height in rows:
                    text = self.text(row, column)
                    if (length := metrics.horizontalAdvance(text)) > room:
                        self.cramped.emit(column, length)
                        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
                        length = metrics.horizontalAdvance(text)
                    painter.drawText(right - length, top + height // 2 + drop, text)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QColor(self.theme.accent))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))


def _in_sight(header: QHeaderView, pixels: int) -> list[tuple[int, int, int]]:
    """The rows or columns within so many pixels: the number, the first pixel and the size."""
    first, last = header.logicalIndexAt(0), header.logicalIndexAt(pixels - 1)
    numbers = range(max(first, 0), header.count() if last < 0 else last + 1)
    return [(k, header.sectionViewportPosition(k), header.sectionSize(k)) for k in numbers]
