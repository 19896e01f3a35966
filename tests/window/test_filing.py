"""Opening tables through the preview, and saving and opening documents."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from playground.models.regression import REGRESSION
from playground.window import dialogs
from playground.window.preview import PreviewDialog
from tests.driver import LEFT, PLAIN, dots


@pytest.fixture
def reports(monkeypatch):
    said = []
    monkeypatch.setattr(dialogs, "report", lambda _, message: said.append(message))
    return said


@pytest.fixture
def preview(app, qtbot, monkeypatch):
    """`preview(use)` has the next preview used by `use(dialog, ready)`, and then accepted."""

    def expect(use=lambda dialog, ready: None):
        def run(dialog):
            def ready():
                qtbot.waitUntil(lambda: not dialog.worker.busy)

            dialog.show()
            ready()
            use(dialog, ready)
            ready()
            app.press(dialog.open_button)
            dialog.hide()
            app.window.activateWindow()
            return dialog.result()

        monkeypatch.setattr(PreviewDialog, "exec", run)

    return expect


def open_file(app, monkeypatch, path, content=None):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: path)
    app.keys("Ctrl+O")


def test_a_plain_csv_trains_all_three_models(app, preview, monkeypatch, tmp_path):
    preview()
    open_file(app, monkeypatch, tmp_path / "t.csv", "a,b,kind\n3,3,yes\n4,3,yes\n1,1,no\n")
    assert dots(app.canvas, "yes") == [(3, 3), (4, 3)]
    for key, w in (("1", "(1, 1)"), ("3", "(0.5, 0.5)"), ("2", "0.7143")):
        app.keys(f"Ctrl+{key}", "End")
        assert app.readout["w"] == w


def test_the_preview_takes_every_choice(app, preview, monkeypatch, tmp_path):
    def use(dialog, ready):
        app.pick(dialog.pickers["target"], "kind")
        ready()
        assert "Dropped 1 row" in dialog.notes.toPlainText()
        dialog.columns.item(2, 0).setCheckState(Qt.CheckState.Unchecked)
        ready()
        assert "Dropped" not in dialog.notes.toPlainText()
        app.pick(dialog.pickers["positive"], "cat")

    preview(use)
    table = "a;b;c;sex;kind\n1,5;2;;m;cat\n2;3;1;f;dog\n3;1;2;f;dog\n"
    open_file(app, monkeypatch, tmp_path / "t.csv", table)
    data = app.document.data
    assert (data.columns, data.classes) == (("a", "b"), ("dog", "cat"))
    assert data.values.tolist() == [[1.5, 2], [2, 3], [3, 1]]


def test_an_ambiguous_number_waits_for_the_decimal_mark(app, preview, monkeypatch, tmp_path):
    def use(dialog, ready):
        assert dialog.outcome.table is None
        app.pick(dialog.pickers["decimal"], "1,5")

    preview(use)
    open_file(app, monkeypatch, tmp_path / "t.txt", "x;y\n1,234;5\n2,345;6\n3,456;8\n")
    assert app.document.model is REGRESSION
    assert app.document.data.values[0, 0] == 1.234


def test_a_table_is_pasted_or_dropped(app, preview, tmp_path):
    preview()
    QApplication.clipboard().setText("x\ty\n1\t2.5\n2\t4.5\n3\t6.5\n")
    app.keys("Ctrl+V", "S")
    assert app.readout["w"] == "2"

    path, content = tmp_path / "t.csv", QMimeData()
    path.write_text("x,y\n1,0.5\n2,3.5\n3,6.5\n")
    content.setUrls([QUrl.fromLocalFile(path)])
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, LEFT, PLAIN))
    app.settle()
    app.keys("S")
    assert app.readout["w"] == "3"
    QApplication.clipboard().clear()


def test_save_and_open_bring_back_the_points_the_step_and_the_view(app, monkeypatch, tmp_path):
    path = tmp_path / "work.playground"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    app.add_points(5)
    app.keys("Ctrl+3", "Right", "Right", "+", "T", "K")
    assert app.window.isWindowModified()
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()
    scene, readout = app.session.scene, app.readout
    app.keys("Ctrl+N")
    open_file(app, monkeypatch, path)
    assert (app.session.scene, app.readout) == (scene, readout)
    assert app.window.windowTitle().startswith("work.playground")
    recent = app.window.menus.recent
    recent.aboutToShow.emit()
    assert [entry.text() for entry in recent.actions()] == [str(path)]


def test_a_bad_document_is_refused_and_what_is_open_stays(app, reports, monkeypatch, tmp_path):
    app.click((0, 5))
    scene = app.session.scene
    open_file(app, monkeypatch, tmp_path / "cut.playground", '{"format": 1, "kin')
    assert len(reports) == 1
    assert app.session.scene == scene


def test_closing_asks_and_a_failed_save_keeps_the_window(app, reports, monkeypatch, tmp_path):
    def answer(text):
        def press():
            buttons = QApplication.activeModalWidget().buttons()
            next(button for button in buttons if button.text() == text).click()

        QTimer.singleShot(0, press)
        return app.window.close()

    app.add_points(5)
    assert not answer("Cancel")
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "gone" / "a.playground")
    assert not answer("Save")
    assert len(reports) == 1
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "a.playground")
    assert answer("Save")
    assert (tmp_path / "a.playground").exists()
