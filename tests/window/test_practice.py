"""Practice and homework in the real window."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.core.scene import Scene, View
from playground.explain.numbers import number
from playground.files import documents
from playground.pictures.marks import Texts
from playground.practice.questions import PointQuestion
from playground.window.practice import homework
from playground.window.preferences import Appearance
from tests.driver import dots, ends, marks
from tests.helpers import blobs, labelled, regression, three_points


def settle(app):
    app.settle()
    while app.window.practice.busy:
        app.settle()
    app.settle()


def answer(app, *texts):
    """By the keyboard alone."""
    for text in texts:
        QApplication.focusWidget().selectAll()
        QTest.keyClicks(QApplication.focusWidget(), text)
        app.keys("Return")
    settle(app)
    return app.workspace.questions.verdict.text()


def practise(app, document, **scene):
    app.open(document, **scene)
    app.keys("X")
    settle(app)
    return app.workspace.questions


@pytest.mark.parametrize(
    "document",
    [
        three_points("perceptron"),
        three_points("svm"),
        regression([0, 1, 2, 3], [1, 3, 2, 6], rate=0.1),
    ],
)
def test_nothing_in_sight_tells_the_answer(app, document):
    practise(app, document, step=0 if document.model.key == "svm" else 1)
    step, space = app.frame.step, app.workspace
    drawn = [mark for mark in app.canvas.picture.marks if not isinstance(mark, Texts)]
    styles = [style for mark in drawn for style in getattr(mark, "glyphs", None) or [mark.style]]
    allowed = {"", "c0", "c1", "point", "the line so far", "this step"}
    assert {style.label for style in styles} <= allowed
    assert not any(part.isVisible() for part in (space.explanation, space.linked, space.readout))
    assert "of ?" in space.transport.position.text
    assert not app.status
    assert ("i = 1, j = 3" in space.questions.problem.toPlainText().replace("\xa0", " ")) == (
        not step
    )
    app.canvas.setFocus()
    app.keys("Right", "End", "S", "Space")
    app.click((2, 2))
    assert (app.frame.step, app.frame.shortcut, app.document) == (step, False, document)
    app.keys("X")
    settle(app)
    assert (space.explanation.isVisible(), space.questions.isVisible()) == (True, False)


def test_a_wrong_answer_is_drawn_and_named_then_come_the_hint_and_the_working(app):
    panel = practise(app, three_points("perceptron"), step=1)
    app.click((4, 3))
    assert panel.verdict.text() == "Point 2 is on its own side: f = 22."
    assert dots(app.canvas, "your answer") == [(4, 3)]
    app.click((1, 1))
    assert panel.verdict.text() == "Right."
    assert answer(app, "4", "4", "2") == "You added x, but y = −1."
    assert ends(app.canvas, "your answer") @ [4, 4] + 2 == pytest.approx(0, abs=1e-6)
    assert "taken from w" not in panel.working.toPlainText()
    assert "is not a number" in answer(app, "two")
    app.press(panel.hint)
    assert "taken from w" in panel.working.toPlainText()
    app.press(panel.hint)
    settle(app)
    assert "(2,\xa02)" in panel.working.toPlainText().replace(", ", ",\xa0")
    assert "leaves" not in panel.working.toPlainText() + app.status
    assert not marks(app.canvas, "your answer")
    assert ends(app.canvas, "the line so far") @ [2, 2] == pytest.approx(0, abs=1e-6)


def test_a_round_by_keyboard_ends_with_a_score(app):
    panel = practise(app, three_points("perceptron"), step=5)
    answer(app, "1")
    answer(app, "3", "2", "2", "-2")
    assert QApplication.focusWidget() is panel.next
    app.keys("Return")
    answer(app, "3", "1", "2/2", "-3")
    assert panel.prompt.text() == "Your score: 3 of 4 at the first try."
    assert (app.frame.step, app.session.view.practice) == (7, False)
    assert QApplication.focusWidget() is panel.another


def test_support_vectors_are_marked_by_clicks(app):
    panel = practise(app, three_points("svm", hard_margin=True), solved=True)
    app.pick(panel.kinds, "The widest margin")
    settle(app)
    assert not marks(app.canvas, "support vector")
    for xy in ((3, 3), (4, 3), (1, 1), (4, 3)):
        app.click(xy)
    assert app.session.view_state.selected.tolist() == [1, 3]
    app.keys("Return")
    assert "not the scale" in answer(app, "1", "1", "-4")
    for box, text in zip(panel.boxes, ("1/2", ".5", "-2"), strict=False):
        box.setText(text)
    app.press(panel.check)
    answer(app, "2*sqrt(2)")
    assert panel.prompt.text() == "Your score: 2 of 3 at the first try."


@pytest.mark.parametrize("model", ["perceptron", "regression", "svm"])
def test_another_can_be_solved_and_undone(app, model):
    own = labelled(*blobs(0, n=60), model)
    panel = practise(app, own)
    app.press(panel.another)
    settle(app)
    assert len(app.document.data) <= 6
    panel.take_keyboard()
    now = app.window.practice.round
    while not now.finished:
        if now.question is None:
            app.keys("Return")
        elif isinstance(now.question, PointQuestion):
            answer(app, " ".join(map(str, now.question.answer)))
        else:
            texts = [number(x).replace("−", "-") for x in now.question.answer]
            assert answer(app, *texts) == "Right."
    assert now.right == now.asked >= 4
    app.session.undo()
    settle(app)
    assert (app.document, panel.isVisible()) == (own, False)


def test_a_changed_setting_asks_anew_and_a_new_theme_does_not(app):
    practise(app, three_points("perceptron"))
    answer(app, "1")
    app.window.preferences.set(appearance=Appearance.DARK)
    settle(app)
    assert app.workspace.questions.prompt.text() == "Make the update for point 1."
    app.session.edit(app.document.with_settings(ties="positive"), "")
    settle(app)
    app.click((1, 1))
    assert app.workspace.questions.verdict.text() == "Right."


def test_a_saved_scene_can_be_a_practice_step(app):
    scene = Scene(three_points("perceptron"), 4, view=View(practice=True))
    app.open(documents.decode(documents.encode(scene)))
    settle(app)
    assert "The last update used point 3." in app.workspace.questions.problem.toPlainText()
    app.open(three_points("perceptron"))
    settle(app)
    assert not app.workspace.questions.isVisible()


def test_homework_from_the_menu_follows_the_conventions(app, monkeypatch, tmp_path):
    def fill_in(dialog):
        dialog.count.setValue(2)
        return True

    monkeypatch.setattr(homework.HomeworkDialog, "exec", fill_in)
    monkeypatch.setattr(homework, "choose_folder", lambda *_: tmp_path / "set")
    app.open(regression(np.arange(30), np.arange(30) % 7, loss="sum"))
    with app.qtbot.waitSignal(app.session.told, timeout=30_000):
        app.menu("Homework…")
    assert (tmp_path / "set" / "key.pdf").read_bytes().startswith(b"%PDF")
    second = documents.open_scene(tmp_path / "set" / "sheet-02.playground").document
    assert (second.settings.loss, len(second.data)) == ("sum", 4)


def test_practice_that_ends_before_it_has_begun_leaves_no_questions(app):
    app.open(three_points("perceptron"))
    app.session.open(Scene(three_points("svm"), view=View(practice=True)))
    app.open(three_points("logistic"))
    assert app.workspace.explanation.isVisible() and not app.workspace.questions.isVisible()


def test_an_exercise_of_the_last_model_cannot_be_chosen(app):
    panel = practise(app, three_points("svm"))
    app.session.open(Scene(three_points("logistic")))
    panel.kinds.activated.emit(0)  # Before the panel has heard of the change
    settle(app)
    assert app.document == three_points("logistic") and not app.workspace.practising
