"""The page for each view."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from playground.core.work import Work
from playground.pictures.diagram import Tab
from playground.pictures.marks import Boxes, Dots, Mark, Segments
from playground.pictures.tabs import PointsTab, ScoresTab, StepsTab
from playground.pictures.view_state import ViewState
from playground.plots.canvas import Canvas
from playground.plots.drawing.plot import Plot
from playground.plots.export.options import ExportOptions
from playground.plots.export.page import ExportPage
from playground.plots.export.tables import PointsPage, ScoresPage, StepsPage
from playground.plots.views import view_for
from playground.plots.views.panel import DiagramView

PIECE = 300  # Of a mark's dots, segments or boxes: so many are painted between pauses.
WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
TABLES: dict[type[Tab], Callable[[ExportOptions], ExportPage[Any]]] = {
    PointsTab: PointsPage,
    ScoresTab: ScoresPage,
    StepsTab: StepsPage,
}


def page_for(options: ExportOptions) -> ExportPage[Any]:
    return TABLES[options.tab](options) if options.tab in TABLES else PlotsPage(options)


class PlotsPage(ExportPage[Canvas | DiagramView]):
    def __init__(self, options: ExportOptions) -> None:
        view = view_for(options.tab) if options.tab else Canvas()
        assert isinstance(view, Canvas | DiagramView)
        if isinstance(view, DiagramView) and options.diagram:
            view.diagram, view.zooms = options.diagram, options.zooms
        super().__init__(view, options)
        self._caption, self._caption_box = "", QRect()

    def draw(self, view_state: ViewState) -> Work[None]:
        yield
        if isinstance(self.view, DiagramView):
            self._make_room_for(self.view.diagram.caption(view_state))
        self.view.draw(view_state)
        yield

    def _make_room_for(self, caption: str) -> None:
        """Under the plots. They give up half of their height at most, and then the page grows."""
        (width, height), gap = self.options.size, self.theme.pixels(8)
        box = QRect(gap, 0, width - 2 * gap, 0)
        box.setHeight(QFontMetrics(self.font).boundingRect(box, WRAPPED, caption).height())
        needed = box.height() + 2 * gap if caption else 0
        self.view.setFixedHeight(max(height - needed, height // 2))
        self.size.setHeight(self.view.height() + needed)
        self._caption, self._caption_box = caption, box.translated(0, self.view.height() + gap)

    def paint(self, painter: QPainter) -> Work[None]:
        plots: list[Plot] = [self.view] if isinstance(self.view, Canvas) else self.view.plots
        for plot in filter(Plot.isVisible, plots):
            pieces = [piece for mark in plot.picture.marks for piece in _pieces(mark)]
            plot.show_picture(replace(plot.picture, marks=pieces))
            corner = plot.mapTo(self.view, QPoint())
            painter.translate(corner)
            yield from plot.print_to(painter)
            painter.translate(-corner)
        painter.setPen(QColor(self.theme.ink))
        painter.drawText(self._caption_box, WRAPPED, self._caption)


def _pieces(mark: Mark) -> Iterator[Mark]:
    if isinstance(mark, Dots):
        for some in _shares(len(mark.xy)):
            which = None if mark.which is None else mark.which[some]
            yield replace(mark, xy=mark.xy[some], which=which, still=False)
    elif isinstance(mark, Boxes) or (isinstance(mark, Segments) and not mark.style.dash):
        for some in _shares(len(mark.a)):
            yield replace(mark, a=mark.a[some], b=mark.b[some])
    else:  # Dashes run on from one segment to the next.
        yield mark


def _shares(count: int) -> list[Any]:
    """Always one at least, since an empty mark may still have a key for the legend."""
    return np.array_split(np.arange(count), count // PIECE + 1)
