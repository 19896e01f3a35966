"""Starts the window."""

import signal

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from playground.window.icons import app_icon
from playground.window.main_window import MainWindow
from playground.window.preferences import Preferences

NAME = "hyperplane-playground"


def run(source: str | None) -> int:
    """`source` is a file to open, or `example:KEY`."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for an event.
    app = QApplication([NAME])
    app.setApplicationName(NAME)
    app.setStyle("Fusion")
    app.setWindowIcon(app_icon())
    store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, "preferences")
    window = MainWindow(Preferences(store, app))
    window.show()
    if source is not None:
        QTimer.singleShot(0, window, lambda: window.filing.open(source))
    status = app.exec()
    app.shutdown()
    return status
