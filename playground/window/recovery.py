"""Keeps copies of a window's unsaved work, and offers those that a crash or a kill left behind.

Every copy has a lock, which ends with the process that holds it. So a copy that can be locked
belongs to no living window.
"""

import json
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from playground.files import recovery
from playground.files.errors import FileError
from playground.files.lessons import Lesson
from playground.i18n import tr, tr_count
from playground.window import dialogs
from playground.window.history import Origin, Unsaved
from playground.window.main_window import MainWindow

DELAY = 250  # Milliseconds from a change to its copy


class Claim:
    """A copy and its lock."""

    def __init__(self, copy: Path) -> None:
        self.copy, self.lock = copy, QLockFile(f"{copy}.lock")

    def write(self, work: Unsaved) -> None:
        if not self.lock.tryLock(0):
            raise FileError(tr("The folder is read-only, or its disk is full."))
        # The next start may be in another folder, so the path is made absolute.
        note = json.dumps(asdict(work.origin), default=lambda path: str(path.absolute()))
        recovery.write_copy(self.copy, work.content, note.encode())

    def read(self) -> Unsaved:
        content, note = recovery.read_copy(self.copy)
        try:
            fields = json.loads(note)
            path = fields.pop("path")
            origin = replace(msgspec.convert(fields, Origin), path=path and Path(path))
        except (ValueError, LookupError, TypeError, AttributeError, msgspec.ValidationError):
            origin = Origin()  # The work is worth having without its name.
        return Unsaved(content, origin)

    def drop(self) -> None:
        with suppress(FileError):  # At worst it is offered once more.
            recovery.remove_copy(self.copy)
        self.lock.unlock()


class Recovery(QObject):
    _failed = Signal(object)  # The exception, from the worker

    def __init__(self, window: MainWindow, folder: Path) -> None:
        super().__init__(window)
        self._window, self._folder = window, folder
        # A thread of its own, so that no copy waits behind a long export.
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._claims: list[Claim] = []  # Only the worker touches them.
        self._writing: Future[None] = Future()
        self._told = self._closed = False
        self._timer = QTimer(self, interval=DELAY, singleShot=True)
        self._timer.timeout.connect(self.keep)
        self._failed.connect(self._tell_once)
        window.work_changed.connect(self._note_change)
        window.closed.connect(self._note_close)

    # Keeping

    def keep(self) -> None:
        """Bring the copies up to date, in the background."""
        self._timer.stop()
        work = [] if self._closed else self._window.unsaved_work()
        self._writing.cancel()
        self._writing = self._worker.submit(self._replace_copies, work)

    def finish(self) -> None:
        """Unless the user closed the window, as at a log-out, the work is left for next time."""
        self.keep()
        self._worker.shutdown()
        for claim in self._claims:
            claim.lock.unlock()

    def _note_change(self) -> None:
        if not self._timer.isActive():  # Restarted, it would never fire while somebody types.
            self._timer.start()

    def _note_close(self) -> None:
        self._closed = True
        self.keep()

    def _replace_copies(self, work: list[Unsaved]) -> None:
        """The old copies go only when all the new ones are whole."""
        claims: list[Claim] = []
        try:
            for piece in work:
                claims.append(Claim(recovery.place_for_copy(self._folder)))
                claims[-1].write(piece)
            claims, self._claims = self._claims, claims
        except Exception as error:
            self._failed.emit(error)
        for claim in claims:
            claim.drop()

    def _tell_once(self, error: Exception) -> None:
        if not isinstance(error, FileError):
            raise error
        if not self._told:
            self._told = True
            message = tr(
                "Unsaved work cannot be kept safe from a crash, so save often."
                "\n\n{folder}\n{cause}",
                folder=self._folder,
                cause=error,
            )
            dialogs.notify(self._window, message)

    # Offering

    def offer(self) -> None:
        """Newest first, until one is taken. Any not discarded wait for the next start."""
        lost = self._lost()
        for position, (time, claim) in enumerate(lost, 1):
            if self._offer(claim, time, waiting=len(lost) - position):
                for _, other in lost[position:]:
                    other.lock.unlock()
                return
            claim.lock.unlock()

    def _lost(self) -> list[tuple[float, Claim]]:
        lost = []
        for claim in map(Claim, recovery.copies_in(self._folder)):
            if claim.lock.tryLock(0):
                if (time := recovery.finished_at(claim.copy)) is None:
                    claim.drop()
                else:
                    lost.append((time, claim))
        return sorted(lost, key=lambda entry: entry[0], reverse=True)

    def _offer(self, claim: Claim, time: float, waiting: int) -> bool:
        """Whether the window took it."""
        try:
            work = claim.read()
        except FileError as error:
            self._set_aside(claim, error)
            return False
        answer = dialogs.ask_to_recover(self._window, _describe(work, time), waiting)
        if answer is dialogs.Offer.DISCARD:
            claim.drop()
        if answer is not dialogs.Offer.RECOVER or not self._window.recover(work):
            return False
        self._worker.submit(lambda: self._claims.append(claim))
        self.keep()
        return True

    def _set_aside(self, claim: Claim, cause: FileError) -> None:
        place = claim.copy
        with suppress(FileError):
            place = recovery.set_aside(place)
        message = tr(
            "A copy of unsaved work cannot be recovered. {cause}"
            "\n\nWhat is left of it is in {place}",
            cause=cause,
            place=place,
        )
        dialogs.report(self._window, message)


def _describe(work: Unsaved, time: float) -> str:
    content = work.content
    known = {
        "name": work.origin.title or tr("Untitled"),
        "time": f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}",
    }
    if isinstance(content, Lesson):
        return tr_count(
            "“{name}”, a lesson of {n} slide, last changed {time}",
            "“{name}”, a lesson of {n} slides, last changed {time}",
            len(content.slides),
            **known,
        )
    return tr_count(
        "“{name}”, {n} point, last changed {time}",
        "“{name}”, {n} points, last changed {time}",
        len(content.document.data.ids),
        **known,
    )
