"""The strip under the canvas, with the numbers that are always in sight."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from playground.explain.columns import Indicator
from playground.explain.readout import readout
from playground.i18n import tr
from playground.pictures.theme import TEXT_PIXELS, Theme
from playground.pictures.view_state import ViewState
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip


class Readout(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.readings: tuple[Indicator, ...] = ()
        self._cells: list[QRectF] = []
        self._small = QFont(self.font())
        self._small.setPixelSize(theme.pixels(TEXT_PIXELS - 2))
        self.setAccessibleName(tr("The model's numbers"))
        self.setFixedHeight(theme.pixels(42))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def draw(self, view_state: ViewState) -> None:
        readings = readout(view_state.frame, view_state.view.pair) if view_state.frame else ()
        if readings != self.readings:
            self.readings = readings
            self.setAccessibleDescription("; ".join(f"{r.label} {r.value}" for r in readings))
            self.update()

    def _widths(self, large: QFont) -> list[float]:
        """Roomy enough that the cells hold still while their digits change."""
        names, values = QFontMetricsF(self._small), QFontMetricsF(large)
        usual = ("(−0.0000, −0.0000)" if r.value[:1] == "(" else "−0.0000" for r in self.readings)
        return [
            max(names.horizontalAdvance(r.label), *map(values.horizontalAdvance, (r.value, least)))
            + self.theme.pixels(14)
            for r, least in zip(self.readings, usual, strict=True)
        ]

    @guarded()
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, large, left = self.theme, QFont(self.font()), float(self.theme.pixels(12))
        room = self.width() - left
        for size in (TEXT_PIXELS + 2, TEXT_PIXELS, TEXT_PIXELS - 2):
            large.setPixelSize(theme.pixels(size))
            widths = self._widths(large)
            if sum(widths) <= room:
                break
        stretch = min(room / (sum(widths) or 1), 1.3)
        self._cells = []
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            painter.fillRect(0, 0, self.width(), 1, QColor(theme.grid))
            for reading, width in zip(self.readings, widths, strict=True):
                cell = QRectF(
                    left, theme.pixels(4), width * stretch, self.height() - theme.pixels(8)
                )
                for text, font, colour, side in (
                    (reading.label, self._small, theme.muted, Qt.AlignmentFlag.AlignTop),
                    (reading.value, large, theme.ink, Qt.AlignmentFlag.AlignBottom),
                ):
                    painter.setFont(font)
                    painter.setPen(QColor(colour))
                    fits = QFontMetricsF(font).elidedText
                    painter.drawText(
                        cell, side, fits(text, Qt.TextElideMode.ElideRight, cell.width())
                    )
                self._cells.append(cell)
                left = cell.right()

    @guarded(False)
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            for reading, cell in zip(self.readings, self._cells, strict=False):
                if cell.contains(event.pos()):
                    QToolTip.showText(event.globalPos(), plain_tip(reading.tip), self)
            return True
        return super().event(event)
