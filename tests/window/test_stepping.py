"""Click, drag, step and undo for each model, and look at what the plots then hold."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from pytest import approx
from sklearn.svm import SVC

from playground.core.run import END
from playground.core.scene import Scene
from playground.files.examples import example
from playground.models import MAIN_MODELS
from tests.driver import LEFT, RIGHT, dots, ends, marks
from tests.helpers import five_points, frame, regression, three_points, two_classes, xor


def lies_on(points, w, b, level=0.0):
    return len(points) > 0 and np.allclose(points @ w + b, level, atol=1e-6)


def test_the_first_screen_has_a_hint_and_plays_to_the_end(app, qtbot):
    assert "Space" in app.canvas.picture.notes[0]
    app.keys(*["Up"] * 8, "Space")
    qtbot.waitUntil(lambda: app.status == "Converged: no mistakes")
    app.settle()
    assert not app.session.player.progress.playing
    assert app.canvas.picture.notes == []
    assert dots(app.canvas, "mistake") == []


def test_the_perceptron_on_three_clicked_points(app):
    app.keys("Ctrl+N", "G")
    assert "Click to add a point" in app.canvas.picture.notes[0]
    app.click((3.1, 2.9))
    app.click((4, 3.2))
    assert "two classes" in app.canvas.picture.notes[0]
    app.click((0.9, 1), RIGHT)
    assert dots(app.canvas, "+1") == [(3, 3), (4, 3)]
    assert dots(app.canvas, "−1") == [(1, 1)]

    for w, b, point in [(3, 1, (3, 3)), (2, 0, (1, 1)), (1, -1, (1, 1))]:
        app.keys("Right")
        assert lies_on(ends(app.canvas, "boundary"), [w, w], b)
        assert dots(app.canvas, "this step") == [point]
    assert lies_on(ends(app.canvas, "before"), [2, 2], 0)
    assert dots(app.canvas, "mistake") == [(1, 1)]

    app.keys("Right")
    assert len(ends(app.canvas, "boundary")) == 0
    assert "w = 0" in app.canvas.picture.notes[0]
    app.keys("End")
    assert app.readout == {"w": "(1, 1)", "b": "−3", "Loss": "0", "Mistakes": "0 of 3"}
    app.keys("Left")
    assert (app.readout["w"], app.readout["b"]) == ("(2, 2)", "−2")
    app.keys("Home")
    assert app.frame.step == 0


def test_an_edit_replays_to_the_same_step_and_one_undo_takes_back_a_drag(app):
    app.open(three_points("perceptron"))
    app.keys("G", "Right", "Right")
    app.drag((3, 3), (2, 3))
    assert app.frame.step == 2
    assert lies_on(ends(app.canvas, "boundary"), [1, 2], 0)
    app.keys("Ctrl+Z")
    assert lies_on(ends(app.canvas, "boundary"), [2, 2], 0)
    assert not app.session.history.done
    app.keys("Ctrl+Y")
    assert (2, 3) in dots(app.canvas, "c1")


def test_the_svm_shows_margins_and_tells_free_from_bounded_vectors(app):
    app.open(five_points("svm", C=np.inf))
    app.keys("S")
    assert lies_on(ends(app.canvas, "boundary"), [-1, 2], -2)
    assert np.abs(ends(app.canvas, "margins") @ [-1, 2] - 2) == approx(1, abs=1e-5)
    assert dots(app.canvas, "free support vector") == [(1, 2), (3, 2), (3, 3)]

    app.press(app.field("hard_margin").box)
    assert app.readout["w"] == "(−0.6667, 1.333)"
    assert dots(app.canvas, "support vector at C") == [(3, 2)]
    app.keys("Ctrl+Z")
    assert app.readout["w"] == "(−1, 2)"


def test_a_solved_svm_follows_a_drag_live_and_its_history_catches_up(app):
    app.open(example("moons").scene())
    app.keys("S")
    start = app.document.data.values[0]
    app.down(start)
    for xy in start + np.array([[0.5, 0.5], [1, 1], [1.5, -1]]):
        app.move(xy)
        app.settle()
        data, kernel = app.document.data, app.frame.moment.learner.kernel
        assert app.frame.shortcut
        assert app.frame.document is app.document
        peer = SVC(C=app.document.settings.C, gamma=kernel.gamma, tol=1e-9).fit(
            data.values, data.labels
        )
        assert np.abs(peer.decision_function(ends(app.canvas, "boundary"))).max() < 0.02
    app.up(xy)
    app.settle()
    assert not app.frame.shortcut
    assert app.frame.step == frame(app.document).step
    assert len(app.session.history.done) == 1


def test_regression_draws_its_fit_and_residuals_and_follows_an_edit(app):
    app.open(regression([0, 1, 2, 3], [0, 2, 1, 3]))
    app.keys("Right")
    state = app.frame.moment.state
    assert lies_on(ends(app.canvas, "fit"), [state.w[0], -1], state.b)
    app.keys("End")
    (residuals,) = marks(app.canvas, "residual")
    assert residuals.b[:, 1] == approx([0.3, 1.1, 1.9, 2.7], abs=1e-4)
    app.click((1.5, 0))
    w, b = np.polyfit(*app.document.data.values.T, 1)
    assert np.abs(ends(app.canvas, "fit") @ [w, -1] + b).max() < 1e-4
    app.keys("Ctrl+Z")
    assert app.readout["w"] == "0.8"


def test_switching_models_keeps_the_points_and_the_view(app):
    data, bounds = app.document.data, app.canvas.mapping.bounds
    for key, model in enumerate(MAIN_MODELS, 1):
        app.keys(f"Ctrl+{key}", "End")
        assert app.frame.document.model is model
        assert app.document.data == data
        assert app.canvas.mapping.bounds == bounds


def test_an_inseparable_perceptron_can_be_stepped_and_shows_its_proof(app):
    app.open(xor("perceptron"))
    app.keys("Right", "Right")
    assert app.frame.step == 2
    app.keys("End")
    assert app.status.startswith("Inseparable")
    assert dots(app.canvas, "in both hulls") == [approx((0, 0))]
    assert len(marks(app.canvas, "convex hull")) == 2


def test_a_vertical_boundary_is_drawn(app):
    app.open(two_classes([(2, 0)], [(0, 0)], C=np.inf), step=END)
    boundary = ends(app.canvas, "boundary")
    assert boundary[:, 0] == approx(1)
    assert np.ptp(boundary[:, 1]) >= app.canvas.mapping.bounds.size[1]


def test_the_slider_and_the_curve_seek(app):
    slider = app.workspace.transport.slider
    assert slider.maximum() == 7
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() * 4 // 7, 8))
    assert app.frame.step == 4
    plot = app.tab("curve").plots[0]
    app.click((2.2, 3), plot=plot)
    assert (app.frame.step, slider.value()) == (2, 2)
    assert app.workspace.transport.position.text == "step 2 of 7"


@pytest.mark.parametrize("name", ["start", "back", "step", "end", "solve"])
def test_the_buttons_do_what_their_keys_do(app, name):
    app.keys("Right", "Right")
    app.press(app.workspace.transport.buttons[name])
    assert app.frame.step == {"start": 0, "back": 1, "step": 3, "end": 7, "solve": 7}[name]
    assert app.canvas.hasFocus()


def test_a_long_run_shows_progress_and_can_be_paused(app, qtbot):
    years = np.arange(2000, 2021)
    app.session.open(Scene(regression(years, years % 7, max_steps=10_000_000)))
    QTest.keyClick(app.canvas, Qt.Key.Key_End)
    qtbot.waitUntil(lambda: app.status.startswith("Working"))
    QTest.keyClick(app.canvas, Qt.Key.Key_Space)
    paused_at = app.frame.step
    app.settle()
    assert 0 < paused_at == app.frame.step == app.session.player.progress.length < 10_000_000
    assert app.session.view_state.curve.steps[-1] == paused_at
    assert app.workspace.transport.position.text.endswith("…")


def test_a_paused_window_runs_no_timer(app):
    app.keys("Right", "Ctrl+3", "S")
    app.drag((4, 1), (3, 0))
    assert [t for t in app.window.findChildren(QTimer) if t.isActive()] == []
