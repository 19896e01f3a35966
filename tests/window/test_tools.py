"""The canvas's tools, by mouse and by keyboard."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication
from pytest import approx

from playground.core.dataset import MAX_ROWS
from playground.core.run import END
from playground.core.scene import HandLine, View
from playground.files.examples import example
from playground.models import MODELS
from playground.models.perceptron.picture import PerceptronOverlay
from playground.models.svm.picture import SvmOverlay
from playground.pictures.legend import legend_entries
from playground.pictures.overlays import Overlay
from tests.driver import MIDDLE, NO_BUTTON, PLAIN, RIGHT, dots, ends, marks, texts
from tests.helpers import all_overlays, five_points, labelled, regression, three_points


def values(app):
    return app.document.data.values.tolist()


def wheel(app, xy, notches):
    place = QPointF(*app.canvas.mapping.to_pixels(np.array(xy, float)))
    turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(place, place, QPoint(), turn, NO_BUTTON, PLAIN, phase, False)
    QApplication.sendEvent(app.canvas.viewport(), event)
    app.settle()


def test_a_clicked_point_has_no_more_decimals_than_a_pixel_shows(app):
    app.click((1.23456, -2.34567))
    x, y = values(app)[-1]
    assert (x, y) == (round(x, 2), round(y, 2)) == approx((1.23, -2.35), abs=0.02)


def test_select_relabel_move_and_delete_are_one_undo_each(app):
    app.open(five_points("perceptron"))
    start = app.document
    app.keys("V", "G")
    app.drag((1.5, 3.4), (3.4, 2.5))
    assert app.session.view_state.selected.tolist() == [2, 3]
    app.click((1, 2), modifiers=Qt.KeyboardModifier.ShiftModifier)
    app.keys("R")
    assert app.document.data.labels.tolist() == [0, 0, 0, 0, 0]
    app.drag((3, 3), (3, 2.5))
    assert values(app)[:3] == [[1, 1.5], [2, 2.5], [3, 2.5]]
    app.keys("Del")
    assert app.document.data.ids.tolist() == [4, 5]
    app.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.document == start
    assert not app.session.unsaved


def test_the_brush_sprays_along_its_path_and_the_eraser_wipes_it(app):
    app.keys("Ctrl+N", "B")
    app.drag((-3, 0), (3, 0), RIGHT)
    data = app.document.data
    assert len(data) > 20
    assert set(data.labels) == {0}
    assert np.ptp(data.values[:, 0]) > 5 > 2 > np.ptp(data.values[:, 1])
    app.keys("E")
    app.drag((-4, 0), (0, 0))
    left = app.document.data.values
    assert 0 < len(left) < len(data)
    assert not ((left[:, 0] < 0) & (np.abs(left[:, 1]) < 0.3)).any()
    assert len(app.session.history.done) == 2


def test_stacked_points_are_seen_as_such(app):
    app.open(three_points("perceptron"))
    app.keys("G")
    app.click((2, 2), RIGHT)
    app.drag((2, 2), (3, 3))
    assert "1, 4" in texts(app.canvas)
    assert dots(app.canvas, "stacked points") == [(3, 3)]


def test_the_view_moves_only_when_asked(app):
    mapping = app.canvas.mapping
    assert mapping.pixels_per_unit[0] == approx(-mapping.pixels_per_unit[1])
    app.drag((4, 4), (20, 20))
    app.keys("End")
    assert app.canvas.mapping.bounds == mapping.bounds

    app.down((0, 0), MIDDLE)
    app.move((1, 0))
    app.up((0, 0), MIDDLE)
    pixel = 1 / mapping.pixels_per_unit[0]
    moved = mapping.bounds.centre - app.canvas.mapping.bounds.centre
    assert moved == approx([1, 0], abs=1.5 * pixel)  # Both ends of the drag are whole pixels.
    before = app.canvas.mapping.to_pixels(np.array([2.0, 1.0]))
    wheel(app, (2, 1), 2)
    assert app.canvas.mapping.bounds.size == approx(mapping.bounds.size / 1.35**2, rel=0.01)
    assert app.canvas.mapping.to_pixels(np.array([2.0, 1.0])) == approx(before, abs=1)
    app.keys("F")
    assert app.canvas.mapping.bounds.top > 20
    assert len(app.session.history.done) == 1


@pytest.mark.parametrize("key", ["svm", "regression", "perceptron"])
@pytest.mark.parametrize("notches", [10, -10])
def test_extreme_zoom_keeps_distinct_labels_and_finite_marks(app, key, notches):
    document = replace(example("moons").scene().document, model=MODELS[key])
    app.open(document, step=END, view=View(overlays=all_overlays()))
    for _ in range(30):
        for _ in range(1 if notches > 0 else 6):
            app.canvas.axes.zoom_by(1.2**notches, np.array([300.0, 200.0]))
        app.settle()
        for ticks in app.canvas.grid:
            labels = list(ticks.values())
            assert len(set(labels)) == len(labels) > 0
    app.click(app.canvas.mapping.bounds.centre)
    assert np.isfinite(app.document.data.values).all()


def test_points_are_placed_and_moved_by_keyboard_alone(app):
    app.keys("Ctrl+N", "G", "Shift+Right", "Shift+Up", "Return")
    app.keys("Shift+Left", "Shift+Left", "Shift+Return")
    assert values(app) == [[1, 1], [-1, 1]]
    assert app.document.data.labels.tolist() == [1, 0]
    app.keys("]", "Shift+Down", "G", "Shift+Right", "]", "Del")
    assert values(app) == [[1.2, 0]]


def test_more_classes_can_be_clicked_and_are_voted_on(app):
    app.keys("Ctrl+3", "3")
    app.click((-5, -4))
    app.click((-5.5, -3))
    app.keys("End")
    assert app.document.data.classes == ("−1", "+1", "+2")
    assert app.status == "Converged: all 3 pairs"
    assert len(dots(app.canvas, "+2")) == 2
    app.keys("Q")
    app.click((-6, -4.5))
    assert "+2" in texts(app.canvas)
    assert "The pairs vote for +2." in app.page


def test_no_point_is_added_past_the_limit(app):
    X = np.random.default_rng(0).normal(size=(MAX_ROWS, 2))
    app.open(labelled(X, [0] * MAX_ROWS))
    app.click(app.canvas.mapping.bounds.corners[2] * 0.95)
    assert len(app.document.data) == MAX_ROWS
    assert any("of the 100,000 points are drawn" in note for note in app.canvas.picture.notes)


def test_choosing_the_textbook_order_by_hand(app):
    app.open(three_points("perceptron"))
    app.keys("N")
    places = {1: (3, 3), 2: (4, 3), 3: (1, 1)}
    app.click(places[1])
    app.click(places[2])
    assert app.frame.step == 1
    assert "not a mistake" in app.canvas.picture.notes[0]
    for point in (3, 3, 3, 2, 3, 3, 3, 1, 3, 3):
        app.click(places[point])
    assert (app.readout["w"], app.readout["b"]) == ("(2, 1)", "−5")
    app.keys(*["Ctrl+Z"] * 7)
    assert (app.readout["w"], app.readout["b"]) == ("(1, 1)", "−3")


def test_choosing_the_pair_for_smo(app):
    app.open(five_points("svm"))
    app.keys("N")
    app.click((2, 3))
    app.click((3, 2))
    assert app.frame.step == 1
    assert app.frame.moment.alphas.tolist() == [0, 1, 0, 0, 1]
    assert dots(app.canvas, "this step") == [(2, 3), (3, 2)]


def test_fit_by_hand_and_train_from_there(app):
    app.open(regression([0, 1, 2, 3], [0, 2, 1, 3]))
    app.keys("G", "L")
    line = app.session.view.line
    app.drag(line.start, (0, 0))
    app.drag(line.end, (3, 3))
    assert app.session.view.line == HandLine((0, 0), (3, 3))
    assert marks(app.canvas, "residual")[0].b[:, 1].tolist() == [0, 1, 2, 3]
    assert "0.25" in app.page
    assert "0.225" in app.page
    app.press(app.workspace.explanation.train)
    assert app.document.settings.start == (1, 0)
    assert app.readout["Loss"] == "0.25"


def test_scaling_a_line_changes_its_functional_margin_alone(app):
    app.open(three_points("svm", C=np.inf), view=View(line=HandLine((0, 4), (4, 0))))
    assert "Your line makes 0 mistakes" in app.page
    assert dots(app.canvas, "mistake") == []
    before = app.page.splitlines()
    app.workspace.explanation.scale.setFocus()
    app.keys("End")
    after = app.page.splitlines()

    def result(lines, start):
        return next(line for line in lines if line.startswith(start)).split()[-1]

    assert (result(before, "y·f ="), result(after, "y·f =")) == ("1.414", "14.14")
    assert result(before, "y·f /") == result(after, "y·f /") == "1.414"
    app.press(app.workspace.explanation.flip)
    assert len(dots(app.canvas, "mistake")) == 3
    app.press(app.workspace.explanation.remove)
    assert marks(app.canvas, "your line") == []


def test_a_prediction_is_worked_out_and_is_no_training_point(app):
    app.open(three_points("perceptron"), step=END)
    app.keys("G", "Q")
    app.click((2, 3))
    assert "1×2 + 1×3 − 3 = 2" in app.page
    assert "c1" in texts(app.canvas)
    assert len(app.document.data) == 3
    app.keys("Left")
    assert "Point" in app.page


def test_a_pinned_result_stays_while_another_model_trains(app):
    app.open(five_points("svm", C=np.inf))
    app.keys("S", "K", "Ctrl+1", "End")
    (label,) = [m.style.label for m in app.canvas.picture.marks if "SVM" in str(vars(m))]
    assert "0 mistakes" in label
    assert ends(app.canvas, label) @ [-1, 2] == approx(2)
    assert np.abs(ends(app.canvas, "boundary") @ [-1, 2] - 2).max() > 0.1
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert marks(app.canvas, label) == []


def test_pins_with_the_same_scores_each_have_a_legend_entry(app):
    app.open(five_points("perceptron"))
    app.keys("End", "K")
    app.drag((1, 2), (1, 3))
    app.keys("K")
    pins = [s for s in legend_entries(app.canvas.picture) if s.label == "Perceptron: 0 mistakes"]
    assert len({style.colour for style in pins}) == 2


def test_the_svm_overlays_measure_what_they_say(app):
    app.open(five_points("svm"), step=END)
    for overlay in (SvmOverlay.SLACK, SvmOverlay.WIDTH, Overlay.OPTIMUM, Overlay.DISTANCE):
        app.show(overlay)
    w = np.array([-2 / 3, 4 / 3])
    (slack,) = marks(app.canvas, "slack ξ")
    assert slack.a.tolist() == [[3, 2]]
    assert slack.b @ w - 1 == approx(-1, abs=1e-5)
    (width,) = marks(app.canvas, "margin width")
    assert np.linalg.norm(width.b[0] - width.b[1]) == approx(2 / np.linalg.norm(w), abs=1e-5)
    assert ends(app.canvas, "optimum") @ w == approx(1)
    app.move((2, 3))
    assert f"{(5 / 3) / np.linalg.norm(w):.3g}" in texts(app.canvas)


def test_update_counts_are_the_dual_forms_alphas(app):
    app.open(three_points("perceptron"), step=END)
    app.show(PerceptronOverlay.COUNTS)
    assert [text for text in texts(app.canvas) if "×" in text] == ["×2", "×5"]
