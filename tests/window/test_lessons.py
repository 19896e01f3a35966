from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollBar

from playground.core.run import END, frame_at
from playground.core.work import finish
from playground.files.lessons import MAX_TEXT, open_lesson, shipped_lessons
from playground.files.markup import paragraphs
from playground.files.staging import Pane, Staging
from playground.window import dialogs, projector
from playground.window.language import apply_language
from playground.window.teaching.notes import NotesWindow
from tests.helpers import five_points, three_points
from tests.plots.reopen import Pdf
from tests.window.test_practice import answer, settle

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


def project(app, monkeypatch):
    """The projector view as on a screen of 1280×720, whatever the tests' own screen is."""
    monkeypatch.setattr(projector.Projector, "scale", projector.SCALE)
    monkeypatch.setattr(projector.Projector, "follow", lambda _: None)
    app.keys("F5")


def assert_legible(app, slide, *, asking):
    workspace, where = app.workspace, slide.title
    panes = workspace.panes | (
        {Pane.WORKING: workspace.questions} if slide.scene.view.practice else {}
    )
    in_sight = {pane for pane, widget in panes.items() if widget.isVisible()}
    assert in_sight == slide.staging.shown(asking=asking), where
    assert app.window.size().toTuple() == (1280, 720), where
    assert workspace.left.page.type_size >= 21, where
    assert not [bar for bar in workspace.findChildren(QScrollBar) if bar.isVisible()], where


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("key", SHIPPED)
def test_a_clicker_walks_each_lesson_and_nothing_scrolls_or_shows_early(
    app, key, language, monkeypatch
):
    app.window.preferences.set(language=language)
    app.settle()
    entry = app.window.menus.lessons.actions()[list(SHIPPED).index(key)]
    assert entry.text() == SHIPPED[key].title.get(language)
    entry.trigger()
    project(app, monkeypatch)
    slides = open_lesson(SHIPPED[key].path).slides
    for slide in slides:
        question = squeezed(slide.title.get(language)) + words(slide.text, language)
        assert squeezed(slide_text(app)) == question
        assert_shows(app, slide.scene)
        assert_legible(app, slide, asking=slide.reveal is not None)
        if slide.reveal:
            assert app.session.view_state.best is None
            assert Pane.PINS not in slide.staging.held or not app.canvas.view_state.pins
            app.keys("PgDown")
            assert squeezed(slide_text(app)) == question + words(slide.reveal.answer, language)
            assert_shows(app, slide.revealed)
            assert_legible(app, slide, asking=False)
        app.keys("PgDown")
    assert app.window.presentation.index == len(slides) - 1
    assert not app.window.isWindowModified()


def go_to(app, key, title):
    app.window.filing.open(SHIPPED[key].path)
    places = app.workspace.left.places
    app.pick(places, next(name for _, name in places.options if name.endswith(f"  {title}")))


def test_a_question_hides_the_rest_of_the_run_and_going_back_asks_again(app):
    go_to(app, "perceptron", "Does every update help?")
    transport = app.workspace.transport
    app.keys("T")
    assert (transport.position.text, app.session.view_state.curve.steps[-1]) == ("step 3 of ?", 3)
    app.press(app.workspace.left.answer)
    assert (transport.position.text, app.readout["w"]) == ("step 4 of 7", "(0, 0)")
    app.keys("PgUp")
    assert (transport.position.text, app.readout["w"]) == ("step 3 of ?", "(1, 1)")


def test_the_optimum_waits_for_the_answer(app):
    go_to(app, "regression", "The best line")
    app.session.look(overlays=app.session.view.overlays | {"optimum"})
    app.settle()
    assert app.session.view_state.best is None
    app.keys("PgDown")
    assert app.session.view_state.best.moment.weights.b == pytest.approx(2.2)


def test_the_answer_is_the_real_learners_on_the_points_as_they_now_are(app):
    go_to(app, "perceptron", "The update")
    app.keys("G")
    app.drag((3, 3), (2, 4))
    app.keys("PgDown")
    answer = squeezed(slide_text(app).partition("With your changes")[2])
    assert answer.startswith("w:(2,4)b:1") and "learned from" not in slide_text(app)
    app.keys("Ctrl+Z")
    assert "learned from" in slide_text(app) and "With your changes" not in slide_text(app)


def test_a_stray_click_adds_a_point_only_where_the_slide_invites_it(app):
    go_to(app, "regression", "The best line")
    app.click((1, 6))
    assert len(app.document.data) == 5
    app.keys("PgDown", "PgDown")
    app.click((1, 6))
    assert len(app.document.data) == 6
    app.keys("PgDown")
    app.menu("Back to my own work")
    app.click((0, 5))
    assert len(app.document.data) == 11


def test_a_whiteboard_can_choose_a_class_reach_the_settings_and_leave(app, monkeypatch):
    app.menu("The perceptron")
    project(app, monkeypatch)
    board = app.workspace.board
    app.press(board.classes[0])
    app.click((-4, -3))
    assert (len(app.document.data), app.document.data.labels[-1]) == (11, 0)
    app.press(board.move_points)
    app.click((2, -3))
    assert len(app.document.data) == 11
    app.press(board.settings)
    assert app.workspace.sidebar.isVisible()
    app.keys("O")
    assert app.workspace.left.page.isVisible()
    app.press(board.leave)
    assert not app.window.projector.on


def test_the_settings_key_works_in_the_projector_view_with_no_lesson(app):
    app.keys("F5", "O")
    assert app.workspace.sidebar.isVisible()
    app.keys("O")
    assert not app.workspace.sidebar.isVisible()


def test_a_large_control_sets_its_setting_and_keys_step_with_the_canvas_hidden(app):
    go_to(app, "regression", "A bigger step")
    app.keys("Right")
    assert (app.canvas.isVisible(), app.frame.step) == (False, 1)
    (form,) = app.workspace.board.forms.values()
    assert [name for name, field in form.fields.items() if field.isVisible()] == ["rate"]
    app.press(form.fields["rate"].slider)
    assert app.document.settings.rate < 0.001
    app.keys("PgDown", "PgDown")
    assert not form.isVisible()


def test_a_format_1_slide_has_every_pane_and_takes_clicks(app):
    app.window.filing.open(Path(__file__).parents[1] / "files/fixtures/format-1.lesson")
    app.settle()
    hidden = [pane for pane, widget in app.workspace.panes.items() if not widget.isVisible()]
    assert (hidden, app.workspace.toolbar.tool.adds_points) == ([Pane.PINS], True)


def test_the_notes_follow_the_slide_in_a_window_of_their_own(app):
    app.menu("The perceptron")
    app.menu("Teacher's notes")
    notes = app.window.findChild(NotesWindow)
    assert notes.isWindow() and "trace a line" in notes.toPlainText()
    assert "trace a line" not in slide_text(app)
    app.window.presentation.go(1)
    assert "no notes" in notes.toPlainText()
    app.menu("Close the lesson")
    assert not notes.isVisible()


def test_a_lesson_never_costs_the_users_own_work(app):
    app.open(five_points("svm"), step=2)
    app.click((2.5, 1.5))
    own = app.session.scene
    app.menu("The perceptron")
    app.keys("PgDown", "PgDown", "P")
    app.click((0, 4.5))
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
    go_to(app, "perceptron", "Input, model, output")
    app.keys("P")
    app.click((0, 4.5))
    app.keys("PgDown", "PgUp")
    assert len(app.document.data) == 10
    app.keys("Ctrl+Z")
    assert len(app.document.data) == 11


def test_the_settings_are_one_click_from_a_slide(app):
    app.menu("The perceptron")
    app.keys("PgDown")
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
    app.keys("End", "T")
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


def test_a_new_slide_has_the_canvas_alone_until_its_author_chooses_more(app, editor):
    presentation, form = app.window.presentation, editor.staging
    assert presentation.slide.staging == Staging() and not app.workspace.linked.isVisible()
    editor.parts.setCurrentWidget(form)
    app.pick(form.panes[Pane.LINKED], "Shown")
    app.pick(form.large, "Linked view")
    app.pick(form.controls[1], "Rate η")
    app.press(form.adds_points.box)
    panes = frozenset({Pane.CANVAS, Pane.LINKED})
    assert presentation.slide.staging == Staging(panes, frozenset(), Pane.LINKED, ("rate",), True)
    assert app.workspace.linked.width() > app.canvas.width()
    editor.parts.setCurrentWidget(editor.notes)
    QTest.keyClicks(editor.notes, "Wait.")
    assert presentation.slide.notes.get("en") == "Wait."


def test_a_question_that_would_show_its_answer_is_flagged(app, editor):
    app.pick(editor.asks, "Ask, then show the end of the run")
    assert "opens at the step" in editor.warning.text() and editor.warning.isVisible()
    editor.slides.setCurrentRow(0)
    assert not editor.warning.isVisible() and "shows its answer" in editor.slides.item(1).text()
    editor.parts.setCurrentWidget(editor.staging)
    app.pick(editor.staging.panes[Pane.WORKING], "Shown")
    assert "decide the next step" in editor.warning.text()
    app.pick(editor.staging.panes[Pane.WORKING], "With the answer")
    assert not editor.warning.isVisible()


@pytest.mark.parametrize("entry", ["Handout for students…", "Handout with answers and notes…"])
def test_a_handout_has_the_notes_only_for_the_teacher(app, editor, entry, tmp_path, monkeypatch):
    path, for_teacher = tmp_path / "handout.pdf", "notes" in entry
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    editor.notes.insertPlainText("Secret")
    app.menu(entry)
    app.qtbot.waitUntil(path.exists)
    content = path.read_bytes()
    pages = [squeezed(Pdf(content, page).text) for page in range(Pdf(content).page_count)]
    assert "Mine&<b>1.OneIsthis<i>50%_a</i>" in pages[0]
    assert ("Yes." in pages[0], "Secret" in "".join(pages)) == (for_teacher, for_teacher)
    assert pages[1:] == ([] if for_teacher else ["2Answers1.OneYes."])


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
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: dialogs.SaveAnswer.CANCEL)
    app.menu("Close the lesson")
    app.menu("The perceptron")
    assert not app.window.close()
    assert titles(app) == ["One", "Two"]


def test_a_worked_step_fits_the_projector(app, monkeypatch):
    app.menu("The perceptron")
    project(app, monkeypatch)
    app.window.resize(1280, 720)
    while not slide_text(app).startswith("Your turn"):
        app.keys("PgDown")
    settle(app)
    panel = app.workspace.questions
    panel.take_keyboard()
    assert answer(app, "4", "4", "1", "0") == "Right."
    assert "The worked step" in panel.working.toPlainText()
    assert not [bar for bar in panel.findChildren(QScrollBar) if bar.isVisible()]
