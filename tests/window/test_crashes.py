"""Unexpected exceptions, planted in each kind of place that Qt calls."""

import importlib
import inspect
import pkgutil
import sys
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QObject, QSize, QTimer
from PySide6.QtWidgets import QApplication, QGraphicsItem, QVBoxLayout, QWidget

import playground
from playground.core.player import Player
from playground.core.run import Run
from playground.files import documents
from playground.files.examples import example
from playground.plots.drawing.painter import MarkPainter
from playground.plots.drawing.plot import Plot
from playground.plots.guard import guarded
from playground.window import dialogs
from playground.window.crashes import Crashes
from playground.window.panels.example import open_example
from playground.window.panels.readout import Readout

pytestmark = [
    pytest.mark.qt_no_exception_capture,
    pytest.mark.qt_log_ignore("QPainter::end: Painter ended with", extend=True),
]
PLACES = {
    "the canvas's paint": (MarkPainter, "paint"),
    "the readout's paint": (Readout, "_widths"),
    "the canvas's layout": (Plot, "fit"),
    "a panel's slot": (Readout, "draw"),
    "a tick of play": (Player, "_seek"),
    "training": (Run, "advance"),
    "making a frame": (Run, "frame"),
    "starting a run": (Run, "__init__"),
}


def messages(app):
    return [box for box in app.window.findChildren(dialogs.ErrorMessage) if box.isVisible()]


@pytest.mark.parametrize("place", PLACES)
def test_an_error_that_keeps_coming_is_told_once(app, qtbot, monkeypatch, tmp_path, place):
    keep, trainer, player = Mock(), app.session.trainer, app.session.player
    monkeypatch.setattr(sys, "excepthook", Crashes(app.window, keep).catch)
    open_example(app.session, example("xor"))
    trainer.set_speed(100)
    player.play()
    fault = Mock(side_effect=ZeroDivisionError("planted"))
    with monkeypatch.context() as planted:
        planted.setattr(*PLACES[place], fault)
        app.down((0.013, 0.017))
        app.up((0.013, 0.017))
        qtbot.waitUntil(lambda: bool(messages(app)))
        qtbot.wait(30)
        (message,) = messages(app)
        assert keep.called and not player.progress.playing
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
    for module in pkgutil.walk_packages(playground.__path__, "playground."):
        if module.name != "playground.__main__":
            importlib.import_module(module.name)
    kinds, overrides = [QObject, QGraphicsItem], {}
    for kind in kinds:
        kinds += kind.__subclasses__()
        for name, method in vars(kind).items() if kind.__module__.startswith("playground.") else ():
            in_qt = not name.islower() or name in ("event", "paint", "data", "flags", "sort")
            if inspect.isfunction(method) and in_qt:
                overrides[f"{kind.__name__}.{name}"] = hasattr(method, "__wrapped__")
    assert overrides["Readout.paintEvent"]
    assert [name for name, guarded in overrides.items() if not guarded] == [], "Add @guarded()"


def test_a_guarded_method_reports_its_error_and_gives_qt_an_answer(qtbot, monkeypatch):
    """Unguarded, this ends the process."""

    class Faulty(QWidget):
        @guarded(QSize())
        def sizeHint(self):
            raise KeyError

    monkeypatch.setattr(sys, "excepthook", hook := Mock())
    qtbot.addWidget(window := QWidget())
    layout = QVBoxLayout(window)
    for _ in range(3):
        layout.addWidget(Faulty())
    window.show()
    assert {call.args[0] for call in hook.call_args_list} == {KeyError}
