"""Unexpected exceptions, planted in each kind of place that Qt calls."""

import importlib
import inspect
import pkgutil
import subprocess
import sys
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog

import playground.window
from playground.core.run import Run
from playground.core.trainer import Trainer
from playground.files import documents
from playground.files.examples import example
from playground.plots.drawing.plot import Plot
from playground.plots.drawing.still import Still
from playground.window import dialogs
from playground.window.crashes import Crashes
from playground.window.overrides import guard_overrides, overrides
from playground.window.panels.example import open_example
from playground.window.panels.readout import Readout
from playground.window.preview_cells import Cells

pytestmark = [
    pytest.mark.qt_no_exception_capture,
    pytest.mark.qt_log_ignore("QPainter::end: Painter ended with", extend=True),
]
PLACES = {
    "the canvas's paint": (Still, "paint"),
    "the readout's paint": (Readout, "_widths"),
    "the canvas's layout": (Plot, "_box"),
    "a panel's slot": (Readout, "draw"),
    "a tick of play": (Trainer, "seek"),
    "training": (Run, "advance"),
    "making a frame": (Run, "frame"),
    "starting a run": (Run, "__init__"),
}


def messages(app):
    return [box for box in app.window.findChildren(dialogs.ErrorMessage) if box.isVisible()]


@pytest.mark.parametrize("place", PLACES)
def test_an_error_that_keeps_coming_is_told_once(app, qtbot, monkeypatch, tmp_path, place):
    keep, trainer = Mock(), app.session.trainer
    monkeypatch.setattr(sys, "excepthook", Crashes(app.window, keep).catch)
    open_example(app.session, example("xor"))
    trainer.set_speed(100)
    trainer.play()
    fault = Mock(side_effect=ZeroDivisionError("planted"))
    with monkeypatch.context() as planted:
        planted.setattr(*PLACES[place], fault)
        app.down((0.013, 0.017))
        app.up((0.013, 0.017))
        qtbot.waitUntil(lambda: bool(messages(app)))
        qtbot.wait(30)
        (message,) = messages(app)
        assert keep.called and not trainer.progress.playing
        buttons = {button.text(): button for button in message.buttons()}
        app.press(buttons["Copy details"])
        assert "ZeroDivisionError: planted" in QApplication.clipboard().text()
        assert message.isVisible()
        app.press(buttons["Close"])

        with qtbot.waitActive(app.window):
            app.window.activateWindow()
        app.keys("Space", "Right", "Right")
        qtbot.wait(30)
        calls = fault.call_count
        qtbot.wait(50)
        assert (messages(app), fault.call_count) == ([], calls)
        assert not any(timer.isActive() for timer in trainer.findChildren(QTimer))

        path = tmp_path / "rescued.playground"
        monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
        app.keys("Ctrl+S")
        assert documents.open_scene(path).document == app.document
        assert len(app.document.data.ids) == len(example("xor").scene().document.data.ids) + 1

    app.keys("Ctrl+Z", "Home", "Right")
    assert (app.frame.step, app.frame.document) == (1, app.document)


def test_an_error_that_returns_is_noted_and_a_new_one_is_told(app, qtbot, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", Crashes(app.window, Mock()).catch)
    for error, told in (KeyError, 1), (KeyError, 0), (IndexError, 1):
        fault = Mock(side_effect=error)
        QTimer.singleShot(0, lambda fault=fault: fault())
        qtbot.wait(20)
        assert len(messages(app)) == told
        for message in messages(app):
            message.close()
    assert "come back" in app.window.statusBar().currentMessage()


def test_every_method_that_qt_calls_is_guarded():
    """Qt's names are the only ones in mixed case, so a new kind of override shows up here."""
    for module in pkgutil.walk_packages(playground.window.__path__, "playground.window."):
        importlib.import_module(module.name)
    guard_overrides()
    known = set(overrides())
    assert (Readout, "paintEvent") in known
    assert [entry for entry in known if not hasattr(getattr(*entry), "__wrapped__")] == []

    kinds = [QObject]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__module__.startswith("playground."):
            methods = [name for name, value in vars(kind).items() if inspect.isfunction(value)]
            assert {(kind, name) for name in methods if not name.islower()} <= known


UNGUARDED_AT_START = """
import importlib, pkgutil
import playground.window.app
from playground.window.overrides import guard_overrides, overrides

guard_overrides()
for module in pkgutil.walk_packages(playground.__path__, "playground."):
    if module.name != "playground.__main__":
        importlib.import_module(module.name)
print(*{k.__module__ for k, name in overrides() if not hasattr(getattr(k, name), "__wrapped__")})
"""


def test_only_the_preview_is_imported_too_late_for_the_first_guard():
    late = subprocess.check_output([sys.executable, "-c", UNGUARDED_AT_START], text=True).split()
    assert set(late) <= {"playground.window.preview", "playground.window.preview_cells"}


def test_opening_a_table_guards_the_preview(app, monkeypatch, tmp_path):
    monkeypatch.setattr(Cells, "rowCount", inspect.unwrap(Cells.rowCount))
    monkeypatch.setattr(QDialog, "exec", lambda _: 0)
    (tmp_path / "table.csv").write_text("x,y\n1,2\n3,5\n")
    app.window.filing.open(tmp_path / "table.csv")
    assert hasattr(Cells.rowCount, "__wrapped__")
