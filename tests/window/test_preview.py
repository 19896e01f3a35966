import threading
from concurrent.futures import CancelledError

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from playground.files import tables
from playground.models.regression import REGRESSION
from playground.plots.drawing.date_ticks import date_ticks
from playground.window import dialogs
from playground.window.predictions import PredictionsDialog
from playground.window.preview import PreviewDialog
from tests.driver import LEFT, PLAIN

BIRDS = "id,kind,isle,bill,mass\n1,a,n,3.5,40\n2,b,n,NA,41\n3,b,s,4.5,52\n4,a,s,3.1,38\n"


class Preview:
    def __init__(self, app, dialog):
        self.app, self.dialog = app, dialog

    error = property(lambda self: self.dialog.error.text())
    notes = property(lambda self: self.dialog.notes.toPlainText())
    can_open = property(lambda self: self.dialog.open_button.isEnabled())

    @property
    def ticked(self):
        columns = self.dialog.columns
        items = [columns.item(row, 0) for row in range(columns.rowCount())]
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]

    def shown(self, key):
        picker = self.dialog.pickers[key]
        return picker.currentText() if picker.isVisible() else None

    def cell(self, row, column, role=Qt.ItemDataRole.DisplayRole):
        return self.dialog.grid.model().index(row, column).data(role)

    def wait(self):
        self.app.qtbot.waitUntil(lambda: not self.dialog.worker.busy, timeout=20_000)

    def pick(self, key, name):
        self.app.pick(self.dialog.pickers[key], name)
        self.wait()

    def click(self, name, part, x):
        columns = self.dialog.columns
        (row,) = [k for k in range(columns.rowCount()) if columns.item(k, 0).text() == name]
        box = columns.visualItemRect(columns.item(row, part))
        place = QPoint(box.left() + x, box.center().y())
        QTest.mouseClick(columns.viewport(), LEFT, PLAIN, place)
        return place

    def tick(self, name):
        self.click(name, 0, 10)
        self.wait()

    def set(self, name, part, choice):
        """Part 1 is the kind, and 2 the role."""
        self.click(name, part, 20)
        menu = self.dialog.columns.menu
        (entry,) = [entry for entry in menu.actions() if entry.text() == choice]
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())
        self.wait()

    def rename(self, name, new):
        columns = self.dialog.columns
        QTest.mouseDClick(columns.viewport(), LEFT, PLAIN, self.click(name, 0, 60))
        editor = columns.findChild(QLineEdit)
        QTest.keyClicks(editor, new)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        QApplication.processEvents()
        self.wait()

    def listed(self, part):
        columns = self.dialog.columns
        return [columns.item(k, part).text().rstrip(" ▾") for k in range(columns.rowCount())]

    def press(self, name):
        QTest.mouseClick(getattr(self.dialog, f"{name}_button"), LEFT)
        self.wait()

    def opened(self):
        self.press("open")
        assert self.dialog.result() == QDialog.DialogCode.Accepted
        return self.dialog.loaded.data


@pytest.fixture
def preview(app, tmp_path):
    def preview(content, *, encoding="utf-8", wait=True):
        path = content
        if isinstance(content, str):
            path = tmp_path / "table.csv"
            path.write_bytes(content.encode(encoding))
        dialog = PreviewDialog(app.window, path, path.name, app.session.view_state.theme)
        dialog.show()
        made = Preview(app, dialog)
        if wait:
            made.wait()
        return made

    return preview


@pytest.fixture
def answer(app, monkeypatch):
    """Has the window's next preview answered with this button."""

    def answer(button):
        def run(dialog):
            dialog.show()
            own = Preview(app, dialog)
            own.wait()
            own.press(button)
            return dialog.result()

        monkeypatch.setattr(PreviewDialog, "exec", run, raising=False)

    return answer


def test_the_guessed_target_can_be_changed_and_the_dropped_row_is_reported(preview):
    own = preview(BIRDS)
    assert "The target is “kind”, which comes first" in own.notes
    own.pick("target", "isle")
    assert (own.shown("positive"), own.ticked) == ("s", ["bill", "mass"])
    own.pick("target", "kind")
    assert (own.error, own.shown("positive")) == ("", "b")
    assert "Dropped 1 row for a missing value: row 2." in own.notes
    own.tick("bill")
    assert "Dropped" not in own.notes
    own.pick("positive", "a")
    data = own.opened()
    assert (data.columns, data.classes) == (("mass",), ("b", "a"))
    assert data.labels.tolist() == [1, 0, 0, 1]


def test_each_column_shows_its_kind_and_role_and_they_can_be_changed(preview):
    own = preview(BIRDS)
    assert own.listed(1) == ["Identifier", "Category", "Category", "Number", "Number"]
    assert own.listed(2) == ["Unused", "Target", "Unused", "Feature", "Feature"]
    own.set("mass", 2, "Target")
    own.set("bill", 1, "Identifier")
    own.set("id", 1, "Number")
    own.tick("isle")
    own.rename("isle", "island")
    assert (own.dialog.isVisible(), own.shown("regression")) == (True, "Regression")
    assert own.listed(2) == ["Feature", "Unused", "Feature", "Unused", "Target"]
    data = own.opened()
    assert data.columns == ("id", "island = s", "mass")
    assert data.values.tolist() == [[1, 0, 40], [2, 0, 41], [3, 1, 52], [4, 1, 38]]


def test_a_column_that_costs_many_rows_is_left_out_with_one_click(preview):
    own = preview("a,b,y\n1,?,p\n2,?,q\n3,5,p\n4,6,q\n")
    assert "“b”" in own.dialog.leave_button.text()
    own.press("leave")
    assert not own.dialog.leave_button.isVisible()
    assert own.opened().values.tolist() == [[1], [2], [3], [4]]


def test_one_class_can_stand_against_the_rest(preview):
    own = preview("x,label\n1,p\n2,q\n3,r\n")
    own.pick("positive", "q against the rest")
    assert own.shown("positive") == "q against the rest"
    assert own.opened().labels.tolist() == [0, 1, 0]


def test_doubtful_dates_ask_for_their_order_and_then_label_the_axis(preview, app):
    own = preview("day,price\n01/02/2024,1.5\n01/03/2024,2\n01/06/2024,4\n")
    assert ("date order" in own.error, own.can_open) == (True, False)
    own.pick("date_order", "Day first")
    assert own.opened().values[:, 0].tolist() == [0, 29, 121]
    app.open(tables.table_scene(own.dialog.loaded))
    assert app.canvas.grid[0][29] == "2024-03"
    day = app.canvas.picture.across.first_day
    assert date_ticks(day, 0.1, 0.9, 4) == tuple((k / 4, f"02-01 {6 * k:02}:00") for k in (1, 2, 3))
    assert date_ticks(day, -100, 900, 4)[:2] == ((-31, "2024"), (335, "2025"))
    assert date_ticks(day, 1e90, 1e99, 4) == ()


def test_new_rows_get_predictions_which_can_be_saved(app, tmp_path, monkeypatch):
    app.open(tables.table_scene(tables.load(tables.read_table("a,b,y\n0,1,p\n5,1,q\n"))))
    (tmp_path / "new.csv").write_text("b,a\n1,9\n1,-3\n")
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: tmp_path / "new.csv")
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "out.csv")

    def run(dialog):
        dialog.show()
        own = Preview(app, dialog)
        app.qtbot.waitUntil(lambda: own.can_open)
        assert (own.cell(0, 2), own.cell(1, 2), app.session.view_state.frame.step) == ("q", "p", 0)
        own.press("open")
        app.qtbot.waitUntil(lambda: not dialog.isVisible())

    monkeypatch.setattr(PredictionsDialog, "exec", run, raising=False)
    app.menu("Predict new rows…")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["b,a,predicted y", "1,9,q", "1,-3,p"]


def test_a_stray_word_is_shown_and_its_column_can_be_left_out(preview):
    rows = [f"{k * 2},{'five' if k == 70 else k % 7},{k / 4}\n" for k in range(100)]
    own = preview("x,<b>,y\n" + "".join(rows))
    assert "Row 71 of column “<b>” holds “five”" in own.error
    grid = own.dialog.grid
    assert grid.rowAt(0) < 70 < grid.rowAt(grid.viewport().height() - 1)
    assert own.cell(70, 1, Qt.ItemDataRole.ForegroundRole) == QColor(grid.theme.wrong)
    assert (own.shown("target"), own.ticked) == ("y", ["x", "<b>"])
    own.tick("<b>")
    data = own.opened()
    assert (data.columns, len(data)) == (("x", "y"), 100)


def test_a_guessed_encoding_is_named_and_can_be_changed(preview):
    own = preview("编号,密度,含糖率,好瓜\n1,0.697,0.46,是\n2,0.666,0.091,否\n", encoding="gbk")
    assert "The encoding is a guess: gb18030" in own.notes
    assert (own.shown("encoding"), own.ticked) == ("GBK, GB18030", ["密度", "含糖率"])
    own.pick("encoding", "UTF-8")
    assert ("not utf-8" in own.error, own.can_open, own.cell(0, 0)) == (True, False, None)
    own.pick("encoding", "GBK, GB18030")
    assert (own.cell(0, 3), "guess" in own.notes, own.can_open) == ("是", False, True)


def test_the_separator_header_and_task_can_be_changed(preview):
    own = preview("23;24\n1,5;0\n2,5;1\n3,5;0\n4,5;1\n")
    assert [own.shown(key) for key in ("separator", "header", "decimal")] == [
        *("Semicolon", "None", "1,5")
    ]
    own.pick("separator", "Tab")
    assert not own.can_open
    own.pick("separator", "From the file")
    own.pick("header", "A row of names")
    assert (own.shown("target"), own.shown("regression")) == ("24", "Classes")
    own.pick("regression", "Regression")
    assert own.shown("positive") is None
    assert own.opened().values.tolist() == [[1.5, 0], [2.5, 1], [3.5, 0], [4.5, 1]]


def test_another_sheet_can_be_chosen_when_the_first_is_refused(preview, tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Clean")):
        for row in (["x", "y"], [1, 2.5], [3, 4.5], [4, 7]):
            sheet.append(row)
    book.active["CV1000000"] = "oops"
    book.save(tmp_path / "book.xlsx")
    own = preview(tmp_path / "book.xlsx")
    assert ("stray cell" in own.error, own.shown("separator")) == (True, None)
    own.pick("sheet", "Clean")
    assert own.opened().values.tolist() == [[1, 2.5], [3, 4.5], [4, 7]]


def test_two_of_a_thousand_columns_take_three_clicks(preview):
    header = ",".join(f"f{k}" for k in range(1000))
    own = preview("\n".join([header, *(",".join([str(k / 2)] * 1000) for k in range(4))]))
    assert (len(own.ticked), own.cell(3, 999)) == (999, "1.5")
    own.press("none")
    assert (own.error, own.can_open) == ("Choose at least one feature.", False)
    own.tick("f1")
    own.tick("f3")
    assert "Features: 2." in own.notes
    own.press("all")
    assert len(own.opened().columns) == 1000


def test_a_long_load_shows_progress_and_stops_on_cancel(preview, app, monkeypatch):
    go_on, stopped = threading.Event(), threading.Event()

    def slow(source, reading, progress):
        progress(0.4)
        go_on.wait(20)
        try:
            progress(0.5)
        except CancelledError:
            stopped.set()
            raise

    monkeypatch.setattr(tables, "read_table", slow)
    own = preview(BIRDS, wait=False)
    app.qtbot.waitUntil(lambda: own.dialog.bar.value() == 40)
    assert (own.dialog.bar.isVisible(), own.can_open) == (True, False)
    assert not own.dialog.pickers["target"].isEnabled()
    own.press("cancel")
    go_on.set()
    assert stopped.wait(20)


def test_pasted_cells_open_and_a_cancel_changes_nothing(app, answer):
    QApplication.clipboard().setText("change\tprice\n-1\t100,5\n0\t130\n2\t170\n")
    before = app.document
    answer("cancel")
    app.keys("Ctrl+V")
    assert app.document is before
    answer("open")
    app.menu("Paste a table…")
    QApplication.clipboard().clear()
    assert app.document.model is REGRESSION
    assert app.document.data.values.tolist() == [[-1, 100.5], [0, 130], [2, 170]]


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Its successor is missing from Qt 6.10.
def test_a_dropped_file_opens(app, answer, tmp_path):
    path, content = tmp_path / "dropped.txt", QMimeData()
    path.write_text("+1 1:2 2:3\n-1 2:1\n")
    content.setUrls([QUrl.fromLocalFile(path)])
    answer("open")
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 300), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
        QApplication.sendEvent(app.window, event)
        assert event.isAccepted()
    app.qtbot.waitUntil(lambda: "dropped.txt" in app.window.windowTitle())
    assert app.document.data.values.tolist() == [[2, 3], [0, 1]]
