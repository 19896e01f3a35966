"""Points that answer, fingers, and the motion from step to step, in the real window."""

from dataclasses import replace
from datetime import datetime
from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from pytest import approx

from playground.core.file_columns import FileColumn
from playground.core.run import END
from playground.core.scene import Pin, View
from playground.files.examples import first_scene
from playground.models.regression import REGRESSION
from playground.pictures.legend import legend_entries
from playground.pictures.marks import Texts
from playground.plots.drawing.captions import legend_rows
from playground.window import glider
from playground.window.tools.point_menu import PointMenu
from tests.driver import RIGHT, ends, texts
from tests.helpers import all_overlays, blobs, five_points, labelled, regression, three_points


@pytest.fixture
def clock(app, monkeypatch):
    """The glide's clock moves only when the test moves it."""
    now = [1e9]
    monkeypatch.setattr(glider, "perf_counter", lambda: now[0])

    def wait(seconds):
        now[0] += seconds
        app.workspace.glider.tick()

    app.open(first_scene().document, step=2)
    return wait


class TestGlide:
    def test_the_line_glides_while_the_numbers_are_already_the_new_step_s(self, app, clock):
        QTest.keyClick(app.canvas, Qt.Key.Key_Right)
        clock(0.15)
        assert ends(app.canvas, "boundary") @ [1, 1.5] - 0.5 == approx(0, abs=1e-4)
        assert app.frame.step == 3
        assert app.workspace.transport.position.text.startswith("step 3")
        clock(0.16)
        assert app.canvas.view_state.glide is None
        assert ends(app.canvas, "boundary") @ [3, 1] - 1 == approx(0, abs=1e-9)

    def test_neither_a_key_nor_a_drag_waits_for_it(self, app, clock):
        QTest.keyClick(app.canvas, Qt.Key.Key_Right)
        clock(0.1)
        QTest.keyClick(app.canvas, Qt.Key.Key_Right)
        assert (app.frame.step, app.canvas.view_state.glide.origin.step) == (4, 3)
        app.down((4, 4))
        app.move((4.5, 3))
        assert app.canvas.view_state.glide is None
        app.up((4.5, 3))

    def test_it_can_be_switched_off(self, app, clock):
        app.menu("Animate steps")
        QTest.keyClick(app.canvas, Qt.Key.Key_Right)
        assert (app.frame.step, app.canvas.view_state.glide) == (3, None)


def test_play_takes_the_first_steps_singly_and_hurries_through_the_slow_ones(app, monkeypatch):
    app.open(regression([1, 2, 3, 4], [6, 5, 7, 10]))
    ticks, player, seen = count(), app.session.player, []
    app.session.trainer._clock.blockSignals(True)  # The test is the clock.
    player.play()
    while player.playing and next(ticks) < 100:
        seen.append(app.frame.step)
        player.tick()
        app.settle()
    assert seen[:10] == list(range(1, 11))
    assert app.frame.status and app.frame.step > 500
    assert len(seen) < 50


def test_a_step_s_number_can_be_typed(app):
    app.open(three_points("perceptron"))
    position = app.workspace.transport.position
    app.press(position)
    QTest.keyClicks(position.field, "5")
    app.keys("Return", "Right")
    assert (app.frame.step, position.field.isVisible()) == (6, False)


def test_hovering_shows_a_point_s_coordinates_f_and_state(app):
    app.open(three_points("perceptron"), step=1)
    app.move((1, 1))
    assert "Point 3, class c0\nx1 = 1\nx2 = 1\nf(x) = 7\nmistake" in texts(app.canvas)
    app.move((2, 0))
    assert not any("Point" in text for text in texts(app.canvas))


def test_a_date_s_card_says_what_its_number_counts(app):
    document = three_points("perceptron")
    dated = FileColumn("x1", "x1", first_day=datetime(2024, 1, 31))
    app.open(document.with_data(replace(document.data, file_columns=(dated,))))
    app.move((1, 1))
    assert any("x1 (days since 2024-01-31) = 1\n" in text for text in texts(app.canvas))


class TestMenu:
    @pytest.fixture
    def menu(self, app):
        app.open(five_points("svm"))
        app.click((3, 2), RIGHT)
        assert len(app.document.data) == 5
        (menu,) = app.window.findChildren(PointMenu)
        return menu

    def choose(self, menu, text):
        (entry,) = [entry for entry in menu.actions() if entry.text() == text]
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())

    def test_the_class_changes(self, app, menu):
        self.choose(menu, "c1")
        assert app.document.data.labels.tolist() == [1, 1, 1, 0, 1]

    def test_the_point_is_held_out(self, app, menu):
        self.choose(menu, "Hold out for testing")
        assert app.document.data.held_out.tolist() == [False] * 4 + [True]

    def test_the_point_is_deleted(self, app, menu):
        self.choose(menu, "Delete")
        assert app.document.data.ids.tolist() == [1, 2, 3, 4]

    @pytest.mark.parametrize(("typed", "place"), [("-1.5", [3, -1.5]), ("far", [3, 2])])
    def test_a_coordinate_is_typed(self, app, menu, typed, place):
        field = menu.fields[1]
        field.selectAll()
        QTest.keyClicks(field, typed)
        QTest.keyClick(field, Qt.Key.Key_Return)
        assert app.document.data.values[4].tolist() == place
        assert any("not a number" in note for note in app.canvas.picture.notes) == (typed == "far")


def test_clear_and_undo_have_buttons(app):
    buttons = app.workspace.toolbar.buttons
    assert not buttons["undo"].isEnabled()
    app.press(buttons["delete"])
    assert len(app.document.data) == 0
    app.press(buttons["undo"])
    assert len(app.document.data) == 10


class TestFingers:
    def touch(self, app, *events):
        """Each event maps fingers to what they do, and where."""
        surface, screen = app.canvas.viewport(), QTest.createTouchDevice()
        sequence = QTest.touchEvent(surface, screen, False)
        for event in events:
            for finger, (act, x, y) in event.items():
                getattr(sequence, act)(finger, QPoint(x, y), surface)
            sequence.commit()
        app.settle()

    def test_two_pan_and_zoom_and_add_no_point(self, app):
        before = app.canvas.mapping
        self.touch(
            app,
            {0: ("press", 200, 200)},
            {0: ("move", 200, 200), 1: ("press", 300, 200)},
            {0: ("move", 180, 260), 1: ("move", 380, 260)},
            {0: ("release", 180, 260), 1: ("move", 380, 260)},
            {1: ("release", 380, 260)},
        )
        assert len(app.document.data) == 10
        held = before.to_data(np.array([(200.0, 200), (300, 200)]))
        now = app.canvas.mapping.to_pixels(held)  # New tick labels may shift the box a little.
        assert now == approx(np.array([(180, 260), (380, 260)]), abs=10)

    def test_a_tap_adds_one_point(self, app):
        self.touch(app, {0: ("press", 120, 100)}, {0: ("release", 120, 100)})
        assert len(app.document.data) == 11
        assert app.canvas.mapping.to_pixels(app.document.data.values[-1]) == approx(
            [120, 100], abs=2
        )


def test_a_click_along_w_goes_back_to_the_slice_and_changes_no_point(app):
    document = labelled(*blobs(1, n=20, d=5))
    app.open(document, step=END)
    assert app.canvas.plane.projected
    bounds, (left, _, _, top) = app.session.view.bounds, app.canvas.mapping.bounds
    start = app.canvas.plane.xy[0]
    app.drag(start, start + np.array([1, 0]))
    app.keys("+")
    app.click((0.98 * left, top - 0.1))
    assert not app.canvas.plane.projected
    assert (app.document, app.session.view.bounds) == (document, bounds)


def test_choosing_regression_says_what_became_of_the_classes(app):
    app.workspace.sidebar.model.choices[REGRESSION].trigger()
    assert "ignores the classes" in app.canvas.picture.notes[0]


@pytest.mark.parametrize("width", [300, 620])
def test_the_legend_keeps_to_two_rows_and_keeps_the_pins(app, width):
    document = labelled(*blobs(0))
    pins = tuple(Pin(document.with_settings(C=C), END, True) for C in (0.1, 1, 10))
    app.open(document, step=9, view=replace(View(), overlays=all_overlays(), pins=pins))
    canvas = app.canvas
    rows = legend_rows("", legend_entries(canvas.picture), width, canvas.text_font, canvas.theme)
    said = [mark.texts[0] for row in rows for mark in row if isinstance(mark, Texts)]
    assert len(rows) == 2
    assert sum(text.startswith("SVM") for text in said) == 3
