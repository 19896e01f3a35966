"""An axis with one level of round ticks, whose labels differ however far it is zoomed."""

import math
from functools import lru_cache

import pyqtgraph as pg
from PySide6.QtGui import QFont

from playground.explain.numbers import number
from playground.pictures.geometry import round_step
from playground.pictures.marks import Scale
from playground.pictures.theme import Theme
from playground.plots.drawing.date_ticks import date_ticks

Ticks = tuple[tuple[float, str], ...]


@lru_cache(maxsize=64)
def ticks(scale: Scale, low: float, high: float, most: float) -> Ticks:
    if scale.names is not None:
        return scale.names
    if scale.first_day:
        return date_ticks(scale.first_day, low, high, most)
    step = round_step((high - low) / max(most, 2))
    if scale.whole or (scale.log and high - low > 1.5):
        step = max(step, 1)
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    if scale.log:
        lowest = -math.inf if scale.zero is None else scale.zero + 0.6 * step
        powers = [(value, number(10 ** min(value, 300), 2)) for value in values if value > lowest]
        return tuple(powers if scale.zero is None else [(scale.zero, "0"), *powers])
    digits = max(math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 1, 3)
    return tuple((value, number(float(f"{value:.{digits}g}"), digits)) for value in values)


class Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=0)
        self.setStyle(hideOverlappingLabels=False, tickTextOffset=4, autoExpandTextSpace=False)
        self._shown: object = None

    def dress(self, theme: Theme, font: QFont) -> None:
        self.setPen(theme.line)
        self.setTextPen(theme.muted)
        self.setTickFont(font)

    def show_ticks(self, low: float, high: float, labelled: Ticks) -> None:
        # Handing over shares of the length spares pyqtgraph the extreme ranges.
        shares = [((value - low) / (high - low), text) for value, text in labelled]
        if shares != self._shown:
            self._shown = shares
            self.setTicks([[(share, text) for share, text in shares if 0 <= share <= 1]])
