"""Lays out the canvas and its panels, and hands each the sight to draw."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QSplitter, QWidget

from playground.files.staging import Pane
from playground.i18n import tr
from playground.pictures.view_state import ViewState
from playground.plots.canvas import Canvas
from playground.plots.guard import guarded
from playground.window.controls import action, column
from playground.window.glider import Glider
from playground.window.layout import MIDDLE, OF_THE_PROJECTOR, RIGHT, ColumnLayout
from playground.window.panels.explanation import ExplanationPanel
from playground.window.panels.linked import LinkedPanel
from playground.window.panels.readout import Readout
from playground.window.panels.sidebar import Sidebar
from playground.window.panels.transport import Transport
from playground.window.practice.controller import Practice
from playground.window.practice.panel import PracticePanel
from playground.window.teaching.board import Board
from playground.window.teaching.lesson_files import LessonFiles
from playground.window.teaching.panel import LessonColumn
from playground.window.teaching.side_by_side import SideBySide
from playground.window.tools.toolbar import Toolbar

MESSAGE_TIME = 5_000  # Milliseconds
Key = Qt.Key
# A control that was reached with Tab keeps these for itself.
CONTROL_KEYS = (
    *(Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down),
    *(Key.Key_Space, Key.Key_Home, Key.Key_End),
)
ERASING_KEYS = (Key.Key_Backspace, Key.Key_Delete)  # In a text they erase letters, never points.


class Workspace(QWidget):
    def __init__(self, lessons: LessonFiles, practice: Practice, *, projecting: bool) -> None:
        super().__init__()
        self.presentation, self.projecting = lessons.presentation, projecting
        session, preferences = self.presentation.session, lessons.preferences
        self.session, self.preferences, theme = session, preferences, session.view_state.theme
        self.canvas = Canvas()
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.canvas.pointed.connect(session.hover)
        self.sidebar = Sidebar(session, self)
        self.left = LessonColumn(lessons, self.sidebar, self, bare=projecting)
        self.toolbar = Toolbar(session, preferences, self.canvas)
        self.readout = Readout(theme)
        self.side_by_side = SideBySide()
        self.explanation, self.linked = ExplanationPanel(session), LinkedPanel(session, theme)
        self.enlarge = action(self, tr("Large linked view"), self._arrange, "W", checked=False)
        self.transport = Transport(session, preferences)
        self.transport.position.field.returnPressed.connect(self._take_keys)

        self.practice, self.questions = practice, PracticePanel(practice)
        self.working = QWidget()  # It shows one of these two.
        self.working.setLayout(column(self.explanation, self.questions))
        self.toolbar.answered.connect(self.questions.click)
        tip = tr("Take the next step yourself, and have it marked.")
        self.practise = action(self, tr("Practise"), self._practise, "X", tip=tip, checked=False)
        if not projecting:
            self.transport.add_button(self.practise)

        for small in (self.transport.speed, self.transport.pace) if projecting else ():
            small.hide()  # Their keys still work, and the run's status needs the room.
        self.board = Board(self.presentation, self.left, self.toolbar, projecting)
        self.panes: dict[Pane, QWidget] = {
            Pane.CANVAS: self.canvas,
            Pane.PINS: self.side_by_side,
            Pane.NUMBERS: self.readout,
            Pane.WORKING: self.working,
            Pane.LINKED: self.linked,
        }

        self.middle = QWidget()
        middle = column(self.toolbar, self.canvas, self.side_by_side, self.readout)
        for pane in (self.canvas, self.side_by_side):
            middle.setStretchFactor(pane, 1)
        self.middle.setLayout(middle)
        self.right = _splitter(Qt.Orientation.Vertical, (self.working, 1), (self.linked, 1))
        self.right.setMinimumWidth(theme.pixels(220))
        self.across = _splitter(
            Qt.Orientation.Horizontal, (self.left, 0), (self.middle, 3), (self.right, 1)
        )
        self.across.setCollapsible(1, False)
        whole = column(
            _rule(theme.line), self.across, _rule(theme.line), self.board, self.transport
        )
        whole.setStretchFactor(self.across, 1)
        self.setLayout(whole)
        self._layout: ColumnLayout | None = None
        self._linked_called_up = self._practising = False
        self._experimenting = session.view.shows_experiment
        self._splitters = {"across": self.across, "right": self.right}
        self._layout_timer = QTimer(self, interval=500, singleShot=True)
        self._layout_timer.timeout.connect(self._remember_layout)
        for splitter in self._splitters.values():
            splitter.splitterMoved.connect(lambda: self._layout_timer.start())

        self._drawn: ViewState | None = None
        self._message, self._told_at = "", self._situation()
        self._message_timer = QTimer(self, interval=MESSAGE_TIME, singleShot=True)
        self._message_timer.timeout.connect(self._show_hint)
        self.glider = Glider(session.view_state, preferences, self)
        self.glider.moved.connect(self._draw_glide)
        session.changed.connect(self.draw)
        session.told.connect(self._tell)
        self.presentation.changed.connect(self._turn_slide)
        self.left.turned.connect(self._arrange)
        practice.changed.connect(self._arrange)
        self._slide = self._slide_place()
        self._show_panes(self._wanted_layout())
        self.draw(session.view_state)

    def draw(self, view_state: ViewState) -> None:
        lights_only, self._drawn = view_state.same_but_for_lights(self._drawn), view_state
        shown = self.glider.follow(view_state)
        previewed = view_state.preview and view_state.showing(view_state.preview)
        self._draw_canvas(previewed or shown)
        turned = self.practising != self._practising
        if turned or view_state.view.shows_experiment != self._experimenting:
            self._experimenting = view_state.view.shows_experiment
            self._arrange()
        self.linked.draw(shown if self.linked.offered and self.linked.tab.glides else view_state)
        if not lights_only:
            for part in (
                self.sidebar,
                self.toolbar,
                self.readout,
                self.explanation,
                self.transport,
                self.side_by_side,
                self.board,
                self.left.page,
            ):
                part.draw(previewed if previewed and part is self.readout else view_state)
        self._show_hint()

    def _draw_canvas(self, view_state: ViewState) -> None:
        """Pins that have a pane of their own are kept off the canvas: they may be an answer."""
        apart = Pane.PINS in self.presentation.staging.panes
        self.canvas.draw(replace(view_state, pins=()) if apart else view_state)

    def _draw_glide(self, view_state: ViewState) -> None:
        self._draw_canvas(view_state)
        if self.linked.tab.glides or not view_state.glide:
            self.linked.draw(view_state)

    def _situation(self) -> tuple[object, ...]:
        """A message is about this, and goes when this changes."""
        player = self.session.player
        step = None if player.progress.playing else player.step
        return self.session.document, self.toolbar.tool, step

    def _tell(self, message: str) -> None:
        self._message, self._told_at = message, self._situation()
        self._message_timer.start()
        self._show_hint()

    def _show_hint(self) -> None:
        waiting_for = self.toolbar.tool.hint()
        if self._message_timer.isActive() and (waiting_for or self._situation() != self._told_at):
            self._message_timer.stop()
        passing = self._message if self._message_timer.isActive() else ""
        self.canvas.show_hint(passing or waiting_for or self._welcome())

    def _welcome(self) -> str:
        """The first screen says what to do, until something has been done."""
        session = self.session
        if (
            not session.origin.first
            or session.history.done
            or session.player.step
            or session.edited
            or self.practising
        ):
            return ""
        if session.view_state.clicks_add:
            return tr("Press Space to train. Click or right-click to add points.")
        return tr("Press Space to train.")

    def _remember_layout(self) -> None:
        if layout := self._layout:
            states = {layout.key(n): s.saveState().data() for n, s in self._splitters.items()}
            self.preferences.set(splitters=self.preferences.now.splitters | states)

    @property
    def practising(self) -> bool:
        return self.practice.on or self.session.view.practice

    def _practise(self) -> None:
        self.practice.switch(not self.practising)
        if self.practising:
            self.questions.take_keyboard()

    def _slide_place(self) -> tuple[bool, int]:
        return self.presentation.on_slide, self.presentation.index

    def _turn_slide(self) -> None:
        """Each slide opens with its own panes, whatever was called up on the last."""
        if self._slide != self._slide_place():
            self._slide, self._linked_called_up = self._slide_place(), False
            self.enlarge.setChecked(False)
        if self._drawn and self._drawn.pins:
            self._draw_canvas(self._drawn)
        self._arrange()

    def _wanted_layout(self) -> ColumnLayout:
        presentation, staging = self.presentation, self.presentation.staging
        lesson = presentation.on_slide or (presentation.is_open and not self.projecting)
        panes, large = staging.shown(asking=presentation.asking), staging.large
        if self.projecting and not lesson:
            panes = OF_THE_PROJECTOR
        # An experiment's picture needs the room, and one step's working has no bearing on it.
        if self.enlarge.isChecked() or (self._experimenting and not lesson):
            panes, large = panes - {Pane.WORKING} | {Pane.LINKED}, Pane.LINKED
        elif self._linked_called_up:
            panes |= {Pane.LINKED}
        if self.practising:  # The questions take the working's place. All else tells the answer.
            panes, large = frozenset({Pane.CANVAS, Pane.WORKING}), Pane.CANVAS
        column_in_sight = lesson or (self.projecting and self.left.called_up)
        return ColumnLayout(
            self.projecting, column_in_sight, panes or frozenset({Pane.CANVAS}), large
        )

    def _arrange(self) -> None:
        self.transport.draw(self.session.view_state)  # A question hides the length of the run.
        layout = self._wanted_layout()
        same = layout == self._layout and self._practising == self.practising
        if same or not self.isVisible():
            return
        self._layout = layout
        stepping = self._has_keys() or (self.questions.has_keyboard and not self.practising)
        self._show_panes(layout)
        if stepping:
            self._take_keys()
        self._share_out()

    def _take_keys(self) -> None:
        """For stepping. They go to the canvas, or to the workspace if a slide hides that."""
        (self.canvas if self.canvas.isVisibleTo(self) else self).setFocus()

    def _has_keys(self) -> bool:
        return self.canvas.hasFocus() or self.hasFocus()

    def _show_panes(self, layout: ColumnLayout) -> None:
        shown = {widget: pane in layout.panes for pane, widget in self.panes.items()}
        shown[self.left] = layout.lesson or not self.projecting
        narrow = layout.lesson and layout.large in layout.panes & RIGHT  # The tools would not fit.
        shown[self.toolbar] = Pane.CANVAS in layout.panes and not (self.projecting or narrow)
        self.linked.set_bare(self.projecting and self.presentation.on_slide)
        self._practising = shown[self.questions] = self.practising
        self.practise.setChecked(self.practising)
        shown[self.explanation] = Pane.WORKING in layout.panes and not self.practising
        shown[self.toolbar] &= not self.practising
        shown[self.middle] = bool(layout.panes & MIDDLE)
        shown[self.right] = bool(layout.panes & RIGHT)
        for widget in sorted(shown, key=shown.__getitem__):  # Hiding first makes room.
            widget.setVisible(shown[widget])

    def _share_out(self) -> None:
        if (layout := self._layout) is None:
            return
        self.across.setSizes(layout.widths(self.width(), self.sidebar.minimumWidth()))
        self.right.setSizes(layout.heights())
        for name, splitter in self._splitters.items():
            splitter.restoreState(self.preferences.now.splitters.get(layout.key(name), b""))

    def turn_linked(self, by: int) -> None:
        """A linked view that is out of sight is first called up."""
        if self.linked.isHidden():
            self._linked_called_up = True
            self._arrange()
        else:
            self.linked.turn(by)

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        if not self._layout:
            self._arrange()
            self._take_keys()

    @guarded()
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    @guarded(False)
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            typing = isinstance(self.focusWidget(), QLineEdit | QPlainTextEdit)
            kept = CONTROL_KEYS + ERASING_KEYS if typing else CONTROL_KEYS
            if event.key() in kept and not self._has_keys():
                event.accept()
            return True
        return super().event(event)

    @guarded()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Once a value has been typed, the keys go back to stepping."""
        if event.key() in (Key.Key_Return, Key.Key_Enter) and isinstance(
            self.focusWidget(), QLineEdit
        ):
            self._take_keys()
        else:
            super().keyPressEvent(event)


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=1)
    for index, (part, stretch) in enumerate(parts):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, stretch)
    return splitter


def _rule(colour: str) -> QFrame:
    line = QFrame()
    line.setStyleSheet(f"background: {colour}")
    line.setFixedHeight(1)
    return line
