"""The page for each view."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter

from playground.core.work import Work
from playground.files.scene import Tab
from playground.plots.canvas.canvas import Canvas
from playground.plots.drawing.marks import Boxes, Dots, Mark, Segments
from playground.plots.drawing.plot import Plot
from playground.plots.export.page import Page
from playground.plots.export.shot import Shot
from playground.plots.export.tables import PointsPage, ScoresPage
from playground.plots.sight import Sight
from playground.plots.views import VIEWS
from playground.plots.views.lift import LiftView
from playground.plots.views.panel import PlotsView

PIECE = 300  # Of a mark's dots, segments or boxes: so many are painted between pauses.
TABLES: dict[Tab, Callable[[Shot], Page[Any]]] = {Tab.POINTS: PointsPage, Tab.SCORES: ScoresPage}


def page_for(shot: Shot) -> Page[Any]:
    return TABLES[shot.tab](shot) if shot.tab in TABLES else PlotsPage(shot)


class PlotsPage(Page[Canvas | PlotsView]):
    def __init__(self, shot: Shot) -> None:
        view = VIEWS[shot.tab]() if shot.tab else Canvas()
        assert isinstance(view, Canvas | PlotsView)
        if isinstance(view, LiftView) and shot.angles:
            view.turn, view.tilt = shot.angles
        super().__init__(view, shot)

    def draw(self, sight: Sight) -> Work[None]:
        yield
        self.view.draw(sight)
        yield

    def paint(self, painter: QPainter) -> Work[None]:
        plots: list[Plot] = [self.view] if isinstance(self.view, Canvas) else self.view.plots
        for plot in filter(Plot.isVisible, plots):
            pieces = [piece for mark in plot.picture.marks for piece in _pieces(mark)]
            plot.picture = replace(plot.picture, marks=pieces)
            corner = plot.mapTo(self.view, QPoint())
            painter.translate(corner)
            yield from plot.print_to(painter)
            painter.translate(-corner)


def _pieces(mark: Mark) -> Iterator[Mark]:
    if isinstance(mark, Dots):
        for some in _shares(len(mark.xy)):
            yield Dots(mark.xy[some], mark.glyphs, None if mark.which is None else mark.which[some])
    elif isinstance(mark, Boxes) or (isinstance(mark, Segments) and not mark.style.dash):
        for some in _shares(len(mark.a)):
            yield replace(mark, a=mark.a[some], b=mark.b[some])
    else:  # Dashes run on from one segment to the next.
        yield mark


def _shares(count: int) -> list[Any]:
    """Always one at least, since an empty mark still has its place in the legend."""
    return np.array_split(np.arange(count), count // PIECE + 1)
