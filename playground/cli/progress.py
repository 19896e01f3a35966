"""One line on a terminal's standard error, which says what a slow command is doing."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from time import monotonic

from playground.core.activity import activity
from playground.explain.names import text_width
from playground.i18n import tr

QUIET = 1.0  # Seconds before the line first appears
EVERY = 0.2


class ProgressLine:
    def __init__(self) -> None:
        self._lock, self._width = Lock(), 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        """A pipe or a file gets nothing."""
        if sys.stderr is None or not sys.stderr.isatty():
            yield
            return
        done = Event()
        writer = Thread(target=self._keep_up, args=(done,), daemon=True)
        writer.start()
        try:
            yield
        finally:
            done.set()
            writer.join()
            self._write("")

    @contextmanager
    def erased(self) -> Iterator[None]:
        """While something else is printed."""
        with self._lock:
            self._write("")
            yield

    def _keep_up(self, done: Event) -> None:
        began, pause = monotonic(), QUIET
        while not done.wait(pause):
            what, seconds, pause = activity() or tr("Working"), int(monotonic() - began), EVERY
            with self._lock:
                self._write(tr("{what} ({seconds} s)", what=what, seconds=seconds))

    def _write(self, text: str) -> None:
        """Over the last text, with spaces and no escape codes, which not every terminal knows."""
        while text and text_width(text) >= shutil.get_terminal_size().columns:
            text = text[:-1]
        width = text_width(text)
        if width or self._width:
            with suppress(OSError):  # The terminal may have been closed.
                line = text + " " * (self._width - width)
                print(f"\r{line}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = width


PROGRESS = ProgressLine()
