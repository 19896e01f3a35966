"""The event loop while it runs freely: how long it pauses in hard work, and what it does idle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QMessageBox, QProgressDialog, QWidget

from benchmarks import data
from benchmarks.frames import DRAGGED, MIDWAY, STEPPED, documents
from benchmarks.gestures import Hand
from benchmarks.rows import Row, Rule, Target, Task
from benchmarks.stage import Stage
from playground.core.experiment import ExperimentKind
from playground.core.scene import Scene
from playground.files.documents import SUFFIX
from playground.window import dialogs
from playground.window.experiments.starting import is_possible, start
from playground.window.exporting import export_entries
from playground.window.preview import PreviewDialog

BEAT = 2  # Milliseconds
FILE_TIME = 20.0  # Seconds to wait for a file to be read or written
Key = Qt.Key


@dataclass(frozen=True)
class Watched:
    longest: float  # Milliseconds between two beats
    total: float
    capped: bool


class Pulse:
    """A timer that beats whenever the event loop lets it, and says yes to every dialog."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._loop, self._timer = QEventLoop(), QTimer(interval=BEAT)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def watch(self, begin: Callable[[], object], done: Callable[[], bool], limit: float) -> Watched:
        self._done, self._refusal, self._longest = done, "", 0.0
        self._begun, self._finished = False, False

        def launch() -> None:
            begin()
            self._begun = True

        began = self._last = perf_counter()
        self._deadline = began + limit
        QTimer.singleShot(0, launch)
        self._timer.start()
        self._loop.exec()
        self._timer.stop()
        if self._refusal:
            raise RuntimeError(self._refusal)
        return Watched(1000 * self._longest, 1000 * (self._last - began), not self._finished)

    def _beat(self) -> None:
        if self._begun and self._done():
            self.stage.flush()  # The last picture belongs to the work.
            self._finished = True
        now = perf_counter()
        self._longest, self._last = max(self._longest, now - self._last), now
        dialog, over = QApplication.activeModalWidget(), self._finished or now > self._deadline
        if isinstance(dialog, QMessageBox):
            self._refusal, over = dialog.text(), True
        if over:
            if isinstance(dialog, QDialog):
                dialog.reject()
            self._loop.quit()
        elif isinstance(dialog, PreviewDialog):
            dialog.open_button.click()  # It does nothing until the table has been read.
        elif isinstance(dialog, QDialog) and not isinstance(dialog, QProgressDialog):
            dialog.accept()


def load_table(pulse: Pulse, path: Path) -> Watched:
    """From choosing the file, through any preview, to the picture of its points."""
    stage = pulse.stage
    old = stage.session.document
    return pulse.watch(
        partial(stage.window.filing.open, path),
        lambda: stage.session.document is not old and stage.has_answer(),
        FILE_TIME,
    )


def _row(name: str, task: Task, watched: Watched) -> Row:
    note = f"{'watched for' if watched.capped else 'done in'} {watched.total / 1000:.2f} s"
    target = Target(Rule.AT_MOST, 50)
    return Row(f"longest pause, {name}", task.size, watched.longest, target=target, note=note)


def _runs(task: Task, pulse: Pulse) -> Iterator[Row]:
    stage, limit = pulse.stage, 0.2 if task.quick else 1.0
    for _ in range(10):  # To flat out
        stage.key(Key.Key_Up)

    def at_rest() -> bool:
        return not (stage.session.busy or stage.player.progress.playing)

    for name, setup in (DRAGGED | {"RBF SVM": STEPPED["RBF SVM"]}).items():
        *_, document = documents(task, setup)
        watched = {}
        for action, key in (("Play", Key.Key_Space), ("Solve", Key.Key_S)):
            stage.session.open(Scene(document))
            stage.rest(0)
            watched[action] = pulse.watch(partial(stage.key, key), at_rest, limit)
        worst = max(watched, key=lambda action: watched[action].longest)
        row = _row(name, task, watched[worst])
        yield replace(row, note=f"{worst}, {row.note}")


class Chooser:
    """Stands in for the file dialog. Each time, it takes a kind that it has not taken yet."""

    def __init__(self) -> None:
        self.path, self.left, self._count = Path("none"), list[str](), 0
        dialogs.file_to_save = self.choose

    def choose(self, parent: QWidget, suggestion: Path, kinds: dict[str, str]) -> Path | None:
        self.left, self._count = self.left or list(kinds), self._count + 1
        self.path = Path(f"saved-{self._count}{self.left.pop(0)}").resolve()
        return self.path

    def written(self) -> bool:
        return self.path.exists()


def _files(task: Task, pulse: Pulse) -> Iterator[Row]:
    chooser, filing = Chooser(), pulse.stage.window.filing
    yield _row("loading a table", task, load_table(pulse, data.table_file(task)))
    pulse.stage.open(data.rbf("moons", task), MIDWAY)
    yield _row(f"saving {SUFFIX}", task, pulse.watch(filing.save_as, chooser.written, FILE_TIME))
    yield _row(f"opening {SUFFIX}", task, load_table(pulse, chooser.path))


def _commands(entries: list[QAction | QMenu]) -> Iterator[QAction]:
    for entry in entries:
        menu = entry if isinstance(entry, QMenu) else entry.menu()
        if isinstance(menu, QMenu):
            yield from _commands(list(menu.actions()))
        elif isinstance(entry, QAction) and entry.isEnabled() and not entry.isSeparator():
            yield entry


def _exports(task: Task, pulse: Pulse) -> Iterator[Row]:
    """Every export in every format, of an RBF SVM's early step, in a run of bounded length."""
    stage, chooser = pulse.stage, Chooser()
    stage.open(data.rbf("moons", task).with_settings(max_steps=200), MIDWAY)
    stage.rest(5)
    messages: list[str] = []  # An export ends by saying that it has.
    stage.session.told.connect(messages.append)
    entries = export_entries(stage.workspace, stage.window.filing)
    for command in _commands(entries):
        while True:
            old = chooser.path
            messages.clear()
            watched = pulse.watch(command.trigger, lambda: bool(messages), FILE_TIME)
            for progress in stage.window.findChildren(QProgressDialog) if watched.capped else ():
                progress.canceled.emit()  # Or it would go on during the next export.
            suffix = chooser.path.suffix if chooser.path != old else ""
            yield _row(f"export: {command.text().rstrip('…')} {suffix}".strip(), task, watched)
            if not chooser.left or not suffix:
                break


def _experiments(task: Task, pulse: Pulse) -> Iterator[Row]:
    session = pulse.stage.session
    for kind in ExperimentKind:
        pulse.stage.open(data.rbf("moons", task))
        if is_possible(kind, session):
            begin, limit = partial(start, session, kind), 0.2 if task.quick else 2.0
            watched = pulse.watch(begin, lambda: not session.busy, limit)
            yield _row(f"experiment: {kind}", task, watched)


def pauses(task: Task) -> Iterator[Row]:
    cases = {"runs": _runs, "files": _files, "exports": _exports, "experiments": _experiments}
    return cases[task.case](task, Pulse(Stage()))


class TimerCount(QObject):
    """Counts the ticks of all timers, also of those that are no QTimer or have no parent."""

    ticks = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.ticks += event.type() == QEvent.Type.Timer
        return False


def idle(task: Task) -> Iterator[Row]:
    """After a drag, Play and Pause."""
    hand, seconds = Hand(task), 0.2 if task.quick else 2.0
    stage = hand.stage
    stage.open(data.rbf("moons", task), MIDWAY)
    hand.drag()
    for _ in range(2):
        stage.key(Key.Key_Space)
        stage.rest(5)
    running = sum(timer.isActive() for timer in stage.window.findChildren(QTimer))
    loop, count = QEventLoop(), TimerCount()
    stage.app.installEventFilter(count)
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    began = process_time()
    loop.exec()
    share = 100 * (process_time() - began) / seconds
    stage.app.removeEventFilter(count)
    none = Target(Rule.AT_MOST, 0)
    yield Row("paused: timers running", task.size, running, "", none)
    yield Row("paused: timer ticks", task.size, count.ticks - 1, "", none)  # One ended the wait.
    yield Row("paused: CPU", task.size, share, "%", Target(Rule.AT_MOST, 0.1))
