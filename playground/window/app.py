"""Starts the window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from playground.core.scene import Scene
from playground.window.background import switch_threads_often
from playground.window.crashes import Crashes
from playground.window.desktops import input_method_variables
from playground.window.icons import app_icon
from playground.window.main_window import MainWindow
from playground.window.preferences import Preferences
from playground.window.recovery import Recovery

NAME = "hyperplane-playground"


def run(source: Scene | str | None, learner: Path | None = None) -> int:
    """`source` is a scene, a file to open, or `example:KEY`. `learner` is a file of code to run."""
    # Python's own handler would wait for an event. Unsaved work has its copy, as for any kill.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    switch_threads_often()
    os.environ.update(input_method_variables(os.environ))
    app = QApplication([NAME])
    app.setApplicationName(NAME)
    app.setStyle("Fusion")
    app.setWindowIcon(app_icon())
    store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, "preferences")
    window = MainWindow(Preferences(store, app))
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    recovery = Recovery(window, Path(data, "recovery"))
    sys.excepthook = Crashes(window, recovery.keep).catch
    window.show()

    def begin() -> None:
        if isinstance(source, Scene):
            window.session.open(source)
        elif source is not None:
            window.filing.open(source)
        if learner is not None:
            window.own_learner.run(learner)
        recovery.offer()

    QTimer.singleShot(0, window, begin)
    status = app.exec()
    sys.excepthook = sys.__excepthook__
    recovery.finish()
    app.shutdown()
    return status
