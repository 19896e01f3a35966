"""Plays a document's run: which step is wanted, and what work is left to do for it.

The player has no thread and no timer. Its owner calls `work` as long as there is any, and `tick`
while it plays. Each call takes a few milliseconds.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto
from time import perf_counter
from typing import Any, Protocol

from playground.core.curve import Curve, CurveMeter
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.outcome import CannotTrain, Status
from playground.core.pace import stride
from playground.core.parts import Calibration
from playground.core.run import END, Run, shortcut
from playground.core.work import Job, Work, finish

FIRST_SLICE = 0.010  # Seconds spent at once on a wanted frame, so that it makes the next paint
SLICE = 0.004
WORTH_WAITING = 0.030  # In a gesture, a frame that takes less is painted together with its edit.
REPORT_EVERY = 0.1  # Seconds between reports on a long run
WORTH_FINISHING = 0.3  # In a gesture, a replay younger than this is finished before the next.


class Phase(Enum):
    """What the player is doing. The three kinds of work are done in this order."""

    SEEKING = auto()  # The wanted frame is not ready yet.
    CATCHING_UP = auto()  # A gesture has changed the document since the run began.
    LOOKING_AHEAD = auto()  # Finding the rest of the run, and then its curve
    RESTING = auto()
    BLOCKED = auto()  # The document cannot be trained.


class Request(Enum):
    """Why the latest frame was asked for."""

    SEEK = auto()  # The user chose a step, and sees training on its way there.
    REPLAY = auto()  # The document changed. The old picture stays until the same step is ready.
    SHORTCUT = auto()  # The exact solver stands in for the end of the run.


@dataclass
class Gesture:
    """A series of edits, such as a drag."""

    fixed: Calibration | None
    ahead_of_run: bool = False


@dataclass(frozen=True)
class Progress:
    length: int  # Steps known so far
    ending: Status | None  # How the run ends, once that is known
    waiting: bool  # The wanted frame is not ready yet
    working: bool
    playing: bool


class Listener(Protocol):
    def on_frame(self, frame: Frame) -> None: ...
    def on_obstacle(self, obstacle: CannotTrain) -> None: ...
    def on_curve(self, curve: Curve | None) -> None: ...
    def on_progress(self, progress: Progress) -> None: ...


class Player:
    def __init__(self, listener: Listener, document: Document) -> None:
        self._listener = listener
        # What is wanted
        self.document = document
        self.step = 0  # END follows the run's end through edits.
        self.solved = False  # The exact answer is wanted, however the run ends.
        self.playing = self._wants_curve = False
        self.speed = 2.0  # Steps a second; infinite is flat out
        self._gesture: Gesture | None = None
        self._request = Request.REPLAY
        # What is known
        self.frame: Frame | None = None
        self.obstacle: CannotTrain | None = None
        self.curve: Curve | None = None
        self._run: Run | None = None
        self._ending: Status | None = None
        # The work in hand
        self._wanted: Job[Frame] | None = None
        self._ahead: Job[None] | None = None
        self._cut_short = False  # A pause stopped the search for the rest of the run.
        self._spent = 0.0  # Seconds of work on the latest frame that was asked for
        self._asked_at = self._reported_at = self._ticked_at = self._steps_owed = 0.0

    @property
    def phase(self) -> Phase:
        if self._wanted:
            return Phase.SEEKING
        if self._gesture and self._gesture.ahead_of_run:
            return Phase.CATCHING_UP
        if self._ahead:
            return Phase.LOOKING_AHEAD
        return Phase.BLOCKED if self.obstacle else Phase.RESTING

    @property
    def progress(self) -> Progress:
        length, phase = self._run.length if self._run else 0, self.phase
        working = phase not in (Phase.RESTING, Phase.BLOCKED)
        return Progress(length, self._ending, phase is Phase.SEEKING, working, self.playing)

    @property
    def stride(self) -> int:
        """The steps that count as one at the chosen speed. It grows as the change slows."""
        return stride(self.frame) if self.playing and self.speed < math.inf else 1

    # Documents

    def load(self, document: Document, step: int = 0, solved: bool = False) -> None:
        """Begin afresh with another document."""
        self.document, self.step, self.solved = document, END if solved else step, solved
        self.playing, self.frame, self._gesture = False, None, None
        self._show_curve(None)
        self._restart()

    def edit(self, document: Document, *, gesture: bool = False) -> None:
        """Show the same step of the edited document. A gesture must be closed by `settle`."""
        old, self.document = self.document, document
        if old.model is not document.model or (not gesture and old.settings != document.settings):
            self._show_curve(None)
        if not gesture:
            self._gesture = None
            self._restart()
            return
        self._gesture = self._gesture or Gesture(self._run.calibration if self._run else None)
        if old.preparation != document.preparation:
            self._gesture.fixed = None
        young = perf_counter() - self._asked_at < WORTH_FINISHING
        if self._wanted and (young or self._request is Request.SHORTCUT):
            # Starting over at every mouse move, nothing would ever be shown.
            self._gesture.ahead_of_run = True
            self.work(FIRST_SLICE)
        else:
            self._restart()

    def settle(self) -> None:
        """End a gesture: what was held fixed is worked out anew, and the history catches up."""
        if self._gesture:
            self._gesture = None
            self._restart()

    def want_curve(self, wanted: bool) -> None:
        if wanted != self._wants_curve:
            self._wants_curve = wanted
            self._look_ahead()

    # Transport

    def jump(self, step: int) -> None:
        self.playing = False
        self._seek(step)

    def move(self, steps: int) -> None:
        """Go forwards or back from the step on screen."""
        self.playing = False
        if self.step < 0 and self._ending is None:
            self._seek(min(self.step + steps, END))
        elif self._wanted and self._request is Request.SEEK:
            self._seek(max(self.step + steps, 0))
        elif self.frame:
            shown = self.progress.length if self.frame.shortcut else self.frame.step
            self._seek(max(shown + steps, 0))

    def solve(self) -> None:
        self.playing = False
        if self.document.exact is None or self._ending is Status.CONVERGED:
            self._seek(END)
            if self.document.exact is not None:  # Even a run of no steps now follows the answer.
                self.step, self.solved = END, True
        elif self._run:
            self.step, self.solved = END, True
            self._ask(Request.SHORTCUT, shortcut(self.document))

    def play(self) -> None:
        if self._run:
            self.playing, self._ticked_at, self._steps_owed = True, perf_counter(), 0.0
            ended = self.step < 0 or (self.frame is not None and self.frame.status is not None)
            self._seek(0 if ended else self.step + 1)

    def pause(self) -> None:
        """Stop training. Stay on a step that has been reached, and show the curve so far."""
        self.playing = False
        if self._run and self._wanted:
            self.step = self._run.length if self.step < 0 else min(self.step, self._run.length)
            self.solved = False
            request = Request.SEEK if self._request is Request.SEEK else Request.REPLAY
            self._ask(request, self._run.frame(self.step))
        if self._ahead:
            self._ahead, self._cut_short = Job(self._measure_curve()), True
        self.work(0)

    def tick(self) -> None:
        """Take the steps that have fallen due since the last tick, and at least one."""
        now = perf_counter()
        elapsed, self._ticked_at = now - self._ticked_at, now
        if self._wanted or self._run is None or not self.playing:
            return
        if self.speed == math.inf:  # As fast as it is computed, but a known run takes a second.
            self._steps_owed = self._run.length * elapsed
        else:
            self._steps_owed += self.speed * elapsed
        steps = max(int(self._steps_owed), 1)
        self._steps_owed = max(self._steps_owed - steps, 0)
        steps *= self.stride
        self._seek(END if self.step < 0 else self.step + steps)

    def _seek(self, step: int) -> None:
        if self._gesture and self._gesture.ahead_of_run:
            self._restart()
        if self._run:
            self.step, self.solved = step, False
            self._ask(Request.SEEK, self._run.reach(step))

    # Work

    def work(self, seconds: float = SLICE) -> None:
        """Do the most urgent work for about so long, and report the progress."""
        began = perf_counter()
        deadline = began + seconds
        try:
            if wanted := self._wanted:
                ready = advance_until(wanted, deadline)
                self._spent += perf_counter() - began
                if ready:
                    self._wanted = None
                    self._show(wanted.result)
                else:
                    self._show_newest()
            elif self.phase is Phase.CATCHING_UP:
                self._restart()
            elif (ahead := self._ahead) and advance_until(ahead, deadline) and ahead is self._ahead:
                self._ahead = None
        except Exception:
            self._wanted = self._ahead = None  # A job that has raised would raise at every call.
            raise
        self._listener.on_progress(self.progress)

    def _restart(self) -> None:
        fixed = self._gesture.fixed if self._gesture else None
        self._gesture = Gesture(fixed) if self._gesture else None
        self._ending = self._ahead = None
        try:
            self._run, self.obstacle = Run(self.document, fixed), None
        except CannotTrain as obstacle:
            self._run = self._wanted = self.frame = self.curve = None
            self.obstacle, self.playing = obstacle, False
            self._listener.on_obstacle(obstacle)
            self._show_curve(None)
            self.work(0)
            return
        self._meter = CurveMeter(self._run)
        if self._takes_shortcut():
            near = self.frame if self.frame and self.frame.status is Status.CONVERGED else None
            self._ask(Request.SHORTCUT, shortcut(self.document, near, fixed))
        else:
            self._ask(Request.REPLAY, self._run.reach(self.step))

    def _takes_shortcut(self) -> bool:
        exact, frame = self.document.exact, self.frame
        if exact is None or self.step != END:
            return False
        if self.solved or frame is None:
            return self.solved
        arrived = frame.status not in (None, Status.STEP_LIMIT, Status.DIVERGED)
        # If only the way to the answer has changed, the way is what the user wants to see.
        return arrived and (frame.shortcut or frame.document.exact != exact)

    def _ask(self, request: Request, work: Work[Frame]) -> None:
        quick = self._gesture is not None and self._spent < WORTH_WAITING
        self._request, self._wanted, self._spent = request, Job(work), 0.0
        self._asked_at = self._reported_at = perf_counter()
        if (self._ahead is None or self._cut_short) and self._ending is None:
            self._look_ahead()
        self.work(WORTH_WAITING if quick else FIRST_SLICE)

    def _look_ahead(self) -> None:
        self._cut_short = False
        previewing = self._gesture and self._request is Request.SHORTCUT
        self._ahead = Job(self._rest_of(self._run)) if self._run and not previewing else None

    def _rest_of(self, run: Run) -> Work[None]:
        """Train to the end, so that the slider and the curve cover the whole run."""
        while not run.finished:
            run.advance()
            yield
            if self._wants_curve and perf_counter() - self._reported_at > 3 * REPORT_EVERY:
                yield from self._measure_curve()
        end = yield from run.reach(END)
        self._ending = end.status
        stood_in = self.frame and self.frame.shortcut
        if stood_in and (not self.solved or end.status is Status.CONVERGED):
            self._show(end)
        yield from self._measure_curve()

    def _measure_curve(self) -> Work[None]:
        if self._wants_curve:
            self._show_curve((yield from self._meter.measure()))

    def _show_newest(self) -> None:
        """On the way to a step that the user asked for, show how far training has come."""
        run = self._run
        due = self._request is Request.SEEK and perf_counter() - self._reported_at > REPORT_EVERY
        if run and due and not run.finished and not 0 <= self.step <= run.length:
            began = perf_counter()
            self._show(finish(run.frame(run.length)))
            # On a wide table a report is slow, and must leave most of the time to training.
            self._reported_at += 4 * (perf_counter() - began)

    def _show(self, frame: Frame) -> None:
        self.frame, self._reported_at = frame, perf_counter()
        if frame.status and not frame.shortcut:
            self._ending, self.playing = frame.status, False
        if self._request is Request.SEEK and self._wanted is None and not frame.shortcut:
            self.step = END if frame.status and frame.step else frame.step
        self._listener.on_frame(frame)

    def _show_curve(self, curve: Curve | None) -> None:
        self.curve, self._reported_at = curve, perf_counter()
        self._listener.on_curve(curve)


def advance_until(job: Job[Any], deadline: float) -> bool:
    """Whether the job is done by that reading of `perf_counter`."""
    while not job.advance():
        if perf_counter() > deadline:
            return False
    return True
