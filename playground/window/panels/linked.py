"""The tabs of the linked views. Only the one in front is built, or drawn."""

from dataclasses import replace

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from playground.core.document import Document
from playground.i18n import tr, translated
from playground.pictures.canvas.plane import Plane
from playground.pictures.diagram import Tab
from playground.pictures.diagrams.curve import CurveDiagram
from playground.pictures.experiments.diagram import ExperimentDiagram
from playground.pictures.tabs import offered_tabs
from playground.pictures.theme import Theme
from playground.pictures.view_state import ViewState
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip
from playground.plots.views import view_for
from playground.plots.views.panel import LinkedView
from playground.window.controls import column, described, reveal
from playground.window.experiments.bar import ExperimentBar
from playground.window.session import Session


class LinkedPanel(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.session, self.theme = session, theme
        self.tabs = described(QTabBar(expanding=False, drawBase=False), tr("Linked views"))
        self.tabs.setToolTip("")
        self.pages = QStackedWidget()
        self.views: dict[type[Tab], LinkedView] = {}
        self.offered: list[type[Tab]] = []
        self.experiment: ExperimentBar | None = None  # Built when it is first asked for
        self._bare = False
        self.tabs.currentChanged.connect(self._choose)
        self.column = column(self.tabs, self.pages)
        self.column.setStretchFactor(self.pages, 1)
        self.setLayout(self.column)

    @property
    def tab(self) -> type[Tab]:
        """The one in front. If the view's own does not apply, it is Curve."""
        return self.offered[self.tabs.currentIndex()]

    def draw(self, view_state: ViewState) -> None:
        offered = list(offered_tabs(view_state.document, view_state.view).values())
        self.tabs.blockSignals(True)
        if offered != self.offered:
            self.offered = offered
            while self.tabs.count():
                self.tabs.removeTab(0)
            for tab in offered:
                index = self.tabs.addTab(translated(tab.title))
                self.tabs.setTabToolTip(index, plain_tip(translated(tab.tip)))
        # An experiment never stands in: it is kept up to date only while it is the view's own tab.
        keys, own = [tab.key for tab in offered], view_state.view.tab
        self.tabs.setCurrentIndex(keys.index(own if own in keys else CurveDiagram.key))
        self.tabs.blockSignals(False)
        visible = self.isVisible() and not self.size().isEmpty()
        self.session.want_curves(visible and self.tab.needs_curve)
        self._draw_experiment(view_state)
        if visible:
            view = self.views.get(self.tab) or self._build(self.tab)
            self.pages.setCurrentWidget(view)
            view.draw(
                view_state
                if view_state.theme is self.theme
                else replace(view_state, theme=self.theme)
            )

    def _draw_experiment(self, view_state: ViewState) -> None:
        in_front = self.tab is ExperimentDiagram
        if in_front and self.experiment is None:
            self.experiment = ExperimentBar(self.session, self.theme)
            self.column.insertWidget(1, self.experiment)
        if self.experiment:
            reveal(self.experiment, in_front)
            reveal(self.experiment.form, not self._bare)
            if in_front:
                self.experiment.draw(view_state)

    def set_bare(self, bare: bool) -> None:
        """A projected slide has room only for the picture: no tabs, and no experiment's form."""
        self._bare = bare
        reveal(self.tabs, not bare)
        if self.experiment:
            reveal(self.experiment.form, not bare)

    def turn(self, by: int) -> None:
        self._choose((self.tabs.currentIndex() + by) % len(self.offered))

    def _choose(self, index: int) -> None:
        self.session.look(tab=self.offered[index].key)

    def _build(self, tab: type[Tab]) -> LinkedView:
        view = self.views[tab] = view_for(tab, self)
        session = self.session
        view.pointed.connect(session.hover)
        view.chosen.connect(session.select)
        view.sought.connect(session.player.jump)
        view.edited.connect(self._edit)
        view.previewed.connect(session.runner.point_at)
        view.refused.connect(session.told)
        session.opened.connect(view.reset_zoom)
        self.pages.addWidget(view)
        return view

    def _edit(self, document: Document, name: str) -> None:
        """A point that is typed in is brought into sight, and so is a swept value's answer."""
        added = len(document.data) > len(self.session.document.data)
        self.session.edit(document, name)
        if self.tab is ExperimentDiagram:
            self.session.runner.show_answer(self.session.player)
        if added:
            plane = Plane(document, None)
            bounds = plane.bounds(self.session.view.bounds)
            if (abs(plane.xy[-1] - bounds.centre) > bounds.size / 2).any():
                self.session.fit()

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        self.draw(self.session.view_state)

    @guarded()
    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().isEmpty() != event.size().isEmpty():
            self.draw(self.session.view_state)
