"""The range, the ticks and the titles of a plot."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from playground.pictures.diagram import Fitted
from playground.pictures.geometry import Bounds
from playground.pictures.marks import Picture, Scale
from playground.pictures.theme import LIGHT
from playground.plots.drawing.plot import Plot
from tests.driver import NO_BUTTON, PLAIN

NUMBERS = Scale()


@pytest.fixture
def show(qtbot):
    plot = Plot()
    qtbot.addWidget(plot)
    plot.resize(600, 400)
    plot.show()

    def show(bounds, across=NUMBERS, up=NUMBERS, **more):
        picture = Picture(Bounds(*bounds), (), across, up, **more)
        plot.show_picture(plot.fit(LIGHT, Fitted.of(picture)))
        return plot

    plot.axes.navigated.connect(show)
    return show


@pytest.mark.parametrize("factor", [0.1, 10])
@pytest.mark.parametrize("centre", [0, 2024.5])
def test_zooming_stops_while_ticks_still_differ(show, factor, centre):
    plot = show((centre - 1, centre + 1, -1, 1))
    for _ in range(130):
        last = plot.mapping.bounds
        plot.axes.zoom_by(factor)
        for ticks in plot.grid:
            assert 1 <= len(set(ticks.values())) == len(ticks) <= 13
    assert plot.mapping.bounds == last


@pytest.mark.parametrize("span", [1e-6, 0.01, 1, 30, 1e4])
def test_a_log_axis_is_labelled_with_its_values_at_any_zoom(show, span):
    ticks = show((0, 1, 0.5 - span, 0.5 + span), up=Scale(log=True)).grid[1]
    values = [float(text.replace("−", "-").replace(",", "")) for text in ticks.values()]
    assert np.log10(values) == pytest.approx(list(ticks), abs=span / 10)
    assert len(set(values)) == len(values) > 0


def test_equal_scales_widen_the_range_and_give_a_square_grid(show):
    plot = show((0, 4, 0, 4), equal_scales=True)
    across, up = plot.mapping.pixels_per_unit
    assert (across, plot.mapping.bounds[2:]) == (pytest.approx(-up), (0, 4))
    assert len({step for ticks in plot.grid for step in np.diff(list(ticks))}) == 1


def test_a_title_stays_text(show):
    plot = show((0, 1, 0, 1), Scale("<b>a</b> & b"))
    assert plot.axes.across.label.toPlainText() == "<b>a</b> & b"


def test_two_fingers_pan_and_a_pinch_zooms_about_its_place(show):
    plot, place = show((0, 8, 0, 4)), QPointF(200, 100)
    pad = QPointingDevice(
        "pad", 7, QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger,
        QInputDevice.Capability.Position, 2, 0,
    )  # fmt: skip
    held, move = plot.mapping.to_data(np.array([170.0, 110])), QPoint(30, -10)
    scroll = QWheelEvent(
        place, place, move, move, NO_BUTTON, PLAIN, Qt.ScrollPhase.ScrollUpdate, False,
        Qt.MouseEventSource.MouseEventNotSynthesized, pad,
    )  # fmt: skip
    zoom = Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(zoom, pad, 2, place, place, place, 1.0, QPointF())
    for event, size in ((scroll, [8, 4]), (pinch, [4, 2])):
        QApplication.sendEvent(plot.viewport(), event)
        assert plot.mapping.bounds.size == pytest.approx(size)
        assert plot.mapping.to_pixels(held) == pytest.approx([200, 100], abs=4)
