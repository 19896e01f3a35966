"""The working: of this step, of the line fitted by hand, or of the prediction."""

from dataclasses import replace
from enum import IntEnum

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QTabBar, QWidget

from playground.explain.blocks import Block, Sentence
from playground.explain.hand import explain_hand
from playground.explain.predict import explain_prediction
from playground.explain.steps import explain
from playground.i18n import tr
from playground.pictures.canvas.plane import Plane
from playground.pictures.marks import places
from playground.pictures.view_state import ViewState
from playground.plots.guard import guarded
from playground.window.controls import (
    RangeSlider,
    close_button,
    column,
    described,
    label,
    reveal,
    row,
)
from playground.window.panels.rich_text import Page
from playground.window.session import Session
from playground.window.tools.hand_line import flip_line, start_from_line


class Topic(IntEnum):
    STEP = 0
    LINE = 1
    PROBE = 2


class ExplanationPanel(QWidget):
    """It turns to whichever topic changed last."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, theme = session, session.view_state.theme
        self.tabs = described(QTabBar(expanding=False, drawBase=False), tr("The working"))
        self.tabs.setToolTip("")
        self.tabs.setUsesScrollButtons(False)
        for title in (tr("This step"), tr("Your line"), tr("Prediction")):
            self.tabs.addTab(title)
        self.remove = close_button(tr("Take it away"), theme)
        self.remove.clicked.connect(self._remove)
        self.page = Page(theme, tr("The working"))
        self.page.pointed.connect(session.hover_symbol)
        session.opened.connect(self._scroll_to_top)

        tip = tr("Multiply w and b by the same number. The line stays where it is.")
        self.scale = RangeSlider(tr("Scale"), tip, 0.1, 10, log=True)
        self.scale.moved.connect(self._scale)
        self.scale.settled.connect(session.commit)
        self.flip = described(QPushButton(tr("Flip")), tr("Flip"), tr("Swap the line's two sides."))
        self.flip.clicked.connect(lambda: flip_line(session))
        name = tr("Train from here")
        self.train = described(QPushButton(name), name, tr("Start the run from this line."))
        self.train.clicked.connect(lambda: start_from_line(session))
        self.sides, self.line_controls = QWidget(), QWidget()
        self.sides.setLayout(row(label(tr("Scale")), self.scale, self.flip, gap=6))
        self.line_controls.setLayout(row(self.sides, self.train, margin=4, gap=6))
        self.setLayout(column(row(self.tabs, None, self.remove), self.page, self.line_controls))

        self._view_state: ViewState | None = None
        self.tabs.currentChanged.connect(self._write)
        self.page.reshaped.connect(self._write, Qt.ConnectionType.QueuedConnection)

    def draw(self, view_state: ViewState) -> None:
        old, self._view_state = self._view_state, view_state
        if view_state.same_but_for_lights(old):
            return
        view, topic = view_state.view, Topic(self.tabs.currentIndex())
        if old and old.frame and view_state.frame and old.document is view_state.document:
            stepped = (
                old.frame.document is view_state.frame.document
                and old.frame.step != view_state.frame.step
            )
            topic = Topic.STEP if stepped and not old.frame.shortcut else topic
        self.tabs.blockSignals(True)
        for own, now, then in (
            (Topic.LINE, view.line, old and old.view.line),
            (Topic.PROBE, view.probe, old and old.view.probe),
        ):
            if self.tabs.isTabVisible(own) != (now is not None):
                self.tabs.setTabVisible(own, now is not None)
                self.tabs.setMinimumWidth(self.tabs.sizeHint().width())
            if now is not None and now != then:
                topic = own
            elif now is None and topic is own:
                topic = Topic.STEP
        self.tabs.setCurrentIndex(topic)
        self.tabs.blockSignals(False)
        self._write()

    def _write(self) -> None:
        view_state, topic = self._view_state, self.tabs.currentIndex()
        if view_state is None or not self.isVisible() or self.size().isEmpty():
            return
        reveal(self.remove, topic != Topic.STEP)
        reveal(self.line_controls, topic == Topic.LINE)
        if topic == Topic.LINE and view_state.view.line:
            reveal(self.sides, view_state.document.classifies)
            reveal(self.train, view_state.document.settings.can_be_started)
            self.scale.show_number(view_state.view.line.scale)
        self.page.show_blocks(_blocks(view_state, Topic(topic)))

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        self._write()

    def _scroll_to_top(self) -> None:
        self.page.verticalScrollBar().setValue(0)

    def _scale(self, scale: float) -> None:
        if line := self.session.view.line:
            self.session.drag(self.session.document, tr("Scale"), line=replace(line, scale=scale))

    def _remove(self) -> None:
        gone = {"line" if self.tabs.currentIndex() == Topic.LINE else "probe": None}
        self.session.edit(self.session.document, tr("Take it away"), **gone)


def _blocks(view_state: ViewState, topic: Topic) -> list[Block]:
    frame, view = view_state.frame, view_state.view
    if view_state.obstacle:
        return [Sentence(view_state.advice)]
    if frame is None:
        return [Sentence(tr("Working…"))]
    document = frame.document
    if topic is Topic.LINE and view.line:
        weights = view.line.weights(document)
        if weights is None:
            return [Sentence(tr("Move the line's two handles apart, from left to right."))]
        current = (
            view_state.best is not None and view_state.best.document.model.key == document.model.key
        )
        return explain_hand(frame, view.pair, weights, view_state.best if current else None)
    if topic is Topic.PROBE and view.probe:
        (features,) = Plane(document, view.cut).features(places(view.probe))
        return explain_prediction(frame, view.pair, features)
    return explain(frame, view.pair)
