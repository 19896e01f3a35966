"""Plays a document's run, and emits each step as signals. The core's one QObject.

All work is done on the caller's thread, in slices of a few milliseconds. The frame that is wanted
comes first, then the rest of the run, then its curve. With nothing left to do, no timer runs.
"""

import math
from dataclasses import dataclass
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from playground.core.curve import Curve, CurveMeter
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.outcome import CannotTrain, Status
from playground.core.parts import Calibration, Pair
from playground.core.run import END, Run, shortcut
from playground.core.work import Job, Work

FIRST_SLICE = 0.010  # Seconds spent at once on a wanted frame, so that it makes the next paint
SLICE = 0.004
NEWS = 0.1  # Seconds between reports on a long run
WORTH_FINISHING = 0.3  # In a gesture, a replay younger than this is finished before the next.
TICK = 16  # Milliseconds between frames when playing fast


@dataclass(frozen=True)
class Progress:
    length: int  # Steps known so far
    ending: Status | None  # How the run ends, once that is known
    waiting: bool  # The wanted frame is not ready yet
    working: bool
    playing: bool


class Trainer(QObject):
    stepped = Signal(object)  # Frame
    weights_changed = Signal(object)  # Weights of the watched pair, or None
    support_vectors_changed = Signal(object)  # The ids of its points with α > 0
    blocked = Signal(object)  # CannotTrain
    curve_changed = Signal(object)  # Curve, or None
    progressed = Signal(object)  # Progress

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.frame: Frame | None = None
        self.obstacle: CannotTrain | None = None
        self.curve: Curve | None = None
        self.step = 0  # The step that is wanted; END follows the run's end through edits
        self.solved = False  # The exact answer is wanted, however the run ends
        self.speed = 2.0  # Steps a second; infinite is flat out
        self.pair: Pair | None = None  # The pair of classes to watch; None is the one in training

        self._run: Run | None = None
        self._wanted: Job[Frame] | None = None
        self._ahead: Job[None] | None = None
        self._ending: Status | None = None
        self._fixed: Calibration | None = None
        self._previewing = self._in_gesture = self._behind = self._following = False
        self._wants_curve = self._paused = False
        self._asked_at = self._reported_at = self._ticked_at = self._owed = 0.0

        self._worker = QTimer(self, interval=0)
        self._worker.timeout.connect(lambda: self._work(SLICE))
        self._clock = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)

    @property
    def progress(self) -> Progress:
        length = self._run.length if self._run else 0
        waiting, working = self._wanted is not None, self._worker.isActive()
        return Progress(length, self._ending, waiting, working, self._clock.isActive())

    # Documents

    def load(self, document: Document, step: int = 0, solved: bool = False) -> None:
        """Begin afresh with another document."""
        self._clock.stop()
        self.document, self.step, self.solved = document, END if solved else step, solved
        self.frame = self.curve = self._fixed = None
        self._in_gesture = self._previewing = False
        self.curve_changed.emit(None)
        self._restart()

    def edit(self, document: Document, *, gesture: bool = False) -> None:
        """Show the same step of the edited document. A gesture must be closed by `settle`."""
        old, self.document = self.document, document
        if old.model is not document.model or (not gesture and old.settings != document.settings):
            self.curve = None
            self.curve_changed.emit(None)
        if not gesture or old.preparation != document.preparation:
            self._fixed = None
        elif not self._in_gesture and self._run:
            self._fixed = self._run.calibration
        self._in_gesture = gesture
        young = self._previewing or perf_counter() - self._asked_at < WORTH_FINISHING
        if gesture and self._wanted and young:
            self._behind = True  # Starting over at every mouse move, nothing would ever be shown.
            self._work(FIRST_SLICE)
        else:
            self._restart()

    def settle(self) -> None:
        """End a gesture: what was held fixed is worked out anew, and the history catches up."""
        if self._in_gesture:
            self._in_gesture, self._fixed = False, None
            self._restart()

    def watch(self, pair: Pair | None) -> None:
        self.pair = pair
        if self.frame:
            self._emit_model(self.frame)

    def want_curve(self, wanted: bool) -> None:
        if wanted != self._wants_curve:
            self._wants_curve = wanted
            self._look_ahead()
            self._worker.start()

    # Transport

    def seek(self, step: int) -> None:
        self._catch_up()
        if self._run:
            self.step, self.solved, self._following = step, False, True
            self._ask(self._run.reach(step))

    def _catch_up(self) -> None:
        """A gesture may have left the run behind the document."""
        if self._behind:
            self._restart()

    def move(self, steps: int) -> None:
        """Go forwards or back from the step on screen."""
        self._clock.stop()
        if self.step < 0 and self._ending is None:
            self.seek(min(self.step + steps, END))
        elif self._wanted and self._following:
            self.seek(max(self.step + steps, 0))
        elif self.frame:
            at_end = self.frame.shortcut and self._run
            self.seek(
                max((self._run.length if at_end and self._run else self.frame.step) + steps, 0)
            )

    def jump(self, step: int) -> None:
        self._clock.stop()
        self.seek(step)

    def solve(self) -> None:
        self._clock.stop()
        if self.document.exact is None or self._ending is Status.CONVERGED:
            self.seek(END)
            if self.document.exact is not None:  # Even a run of no steps now follows the answer.
                self.step, self.solved = END, True
        elif self._run:
            self.step, self.solved = END, True
            self._ask(shortcut(self.document), preview=True)

    def play(self) -> None:
        if self._run is None:
            return
        self._ticked_at, self._owed = perf_counter(), 0.0
        self._clock.start(self._interval())
        ended = self.step < 0 or (self.frame is not None and self.frame.status is not None)
        self.seek(0 if ended else self.step + 1)

    def pause(self) -> None:
        """Stop training. Stay on a step that has been reached, and show the curve so far."""
        self._clock.stop()
        if self._run and self._wanted:
            self.step, self.solved = (
                self._run.length if self.step < 0 else min(self.step, self._run.length),
                False,
            )
            self._ask(self._run.frame(self.step))
        if self._ahead:
            self._ahead, self._paused = Job(self._measure_curve()), True
        self._work(0)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._clock.setInterval(self._interval())

    def _interval(self) -> int:
        return max(TICK, round(1000 / self.speed))

    def _tick(self) -> None:
        now = perf_counter()
        elapsed, self._ticked_at = now - self._ticked_at, now
        if self._wanted or self._run is None:
            return
        if self.speed == math.inf:  # As fast as it is computed, but a known run takes a second.
            self._owed = self._run.length * elapsed
        else:
            self._owed += self.speed * elapsed
        steps = max(int(self._owed), 1)
        self._owed = max(self._owed - steps, 0)
        self.seek(END if self.step < 0 else self.step + steps)

    # Work

    def _restart(self) -> None:
        self._behind = self._following = False
        self._ending = self._ahead = None
        try:
            self._run, self.obstacle = Run(self.document, self._fixed), None
        except CannotTrain as obstacle:
            self._run = self._wanted = self.frame = self.curve = None
            self.obstacle = obstacle
            self._clock.stop()
            self.blocked.emit(obstacle)
            self.curve_changed.emit(None)
            self._work(0)
            return
        self._meter = CurveMeter(self._run)
        if self._takes_shortcut():
            near = self.frame if self.frame and self.frame.status is Status.CONVERGED else None
            self._ask(shortcut(self.document, near, self._fixed), preview=True)
        else:
            self._ask(self._run.reach(self.step))

    def _takes_shortcut(self) -> bool:
        """Whether the exact solver can stand in for the end of the run until that is known."""
        exact, frame = self.document.exact, self.frame
        if exact is None or self.step != END:
            return False
        if self.solved or frame is None:
            return self.solved
        arrived = frame.status not in (None, Status.STEP_LIMIT, Status.DIVERGED)
        # If only the way to the answer has changed, the way is what the user wants to see.
        return arrived and (frame.shortcut or frame.document.exact != exact)

    def _ask(self, work: Work[Frame], *, preview: bool = False) -> None:
        self._wanted, self._previewing = Job(work), preview
        self._asked_at = self._reported_at = perf_counter()
        if (self._ahead is None or self._paused) and self._ending is None:
            self._look_ahead()
        self._work(FIRST_SLICE)

    def _look_ahead(self) -> None:
        self._paused = False
        resting = self._run is None or (self._in_gesture and self._previewing)
        self._ahead = None if resting or not self._run else Job(self._history(self._run))

    def _history(self, run: Run) -> Work[None]:
        """Train to the end, so that the slider and the curve cover the whole run."""
        while not run.finished:
            run.advance()
            yield
            if self._wants_curve and perf_counter() - self._reported_at > 3 * NEWS:
                self._show_curve((yield from self._meter.measure()))
        end = yield from run.reach(END)
        self._ending = end.status
        if (
            self.frame
            and self.frame.shortcut
            and (not self.solved or end.status is Status.CONVERGED)
        ):
            self._show(end)
        yield from self._measure_curve()

    def _measure_curve(self) -> Work[None]:
        if self._wants_curve:
            self._show_curve((yield from self._meter.measure()))

    def _work(self, seconds: float) -> None:
        try:
            self._work_until(perf_counter() + seconds)
        except Exception:
            self._wanted = self._ahead = None  # A job that has raised would raise at every tick.
            raise

    def _work_until(self, deadline: float) -> None:
        if (job := self._wanted) is not None:
            if _advance(job, deadline):
                self._wanted = None
                self._show(job.result)
            else:
                self._show_newest()
        elif self._behind:
            self._restart()
        elif (ahead := self._ahead) is not None and _advance(ahead, deadline):
            self._ahead = None if self._ahead is ahead else self._ahead
        if self._wanted or self._ahead or self._behind:
            self._worker.start()
        else:
            self._worker.stop()
        self.progressed.emit(self.progress)

    def _show_newest(self) -> None:
        """On the way to a step that the user asked for, show how far training has come."""
        run = self._run
        due = self._following and perf_counter() - self._reported_at > NEWS
        if (
            run
            and due
            and not run.finished
            and not self._previewing
            and not 0 <= self.step <= run.length
        ):
            newest = Job(run.frame(run.length))
            _advance(newest, math.inf)
            self._show(newest.result)

    def _show(self, frame: Frame) -> None:
        self.frame, self._reported_at = frame, perf_counter()
        if frame.status and not frame.shortcut:
            self._ending = frame.status
            self._clock.stop()
        if self._following and self._wanted is None and not frame.shortcut:
            self.step = END if frame.status and frame.step else frame.step
        self.stepped.emit(frame)
        self._emit_model(frame)

    def _emit_model(self, frame: Frame) -> None:
        self.weights_changed.emit(frame.of_pair(self.pair).weights)
        self.support_vectors_changed.emit(frame.support_ids(self.pair))

    def _show_curve(self, curve: Curve) -> None:
        self.curve, self._reported_at = curve, perf_counter()
        self.curve_changed.emit(curve)


def _advance(job: Job[Frame] | Job[None], deadline: float) -> bool:
    while not job.advance():
        if perf_counter() > deadline:
            return False
    return True
