"""A run is a pure function of a document. One timeline passes through its parts in turn."""

from collections.abc import Iterator

from playground.core.arrays import Ints
from playground.core.document import Document
from playground.core.frame import Frame, Moment
from playground.core.parts import Calibration, Part, divide
from playground.core.work import Work

END = -1  # As a step's number: the last one. −2 is the one before it, and so on.


class Run:
    def __init__(
        self,
        document: Document,
        fixed: Calibration | None = None,
        near: Frame | None = None,
        *,
        appraised: bool = True,
    ) -> None:
        """Raises CannotTrain if the document gives nothing to learn from.

        Given a frame from earlier in the same drag, the pairs of classes that the drag does not
        touch keep their training. Unless it is `appraised`, a stop comes without the figures that
        only a reader needs.
        """
        self.document = document
        self.calibration, self.parts = divide(document, fixed, appraised)
        self.parts_finished = 0
        self.length = 0  # The steps taken so far
        self._earlier_steps = 0
        self._moments: dict[Part, Moment] = {}
        self._kept: dict[Part, Moment] = {}
        self._moved = self.parts[0].moved_since(near.moment.part) if near else None
        if near is not None and self._moved is not None:
            self._keep_untouched(near, self._moved)

    def _keep_untouched(self, near: Frame, moved: Ints) -> None:
        data, parts = self.document.data, list(self.parts)
        touched = set(data.labels[moved[~data.held_out[moved]]].tolist())
        for index, old in enumerate(near.moments):
            if touched.isdisjoint(old.part.pair or ()):
                parts[index] = parts[index].taking_over(old.part)
                self._kept[parts[index]] = old
        self.parts = tuple(parts)

    @property
    def finished(self) -> bool:
        return self.parts_finished == len(self.parts)

    def advance(self) -> None:
        timeline = self.parts[self.parts_finished].timeline
        if timeline.stop is None:
            timeline.advance()
        self.length = self._earlier_steps + timeline.last.t
        if timeline.stop:
            self.parts_finished += 1
            self._earlier_steps = self.length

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
                moment = Moment(part, state, before, stop)
                old = self._kept.get(part)
                if old is not None and old.state is state and self._moved is not None:
                    moment.take_over(old, self._moved)
                if moment.begun or not index:
                    yield from moment.prepare()
                self._moments[part] = moment
                if len(self.parts) > 1:
                    yield
            moments.append(moment)
            current = index if t else current
        return Frame(self.document, step, tuple(moments), current)

    def offsets(self) -> Iterator[tuple[int, Part]]:
        """Each part, with the number of steps that come before its first."""
        offset = 0
        for part in self.parts:
            yield offset, part
            offset += part.timeline.last.t

    def start_near(self, frame: Frame) -> Work[None]:
        """Let exact solvers begin from the answers in a frame of a similar document."""
        if frame.document.features != self.document.features:
            return
        for part in self.parts:
            old = frame.of_pair(part.pair)
            if part not in self._kept and old.part.pair == part.pair:
                part.learner.start_near(old.learner, old.state)
                yield


def shortcut(
    document: Document, near: Frame | None = None, fixed: Calibration | None = None
) -> Work[Frame]:
    """The answer by the exact solver or, for a model that has none, the end of the run."""
    exact = document.exact
    run = Run(exact or document, fixed, near)
    if near is not None and exact is not None:
        yield from run.start_near(near)
    frame = yield from run.reach(END)
    return Frame(document, frame.step, frame.moments, frame.current, shortcut=exact is not None)


def frame_at(document: Document, step: int, solved: bool = False) -> Work[Frame]:
    """A document's frame, from cold: what is saved, pinned and exported."""
    return shortcut(document) if solved else Run(document).reach(step)
