"""What must hold in the window, whatever has been done to it."""

import re
from collections import Counter
from dataclasses import fields, replace
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtWidgets import QApplication, QLabel, QTableView, QTextEdit

from playground.core.outcome import Status
from playground.core.player import Phase
from playground.core.work import Job
from playground.explain.readout import readout
from playground.files.staging import Pane
from playground.pictures.view_state import view_state_of
from playground.plots.canvas import Canvas
from playground.plots.drawing.plot import Plot
from playground.window.controls import Caption
from tests.driver import texts

NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b", re.IGNORECASE)
MOST_SLICES = 40  # A run that needs more is paused, as a user would pause it.
MOST_COLD_WORK = 3_000
SHOWN_BESIDE = ("view", "pins", "best", "selected", "hovered", "symbol", "attempt")


class Promises:
    def __init__(self, app, path):
        self.app, self.session, self.path = app, app.session, path
        self.checked = Counter()
        self.starts = WeakKeyDictionary()
        self.note_start()

    def _work(self):
        view = self.session.view
        return self.session.scene.document, view.line, view.probe, view.pins, view.experiment

    def note_start(self):
        """Opening something begins a new history."""
        self.starts.setdefault(self.session.history, self._work())

    def note_what_is_going_on(self):
        """To show how far the random actions reach."""
        window, view_state = self.app.window, self.session.view_state
        going_on = {
            "gliding": window.workspace.glider.glide,
            "with terms": view_state.document.feature_map,
            "experimenting": view_state.view.shows_experiment and view_state.study,
            "practising": window.practice.round,
            "on a slide": window.presentation.on_slide,
            "with own code": self.session.code and view_state.frame,
        }
        self.checked.update(name for name, thing in going_on.items() if thing)

    def questions_show_only_in_practice(self):
        workspace = self.app.workspace
        assert workspace.practising or not workspace.questions.isVisible()

    def no_nan_is_on_screen(self):
        words = list(self.app.readout.values())
        for widget in self.app.workspace.findChildren(Plot):
            if widget.isVisible():
                assert np.isfinite(widget.mapping.bounds).all()
                words += [*texts(widget), *widget.picture.notes, widget.picture.title]
                words += [text for ticks in widget.grid for text in ticks.values()]
        for kind, read in (
            (QLabel, QLabel.text),
            (QTextEdit, QTextEdit.toPlainText),
            (Caption, lambda caption: caption.text),
            (QTableView, _first_rows),
        ):
            words += [read(w) for w in self.app.workspace.findChildren(kind) if w.isVisible()]
        prompt = self.app.workspace.questions.prompt.text()  # It may say how to type ∞.
        words = [text for text in words if text != prompt]
        assert [text for text in words if NOT_A_NUMBER.search(text)] == []

    def _arrive(self):
        """Wait for the wanted frame, but not for the rest of the run."""
        session = self.session
        for _ in range(MOST_SLICES):
            QApplication.processEvents()
            if session.player.phase not in (Phase.SEEKING, Phase.CATCHING_UP):
                return True
        session.player.pause()
        return False

    def picture_is_that_of_a_cold_run(self):
        if not self._arrive() or self.session.code:
            return
        view_state, frame = self.session.view_state, self.app.frame
        self.app.workspace.glider.finish()
        if view_state.preview or Pane.PINS in self.app.window.presentation.staging.panes:
            return  # The canvas shows another run, or gives way to the pins.
        assert self.app.canvas.view_state is view_state
        job = Job(
            view_state_of(
                replace(self.session.scene, view=_bare(view_state.view)), view_state.theme
            )
        )
        if not any(job.advance() for _ in range(MOST_COLD_WORK)):
            return
        cold = job.result
        assert (frame is None, repr(view_state.obstacle)) == (
            cold.frame is None,
            repr(cold.obstacle),
        )
        if frame is not None:
            assert frame.document == view_state.document
            if frame.shortcut or cold.frame.shortcut:
                self._same_answer(frame, cold.frame)
                return
            if cold.frame.status and self.session.player.progress.ending is None:
                assert (frame.step, frame.status) == (cold.frame.step, None)
                return  # It was paused on its last step, before the verdict.
            assert (frame.step, frame.status) == (cold.frame.step, cold.frame.status)
            # Once the run is known not to converge, its best step is shown as well.
            readings = readout(cold.frame, view_state.view.pair)
            assert self.app.workspace.readout.readings[: len(readings)] == readings

        shown, fresh = self.app.canvas, Canvas()
        fresh.setFont(shown.font())
        fresh.resize(shown.size())
        # The legend keeps its room while the topic lasts, so a fresh canvas may have another box.
        fresh._draw = lambda fitted: fitted.draw(shown.mapping)
        extras = {name: getattr(view_state, name) for name in SHOWN_BESIDE}
        fresh.draw(replace(cold, **extras))
        fresh.deleteLater()
        for one, other in zip(shown._drawing.marks, fresh._drawing.marks, strict=True):
            for field in fields(one):
                np.testing.assert_equal(getattr(one, field.name), getattr(other, field.name))
        self.checked["pictures"] += 1

    def _same_answer(self, frame, cold):
        """A warm start, or SMO's own way there, ends at the same optimum but not the same bits."""
        for one, other in zip(frame.moments, cold.moments, strict=True):
            if one.status is other.status is Status.CONVERGED and frame.shortcut == cold.shortcut:
                np.testing.assert_allclose(one.objective, other.objective, rtol=1e-3, atol=1e-9)
                self.checked["answers"] += 1

    def undoing_all_restores_the_start(self):
        session, end = self.session, self._work()
        count = len(session.history.done)
        for _ in range(count):
            session.undo()
        assert self._work() == self.starts[session.history]
        for _ in range(count):
            session.redo()
        assert self._work() == end
        self.checked["undone edits"] += count

    def save_and_open_change_nothing(self):
        filing = self.app.window.filing
        self._arrive()
        scene = self.session.scene
        assert filing._save_to(self.path)
        assert self.session.scene == scene
        filing.open(self.path)
        if self.session.history not in self.starts:  # The user's other work may have stopped it.
            assert self.session.scene == scene
            assert not self.session.unsaved
            self.checked["files"] += 1


def _bare(view):
    return replace(view, pins=(), line=None, overlays=frozenset())


def _first_rows(view):
    table = view.model()
    rows, columns = range(min(table.rowCount(), 4)), range(min(table.columnCount(), 12))
    return " ".join(str(table.index(row, column).data()) for row in rows for column in columns)
