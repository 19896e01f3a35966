"""Keeps a round of practice in step with the session. It outlives a rebuilt workspace."""

import secrets
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal

from playground.core.document import Document
from playground.core.scene import Scene, View
from playground.core.work import Work
from playground.i18n import tr
from playground.pictures.attempt import Attempt
from playground.pictures.view_state import ViewState
from playground.practice.exercise import AnyExercise, exercises_of
from playground.practice.problems import NoProblem, another, round_of
from playground.practice.questions import Verdict
from playground.practice.round import Round
from playground.window.background import BackgroundTask
from playground.window.filing import Filing
from playground.window.history import Origin


class Practice(QObject):
    """A round begins whenever the view says `practice`, so a file or a slide can start one."""

    changed = Signal()

    def __init__(self, filing: Filing) -> None:
        super().__init__(filing.session)
        self.filing, self.session = filing, filing.session
        self.on = False  # It stays on after the last answer, while the score shows.
        self.round: Round | None = None
        self.excuse = ""  # Why there is no round
        self._document: Document | None = None  # That of the round
        self._step = 0  # Where the round has put the player
        self._task = BackgroundTask(self)
        self._task.done.connect(self._receive)
        # Queued, because following may change the session while it is telling of a change.
        self.session.changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.session.interrupted.connect(self._forget)

    @property
    def busy(self) -> bool:
        return self._task.busy

    def switch(self, on: bool) -> None:
        self.session.player.pause()
        self.session.look(practice=on)
        if on:
            self._begin()
        else:
            self._end()

    def choose(self, kind: type[AnyExercise]) -> None:
        """Another exercise of the model, on the same points."""
        if kind not in exercises_of(self.session.document):  # The model has only just changed.
            return
        document = self.session.document.with_settings(method=kind.methods[0])
        self.session.edit(document, tr("Practise"), practice=True)
        self.session.player.jump(0)
        self._begin()

    def another(self) -> None:
        self._task.start(_or_excuse(another(self.session.document, secrets.randbits(32))))

    def reword(self) -> None:
        """After a change of language."""
        if self.round:
            for step in self.round.steps:
                vars(step).pop(
                    "questions", None
                )  # This is where a cached property keeps its value.

    # A student's moves

    def answer(self, verdict: Verdict) -> None:
        assert self.round is not None
        self.round.record(verdict)
        self._moved_on()

    def help(self) -> None:
        assert self.round is not None
        self.round.help()
        self._moved_on()

    def next_step(self) -> None:
        assert self.round is not None
        self.round.next_step()
        self._moved_on()

    def _moved_on(self) -> None:
        now = self.round
        assert now is not None
        self._step = now.exercise.frame.step - (now.question is not None)
        if now.finished:
            self.session.look(practice=False)
        if self.session.player.step != self._step:
            self.session.player.jump(self._step)
        self._announce()

    # Following the session

    def _follow(self, _: ViewState) -> None:
        session = self.session
        same = session.document is self._document
        if session.view.practice:
            moved = session.player.step != self._step or session.player.solved
            if not same or moved or (self.round and self.round.finished):
                self._begin()
        elif self.on and not (same and self.round and self.round.finished):
            self._end()

    def _forget(self) -> None:
        """Another scene may hold the very same document."""
        self._document = None

    def _begin(self) -> None:
        player = self.session.player
        self.on, self.round, self.excuse = True, None, ""
        if player.solved or player.step < 0:
            player.jump(0)
        self._document, self._step = self.session.document, player.step
        self._announce()
        self._task.start(_or_excuse(round_of(self._document, self._step)))

    def _end(self) -> None:
        self._task.cancel()
        self.on, self.round, self._document = False, None, None
        self._announce()

    def _receive(self, result: Round | Document | NoProblem) -> None:
        if isinstance(result, Round):
            self.round = result
            self._moved_on()
        elif isinstance(result, Document):
            self._open(result)
        elif self.round:
            self.session.told.emit(str(result))
        else:
            self.excuse = str(result)
            self._announce()

    def _open(self, problem: Document) -> None:
        """Undo brings back the points that it replaces."""
        if self.filing.presentation.on_slide or self.filing.may_replace():
            view = View(overlays=self.session.view.overlays, practice=True)
            self.session.look(practice=False)
            origin = Origin(title=tr("Practice problem"), built_in=True)
            self.session.swap(Scene(problem, view=view), origin, tr("Another problem"))
            self._begin()

    def _announce(self) -> None:
        now, attempt = self.round, None
        if now and now.question:
            told = frozenset(point for _, point in now.exercise.chosen())
            attempt = (now.verdict and now.verdict.attempt) or Attempt()
            attempt = replace(attempt, given=told)
        self.session.show_attempt(attempt)
        self.changed.emit()


def _or_excuse(work: Work[Round] | Work[Document]) -> Work[Round | Document | NoProblem]:
    try:
        return (yield from work)
    except NoProblem as excuse:
        return excuse
