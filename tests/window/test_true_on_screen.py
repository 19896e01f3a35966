"""What the window says fits the model, the tool and the moment."""

import re

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from playground.core.run import END
from playground.explain.typed import typed_class, typed_row
from playground.files.examples import example
from tests.driver import LEFT, PLAIN, RIGHT, dots
from tests.helpers import five_points, labelled, three_points


def type_on(app, text):
    """As fast as can be: nothing else happens between one key and the next."""
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), {"\n": "\r"}.get(key, key))
    app.settle()


def start_typing(app):
    app.keys("Ctrl+N")
    sheet = app.tab("points").view
    plus = sheet.visualRect(sheet.model().index(0, 0)).center()
    QTest.mouseClick(sheet.viewport(), LEFT, PLAIN, plus)
    return sheet


@pytest.mark.parametrize(
    "text",
    [
        "3\t3\t1\n4\t3\t+1\n1\t1\t-1\n",
        "3\n3\n1\n4\n3\n1\n1\n1\n-1\n",
        "3\t3\t1\t4\t3\t1\t1\t1\t-1\t",
        "3, 3, 1\n4,3,1\n1 1 -1\n",
        "(3, 3, 1)\n[4, 3, 1]\n(1,1,-1)\n",
        "3\t3\t7\n1\n4\t1x\t3\t1\n1\t1\t-1\n",  # Two slips, each typed again
    ],
)
def test_a_textbook_s_table_is_typed_row_after_row(app, text):
    sheet = start_typing(app)
    type_on(app, text)
    assert (dots(app.canvas, "+1"), dots(app.canvas, "−1")) == ([(3, 3), (4, 3)], [(1, 1)])
    assert (sheet.hasFocus(), app.document.data.classes) == (True, ("−1", "+1"))
    app.keys("Esc", "End")
    assert (app.readout["w"], app.readout["b"]) == ("(1, 1)", "−3")


@pytest.mark.parametrize("begun", ["9\t9\t", "9\t9"])
def test_escape_drops_a_row_that_was_begun(app, begun):
    sheet = start_typing(app)
    type_on(app, begun + "\x1b")
    sheet.setFocus()
    type_on(app, "3\n4\n1\n")
    assert dots(app.canvas, "+1") == [(3, 4)]


def test_a_refusal_shows_on_an_empty_canvas_too(app):
    start_typing(app)
    type_on(app, "0, 0, 0\n")
    assert "“0” is not a class. Type one of: −1, +1." in app.canvas.picture.notes


def test_with_labels_0_and_1_the_and_gate_is_typed_as_it_is_printed(app):
    sheet = start_typing(app)
    app.keys("Esc")
    app.pick(app.field("label_notation").findChild(QComboBox), "0 and 1")
    sheet.setFocus()
    type_on(app, "0 0 0\n0 1 0\n1 0 0\n1 1 1\n")
    assert (dots(app.canvas, "1"), len(dots(app.canvas, "0"))) == ([(1, 1)], 3)


def test_the_view_moves_only_for_a_typed_point_that_is_out_of_sight(app):
    start_typing(app)
    first = app.session.view.bounds
    type_on(app, "3, 3, 1\n")
    assert app.session.view.bounds == first
    type_on(app, "170, 65, -1\n")
    left, right, bottom, top = app.canvas.mapping.bounds
    assert left < 3 < 170 < right and bottom < 3 < 65 < top


def test_regression_calls_its_target_y(app):
    app.keys("Ctrl+2")
    sheet = start_typing(app)
    type_on(app, "0\t1\n1, 3\n")
    app.keys("Esc", "S")
    assert (app.readout["w"], app.canvas.picture.up.title) == ("2", "y")
    assert sheet.model().columns[2].name == "y"
    app.open(example("houses").scene())
    assert app.canvas.picture.up.title == f"{app.document.target_name} (y)"


def test_a_class_is_typed_by_its_name_its_value_or_its_beginning():
    assert [typed_class(text, ("−1", "+1")) for text in ("1", "-1", "1.0", "＋1")] == [1, 0, 1, 1]
    irises = ("setosa", "versicolor", "virginica")
    assert [typed_class(text, irises) for text in ("S", "vi")] == [0, 2]
    for text, classes in ("v", irises), ("0", ("−1", "+1")), ("1", ("10", "20")), (" ", ("a",)):
        with pytest.raises(ValueError, match="not a class"):
            typed_class(text, classes)
    assert typed_row("1,5", 2) is None


@pytest.mark.parametrize("model", ["Ctrl+1", "Ctrl+3"])
def test_with_many_classes_the_views_name_the_pair_that_is_explained(app, model):
    app.open(example("iris").scene())
    app.open(app.document.prepared(all_features=False))
    app.keys(model, "End")
    first, second = re.search(r"(\w+) \(y = −1\) against (\w+) \(y", app.page).groups()
    for tab in {"dual", "lift", "outputs", "weights"} & set(app.tabs):
        assert app.tab(tab).plots[0].picture.title.startswith(f"{first} against {second}")
    assert app.tab("points").pair.text() == f"{first} against {second}"


def test_the_pair_on_show_at_the_end_is_one_that_failed(app):
    places = [(0, 0), (2, 0), (1, 0), (3, 0), (0, 9), (3, 9)]
    app.open(labelled(places, [0, 0, 1, 1, 2, 2], "perceptron"), step=END)
    assert "c0 (y = −1) against c1" in app.page
    assert app.tab("lift").plots[0].picture.title.startswith("c0 against c1")
    assert "c0 against c1" in app.status


def test_another_model_never_has_the_old_one_s_curve(app):
    old, shown = app.session.view_state.curve, []
    app.session.changed.connect(lambda view_state: shown.append(view_state.curve))
    app.keys("Ctrl+3")
    assert old is not None and old not in shown and shown[-1] is not None


def test_with_a_hard_margin_no_text_speaks_of_c(app):
    app.open(five_points("svm", C=np.inf, method="smo"))
    table, said = app.tab("points").table, []
    while app.frame.status is None:
        app.keys("Right")
        said += [app.page, *(column.tip for column in table.columns)]
    assert [text for text in said if re.search(r"\bC\b", text)] == []


def test_the_hint_for_a_pair_lasts_only_while_the_second_point_is_awaited(app):
    app.open(five_points("svm", method="smo"))
    waiting = "Now click the second point of the pair."
    for then in (lambda: app.keys("P"), lambda: app.keys("Esc"), lambda: app.click((2, 1))):
        app.keys("N")
        app.click((1, 2))
        assert waiting in app.canvas.picture.notes
        then()
        assert waiting not in app.canvas.picture.notes


def test_a_message_goes_when_its_advice_has_been_taken(app):
    app.open(three_points("perceptron"), step=END)
    app.keys("N")
    app.click((3, 3))
    assert "Go back" in app.canvas.picture.notes[0]
    app.keys("Left")
    assert app.canvas.picture.notes == []


def test_hints_fit_the_tool_in_hand(app):
    app.keys("E")
    assert app.canvas.picture.notes == ["Press Space to train."]
    app.keys("Ctrl+N")
    assert "Press P" in app.canvas.picture.notes[0] and "Press P" in app.page
    app.keys("P")
    assert app.canvas.picture.notes[0].startswith("Click to add")
    app.click((0, 0), RIGHT)
    assert "A click adds one, and a right-click the other" in app.page
