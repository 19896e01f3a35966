"""Nothing that took effort is lost without a question, and nothing else is asked about."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from playground.files import documents, lessons
from playground.files.examples import example
from playground.window import dialogs
from playground.window.preview import PreviewDialog
from tests.driver import LEFT, PLAIN


@pytest.fixture
def user(monkeypatch, tmp_path):
    """Presses the buttons named in `presses`, one in each message, and keeps what was `asked`."""
    user = SimpleNamespace(presses=[], asked=[])

    def answer(box):
        user.asked.append(box.text())
        wanted = user.presses.pop(0) if user.presses else box.escapeButton().text()
        next(button for button in box.buttons() if button.text() == wanted).click()

    monkeypatch.setattr(QMessageBox, "exec", answer)
    return user


@pytest.fixture
def save_to(monkeypatch, tmp_path):
    def choose(name):
        monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / name)
        return tmp_path / name

    return choose


@pytest.fixture
def table(app, qtbot, monkeypatch, tmp_path):
    """A data file, opened through the preview."""

    def accept(dialog):
        dialog.show()
        qtbot.waitUntil(lambda: not dialog.worker.busy)
        dialog.hide()
        app.window.activateWindow()
        return True

    monkeypatch.setattr(PreviewDialog, "exec", accept)
    path = tmp_path / "pets.csv"
    path.write_text("a,b,kind\n3,3,dog\n4,3,dog\n1,1,cat\n1,2,cat\n")
    app.window.filing.open(path)
    app.settle()
    return path


def at_risk(app):
    """The title's mark and the recovery copy always agree."""
    assert app.window.isWindowModified() == bool(app.window.unsaved_work())
    return app.window.isWindowModified()


def points_in(path):
    return len(documents.open_scene(path).document.data)


class TestWhatCountsAsWork:
    def test_one_stroke_of_the_brush_on_an_example_does(self, app, user):
        app.menu(example("xor").title)
        app.keys("B")
        app.drag((-1, 0), (1, 0))
        brushed = app.document
        assert at_risk(app)
        app.menu(example("moons").title)
        assert (len(user.asked), app.document) == (1, brushed)

    def test_a_few_clicks_on_an_example_do_not(self, app, user):
        app.add_points(4)
        assert not at_risk(app)
        app.add_points(1)
        assert at_risk(app)
        app.keys("Ctrl+Z")
        app.menu(example("moons").title)
        assert app.window.close()
        assert user.asked == []

    def test_an_example_that_is_drawn_again_does_not(self, app):
        app.menu(example("moons").title)
        first = app.document
        app.press(app.workspace.sidebar.example.again)
        assert (app.document != first, at_risk(app)) == (True, False)
        app.keys("Ctrl+Z")
        assert (app.document, at_risk(app)) == (first, False)

    def test_on_a_table_a_point_does_and_a_setting_does_not(self, app, table, user):
        app.keys("Ctrl+3")
        app.type_in(app.field("C").edit, "10")
        assert not at_risk(app)
        app.add_points(1)
        assert at_risk(app)
        app.keys("Ctrl+Z")
        assert (app.window.close(), user.asked) == (True, [])

    def test_in_a_document_with_a_file_any_change_does(self, app, save_to):
        save_to("work.playground")
        app.keys("Ctrl+S", "Ctrl+3")
        assert at_risk(app)

    @pytest.mark.parametrize(("name", "keys"), [("a.playground", []), ("a.lesson", ["Ctrl+M"])])
    def test_a_file_that_has_been_deleted_does(self, app, user, save_to, name, keys):
        path = save_to(name)
        app.keys(*keys, "Ctrl+S")
        path.unlink()
        assert len(app.window.unsaved_work()) == 1
        user.presses = ["Save"]
        assert app.window.close()
        assert path.exists()


class TestTwoWindowsOnOneFile:
    @pytest.mark.parametrize(("press", "kept"), [("Cancel", 11), ("Replace", 12), ("Save as…", 11)])
    def test_the_second_save_asks(self, app, new_app, user, save_to, press, kept):
        path = save_to("work.playground")
        app.keys("Ctrl+S")
        other = new_app()
        other.window.filing.open(path)
        other.add_points(1)
        other.window.filing.save()
        assert user.asked == []
        copy, user.presses = save_to("copy.playground"), [press]
        app.add_points(2)
        assert app.window.filing.save() == (press != "Cancel")
        assert (points_in(path), copy.exists()) == (kept, press == "Save as…")

    def test_so_does_a_lesson_s(self, app, new_app, user, save_to):
        path = save_to("mine.lesson")
        app.keys("Ctrl+M", "Ctrl+S")
        other = new_app()
        other.window.filing.open(path)
        other.keys("Ctrl+M", "Ctrl+S")
        assert not app.window.filing.save()
        assert (len(user.asked), len(lessons.open_lesson(path).slides)) == (1, 2)


class TestWritingALesson:
    @pytest.fixture(autouse=True)
    def drafted(self, app):
        """A slide of 4 points, with 12 more on its canvas."""
        app.keys("Ctrl+N")
        app.add_points(4)
        app.keys("Ctrl+M")
        app.add_points(12)

    @staticmethod
    def sizes(lesson):
        return [len(slide.scene.document.data) for slide in lesson.slides]

    @pytest.mark.parametrize(("press", "size"), [("Store", 16), ("Discard", 4)])
    def test_saving_asks_about_the_canvas(self, app, user, save_to, press, size):
        path, user.presses = save_to("mine.lesson"), [press]
        app.keys("Ctrl+S")
        assert (self.sizes(lessons.open_lesson(path)), len(app.document.data)) == ([size], size)
        assert not app.window.presentation.unsaved
        app.add_points(1)
        assert app.window.presentation.unsaved
        assert not app.window.close()

    def test_the_recovery_copy_holds_it_wherever_the_teacher_has_gone(self, app):
        for entry in ("Back to my own work", "Edit the lesson", "Projector"):
            app.menu(entry)
            assert self.sizes(app.window.unsaved_work()[-1].content) == [16]

    def test_adding_it_as_the_next_slide_leaves_the_first_alone(self, app):
        app.keys("Ctrl+M")
        presentation = app.window.presentation
        assert (self.sizes(presentation.lesson), presentation.drafts) == ([4, 16], {})

    def test_it_is_there_again_after_a_visit_to_another_slide(self, app):
        app.keys("Ctrl+M")
        app.add_points(1)
        app.keys("PgUp")
        assert len(app.document.data) == 4
        assert app.workspace.left.editor.slides.item(1).text().endswith("(changed)")
        app.keys("PgDown")
        assert len(app.document.data) == 17
        app.keys("Ctrl+Z")
        assert app.window.presentation.drafts == {}

    def test_an_answer_that_is_switched_off_stays_with_its_slide(self, app):
        editor, ask = app.workspace.left.editor, "Ask, then show the end of the run"
        app.pick(editor.asks, ask)
        QTest.keyClicks(editor.answer, "Seven.")
        app.pick(editor.asks, "No question")
        app.press(editor.buttons["store"])
        app.press(editor.buttons["add"])
        app.pick(editor.asks, ask)
        assert editor.answer.toPlainText() == ""
        app.menu("Previous slide")
        app.pick(editor.asks, ask)
        assert editor.answer.toPlainText() == "Seven."

    def test_ctrl_backspace_in_a_text_erases_no_points(self, app):
        editor = app.workspace.left.editor
        for field in (editor.title, editor.text):
            field.setFocus()
            QTest.keyClicks(field, "two words")
            app.keys("Ctrl+Backspace", "Ctrl+Del")
            assert len(app.document.data) == 16
        app.canvas.setFocus()
        app.keys("Ctrl+Backspace")
        assert len(app.document.data) == 0


class TestADialogLikeGtk:
    """It reports an empty filter, never changes the name, and asks only about the name as typed."""

    @pytest.fixture
    def choose(self, app, monkeypatch, tmp_path):
        def choose(names, kind=0):
            def answer(dialog):
                offered = dialog.selectedFiles()[0]
                dialog.filterSelected.emit("")
                dialog.selectedNameFilter = lambda: dialog.nameFilters()[kind]
                typed = str(tmp_path / (names.pop(0) or offered))
                dialog.selectedFiles = lambda: [typed]
                return True

            monkeypatch.setattr(QFileDialog, "exec", answer)
            kinds = {".png": "PNG", ".pdf": "PDF"}
            return dialogs.file_to_save(app.window, tmp_path / "plot.png", kinds).name

        return choose

    def test_the_chosen_kind_gives_the_suffix_unless_one_is_typed(self, choose):
        assert choose([None], kind=1) == "plot.pdf"
        assert choose(["week 1.2"], kind=1) == "week 1.2.pdf"
        assert choose(["plot.pdf"], kind=0) == "plot.pdf"

    def test_a_name_without_its_suffix_replaces_nothing_unasked(self, choose, user, tmp_path):
        (tmp_path / "week1.png").touch()
        user.presses = ["Choose another name", "Replace"]
        assert choose(["week1", "week2"]) == "week2.png"
        assert choose(["week1"]) == "week1.png"


@pytest.mark.parametrize("entry", ["Step table…", "Data as CSV…"])
def test_an_export_never_replaces_the_data_file(app, table, user, save_to, entry):
    before = table.read_bytes()
    save_to("pets.playground")
    app.keys("Ctrl+S")
    save_to(table.name)
    app.menu(entry)
    assert ("would be lost" in user.asked[0], table.read_bytes()) == (True, before)


def test_saving_data_says_what_only_a_document_holds(app, table, save_to, monkeypatch):
    def export():
        with app.qtbot.waitSignal(app.session.told):
            app.menu("Data as CSV…")

    said = []
    monkeypatch.setattr(dialogs, "notify", lambda _, message: said.append(message))
    save_to("out.csv")
    export()
    assert said == []
    app.open(app.document.prepared(test_share=0.5))
    export()
    assert "2 test rows" in said[0]


def test_a_drop_is_only_ever_a_copy(app, monkeypatch):
    received, content, action = [], QMimeData(), Qt.DropAction
    monkeypatch.setattr(app.window.filing, "receive", received.append)
    content.setText("1,2\n3,4")
    shift = Qt.KeyboardModifier.ShiftModifier
    for handle in (app.window.dragEnterEvent, app.window.dragMoveEvent, app.window.dropEvent):
        event = QDropEvent(QPointF(), action.MoveAction | action.CopyAction, content, LEFT, shift)
        assert event.proposedAction() == action.MoveAction
        handle(event)
        assert (event.isAccepted(), event.dropAction()) == (True, action.CopyAction)
    only_move = QDropEvent(QPointF(), action.MoveAction, content, LEFT, PLAIN)
    app.window.dropEvent(only_move)
    app.settle()
    assert (only_move.isAccepted(), len(received)) == (False, 1)
