"""What happens after an exception that nothing expected.

PySide hands an exception in a slot or in an overridden method to `sys.excepthook`, and carries on.
So the same one may come again with every paint, or every tick of a timer.
"""

import platform
import sys
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion

from playground.i18n import tr
from playground.window import dialogs
from playground.window.main_window import MainWindow

Place = tuple[type[BaseException], str, int | None]


class Crashes(QObject):
    _caught = Signal()

    def __init__(self, window: MainWindow, keep_work: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._keep_work = window, keep_work
        self._seen: set[Place] = set()
        self._untold: list[str] = []
        self._message: dialogs.ErrorMessage | None = None
        # Queued, because no dialog may open in the middle of a paint.
        self._caught.connect(self._respond, Qt.ConnectionType.QueuedConnection)

    def catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`."""
        place: Place = kind, "", None
        for frame, line in traceback.walk_tb(trace):
            place = kind, frame.f_code.co_filename, line
        if place not in self._seen:
            self._seen.add(place)
            self._untold.append("".join(traceback.format_exception(error)))
            sys.__excepthook__(kind, error, trace)
        self._caught.emit()

    def _respond(self) -> None:
        player = self._window.session.player
        if player.progress.playing or player.progress.working:
            self._attempt(player.pause)
        if self._untold:
            self._attempt(self._keep_work)
            self._attempt(self._show_message)
        elif self._message is None:
            self._attempt(self._show_reminder)

    def _attempt(self, act: Callable[[], None]) -> None:
        """Whatever is broken may fail here too, and must not set off another round."""
        try:
            act()
        except Exception:
            traceback.print_exc()

    def _show_message(self) -> None:
        """Errors that follow while it is open are added to its details."""
        untold, self._untold = self._untold, []
        if self._message is None:
            self._message = dialogs.ErrorMessage(self._window, _versions())
            self._message.finished.connect(self._forget_message)
            self._message.open()
        self._message.add(*untold)

    def _forget_message(self) -> None:
        self._message = None

    def _show_reminder(self) -> None:
        """It has no time limit: its going would repaint the window, and so might bring it back."""
        text = tr("The error has come back. Save your work, then start the playground again.")
        if self._window.statusBar().currentMessage() != text:
            self._window.statusBar().showMessage(text)


def _versions() -> str:
    from importlib.metadata import version

    packages = (f"{name} {version(name)}" for name in ("hyperplane-playground", "numpy"))
    python = f"Python {platform.python_version()}"
    return ", ".join([*packages, f"Qt {qVersion()}", python, platform.platform()])
