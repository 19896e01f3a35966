"""Makes the runs of the experiment on view, between the window's events."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from playground.core.declarations import SettingError
from playground.core.document import Document
from playground.core.experiment import ExperimentKind
from playground.core.frame import Frame
from playground.core.outcome import CannotTrain
from playground.core.player import Player
from playground.core.run import END, frame_at
from playground.core.scene import Scene
from playground.core.work import Job, Work
from playground.experiments.compare import Comparison
from playground.experiments.study import Study, Unsuitable, quickest
from playground.experiments.sweep import Sweep, with_values
from playground.files.experiments import begin
from playground.window.background import BackgroundTask

REPORT_EVERY = 0.25  # Seconds


class Runner(QObject):
    reported = Signal(object)  # The study so far, an Unsuitable, or None
    previewed = Signal(object)  # A frame, or None

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runs, self._preview = BackgroundTask(self), BackgroundTask(self)
        self._runs.done.connect(self._report)
        self._preview.done.connect(self.previewed)
        self._study: Study | Unsuitable | None = None
        self._job: Job[None] | None = None  # While there are runs left to make
        self._subject: object = None
        self._pointed: Document | None = None
        self.stopped = self._on_view = False

    @property
    def busy(self) -> bool:
        return self._runs.busy or self._preview.busy

    def follow(self, scene: Scene, *, in_gesture: bool) -> None:
        """Start afresh if the results no longer hold. Out of sight, or during a drag, it waits."""
        experiment = scene.view.experiment
        keeps_up = experiment is None or experiment.kind is ExperimentKind.COMPARE
        on_view = scene.view.shows_experiment and (keeps_up or not in_gesture)
        subject = _subject(scene) if on_view or experiment is None else self._subject
        if subject != self._subject:
            self._subject, self._on_view = subject, on_view
            self._begin(scene)
        elif on_view != self._on_view:
            self._on_view = on_view
            self.point_at(None)
            self._carry_on()

    def forget(self) -> None:
        """Another scene has been opened, so even the same experiment is reported anew."""
        self._subject = object()

    def stop(self, stopped: bool) -> None:
        """The results so far stay, and it can go on from there."""
        self.stopped = stopped
        self._carry_on()
        self._report()

    def point_at(self, document: Document | None) -> None:
        if document != self._pointed:
            self._pointed = document
            self._preview.start(_end_of(document))

    def show_answer(self, player: Player) -> None:
        """Take the run on the canvas to the answer that the sweep has scored."""
        names = self._study.names if isinstance(self._study, Sweep) else ()
        self.point_at(None)
        if quickest(player.document, names).settings.takes_steps:
            player.jump(END)
        else:
            player.solve()

    def _begin(self, scene: Scene) -> None:
        old, self._study, self._job, self.stopped = self._study, None, None, False
        if scene.view.experiment is not None:
            try:
                self._study = new = begin(scene)
                self._job = Job(new.work())
            except Unsuitable as error:
                self._study = error
            else:
                same_run = isinstance(old, Comparison) and old.document is new.document
                if same_run and isinstance(old, Comparison) and isinstance(new, Comparison):
                    new.take_over(old)
        self.point_at(None)
        self._carry_on()
        self._report()

    def _carry_on(self) -> None:
        self._runs.cancel()
        if self._job and self._on_view and not self.stopped:
            self._runs.start(self._reporting(self._job))

    def _reporting(self, job: Job[None]) -> Work[None]:
        reported_at = perf_counter()
        while not job.advance():
            if perf_counter() - reported_at > REPORT_EVERY:
                self._report()
                reported_at = perf_counter()
            yield
        self._job = None

    def _report(self) -> None:
        """A copy is a new object, which tells the views that there is more to draw."""
        self.reported.emit(copy(self._study))


def _subject(scene: Scene) -> object:
    """All that the results depend on. Taking a value from a sweep changes none of it."""
    experiment, document = scene.view.experiment, scene.document
    if experiment is None:
        return None
    if experiment.kind is ExperimentKind.COMPARE:
        return scene.view.pins[-1:], scene.step, scene.solved
    with suppress(SettingError, TypeError, ValueError, IndexError):  # `begin` says what is wrong.
        document = with_values(document, {one.setting: one.values[0] for one in experiment.over})
    return experiment, replace(document, picks=())


def _end_of(document: Document | None) -> Work[Frame | None]:
    try:
        return None if document is None else (yield from frame_at(document, END))
    except CannotTrain:
        return None
