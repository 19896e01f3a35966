"""The settings on the left: the form, the data's columns, and the examples."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from pytest import approx

from playground.core.kernels import KernelKind
from playground.core.run import END
from playground.files.examples import example, examples
from tests.driver import LEFT, dots, ends
from tests.helpers import five_points, three_points


def test_only_the_settings_that_apply_are_shown(app):
    app.keys("Ctrl+3")
    assert not app.field("gamma").isVisible()
    app.pick(app.field("kernel").picker, "RBF")
    assert app.document.settings.kernel is KernelKind.RBF
    assert app.field("gamma").edit.placeholderText().startswith("auto: 0.0")
    assert not app.field("tolerance").isVisible()
    app.press(app.workspace.sidebar.model.forms[app.document.model].more)
    assert app.field("tolerance").isVisible()
    app.keys("Ctrl+Z")
    assert app.field("kernel").picker.currentText() == "Linear"


def test_a_typed_setting_replays_the_run_and_gives_the_keys_back(app):
    app.open(three_points("perceptron"), step=1)
    app.type_in(app.field("rate").edit, "0.5")
    assert app.readout["w"] == "(1.5, 1.5)"
    app.keys("Right")
    assert app.frame.step == 2


@pytest.mark.parametrize(
    ("text", "cause"), [("abc", "not a number"), ("-1", "Rate"), ("nan", "Num")]
)
def test_a_bad_setting_is_refused_in_place(app, text, cause):
    app.type_in(app.field("rate").edit, text)
    assert cause in app.workspace.sidebar.model.forms[app.document.model].error.text()
    assert app.field("rate").edit.text() == "1"
    assert not app.session.history.done


def test_a_slider_is_followed_live_and_is_one_undo(app):
    app.open(five_points("svm"), step=END)
    slider = app.field("C").slider
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() // 2, 8))
    QTest.mouseMove(slider, QPoint(slider.width() - 2, 8))
    app.settle()
    assert app.document.settings.C == 10_000
    assert app.readout["w"] == "(−1, 2)"
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() - 2, 8))
    app.keys("Ctrl+Z")
    assert app.document.settings.C == 1


def test_a_slider_lets_go_when_a_key_takes_its_model_away(app):
    app.open(five_points("svm"))
    slider = app.field("C").slider
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() // 2, 8))
    app.keys("Ctrl+1")
    document = app.document
    QTest.mouseMove(slider, QPoint(slider.width() - 2, 8))
    QTest.mouseRelease(slider, LEFT)
    assert app.document is document


def test_test_points_look_different_and_never_reach_training(app):
    app.open(example("overlap").scene())
    app.type_in(app.field("test_share").edit, "25%")
    app.keys("S")
    data = app.document.data
    assert data.held_out.sum() == 20
    assert len(dots(app.canvas, "−1") + dots(app.canvas, "+1")) == 60
    before, held = ends(app.canvas, "boundary"), data.values[data.held_out]
    app.drag(held[held[:, 0].argmax()], (-4, 3))
    assert app.document.data != data
    assert ends(app.canvas, "boundary") == approx(before, abs=1e-4)
    assert "Test" in app.readout


def test_iris_is_a_slice_that_slides_and_its_one_mistake_is_row_84(app):
    app.menu(example("iris").title)
    app.keys("End")
    data, panel = app.document.data, app.workspace.sidebar.data
    assert dots(app.canvas, "mistake") == [tuple(data.values[83, 2:])]
    assert "slice at sepal length" in app.canvas.picture.notes[0]
    before = ends(app.canvas, "boundary")
    panel.cut.setFocus()
    app.keys("End")
    assert "= 7.9" in app.canvas.picture.notes[0]
    assert abs(ends(app.canvas, "boundary").mean() - before.mean()) > 0.05
    assert dots(app.canvas, "mistake") == [tuple(data.values[83, 2:])]
    app.click((2, 2))
    assert app.document.data.values[-1, :2] == approx([7.9, data.values[:, 1].mean()])


def test_other_axes_and_training_on_those_two_alone(app):
    app.open(example("iris").scene())
    panel = app.workspace.sidebar.data
    app.pick(panel.axes[0].picker, app.document.data.columns[0])
    app.press(app.field("all_features").box)
    app.keys("End")
    assert app.frame.document.features == (0, 3)
    assert app.canvas.picture.notes == []
    assert app.canvas.mapping.bounds.left > 3
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert app.canvas.mapping.bounds.left < 1


def test_one_timeline_names_each_pair_and_a_pair_can_be_chosen(app):
    app.open(example("iris").scene())
    app.keys("Right")
    assert "setosa" in app.status
    app.keys("End", "Left")
    assert app.canvas.picture.title == app.workspace.sidebar.data.pair.picker.itemText(3)
    app.pick(
        app.workspace.sidebar.data.pair.picker, app.workspace.sidebar.data.pair.picker.itemText(1)
    )
    assert app.session.view_state.weights.w == approx(app.frame.moments[0].weights.w)
    assert len(dots(app.canvas, "free support vector")) == 3
    assert set(app.tab("outputs").plots[0].picture.targets.ids) == set(range(1, 101))


def test_an_examples_size_noise_and_seed(app):
    app.menu(example("moons").title)
    panel, first = app.workspace.sidebar.example, app.document.data
    app.type_in(panel.count.edit, "300")
    assert len(app.document.data) == 300
    calm = app.document.data.values
    panel.noise.setFocus()
    app.keys("End")
    assert app.document.data.values.std() > calm.std()
    noisy = app.document.data.values
    app.press(panel.again)
    assert not np.array_equal(app.document.data.values, noisy)
    app.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.document.data == first
    assert panel.count.edit.text() == str(len(first))


def test_every_example_opens_and_is_solved(app):
    for entry in examples():
        app.menu(entry.title)
        app.keys("S")
        assert app.frame.status is not None, entry.key
        assert app.document == entry.scene().document
