"""Zooming and panning the linked views."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

from playground.files.examples import example
from playground.plots.views.panel import DiagramView
from tests.driver import LEFT, MIDDLE, NO_BUTTON, PLAIN, texts
from tests.helpers import blobs, five_points, labelled, regression, three_points
from tests.plots.reopen import pixels


def wheel(app, plot, notches, pixel=None):
    place = QPointF(
        *(plot.mapping.to_pixels(plot.mapping.bounds.centre) if pixel is None else pixel)
    )
    turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        place, plot.mapToGlobal(place), QPoint(), turn, NO_BUTTON, PLAIN, phase, False
    )
    QApplication.sendEvent(plot.viewport(), event)
    app.settle()


@pytest.mark.parametrize(
    "document",
    [
        five_points("svm"),
        three_points("perceptron"),
        regression([[0], [1], [2]], [1, 0, 3], max_steps=20),
        labelled(*blobs(0, n=20, d=4), "perceptron"),
    ],
)
def test_every_linked_plot_keeps_its_zoom_from_step_to_step_until_it_is_reset(app, document):
    app.open(document, step=1)
    app.keys("W")
    views = [view for view in map(app.tab, app.tabs) if isinstance(view, DiagramView)]
    assert len(views) > 2
    for view in views:
        app.tab(view.diagram.key)
        for plot in (plot for plot in view.plots if plot.isVisible() and plot.picture.marks):
            whole = plot.mapping.bounds
            assert not view.reset.isVisible()
            wheel(app, plot, 3)
            zoomed = plot.mapping.bounds
            assert zoomed.size == approx(whole.size / 1.35**3, rel=0.2)
            app.keys("Right", "Left")
            assert (plot.mapping.bounds, view.reset.isVisible()) == (zoomed, True)
            QTest.mouseClick(view.reset, LEFT)
            assert plot.mapping.bounds == approx(whole)


def test_a_pan_does_not_seek_and_another_scene_starts_unzoomed(app):
    app.open(three_points("perceptron"), step=2)
    view = app.tab("curve")
    plot = view.plots[0]
    whole = plot.mapping.bounds
    app.down((5, 1), MIDDLE, plot=plot)
    app.move((4, 1), plot=plot)
    app.up((5, 1), MIDDLE, plot=plot)
    assert (plot.mapping.bounds.left, app.frame.step) == (approx(whole.left + 1, abs=0.05), 2)
    app.click((6, 1), plot=plot)
    assert app.frame.step == 6
    app.open(three_points("perceptron"))
    assert (plot.mapping.bounds, view.reset.isVisible()) == (whole, False)


def test_the_wheel_over_the_axis_of_steps_brings_back_every_step(app):
    app.open(labelled(*blobs(0, n=30, gap=0), "perceptron", max_steps=900), step=1)
    plot = app.tab("curve").plots[0]
    whole, box = plot.mapping.bounds, plot.mapping.box
    line = plot.picture.marks[0]
    assert (10**line.b - 10**line.a)[:, 0].max() > 2
    wheel(app, plot, 9, (box.left + 0.8 * box.width, box.top + box.height + 8))
    (left, right, *heights), line = plot.mapping.bounds, plot.picture.marks[0]
    assert heights == approx(whole[2:])
    assert (10**line.b - 10**line.a)[:, 0] == approx(1)  # So long a run has a log axis.
    assert line.a[0, 0] <= left < right <= line.b[-1, 0]
    ticks = plot.grid[0]
    assert len(ticks) > 1
    assert [int(text) for text in ticks.values()] == approx([10**place - 1 for place in ticks])


def test_a_zoom_gives_the_gram_matrix_room_for_its_digits(app):
    app.open(labelled(*blobs(0, n=12), kernel="rbf"), step=1)
    plot = app.tab("gram").plots[0]
    before = max(map(len, texts(plot)))
    wheel(app, plot, 4)
    assert max(map(len, texts(plot))) > before


def test_a_zoomed_view_is_copied_as_it_is_shown(app):
    def copied():
        with app.qtbot.waitSignal(app.session.told):
            app.keys("Ctrl+Shift+C")
        image = QApplication.clipboard().image()
        return pixels(image.scaled(view.size(), mode=Qt.TransformationMode.SmoothTransformation))

    app.open(replace(example("moons").scene(), step=5))
    app.keys("W")
    view = app.tab("outputs")
    whole = copied()
    wheel(app, view.plots[0], 4)
    view.reset.hide()
    screen = pixels(view.grab().toImage()).astype(int)
    assert np.abs(copied() - screen).mean() < np.abs(whole - screen).mean() / 4
    QApplication.clipboard().clear()
