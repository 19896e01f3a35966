"""The row of tools over the canvas. It hands the canvas's mouse to the tool that is in hand."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from playground.core.dataset import MAX_CLASSES
from playground.i18n import tr, translated
from playground.pictures.canvas.projection import projection_switch
from playground.pictures.geometry import Bounds
from playground.pictures.palette import coloured
from playground.pictures.view_state import ViewState
from playground.plots.canvas import Canvas
from playground.plots.drawing.plot import Pointer
from playground.window.controls import Picker, action, button, row
from playground.window.icons import class_icon
from playground.window.panels.overlays import pin_result
from playground.window.preferences import Preferences
from playground.window.session import Session
from playground.window.tools.asking import ChooseTool, ProbeTool
from playground.window.tools.drawing import BrushTool, EraseTool, PointTool, RoundTool, SelectTool
from playground.window.tools.edits import clear_points, with_new_class
from playground.window.tools.hand_line import LineTool
from playground.window.tools.keyboard import Keyboard
from playground.window.tools.navigation import PanTool
from playground.window.tools.point_menu import PointMenu
from playground.window.tools.tool import Tool, ToolContext


class Toolbar(QWidget):
    answered = Signal(object)  # A Pointer. In practice a click is an answer, and no tool gets it.

    def __init__(self, session: Session, preferences: Preferences, canvas: Canvas) -> None:
        """The actions belong to the canvas, so that their keys work while this row is hidden."""
        super().__init__()
        self.session, self.preferences, self.canvas = session, preferences, canvas
        theme, context = (
            session.view_state.theme,
            ToolContext(session, canvas, snap=preferences.now.snap),
        )
        self.context, self.pan = context, PanTool(context)
        drawing = [kind(context) for kind in (PointTool, SelectTool, BrushTool, EraseTool)]
        asking = [kind(context) for kind in (LineTool, ProbeTool, ChooseTool)]
        self.tools: dict[Tool, QAction] = {}
        group = QActionGroup(self)
        for tool in (*drawing, self.pan, *asking):
            take = partial(self.take_up, tool)
            choice = action(canvas, tool.name(), take, tool.key, tip=tool.tip(), checked=False)
            self.tools[tool] = group.addAction(choice)
        self.buttons = {t.picture: button(a, theme, t.picture) for t, a in self.tools.items()}

        self.classes = Picker(tr("Class"), tr("The class that a left click adds (keys 1 to 0)."))
        self.classes.setMinimumWidth(theme.pixels(72))
        self.classes.setMaximumWidth(theme.pixels(130))
        self._class_theme = theme
        self.classes.picked.connect(self.choose_class)
        for label in range(MAX_CLASSES):
            action(canvas, tr("Class"), partial(self.choose_class, label), str((label + 1) % 10))
        self.snap = action(canvas, tr("Snap to the grid"), self._snap, "G", checked=context.snap)
        self.fit = action(canvas, tr("Fit the view"), session.fit, "F", tip=tr("Show every point."))
        tip = tr("Keep it on the canvas, to compare with the next.")
        self.pin = action(canvas, tr("Pin this result"), partial(pin_result, session), "K", tip=tip)
        self.undo = action(self, tr("Undo"), session.undo)
        self.delete = action(
            self, tr("Clear"), partial(clear_points, session), tip=tr("Remove every point.")
        )
        names = ("pin", "undo", "delete", "snap", "fit")
        self.buttons |= {name: button(getattr(self, name), theme, name) for name in names}
        made = list(self.buttons.values())
        groups = (row(*made[:5], gap=1), row(*made[5:9], gap=1), None, row(*made[9:], gap=1))
        layout = row(self.classes, *groups, margin=3, gap=theme.pixels(6))
        layout.setStretchFactor(self.classes, 100)
        self.setLayout(layout)

        self.tool: Tool = drawing[0]
        self._holding: Tool | None = None
        self.keyboard = Keyboard(context, self._click)
        self.take_up(self.tool)
        canvas.pressed.connect(self._pressed)
        canvas.moved.connect(self._moved)
        canvas.released.connect(self._released)
        canvas.left.connect(self._left)
        canvas.axes.navigated.connect(self._look_at)
        session.interrupted.connect(self._let_go)
        session.recorded.connect(self._show_history)
        self._show_history()

    def draw(self, view_state: ViewState) -> None:
        document = view_state.document
        for tool, choice in self.tools.items():
            choice.setEnabled(tool.applies(document))
        if not self.tool.applies(document):
            self.take_up(next(iter(self.tools)))
        names = document.data.classes
        self.classes.setEnabled(document.classifies)
        self.context.label = min(self.context.label, len(names) - 1)
        more = [(len(names), tr("New class"))] if len(names) < MAX_CLASSES else []
        theme = coloured(view_state.theme, document.data)
        new = self.classes.offer([*enumerate(names), *more], self.context.label)
        if new or theme is not self._class_theme:
            self._class_theme = theme
            for label in range(len(names)):
                self.classes.setItemIcon(label, class_icon(label, theme))

    def take_up(self, tool: Tool) -> None:
        self._let_go()
        self.session.commit()
        self.tool = tool
        self.tools[tool].setChecked(True)
        self.canvas.viewport().setCursor(tool.cursor)
        self.canvas.drag_pans = tool is self.pan
        tool.taken_up()
        self.session.set_clicks_add(tool.adds_points)

    def choose_class(self, label: int) -> None:
        """The one after the last is a new class."""
        document = self.session.document
        if document.classifies and label <= len(document.data.classes):
            if label == len(document.data.classes):
                self.session.edit(
                    document.with_data(with_new_class(document.data)), tr("New class")
                )
            self.context.label = label
            self.draw(self.session.view_state)

    def _snap(self) -> None:
        self.context.snap = self.snap.isChecked()
        self.preferences.set(snap=self.context.snap)

    def _pressed(self, pointer: Pointer) -> None:
        if self._holding is not None:
            return
        if self.session.view.practice:
            self.answered.emit(pointer)
            return
        tool = next((tool for tool in self.tools if tool.grabs(pointer)), self.tool)
        right = pointer.buttons & Qt.MouseButton.RightButton
        if right and pointer.point is not None and not isinstance(tool, RoundTool):
            place = self.canvas.viewport().mapToGlobal(QPointF(*pointer.pixel).toPoint())
            PointMenu(self.session, pointer.point, self).popup(place)
        elif self.canvas.plane.projected and tool.needs_slice(pointer):
            self._show_slice()
        else:
            self._holding = tool
            tool.press(pointer)

    def _show_slice(self) -> None:
        """A place in a projection stands for many points, so nothing can be put there."""
        switch = projection_switch(self.session.document)
        assert switch is not None
        self.session.look(overlays=self.session.view.overlays - {switch})
        text = tr(
            "Back in the slice, where things can be placed. “{name}” is under Show.",
            name=translated(switch.label),
        )
        self.session.told.emit(text)

    def _show_history(self) -> None:
        self.undo.setEnabled(bool(self.session.history.done))

    def _moved(self, pointer: Pointer) -> None:
        if self._holding and not pointer.buttons:  # The release went to a dialog or a menu.
            self._released(pointer)
        if self._holding:
            self._holding.drag(pointer)
        self.keyboard.place = None
        marks = (self._holding or self.tool).marks(pointer, pressed=self._holding is not None)
        self.canvas.show_cursor([] if self.session.view.practice else marks)

    def _released(self, pointer: Pointer) -> None:
        if self._holding and not pointer.buttons:
            tool, self._holding = self._holding, None
            tool.release(pointer)
            self.session.commit()
            self.canvas.show_cursor(self.tool.marks(pointer, pressed=False))

    def _click(self, pointer: Pointer) -> None:
        self._pressed(pointer)
        self._released(replace(pointer, buttons=Qt.MouseButton.NoButton))

    def _look_at(self, bounds: Bounds) -> None:
        if not self.canvas.plane.projected:
            self.session.look(bounds=bounds)

    def _left(self) -> None:
        self.canvas.show_cursor(self.keyboard.marks())

    def _let_go(self) -> None:
        self._holding = None
        self.canvas.show_cursor([])
