import csv
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from playground.window import dialogs, exporting
from playground.window.preferences import Appearance
from tests.driver import LEFT
from tests.helpers import five_points, three_points, xor
from tests.plots.reopen import Pdf, difference, gif_frames, opened, pixels, svg_pixels, svg_texts


@pytest.fixture
def start(app, tmp_path, monkeypatch):
    """Chooses an entry of the menu, and answers the file dialog with this name."""

    def start(entry, name):
        monkeypatch.setattr(dialogs, "file_to_save", lambda *_: name and tmp_path / name)
        (command,) = [own for own in app.workspace.actions() if own.text() == entry]
        command.trigger()

    return start


@pytest.fixture
def export(app, start, tmp_path):
    def export(entry, name):
        with app.qtbot.waitSignal(app.session.told, timeout=30_000) as told:
            start(entry, name)
        assert told.args == [f"Exported “{name}”."]
        return (tmp_path / name).read_bytes()

    return export


def on_screen(widget):
    return pixels(widget.grab().toImage())


@pytest.mark.parametrize("appearance", [Appearance.LIGHT, Appearance.DARK])
def test_a_picture_of_the_canvas_is_as_on_screen(app, export, appearance):
    app.window.preferences.set(appearance=appearance)
    app.open(five_points("svm"))
    app.session.look(bounds=(-2, 5, 0, 4))
    app.keys("Right", "Right")
    screen = on_screen(app.canvas)
    png = opened(export("Picture of the canvas…", "a.png"))
    assert max(png.shape) >= 1920
    assert difference(png, screen) < 0.003
    svg = export("Picture of the canvas…", "a.svg")
    assert difference(svg_pixels(svg), screen) < 0.003
    assert "margins" in svg_texts(svg)
    assert "margins" in Pdf(export("Picture of the canvas…", "a.pdf")).text


def test_the_clipboard_gets_the_canvas_or_the_linked_view_as_on_screen(app):
    def copied(keys):
        with app.qtbot.waitSignal(app.session.told):
            app.keys(keys)
        return pixels(QApplication.clipboard().image())

    app.open(five_points("svm"), step=2)
    screen = on_screen(app.canvas)
    assert difference(copied("Ctrl+C"), screen) < 0.003
    app.keys("W")
    for tab in ("curve", "dual", "gram", "lift", "outputs"):
        view = app.tab(tab)
        if tab == "lift":
            plot = view.plots[0]
            centre, size = plot.mapping.bounds.centre, plot.mapping.bounds.size
            app.drag(centre + size * 0.4, centre + size * 0.3, plot=plot)
        assert difference(copied("Ctrl+Shift+C"), on_screen(view)) < 0.01, tab
    QApplication.clipboard().clear()


def test_the_gif_holds_the_whole_run_whatever_the_step(app, export):
    app.open(three_points("perceptron"), step=2)
    frames, _ = gif_frames(export("The run as a GIF…", "run.gif"))
    assert len(frames) == 8 + 7 * 7  # Seven more for each glide
    assert frames[0].shape[:2] == (app.canvas.height(), app.canvas.width())
    assert app.frame.step == 2


def test_a_gif_shows_its_progress_and_a_cancel_keeps_the_old_file(
    app, start, tmp_path, monkeypatch
):
    monkeypatch.setattr(exporting, "PATIENCE", 0)
    (tmp_path / "run.gif").write_text("old")
    app.open(xor("perceptron"))
    start("The run as a GIF…", "run.gif")
    dialog = app.window.findChild(QProgressDialog)
    app.qtbot.waitUntil(lambda: dialog.isVisible() and dialog.value() > 2)
    assert dialog.value() < dialog.maximum() == 101
    with app.qtbot.waitSignal(app.session.told) as told:
        QTest.mouseClick(dialog.findChild(QPushButton), LEFT)
    app.settle()
    assert told.args == ["The export was cancelled."]
    assert not app.window.findChildren(exporting.Export)
    assert (tmp_path / "run.gif").read_text() == "old"


def test_the_text_exports_hold_the_scene(app, export):
    document = three_points("perceptron")
    app.open(replace(document, data=replace(document.data, classes=("=1+1", "b"))), step=3)
    steps = export("Step table…", "a.csv").decode("utf-8-sig").splitlines()
    assert [row[0] for row in csv.reader(steps)][1:] == ["0", "1", "2", "3"]
    assert export("Worksheet…", "a.tex").startswith(b"\\documentclass")
    assert b"import numpy" in export("Python script…", "a.py")
    assert b"'=1+1" in export("Data as CSV…", "data.csv")


@pytest.mark.parametrize(("name", "cause"), [("a.jpg", ".png, .svg"), ("nowhere/a.png", "folder")])
def test_a_failed_export_names_the_cause(app, start, tmp_path, monkeypatch, name, cause):
    reports = []
    monkeypatch.setattr(dialogs, "report", lambda _, message: reports.append(message))
    start("Picture of the canvas…", name)
    app.qtbot.waitUntil(lambda: bool(reports))
    assert cause in reports[0]
    assert not list(tmp_path.glob("**/a.*"))
