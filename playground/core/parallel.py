"""Calls that cannot pause, made in a thread or a child process, as a part of work that can."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from threading import Lock, Thread
from time import monotonic
from types import ModuleType
from typing import Any, TypeVar

from playground.core.work import Work

T = TypeVar("T")
ABANDONED_AFTER = 1.0  # Seconds for which a child works on when nobody is waiting for it
_STARTING = Lock()


def result_of(future: Future[T]) -> Work[T]:
    while not wait([future], timeout=0.002).done:
        yield
    return future.result()


def in_thread(call: Callable[[], T]) -> Work[T]:
    """The call must touch no widget."""
    worker = ThreadPoolExecutor(max_workers=1)
    future = worker.submit(call)
    worker.shutdown(wait=False)
    return result_of(future)


class ChildProcess:
    """Runs generators in another process, one at a time, and collects what they yield.

    The process starts when it is first needed, and again after it has been killed or stopped. At
    the latest, it ends when this object is dropped.
    """

    def __init__(self) -> None:
        self._talker = ThreadPoolExecutor(max_workers=1)  # Only its thread touches the process.
        self._process: Any = None

    def collect(self, task: Callable[[], Iterator[T]], patience: float) -> Work[list[T | OSError]]:
        """If the child dies, or yields nothing for `patience` seconds, an error comes last."""
        asked_at, items = monotonic(), None

        def abandoned() -> bool:
            return monotonic() - asked_at > ABANDONED_AFTER

        while items is None:  # Work that was paused for long begins again.
            future = self._talker.submit(self._talk, task, patience, abandoned)
            while not wait([future], timeout=0.002).done:
                yield
                asked_at = monotonic()
            items = future.result()
        return items

    def stop(self) -> None:
        """Once the work in hand is done."""
        self._talker.submit(self._kill)

    def _talk(
        self, task: Callable[[], Iterator[T]], patience: float, abandoned: Callable[[], bool]
    ) -> list[T | OSError] | None:
        if abandoned():
            return None
        if self._process is None or not self._process.is_alive():
            self._start()
        items: list[T | OSError] = []
        try:
            self._pipe.send(task)
            heard_at = monotonic()
            while monotonic() - heard_at < patience and not abandoned():
                if self._pipe.poll(0.05):
                    if (item := self._pipe.recv()) is StopIteration:
                        return items
                    items.append(item)
                    heard_at = monotonic()
            timed_out = monotonic() - heard_at >= patience
            outcome = [*items, TimeoutError()] if timed_out else None
        except (EOFError, OSError):
            outcome = [*items, ChildProcessError("The child process ended too soon.")]
        self._kill()
        return outcome

    def _kill(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()

    def _start(self) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")  # It works in a frozen app, and with threads about.
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _STARTING, theirs, _nothing_inherited():
            self._process.start()


@contextmanager
def _nothing_inherited() -> Iterator[None]:
    """Left to itself, a child would run the user's main script again, and would prefer a module in
    the working folder to Python's own of that name."""
    main, was_safe = sys.modules["__main__"], "PYTHONSAFEPATH" in os.environ
    sys.modules["__main__"] = ModuleType("__main__")
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]


def _serve(pipe: Any) -> None:
    """The child's whole life."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    Thread(target=end_with_parent, daemon=True).start()
    with suppress(OSError):  # A windowed app has neither stream.
        os.dup2(2, 1)  # Standard output is the parent's, for its results.
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            for item in pipe.recv()():
                pipe.send(item)
            pipe.send(StopIteration)
