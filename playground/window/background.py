"""Long work that does not freeze the window."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from playground.core.parallel import result_of
from playground.core.player import SLICE, advance_until
from playground.core.work import Job, Work
from playground.files.errors import FileError


def switch_threads_often() -> None:
    """For the start of the app. While another thread runs, each of Qt's calls into Python waits
    this long for its turn. With the usual 5 ms, one repaint takes half a second."""
    sys.setswitchinterval(0.00005)


class BackgroundTask(QObject):
    """One piece of work at a time. Starting another drops the last. When idle, no timer runs."""

    done = Signal(object)  # Its result
    failed = Signal(str)  # The message of a FileError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._call: Future[Any] = Future()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Work[Any], *, later: bool = False) -> None:
        """Do it in slices, between the window's events. The first is now, unless it is `later`."""
        self._job = Job(work)
        self._timer.start(0)
        if not later:
            self._advance()

    def start_in_thread(self, call: Callable[[], Any]) -> None:
        """For a call that cannot pause. It must touch no widget."""
        self._call.cancel()
        self._call = self._worker.submit(call)
        self._job = Job(result_of(self._call))
        self._timer.start(10)

    def cancel(self) -> None:
        self._timer.stop()

    def _advance(self) -> None:
        self._timer.stop()  # An unexpected error must not come again and again.
        try:
            ready = advance_until(self._job, perf_counter() + SLICE)
        except FileError as error:
            self.failed.emit(str(error))
            return
        if ready:
            self.done.emit(self._job.result)
        else:
            self._timer.start()
