"""A pyqtgraph axis with its grid lines, for numbers, powers of ten, dates or names."""

import math
from html import escape

import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPen

from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.marks import Scale
from playground.pictures.theme import LIGHT, Theme
from playground.plots.drawing.date_ticks import date_ticks
from playground.plots.guard import guarded

OVERHANG = 12  # Pixels by which a label may stick out past the end of its axis
SHORT = 250  # Pixels. An upright axis that is shorter than this is set more tightly.


def _title_of(scale: Scale) -> str:
    if not scale.log:
        return scale.title
    return tr("{title}, on a log scale", title=scale.title) if scale.title else tr("log scale")


class ScaleAxis(pg.AxisItem):
    paint = guarded()(pg.AxisItem.paint)

    def __init__(self, side: str, view_box: pg.ViewBox) -> None:
        super().__init__(side, linkView=view_box, maxTickLength=0)
        self.upright = side == "left"
        self.enableAutoSIPrefix(False)
        self.setStyle(tickTextOffset=4, maxTickLevel=0, textFillLimits=[])
        self.setZValue(view_box.zValue() - 1)
        self.set_theme(LIGHT, QFont())
        self.set_scale(None, 0)

    def set_theme(self, theme: Theme, font: QFont) -> None:
        self.theme, self.metrics = theme, QFontMetricsF(font)
        self.setPen(QPen(QColor(theme.line)))
        self.setTextPen(theme.muted)
        self.setTickFont(font)
        self.label.setFont(font)
        self.label.setDefaultTextColor(QColor(theme.muted))

    def set_scale(self, scale: Scale | None, room: float) -> None:
        """None hides the axis. Its title is cut short to fit in `room` pixels."""
        self.kind = scale or Scale(names=())
        self.setVisible(scale is not None)
        self.setGrid(255 if self.kind.names is None else False)
        if (title := self._shortened(_title_of(self.kind), room)) != self.labelText:
            self.setLabel(title)

    @property
    def length(self) -> float:
        return float(max(self.height() if self.upright else self.width(), 10))

    def ticks(self) -> dict[float, str]:
        """Each tick's place and label. They are spread out if the labels would touch."""
        tight = 18 if self.kind.log else 26  # It takes several powers to show that a scale is log.
        gap = self.theme.pixels(tight if self.upright and self.length <= SHORT else 44)
        ticks = self._ticks(self.length / gap)
        needed = 0 if self.upright else self._widest(ticks) + 10
        crowded = needed * len(ticks) > self.length
        return self._ticks(0.8 * self.length / needed) if crowded else ticks

    def thickness(self) -> int:
        """The room for the labels and the title. It grows in coarse steps, so it seldom changes.

        pyqtgraph would find it out while painting, after the picture has been made for its box.
        """
        line = labels = self.metrics.height()
        if self.upright:
            unit = line * (2 if self.length > SHORT else 0.9)
            labels = unit * math.ceil(max(self._widest(self.ticks()), 1) / unit) + 4
        return (
            round(labels + (1.2 * line if _title_of(self.kind) else 0)) if self.isVisible() else 0
        )

    def _ticks(self, count: float) -> dict[float, str]:
        kind, (low, high) = self.kind, self.range
        if kind.log1p and high - low < 2 and 0 < high < 15:
            [(_, values)] = super().tickValues(10 ** max(low, 0) - 1, 10**high - 1, count / 2)
            return {math.log10(1 + value): f"{value:,.0f}" for value in values}
        if kind.names is not None:
            room = self.parentWidget().width() / 2
            return {at: self._shortened(name, room) for at, name in kind.names}
        if kind.first_day:
            return dict(date_ticks(kind.first_day, low, high, count))
        [(step, places)] = super().tickValues(low, high, count)
        places = [round(at / step) * step for at in places]  # So that 0 is exactly 0
        size = 1 if kind.log else max(abs(low), abs(high))
        digits = max(math.ceil(math.log10(size / step)) + 1, 2 if kind.log else 3)
        if not kind.log:
            return {at: number(float(f"{at:.{digits}g}"), digits) for at in places}
        lowest = -300 if kind.zero is None else kind.zero + 0.6 * step
        powers = {at: number(10**at, digits) for at in places if lowest < at < 300}
        return powers if kind.zero is None else {kind.zero: "0", **powers}

    def _widest(self, ticks: dict[float, str]) -> float:
        return max(map(self.metrics.horizontalAdvance, ticks.values()), default=0)

    def _shortened(self, text: str, room: float) -> str:
        return self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    # pyqtgraph calls the rest.

    @guarded([(1, 0)])
    def tickSpacing(self, low: float, high: float, count: float) -> list[tuple[float, float]]:
        """A round step for about `count` ticks. Unlike pyqtgraph's, it keeps a square grid square.

        Asked about a short axis, pyqtgraph gives the largest round step that fits 2.25 times.
        """
        [(step, _)] = super().tickSpacing(0, 4.5 * (high - low) / max(count, 2), 0)
        whole = self.kind.whole or (self.kind.log and high - low > 2)
        return [(max(step, 1) if whole else step, 0)]

    @guarded([])
    def tickValues(self, *_: float) -> list[tuple[None, list[float]]]:
        """Two levels of ticks. The first is 0 alone, and gets the stronger grid line."""
        self._labels = self.ticks()
        return [(None, [at for at in self._labels if (at == 0) == zero]) for zero in (True, False)]

    @guarded([])
    def tickStrings(self, values: list[float], *_: object) -> list[str]:
        return [self._labels[place] for place in values]

    @guarded("")
    def labelString(self) -> str:
        return escape(self.labelText)  # It is shown as HTML, and may be a user's column name.

    @guarded(QRectF())
    def boundingRect(self) -> QRectF:
        """pyqtgraph leaves out a label that does not fit in this."""
        return QRectF(super().boundingRect()) + QMarginsF(*[OVERHANG] * 4)
