"""A run is a pure function of a document. One timeline passes through its parts in turn."""

from collections.abc import Iterator

from playground.core.document import Document
from playground.core.frame import Frame, Moment
from playground.core.learners.svm import ExactSvm, Svm
from playground.core.parts import Calibration, Part, divide
from playground.core.work import Work

END = -1  # As a step's number: the last one. −2 is the one before it, and so on.


class Run:
    def __init__(self, document: Document, fixed: Calibration | None = None) -> None:
        """Raises CannotTrain if the document gives nothing to learn from."""
        self.document = document
        self.calibration, self.parts = divide(document, fixed)
        self._active = 0
        self._earlier_steps = 0
        self._moments: dict[Part, Moment] = {}

    @property
    def finished(self) -> bool:
        return self._active == len(self.parts)

    @property
    def length(self) -> int:
        """The steps taken so far."""
        return self._earlier_steps + (
            0 if self.finished else self.parts[self._active].timeline.last.t
        )

    def advance(self) -> None:
        timeline = self.parts[self._active].timeline
        timeline.advance()
        if timeline.stop:
            self._active += 1
            self._earlier_steps += timeline.last.t

    def reach(self, step: int) -> Work[Frame]:
        """Train until the step is known, and whether it is the last."""
        while not self.finished and (step < 0 or self.length <= step):
            self.advance()
            yield
        step = max(self.length + 1 + step, 0) if step < 0 else min(step, self.length)
        return (yield from self.frame(step))

    def frame(self, step: int) -> Work[Frame]:
        """A step that has been reached."""
        moments, current = [], 0
        for index, (offset, part) in enumerate(self.offsets()):
            timeline = part.timeline
            t = min(max(step - offset, 0), timeline.last.t)
            stop = timeline.stop if step >= offset + timeline.last.t else None
            moment = self._moments.get(part)  # It may have worked out much already.
            if moment is None or moment.state.t != t or moment.stop is not stop:
                before, state = yield from timeline.seek(t)
                moment = self._moments[part] = Moment(part, state, before, stop)
            moments.append(moment)
            current = index if t else current
        return Frame(self.document, step, tuple(moments), current)

    def offsets(self) -> Iterator[tuple[int, Part]]:
        """Each part, with the number of steps that come before its first."""
        offset = 0
        for part in self.parts:
            yield offset, part
            offset += part.timeline.last.t

    def start_near(self, frame: Frame) -> None:
        """Let exact solvers begin from the answers in a frame of a similar document."""
        if frame.document.features != self.document.features:
            return
        for part in self.parts:
            old = frame.of_pair(part.pair)
            comparable = old.part.pair == part.pair and isinstance(old.learner, Svm)
            if isinstance(part.learner, ExactSvm) and comparable:
                part.learner.start_near(old.learner, old.state)


def shortcut(
    document: Document, near: Frame | None = None, fixed: Calibration | None = None
) -> Work[Frame]:
    """The answer by the exact solver or, for a model that has none, the end of the run."""
    exact = document.exact
    run = Run(exact or document, fixed)
    if near is not None:
        run.start_near(near)
    frame = yield from run.reach(END)
    return Frame(document, frame.step, frame.moments, frame.current, shortcut=exact is not None)


def frame_at(document: Document, step: int, solved: bool = False) -> Work[Frame]:
    """A document's frame, from cold: what is saved, pinned and exported."""
    return shortcut(document) if solved else Run(document).reach(step)
