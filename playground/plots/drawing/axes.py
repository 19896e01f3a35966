"""A pyqtgraph ViewBox between two axes. It holds a plot's range and aspect, and pans and zooms."""

import pyqtgraph as pg
from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QFont

from playground.core.arrays import Floats
from playground.pictures.geometry import Bounds
from playground.pictures.marks import Picture
from playground.pictures.theme import Theme
from playground.pictures.viewport import Box, Viewport
from playground.plots.drawing.axis import OVERHANG, ScaleAxis


class PlotAxes(pg.GraphicsLayout):
    navigated = Signal(object)  # The Bounds to which the user has panned or zoomed

    def __init__(self) -> None:
        super().__init__()
        self.mapping = Viewport(Bounds(0, 1, 0, 1), Box(0, 0, 1, 1))
        self.view_box = self.addViewBox(0, 1, enableMenu=False)
        self.view_box.setMinimumSize(10, 10)
        self.view_box.sigRangeChangedManually.connect(self._report_range)
        self.across, self.up = ScaleAxis("bottom", self.view_box), ScaleAxis("left", self.view_box)
        self.addItem(self.across, 1, 1)
        self.addItem(self.up, 0, 0)
        self.setSpacing(0)
        self._scales_for = self._range_for = object()

    def set_theme(self, theme: Theme, font: QFont) -> None:
        self.across.set_theme(theme, font)
        self.up.set_theme(theme, font)

    def set_up(self, blank: Picture, theme: Theme, size: QSize, top: int) -> None:
        """Take the range and scales of `blank`, and leave `top` pixels free for the legend."""
        scales = (blank.across, blank.up, theme, size, top)
        if (scales, blank.bounds, blank.equal_scales) == self._range_for:
            return
        if scales != self._scales_for:
            self.resize(size)  # A hidden widget has not yet passed its size on.
            self.setContentsMargins(theme.pixels(4), top, OVERHANG, theme.pixels(4))
            self.across.set_scale(blank.across, 0.8 * size.width())
            self.across.setHeight(self.across.thickness())
            self.up.set_scale(blank.up, size.height() - top - self.across.thickness())
            self.layout.activate()
        self.view_box.setAspectLocked(blank.equal_scales)
        self.view_box.setRange(xRange=blank.bounds[:2], yRange=blank.bounds[2:], padding=0)
        if (width := self.up.thickness()) != self.up.maximumWidth():
            self.up.setWidth(width)
            self.layout.activate()
        self.scene().prepareForPaint()  # The next turn of the wheel may come before a paint.
        self.mapping = Viewport(self._range(), Box(*self.view_box.geometry().getRect()))
        self._scales_for, self._range_for = scales, (scales, blank.bounds, blank.equal_scales)

    def pan_by(self, pixels: Floats) -> None:
        self.view_box.translateBy((-pixels / self.mapping.pixels_per_unit).tolist())
        self._report_range()

    def zoom_by(self, factor: float, pixel: Floats | None = None) -> None:
        """Zoom in by this factor, about that pixel or the middle."""
        about = None if pixel is None else self.mapping.to_data(pixel).tolist()
        self.view_box.scaleBy((1 / factor, 1 / factor), about)
        self._report_range()

    def _range(self) -> Bounds:
        across, up = self.view_box.viewRange()
        return Bounds(*map(float, (*across, *up)))

    def _report_range(self, *_: object) -> None:
        wanted, (left, right, bottom, top) = self._range(), self.mapping.bounds
        self._range_for = None
        if self.mapping.bounds.can_become(wanted):
            self.navigated.emit(wanted)
        else:
            self.view_box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
