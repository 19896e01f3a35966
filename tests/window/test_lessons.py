import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.core.run import END, frame_at
from playground.core.work import finish
from playground.files.lessons import MAX_TEXT, open_lesson, shipped_lessons
from playground.files.markup import paragraphs
from playground.window import dialogs
from playground.window.language import apply_language
from tests.driver import dots, marks
from tests.helpers import five_points, three_points

SHIPPED = {entry.key: entry for entry in shipped_lessons()}


@pytest.fixture(autouse=True)
def back_to_english(qapp):
    yield
    apply_language("en")


def squeezed(text):
    return "".join(text.replace("\ufffc", "").split())  # Formulas are pictures.


def words(text, language):
    spans = (span for paragraph in paragraphs(text.get(language)) for span in paragraph.spans)
    return squeezed("".join(span.text for span in spans if not span.formula))


def slide_text(app):
    return app.workspace.left.page.toPlainText()


def turn_to(app, tab):
    tabs = app.workspace.left.tabs
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(tab).center())
    app.settle()


def assert_shows(app, scene):
    cold = finish(frame_at(scene.document, scene.step, scene.solved))
    assert app.document == scene.document
    assert app.frame.moment.f == pytest.approx(cold.moment.f, abs=0.02, nan_ok=True)
    assert scene.solved or app.frame.step == cold.step
    assert app.workspace.linked.tab.key == scene.view.tab


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("key", SHIPPED)
def test_a_clicker_walks_each_lesson_from_end_to_end(app, key, language):
    app.window.preferences.set(language=language)
    app.settle()
    entry = app.window.menus.lessons.actions()[list(SHIPPED).index(key)]
    assert entry.text() == SHIPPED[key].title.get(language)
    entry.trigger()
    app.settle()
    for slide in open_lesson(SHIPPED[key].path).slides:
        question = squeezed(slide.title.get(language)) + words(slide.text, language)
        assert squeezed(slide_text(app)) == question
        assert_shows(app, slide.scene)
        if slide.reveal:
            app.keys("PgDown")
            assert squeezed(slide_text(app)) == question + words(slide.reveal.answer, language)
            assert_shows(app, slide.revealed)
        assert app.workspace.left.page.fits()
        app.keys("PgDown")
    assert app.window.presentation.index == 14
    assert not app.window.isWindowModified()


def test_a_question_hides_the_rest_of_the_run_and_going_back_asks_again(app):
    app.menu("The perceptron")
    app.pick(app.workspace.left.places, "6/15  Your turn")
    transport = app.workspace.transport
    assert (transport.position.text, app.session.view_state.curve.steps[-1]) == ("step 1 of ?", 1)
    app.press(app.workspace.left.answer)
    assert (transport.position.text, app.readout["w"]) == ("step 2 of 7", "(2, 2)")
    app.keys("PgUp")
    assert (transport.position.text, app.readout["w"]) == ("step 1 of ?", "(3, 3)")


def test_the_best_line_and_the_centroid_wait_for_the_answer(app):
    app.window.filing.open(SHIPPED["regression"].path)
    app.pick(app.workspace.left.places, "4/15  Fit by hand")
    assert ("possible" in app.page, marks(app.canvas, "centroid")) == (False, [])
    app.keys("PgDown")
    assert dots(app.canvas, "centroid") == [(3, 4)]


def test_the_answer_is_the_real_learners_on_the_points_as_they_now_are(app):
    app.menu("The perceptron")
    app.pick(app.workspace.left.places, "5/15  The update")
    app.keys("G")
    app.drag((3, 3), (2, 4))
    app.keys("PgDown")
    assert app.readout["w"] == "(2, 4)"


def test_a_lesson_never_costs_the_users_own_work(app):
    app.open(five_points("svm"), step=2)
    app.click((2.5, 1.5))
    own = app.session.scene
    app.menu("The perceptron")
    app.keys("PgDown")
    app.click((0, 5))
    assert [work.content for work in app.window.unsaved_work()] == [own]
    app.menu("Back to my own work")
    assert (app.session.scene, app.workspace.sidebar.isVisible()) == (own, True)
    app.keys("PgDown")
    assert (app.window.presentation.index, len(app.document.data)) == (1, 11)
    app.press(app.workspace.left.close_lesson)
    assert app.session.scene == own
    app.keys("Ctrl+Z")
    assert len(app.document.data) == 5


def test_a_slide_opens_as_written_and_undo_brings_back_what_was_done_to_it(app):
    app.menu("The perceptron")
    app.click((0, 5))
    app.keys("PgDown", "PgUp")
    assert len(app.document.data) == 10
    app.keys("Ctrl+Z")
    assert len(app.document.data) == 11


def test_the_settings_are_one_click_from_a_slide(app):
    app.menu("The perceptron")
    turn_to(app, 1)
    app.type_in(app.field("rate").edit, "2")
    assert app.readout["w"] == "(2, 8)"
    app.keys("PgDown")
    assert app.workspace.left.page.isVisible()


@pytest.fixture
def editor(app):
    """With two slides: "One", which asks, and "Two"."""
    app.open(three_points("perceptron"), step=1)
    app.keys("Ctrl+M")
    editor = app.workspace.left.editor
    app.type_in(editor.name, "Mine & <b>")
    app.type_in(editor.title, "One")
    QTest.keyClicks(editor.text, "Is **this** <i>50%_a</i> $x^2$?")
    app.pick(editor.asks, "Ask, then show the next step")
    QTest.keyClicks(editor.answer, "Yes.")
    app.canvas.setFocus()
    app.keys("End")
    app.tab("points")
    app.press(editor.buttons["add"])
    app.type_in(editor.title, "Two")
    return editor


def titles(app):
    return [slide.title.get("en") for slide in app.window.presentation.lesson.slides]


def test_a_teacher_writes_saves_and_gives_a_lesson(app, editor, new_app, tmp_path, monkeypatch):
    path = tmp_path / "mine.lesson"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    assert app.window.isWindowModified()
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()

    student = new_app()
    student.window.filing.open(path)
    student.settle()
    assert student.window.windowTitle().startswith("Mine & <b>")
    assert slide_text(student) == "One\nIs this <i>50%_a</i> \ufffc?"
    student.keys("PgDown")
    assert ("Yes." in slide_text(student), student.frame.step) == (True, 2)
    student.keys("PgDown")
    assert (student.frame.step, student.workspace.linked.tab.key) == (7, "points")


def test_slides_are_reordered_deleted_and_brought_back(app, editor):
    app.press(editor.buttons["up"])
    assert titles(app) == ["Two", "One"]
    app.press(editor.buttons["delete"])
    assert (titles(app), app.frame.step) == (["One"], 1)
    app.press(editor.buttons["delete"])
    assert (titles(app), editor.title.isEnabled(), editor.isVisible()) == ([], False, True)
    app.press(editor.buttons["undo"])
    app.press(editor.buttons["undo"])
    assert titles(app) == ["Two", "One"]


def test_a_slide_changes_only_when_the_canvas_is_stored(app, editor):
    app.keys("Left")
    assert app.window.presentation.slide.scene.step == END
    app.press(editor.buttons["store"])
    assert app.window.presentation.slide.scene.step == 6


def test_a_second_language_is_written_beside_the_first(app, editor):
    app.menu("简体中文")
    title = app.workspace.left.editor.title
    assert (title.text(), title.placeholderText()) == ("", "Two")
    title.insert("二")
    assert app.window.presentation.slide.title.versions == (("en", "Two"), ("zh_CN", "二"))


def test_a_text_past_the_limit_is_refused_and_the_old_one_kept(app, editor):
    editor.text.insertPlainText("Kept")
    editor.text.insertPlainText("x" * MAX_TEXT)
    assert editor.text.toPlainText() == app.window.presentation.slide.text.get("en") == "Kept"
    assert "4,000" in app.canvas.picture.notes[0]


def test_an_edited_lesson_is_not_closed_without_asking(app, editor, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: dialogs.Answer.CANCEL)
    app.menu("Close the lesson")
    app.menu("The perceptron")
    assert not app.window.close()
    assert titles(app) == ["One", "Two"]
