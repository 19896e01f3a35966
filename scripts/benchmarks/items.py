"""Our painter beside the pyqtgraph items that it stands in for: their time, and their error."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median
from time import process_time

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication

from benchmarks.rows import Row, Task
from playground.core.arrays import Floats
from playground.pictures import marks
from playground.pictures.diagram import Fitted
from playground.pictures.geometry import Bounds
from playground.pictures.theme import LIGHT
from playground.plots.drawing.plot import Plot

BLACK, FRAMES, TEXTS = "#000000", 30, 20
PEER = "pyqtgraph's item"
UNIT = Bounds(0, 1, 0, 1)


def _plot(bounds: Bounds, *items: object) -> Plot:
    plot = Plot()
    plot.resize(600, 500)
    plot.show()
    plot.show_picture(plot.fit(LIGHT, Fitted.of(marks.Picture(bounds))))
    for item in items:
        if isinstance(item, pg.LegendItem):
            item.setParentItem(plot.axes.view_box)
        else:
            plot.axes.view_box.addItem(item)
    return plot


def _frame(plot: Plot, change: Callable[[], object]) -> float:
    began = process_time()
    change()
    plot.viewport().repaint()
    return 1000 * (process_time() - began)


def _ink(plot: Plot) -> float:
    """The percentage of the plot's box that is black."""
    image = plot.grab(QRectF(*plot.mapping.box).toRect()).toImage()
    return 100 * float((np.frombuffer(image.constBits(), np.uint8)[::4] < 128).mean())


def items(task: Task) -> Iterator[Row]:
    """A frame in which one mark has changed, in CPU time, with the two ways taking turns."""
    application, rng = QApplication(["bench"]), np.random.default_rng(task.seed)
    glyph, stroke = marks.Glyph(marks.Shape.CIRCLE, 8, BLACK, BLACK), marks.Stroke(BLACK, 2)
    scatter = pg.ScatterPlotItem(size=8, pen=BLACK, brush=BLACK)
    curve = pg.PlotCurveItem(pen=pg.mkPen(BLACK, width=2), antialias=True)
    curve.setSegmentedLineMode("on")
    bars = pg.BarGraphItem(x0=[0], y0=[0], width=0.01, height=0.01, pen=None, brush=BLACK)
    labels = [pg.TextItem(color=BLACK) for _ in range(TEXTS)]

    def write(xy: Floats) -> None:
        for label, (x, y) in zip(labels, xy, strict=False):
            label.setText(f"{x:.2f}")
            label.setPos(x, y)

    legend, sample = pg.LegendItem(colCount=4), pg.ScatterPlotItem()

    def entries(xy: Floats) -> tuple[marks.Glyph, ...]:
        return tuple(replace(glyph, label=f"{x:.6f}") for x in xy[:8, 0])

    def relabel(xy: Floats) -> None:
        legend.clear()
        for entry in entries(xy):
            legend.addItem(sample, entry.label)

    kinds: dict[str, tuple[Callable[[Floats], marks.Mark], list[object], Callable[..., object]]] = {
        "dots": (lambda xy: marks.Dots(xy, (glyph,)), [scatter], lambda xy: scatter.setData(*xy.T)),
        "curve": (
            lambda xy: marks.curves([np.sort(xy, 0)], stroke),
            [curve],
            lambda xy: curve.setData(*np.sort(xy, 0).T, antialias=True),
        ),
        "boxes": (
            lambda xy: marks.Boxes(xy, xy + 0.01, marks.Tint(BLACK)),
            [bars],
            lambda xy: bars.setOpts(x0=xy[:, 0], y0=xy[:, 1]),
        ),
        f"{TEXTS} texts": (
            lambda xy: marks.Texts(xy[:TEXTS], [f"{x:.2f}" for x in xy[:TEXTS, 0]], BLACK),
            [*labels],
            write,
        ),
        "a legend of 8": (lambda xy: marks.Dots(xy[:0], entries(xy)), [legend], relabel),
    }
    for name, (mark, theirs, update) in kinds.items():
        own, peer, times = _plot(UNIT), _plot(UNIT, *theirs), []
        peer.move(620, 0)
        for xy in rng.random((FRAMES, task.size, 2)):
            application.processEvents()
            show = partial(own.show_picture, marks.Picture(UNIT, [mark(xy)]))
            times.append((_frame(own, show), _frame(peer, partial(update, xy))))
        ours, pyqtgraphs = map(median, zip(*times, strict=True))
        yield Row(f"paint {name}", task.size, ours, peer=pyqtgraphs, peer_name=PEER)

    close = Bounds(1 - 1e-7, 1 + 1e-7, 1 - 1e-7, 1 + 1e-7)  # Inside a box, which should fill it
    box = marks.Boxes(marks.places((0, 0)), marks.places((2, 2)), marks.Tint(BLACK))
    own = _plot(close)
    own.show_picture(marks.Picture(close, [box]))
    peer = _plot(close, pg.BarGraphItem(x0=[0], y0=[0], width=2, height=2, brush=BLACK))
    yield Row("a box, zoomed 10⁷ times", 0, _ink(own), "% drawn", note=f"{PEER}: {_ink(peer):.0f}")
