"""Two ways to do long work without freezing the window. Neither has a timer running when idle."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from playground.core.trainer import SLICE
from playground.core.work import Job, Work
from playground.files.errors import FileError

T = TypeVar("T")
_THREAD = ThreadPoolExecutor(max_workers=1)
# While a worker runs, each of Qt's calls into Python waits this long for its turn. With the usual
# 5 ms, one repaint takes half a second.
sys.setswitchinterval(0.00005)


class Errand(QObject):
    """One piece of work at a time. Starting another drops the last."""

    done = Signal(object)  # Its result
    failed = Signal(str)  # The message of a FileError

    def __init__(self, parent: QObject, interval: int) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=interval)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def cancel(self) -> None:
        self._timer.stop()

    def _poll(self) -> tuple[Any] | None:
        """The result, once there is one."""
        raise NotImplementedError

    def _go_on(self) -> None:
        self._timer.stop()  # An unexpected error must not come again and again.
        try:
            result = self._poll()
        except FileError as error:
            self.failed.emit(str(error))
            return
        if result is None:
            self._timer.start()
        else:
            self.done.emit(*result)


class Sliced(Errand):
    """For work that can pause: a few milliseconds at a time, between the window's events."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, 0)

    def start(self, work: Work[T]) -> None:
        """Short work is done before this returns."""
        self._job: Job[Any] = Job(work)
        self._go_on()

    def _poll(self) -> tuple[Any] | None:
        deadline = perf_counter() + SLICE
        while not self._job.advance():
            if perf_counter() > deadline:
                return None
        return (self._job.result,)


class Threaded(Errand):
    """For a call that cannot pause. It runs on the one worker thread, and must not touch Qt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, 10)
        self._future: Future[Any] = Future()

    def start(self, call: Callable[[], T]) -> None:
        self._future.cancel()
        self._future = _THREAD.submit(call)
        self._timer.start()

    def _poll(self) -> tuple[Any] | None:
        return (self._future.result(),) if self._future.done() else None
