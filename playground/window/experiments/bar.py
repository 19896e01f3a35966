"""Above an experiment's picture: its question, its answer so far, its controls and its progress."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QProgressBar, QPushButton, QWidget

from playground.core.experiment import EVERY_POINT, Experiment, ExperimentKind, Range
from playground.experiments.study import Study
from playground.experiments.sweep import Sweep, sweepable
from playground.explain.experiments import case_text, question, verdict
from playground.explain.numbers import number
from playground.explain.typed import typed_number
from playground.i18n import tr, translated
from playground.pictures.experiments.grid import case_of
from playground.pictures.theme import Theme
from playground.pictures.view_state import ViewState
from playground.window.controls import (
    Caption,
    Picker,
    close_button,
    column,
    described,
    label,
    reveal,
    row,
)
from playground.window.experiments.starting import is_possible, recipe_of, start
from playground.window.session import Session

ANSWER_LINES = 3  # Its room is fixed, so that the picture holds still under the mouse.


class ExperimentBar(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.session, gap = session, theme.pixels(6)
        self._shown: object = None
        self.question = Caption(theme.ink)
        font = self.question.font()
        font.setBold(True)
        self.question.setFont(font)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setFixedSize(theme.pixels(80), theme.pixels(8))
        self.stop = described(QPushButton(), tr("Cancel"), tr("Stop making runs, or go on."))
        self.stop.clicked.connect(lambda: session.runner.stop(not session.runner.stopped))
        self.end = close_button(tr("Close the experiment"), theme)
        self.end.clicked.connect(lambda: self._set(None))
        self.answer = label()
        self.answer.setWordWrap(True)
        self.answer.setAlignment(Qt.AlignmentFlag.AlignTop)

        self.kind = Picker(tr("Experiment"))
        self.kind.picked.connect(partial(start, session))
        self.count = Picker(tr("Folds or repeats"))
        self.count.picked.connect(self._count)
        self.again = described(QPushButton(tr("Reshuffle")), tr("Reshuffle"), tr("The next seed."))
        self.again.clicked.connect(lambda: self._change(seed=(self._experiment.seed + 1) % 2**32))
        self.settings = [Picker(tr("Setting to sweep")), Picker(tr("Second setting to sweep"))]
        tip = tr("The values to try, with commas between them.")
        self.values = [described(QLineEdit(), tr("Values"), tip) for _ in self.settings]
        controls = [row(self.kind, self.count, self.again, gap=gap)]
        controls[0].setStretch(0, 2)
        controls[0].setStretch(1, 1)
        for axis, (setting, values) in enumerate(zip(self.settings, self.values, strict=True)):
            setting.picked.connect(self._choose_settings)
            values.editingFinished.connect(partial(self._type_values, axis))
            controls.append(row(setting, values, gap=gap))
            controls[-1].setStretch(0, 1)
            controls[-1].setStretch(1, 2)
        heading = row(self.question, self.progress, self.stop, self.end, gap=gap)
        self.question.setFixedHeight(self.stop.sizeHint().height())
        self.form = QWidget()
        self.form.setLayout(column(*controls, gap=gap // 2 + 1))
        self.setLayout(column(heading, self.form, self.answer, margin=gap, gap=gap // 2 + 1))
        session.recorded.connect(self._follow_example)

    @property
    def _experiment(self) -> Experiment:
        assert self.session.view.experiment is not None
        return self.session.view.experiment

    def draw(self, view_state: ViewState) -> None:
        experiment, study = view_state.view.experiment, view_state.study
        assert experiment is not None
        shown = (experiment, view_state.document.settings, self.session.origin)
        if shown != self._shown:
            self._shown = shown
            self._show_controls(experiment, view_state)
        running = isinstance(study, Study) and not study.finished and study.runs > 1
        if isinstance(study, Study) and running:
            self.progress.setRange(0, study.runs)
            self.progress.setValue(study.done)
            self.stop.setText(tr("Go on") if self.session.runner.stopped else tr("Cancel"))
        reveal(self.progress, running)
        reveal(self.stop, running)
        self.answer.setText(" ".join(_answer(view_state)))
        self.answer.setMinimumHeight(ANSWER_LINES * self.answer.fontMetrics().lineSpacing())

    def _show_controls(self, experiment: Experiment, view_state: ViewState) -> None:
        kind = experiment.kind
        self.question.show_text(question(experiment))
        kinds = [k for k in ExperimentKind if k is kind or is_possible(k, self.session)]
        self.kind.offer([(k, translated(k.label)) for k in kinds], kind)
        if kind.validates:
            counts = sorted({2, 5, 10, experiment.folds} - {EVERY_POINT})
            folds = [(n, tr("{count} folds", count=n)) for n in counts]
            self.count.offer([*folds, (EVERY_POINT, tr("Leave one out"))], experiment.folds)
        else:
            counts = sorted({20, 200, 1_000, 10_000, experiment.repeats})
            runs = [(n, tr("{count:,} runs", count=n)) for n in counts]
            self.count.offer(runs, experiment.repeats)
        for widget in (self.count, self.again, self.answer):
            reveal(widget, kind is not ExperimentKind.COMPARE)
        names = [(n, translated(s.label)) for n, s in sweepable(view_state.document).items()]
        for axis, (setting, values) in enumerate(zip(self.settings, self.values, strict=True)):
            own = experiment.over[axis] if axis < len(experiment.over) else None
            others = [(n, text) for n, text in names if n != self.settings[0].value]
            options = [(None, tr("and no other")), *others] if axis else names
            setting.offer(options, own and own.setting)
            values.setText(_listed(own))
            values.setCursorPosition(0)
            values.setEnabled(own is not None)
            for part in (setting, values):
                reveal(
                    part,
                    kind is ExperimentKind.SWEEP and (not axis or own is not None or bool(others)),
                )

    def _set(self, experiment: Experiment | None) -> None:
        self.session.edit(self.session.document, tr("Experiment"), experiment=experiment)

    def _change(self, **changes: Any) -> None:
        self._set(replace(self._experiment, **changes))

    def _count(self, count: int) -> None:
        self._change(**{"folds" if self._experiment.kind.validates else "repeats": count})

    def _choose_settings(self) -> None:
        names = dict.fromkeys(picker.value for picker in self.settings if picker.value)
        start(self.session, ExperimentKind.SWEEP, list(names))

    def _type_values(self, axis: int) -> None:
        experiment, text = self.session.view.experiment, self.values[axis].text()
        if not experiment or axis >= len(experiment.over) or text == _listed(experiment.over[axis]):
            return
        over = list(experiment.over)
        try:
            values = {typed_number(part) for part in re.split(r"[\s,;，]+", text) if part}
        except ValueError as error:
            self.session.told.emit(str(error))
            values = set()
        if values:
            over[axis] = replace(over[axis], values=tuple(sorted(values)))
            self._change(over=tuple(over))
        self.values[axis].setText(_listed(over[axis]))

    def _follow_example(self) -> None:
        """Fresh samples have the size and the noise of the example on the canvas."""
        experiment, recipe = self.session.view.experiment, recipe_of(self.session)
        if experiment and experiment.recipe != recipe:
            self.session.look(experiment=replace(experiment, recipe=recipe))


def _listed(one: Range | None) -> str:
    return ", ".join(number(value, 10) for value in one.values) if one else ""


def _answer(view_state: ViewState) -> list[str]:
    study, preview = view_state.study, view_state.preview
    if not isinstance(study, Sweep):
        return verdict(study) if isinstance(study, Study) else []
    case = case_of(study, preview.document) if preview else None
    if case is None:
        return [*verdict(study), tr("Point at a value to see its model.")]
    return [case_text(study, case), tr("The canvas shows it. Click to take it.")]
