"""The child process runs a student's `fit`, and reports what that yields and prints."""

import _thread
import io
import os
import random
import reprlib
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from threading import Event, Thread
from time import monotonic
from types import ModuleType
from typing import Any

import numpy as np

from playground.core.arrays import Floats

PATIENCE = 5  # Seconds from one yield to the next
LOADING = 10  # Seconds more for the file's imports
PRINTED_IN_A_STEP, PRINTED_IN_ALL = 2_000, 1_000_000  # Characters


class Fault(Enum):
    RAISED = auto()
    NO_FIT = auto()
    NO_YIELD = auto()
    NOT_A_PAIR = auto()
    W_SHAPE = auto()
    B_SHAPE = auto()
    NOT_FINITE = auto()
    STUCK = auto()
    DIED = auto()


@dataclass
class Failure(Exception):
    fault: Fault
    detail: str = ""
    line: int | None = None

    def __reduce__(self) -> tuple[type, tuple[Fault, str, int | None]]:
        return Failure, (self.fault, self.detail, self.line)


@dataclass
class Transcript:
    """What the code did, or a stretch of that."""

    thetas: list[bytes] = field(default_factory=list)  # For each step: w, then b, as floats
    printed: dict[int, str] = field(default_factory=dict)  # By the step that it led up to
    failure: Failure | None = None


class Printout(io.TextIOBase):
    def __init__(self) -> None:
        self._text, self._room = "", PRINTED_IN_ALL

    def write(self, text: str) -> int:
        self._text += text[: PRINTED_IN_A_STEP + 1 - len(self._text)]
        return len(text)

    def take(self) -> str:
        text, self._text, room = self._text, "", max(min(self._room, PRINTED_IN_A_STEP), 0)
        self._room -= len(text)
        return text if len(text) <= room else text[:room] + "…"


class Watchdog(Thread):
    """Interrupts the main thread, as Ctrl+C would, once the deadline has passed."""

    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self.deadline, self.dismissed = monotonic() + seconds, Event()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.start()

    def run(self) -> None:
        while not self.dismissed.wait(0.1):
            if monotonic() > self.deadline:
                _thread.interrupt_main()
                return


def run_fit(
    path: Path, source: bytes, X: Floats, y: Floats, steps: int, patience: float
) -> Iterator[Transcript]:
    """Up to so many steps, in stretches of a twentieth of a second."""
    news, printout, sent_at, t = Transcript(), Printout(), monotonic(), 0
    watchdog = Watchdog(patience + LOADING)
    with redirect_stdout(printout), redirect_stderr(printout):
        try:
            fit = _load(path, source)
            watchdog.deadline = monotonic() + patience
            yield Transcript()
            if not isinstance(updates := fit(X, y), Iterator):
                raise Failure(Fault.NO_YIELD)
            width = X.shape[1]
            for t, update in enumerate(islice(updates, steps), 1):
                try:
                    news.thetas.append(_theta(update, width).tobytes())
                except Failure as failure:
                    failure.line = getattr(getattr(updates, "gi_frame", None), "f_lineno", None)
                    t -= 1
                    raise
                if text := printout.take():
                    news.printed[t] = text
                watchdog.deadline = monotonic() + patience
                if monotonic() - sent_at > 0.05:
                    yield news
                    news, sent_at = Transcript(), monotonic()
        except Failure as failure:
            news.failure = failure
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            news.failure = _failure(error, path)
        finally:
            watchdog.dismissed.set()
    if text := printout.take():
        news.printed[t + 1] = text
    yield news


def _load(path: Path, source: bytes) -> Any:
    """As an import would, in the file's own folder. Seeds are fixed, so that a run repeats."""
    os.chdir(path.parent)
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    sys.argv, os.environ["MPLBACKEND"] = [str(path)], "Agg"  # A plot's window would wait for ever.
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    module = sys.modules["own_learner"] = ModuleType("own_learner")
    module.__file__ = str(path)
    exec(compile(source, str(path), "exec"), vars(module))
    if not callable(fit := getattr(module, "fit", None)):
        raise Failure(Fault.NO_FIT)
    return fit


def _theta(update: object, width: int) -> Floats:
    try:
        if not isinstance(update, tuple | list):
            raise TypeError
        w, b = (np.asarray(part).astype(float, casting="same_kind") for part in update)
    except (TypeError, ValueError):
        raise Failure(Fault.NOT_A_PAIR, reprlib.repr(update)) from None
    if w.size != width or w.squeeze().ndim > 1:
        raise Failure(Fault.W_SHAPE, str(w.shape))
    if b.size != 1:
        raise Failure(Fault.B_SHAPE, str(b.shape))
    theta = np.append(w, b)
    if not np.isfinite(theta).all():
        raise Failure(Fault.NOT_FINITE, "b" if np.isfinite(w).all() else "w")
    return theta


def _failure(error: BaseException, path: Path) -> Failure:
    """The line is the last that ran in the student's own file."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
    line, words = lines[-1] if lines else None, str(error)
    if isinstance(error, KeyboardInterrupt):
        return Failure(Fault.STUCK, line=line)
    if isinstance(error, SyntaxError) and error.filename == str(path):
        line, words = error.lineno, error.msg
    return Failure(Fault.RAISED, f"{type(error).__name__}: {words[:500]}".removesuffix(": "), line)
