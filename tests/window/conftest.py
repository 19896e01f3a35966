import sys
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QEvent, QSettings, Qt, QTimer
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox

from playground.window import dialogs
from playground.window.main_window import MainWindow
from playground.window.preferences import Preferences
from tests.driver import Driver

pytest.register_assert_rewrite("tests.window.promises")
PATIENCE = 2  # Seconds for which a dialog may wait for a test's answer


@pytest.fixture(autouse=True)
def no_dialog_waits(qapp, monkeypatch):
    """A modal dialog that no test answers is closed, and fails the test instead of hanging it."""
    unanswered, wait = [], QDialog.exec

    def give_up(dialog):
        if sys._getframe(2).f_code is not wait_a_little.__code__:
            return  # The test is at work inside the dialog.
        words = dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
        unanswered.append(f"{type(dialog).__name__}: {words}")
        dialog.reject()

    def wait_a_little(dialog):
        patience = QTimer(interval=1000 * PATIENCE)
        patience.timeout.connect(lambda: give_up(dialog))
        patience.start()
        answer = wait(dialog)
        patience.stop()
        assert not unanswered, "Nothing answered this dialog"
        return answer

    for kind in (QDialog, QMessageBox, QFileDialog):
        monkeypatch.setattr(kind, "exec", wait_a_little, raising=False)
    never = Mock(side_effect=AssertionError("This dialog would wait"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", never)
    yield
    assert not unanswered


@pytest.fixture
def new_app(qapp, qtbot, tmp_path, monkeypatch):
    """Opens main windows at 1280×720 that share one set of preferences."""
    windows = []
    if qapp.style().name() != "fusion":
        qapp.setStyle("Fusion")

    def open_window():
        store = QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat)
        window = MainWindow(Preferences(store))
        windows.append(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        driver = Driver(window, qtbot)
        driver.settle()
        return driver

    yield open_window
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: dialogs.SaveAnswer.DISCARD)
    for window in windows:
        window.close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def app(new_app):
    return new_app()
