import pytest
from PySide6.QtCore import QEvent, QSettings, Qt

from playground.window import dialogs
from playground.window.main_window import MainWindow
from playground.window.preferences import Preferences
from tests.driver import Driver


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
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: dialogs.Answer.DISCARD)
    for window in windows:
        window.close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def app(new_app):
    return new_app()
