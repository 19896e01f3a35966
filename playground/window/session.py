"""What is open: the scene, its history and its trainer. It tells the widgets what to draw.

Every change goes through here, and comes back as one `changed` signal with a whole `ViewState`.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from playground.core.curve import Curve
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.player import Progress
from playground.core.scene import Scene, View
from playground.core.trainer import Trainer
from playground.i18n import tr
from playground.models import blank_document
from playground.pictures.attempt import Attempt
from playground.pictures.canvas.plane import Plane, default_cut
from playground.pictures.theme import LIGHT, Theme
from playground.pictures.view_state import ViewState, best_of, pinned_frames, wants_best, whole_runs
from playground.window.background import BackgroundTask
from playground.window.experiments.runner import Runner
from playground.window.history import Entry, History, Origin, Shelved, Snapshot
from playground.window.unsaved import changed_on_disk, is_unsaved, work_in

if TYPE_CHECKING:
    from playground.own.code import OwnCode

UNTITLED = Origin()


class Session(QObject):
    changed = Signal(object)  # Sight
    interrupted = Signal()  # The scene was swapped, so a gesture in progress must let go.
    opened = Signal()  # Another scene is about to be shown, such as a file or a slide.
    recorded = Signal()  # The history, the origin or the need to save has changed.
    told = Signal(str)  # A passing message for the user

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.trainer = Trainer(blank_document(), self)
        self.player = self.trainer.player
        self.history = History()
        self.origin = UNTITLED
        self.code: OwnCode | None = None  # A student's own learner, which then does the training
        self.view_state = ViewState(self.player.document, View(), LIGHT)
        self._shown: ViewState | None = None
        self._before: Snapshot | None = None  # The gesture in progress
        self._name = ""
        self._kept: Scene | None = self.scene
        self._question_open = False
        self._best, self._pins = BackgroundTask(self), BackgroundTask(self)
        self._best_of: Document | None = None
        self._gathering = False
        self.runner = Runner(self)  # Of the view's experiment
        self._pinned_runs = BackgroundTask(self)
        self._wants_curves = False

        trainer, note = self.trainer, self._note
        trainer.stepped.connect(lambda frame: note(frame=frame, obstacle=None))
        trainer.stepped.connect(self._note_curve)
        trainer.weights_changed.connect(lambda weights: note(weights=weights))
        trainer.support_vectors_changed.connect(lambda ids: note(support=ids))
        trainer.blocked.connect(lambda obstacle: note(frame=None, obstacle=obstacle))
        trainer.curve_changed.connect(self._note_curve)
        trainer.progressed.connect(self._progressed)
        self._best.done.connect(self._found_best)
        self._pins.done.connect(self._found_pins)
        self._pinned_runs.done.connect(lambda runs: self._show(pinned_runs=runs))
        self.runner.reported.connect(lambda study: self._show(study=study))
        self.runner.previewed.connect(lambda frame: self._show(preview=frame))

    @property
    def document(self) -> Document:
        return self.view_state.document

    @property
    def view(self) -> View:
        return self.view_state.view

    @property
    def scene(self) -> Scene:
        """What is saved, undone and put on a slide. It never holds a student's code."""
        return Scene(self.document.built_in, self.player.step, self.player.solved, self.view)

    @property
    def unsaved(self) -> bool:
        return is_unsaved(self._snapshot())

    @property
    def edited(self) -> bool:
        """Whether anything has changed since it was opened or saved, however little."""
        return self._kept is None or work_in(self.scene) != work_in(self._kept)

    @property
    def answer_hidden(self) -> bool:
        """Whether what lies beyond the step on screen is kept from the views."""
        return self._question_open or self.view.practice

    @property
    def busy(self) -> bool:
        tasks = (self._best, self._pins, self._pinned_runs, self.runner)
        return self.player.progress.working or any(task.busy for task in tasks)

    # Whole scenes

    def open(
        self,
        scene: Scene,
        origin: Origin = UNTITLED,
        *,
        unsaved: bool = False,
        keep_code: bool = False,
    ) -> None:
        """Begin afresh, with no history."""
        self.history, self._before = History(), None
        self._set_code(self.code if keep_code else None)
        origin = replace(origin, first=False) if unsaved else origin
        self._enter(Snapshot(scene, origin, None if unsaved else scene))

    def swap(self, scene: Scene, origin: Origin, name: str) -> None:
        """Show another scene, such as an example. Undo brings this one back."""
        self.commit()
        before = self._snapshot()
        self._enter(Snapshot(scene, origin, scene))
        self.history.push(Entry(name, before, self._snapshot(), whole=True))
        self.recorded.emit()

    def mark_saved(self, origin: Origin) -> None:
        self.origin, self._kept = origin, self.scene
        self.recorded.emit()

    def shelved(self) -> Shelved:
        return Shelved(self._snapshot(), self.history)

    def take_back(self, shelved: Shelved) -> None:
        self.history, self._before = shelved.history, None
        self._set_code(None)
        self._enter(shelved.snapshot)

    # Edits

    def edit(self, document: Document, name: str, **view: Any) -> None:
        """One entry in the history. `view` changes the line, the probe or the pins with it."""
        self.commit()
        self._before, self._name = self._snapshot(), name
        old = self.document
        self._apply(document, replace(self.view, **view), gesture=False)
        self.commit()
        if len(old.trained_classes()) > 1 and not document.classifies:
            text = tr(
                "Regression ignores the classes, and predicts the height of each point. "
                "The classes return with a classifier."
            )
            self.told.emit(text)

    def drag(
        self, document: Document, name: str, origin: Origin | None = None, **view: Any
    ) -> None:
        """Part of a gesture, which `commit` makes into one entry.

        `origin` is given with points that an example has generated anew.
        """
        if self._before is None:
            self._before, self._name = self._snapshot(), name
        if origin and not origin.path:
            self._kept = Scene(document.built_in)
        self.origin = origin or self.origin
        self._apply(document, replace(self.view, **view), gesture=True)

    def commit(self) -> None:
        before, self._before = self._before, None
        if before is None:
            return
        self.player.settle()
        self._publish()  # An experiment waits for the end of a gesture.
        if work_in(before.scene) != work_in(self.scene):
            self.history.push(Entry(self._name, before, self._snapshot(), whole=False))
            self.recorded.emit()

    def undo(self) -> None:
        self.commit()
        if self.history.done:
            entry = self.history.undo()
            self._restore(entry.before, whole=entry.whole)

    def redo(self) -> None:
        self.commit()
        if self.history.undone:
            entry = self.history.redo()
            self._restore(entry.after, whole=entry.whole)

    # Ways of looking, which are not in the history

    def look(self, **changes: Any) -> None:
        self._apply(self.document, replace(self.view, **changes), gesture=False)

    def use_code(self, code: "OwnCode | None") -> None:
        self._set_code(code)
        self._apply(self.document, self.view, gesture=False)

    def want_curves(self, wanted: bool) -> None:
        """The run's curve and those of the pinned runs are worked out only while they are shown."""
        self.trainer.want_curve(wanted)
        if wanted != self._wants_curves:
            self._wants_curves = wanted
            self._measure_pins()

    def fit(self) -> None:
        self.look(bounds=Plane(self.document, None).fitted())

    def select(self, ids: ArrayLike) -> None:
        self._note(selected=np.unique(np.asarray(ids, np.intp)))
        self._publish()

    def hover_symbol(self, symbol: str) -> None:
        if symbol != self.view_state.symbol:
            self._note(symbol=symbol)
            self._publish()

    def hover(self, point: int | None) -> None:
        if point != self.view_state.hovered:
            self._note(hovered=point)
            self._publish()

    def hide_answer(self, answer_hidden: bool) -> None:
        """While a question is open: the rest of the curve, and the best line, are not shown."""
        if answer_hidden != self._question_open:
            self._question_open = answer_hidden
            self._note_curve()
            self._finish_change()

    def show_attempt(self, attempt: Attempt | None) -> None:
        self._show(attempt=attempt)

    def set_clicks_add(self, clicks_add: bool) -> None:
        self._note(clicks_add=clicks_add)
        self._publish()

    def set_theme(self, theme: Theme) -> None:
        self._note(theme=theme)
        self._publish()

    # The one way in, and the one way out

    def _set_code(self, code: "OwnCode | None") -> None:
        if self.code and self.code is not code:
            self.code.child.stop()
        self.code = code

    def _with_code(self, document: Document) -> Document:
        return self.code.in_charge_of(document) if self.code else document.built_in

    def _snapshot(self) -> Snapshot:
        return Snapshot(self.scene, self.origin, self._kept)

    def _enter(self, snapshot: Snapshot) -> None:
        scene, view = snapshot.scene, snapshot.scene.view
        document = self._with_code(scene.document)
        # What the data decides is fixed now, so that the view never moves by itself.
        view = replace(view, bounds=view.bounds or Plane(document, None).fitted())
        if len(document.data.columns) > 2:
            view = replace(view, cut=view.cut or default_cut(document.data))
        self.interrupted.emit()
        self.opened.emit()
        self.origin, self._kept = snapshot.origin, snapshot.kept
        self.view_state = ViewState(
            document, view, self.view_state.theme, clicks_add=self.view_state.clicks_add
        )
        self._gathering, self._best_of, self.trainer.pair = True, None, view.pair
        self.player.load(document, scene.step, scene.solved)
        self._pins.start(pinned_frames(view.pins))
        self.runner.forget()
        self._finish_change()
        self.recorded.emit()

    def _restore(self, snapshot: Snapshot, *, whole: bool) -> None:
        if whole:
            saved_over = changed_on_disk(snapshot.origin)
            self._enter(replace(snapshot, kept=None) if saved_over else snapshot)
            return
        self.interrupted.emit()
        now = self.origin
        self.origin = replace(snapshot.origin, path=now.path, title=now.title, stamp=now.stamp)
        if not now.path:
            self._kept = snapshot.kept
        document, then = snapshot.scene.document, snapshot.scene.view
        view = replace(self.view, line=then.line, probe=then.probe, pins=then.pins)
        view = replace(view, experiment=then.experiment)
        if document.axes != self.document.axes:
            view = replace(view, bounds=then.bounds)
        self._apply(document, view, gesture=False)
        self.recorded.emit()

    def _apply(self, document: Document, view: View, *, gesture: bool) -> None:
        old, data, document = self.view_state, document.data, self._with_code(document)
        if view.pair and not _has_pair(document, view.pair):
            view = replace(view, pair=None)
        if data.ids is not old.document.data.ids:
            self._note(selected=old.selected[np.isin(old.selected, data.ids)], hovered=None)
        self._gathering = True
        self._note(document=document, view=old.view if view == old.view else view)
        if view.pair != self.trainer.pair:
            self.trainer.watch(view.pair)
        if document is not old.document:
            self._note(obstacle=None)
            self.player.edit(document, gesture=gesture)
        if view.practice != old.view.practice:
            self._note_curve()
        if view.pins is not old.view.pins:
            self._pins.start(pinned_frames(view.pins))
        self._finish_change()

    def _finish_change(self) -> None:
        view_state = self.view_state
        asked = wants_best(view_state.view) and not self.answer_hidden
        wanted = view_state.document if asked and not self.player.obstacle else None
        if wanted is not self._best_of:
            self._best_of = wanted
            self._best.cancel()
            if wanted is None or (
                view_state.best and view_state.best.document.model is not wanted.model.built_in
            ):
                self._note(best=None)
            if wanted is not None:
                self._best.start(best_of(wanted, self.view_state.best))
        self._gathering = False
        self._publish()

    def _note_curve(self) -> None:
        curve, frame = self.player.curve, self.player.frame
        if self.answer_hidden and curve and not (frame and frame.shortcut):
            curve = _up_to(curve, frame.step) if frame else None
        if curve is not self.view_state.curve:
            self._note(curve=curve)

    def _found_best(self, best: Frame | None) -> None:
        self._note(best=best)
        self._publish()

    def _found_pins(self, pins: tuple[Frame, ...]) -> None:
        self._note(pins=pins, pinned_runs=())
        self._measure_pins()
        self._publish()

    def _measure_pins(self) -> None:
        self._pinned_runs.cancel()
        if self._wants_curves and self.view_state.pins and not self.view_state.pinned_runs:
            self._pinned_runs.start(whole_runs(self.view_state.pins), later=True)

    def _show(self, **changes: Any) -> None:
        self._note(**changes)
        self._publish()

    def _progressed(self, _: Progress) -> None:
        """The trainer's last signal of each slice of work."""
        self._publish()

    def _note(self, **changes: Any) -> None:
        self.view_state = replace(self.view_state, **changes)

    def _publish(self) -> None:
        if not self._gathering:
            self._gathering = True  # What the runner reports at once joins this change.
            scene = replace(self.scene, document=self.document)
            self.runner.follow(scene, in_gesture=self._before is not None)
            self._gathering = False
        if not self._gathering and self.view_state is not self._shown:
            self._shown = self.view_state
            self.changed.emit(self.view_state)


def _up_to(curve: Curve, step: int) -> Curve:
    count = np.flatnonzero(curve.steps <= step)[-1] + 1
    return Curve(*(values[:count] for values in vars(curve).values()))


def _has_pair(document: Document, pair: tuple[int, int]) -> bool:
    present = document.trained_classes()
    return len(present) > 2 and set(pair) <= set(present)
