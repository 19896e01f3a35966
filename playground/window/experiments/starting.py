"""The ways to ask for an experiment: the Train menu, and a button in each numeric setting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from playground.core.declarations import Number
from playground.core.document import Document
from playground.core.experiment import Experiment, ExperimentKind, Range, Recipe
from playground.experiments.repeat import has_random_order
from playground.experiments.sweep import numeric_settings, sweepable, usual_range
from playground.files.examples import example
from playground.i18n import tr, translated
from playground.pictures.experiments.diagram import ExperimentDiagram
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip
from playground.window.controls import action
from playground.window.icons import icon
from playground.window.session import Session


def recipe_of(session: Session) -> Recipe | None:
    """That of the example that is open, or else the one that was saved with the experiment."""
    origin, experiment = session.origin, session.view.experiment
    if origin.example is None or origin.size is None or origin.noise is None:
        return experiment.recipe if experiment else None
    return Recipe(origin.example, origin.size, origin.noise, origin.seed)


def is_possible(kind: ExperimentKind, session: Session) -> bool:
    origin, experiment = session.origin, session.view.experiment
    if kind is ExperimentKind.TARGETS and origin.example:
        return example(origin.example).random_truth is not None
    return {
        ExperimentKind.SWEEP: bool(sweepable(session.document)),
        ExperimentKind.SAMPLES: recipe_of(session) is not None,
        ExperimentKind.TARGETS: experiment is not None and experiment.kind is kind,
        ExperimentKind.ORDERS: has_random_order(session.document),
    }.get(kind, True)


def ranges_for(document: Document, names: Sequence[str], old: Sequence[Range]) -> Iterator[Range]:
    """Values that the user has typed stay. A heat map takes only every other one of many."""
    for name in names:
        domain = numeric_settings(document)[name].domain
        assert isinstance(domain, Number)
        usual = usual_range(name, domain)
        sparse = replace(usual, values=usual.values[:: 1 + (len(usual.values) > 10)])
        typed = (one for one in old if one.setting == name and one not in (usual, sparse))
        yield next(typed, usual if len(names) == 1 else sparse)


def start(session: Session, kind: ExperimentKind, names: Sequence[str] = ()) -> None:
    """With no names, a sweep takes the first numeric setting of the form."""
    document, old = session.document, session.view.experiment
    if kind is ExperimentKind.SWEEP and not names:
        settings = sweepable(document)
        names = sorted(settings, key=lambda name: settings[name].rare)[:1]
    if "gamma" in names and document.standardizes:  # With γ set, it would no longer be automatic.
        document = document.prepared(standardize=True)
    experiment = replace(
        old or Experiment(kind),
        kind=kind,
        over=tuple(ranges_for(document, names, old.over if old else ())),
        recipe=recipe_of(session),
    )
    view = {"experiment": experiment, "tab": ExperimentDiagram.key}
    session.edit(document, tr("Experiment"), **view)


class ExperimentMenu(QMenu):
    def __init__(self, session: Session, owner: QWidget) -> None:
        super().__init__(tr("Experiment"), owner)
        self.session = session
        self.entries = {
            kind: action(owner, translated(kind.label), partial(self._start, kind))
            for kind in ExperimentKind
        }
        self.addActions(list(self.entries.values()))
        self.aboutToShow.connect(self._enable)

    def _enable(self) -> None:
        for kind, entry in self.entries.items():
            entry.setEnabled(is_possible(kind, self.session))

    def _start(self, kind: ExperimentKind) -> None:
        if is_possible(kind, self.session):
            start(self.session, kind)


class SweepButton(QObject):
    """In a setting's box. It shows only while the mouse is on that setting."""

    def __init__(self, session: Session, name: str, field: QWidget, box: QLineEdit) -> None:
        super().__init__(field)
        self.action = QAction(icon("sweep", session.view_state.theme.accent), tr("Sweep"), self)
        self.action.setToolTip(plain_tip(tr("Sweep: try many values, and see which is best.")))
        self.action.triggered.connect(lambda: start(session, ExperimentKind.SWEEP, [name]))
        self.box = box
        field.installEventFilter(self)

    @guarded(False)
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter and not self.box.actions():
            self.box.addAction(self.action, QLineEdit.ActionPosition.TrailingPosition)
        elif event.type() == QEvent.Type.Leave:
            self.box.removeAction(self.action)
        return False
