"""The row under a slide: the way through the lesson, large controls, and whiteboard buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QBoxLayout, QLabel, QToolButton, QWidget

from playground.core.document import Document
from playground.core.settings import Preparation
from playground.i18n import tr
from playground.pictures.palette import coloured
from playground.pictures.view_state import ViewState
from playground.window.controls import Direction, action, button, described, reveal, row
from playground.window.icons import class_icon, icon
from playground.window.panels.fields import NumberField
from playground.window.panels.form import Form
from playground.window.panels.model import automatic_settings
from playground.window.session import Session
from playground.window.teaching.panel import LessonColumn
from playground.window.teaching.presentation import Presentation
from playground.window.tools.drawing import PointTool, SelectTool
from playground.window.tools.tool import Tool
from playground.window.tools.toolbar import Toolbar


class LargeControls(Form):
    """A few of a form's settings, side by side and never folded away."""

    def __init__(self, session: Session, kind: type, change: Callable[..., Document]) -> None:
        super().__init__(session, kind, change)
        theme, self.folds = session.view_state.theme, {}
        self.setProperty("role", "large")
        for part in (self, *self.fields.values()):
            if isinstance(layout := part.layout(), QBoxLayout):
                layout.setDirection(Direction.LeftToRight)
                layout.setSpacing(theme.pixels(8))
            for name in part.findChildren(QLabel) if part is not self else ():
                name.setFixedWidth(name.sizeHint().width() + theme.pixels(8))
        for field in self.fields.values():
            if isinstance(field, NumberField):
                field.edit.setFixedWidth(theme.pixels(58))

    def show_only(
        self, names: Sequence[str], settings: object, automatic: dict[str, float]
    ) -> None:
        self.show_settings(settings, automatic, self.fields.keys() - set(names))


class Board(QWidget):
    left = Signal()  # The user wants to leave the projector view.

    def __init__(
        self, presentation: Presentation, lesson: LessonColumn, toolbar: Toolbar, projecting: bool
    ) -> None:
        super().__init__(lesson.owner)
        self.presentation, self.toolbar, self.projecting = presentation, toolbar, projecting
        self.session, theme = presentation.session, presentation.session.view_state.theme
        self.forms: dict[type, LargeControls] = {}  # Each is built at its first use.
        self.controls, self.class_row = row(gap=theme.pixels(8)), row()
        self.classes: list[QToolButton] = []
        self.move_points = self._switch(tr("Move points"), partial(self._take_up, SelectTool))
        self.move_points.setIcon(icon(SelectTool.picture, theme.ink))
        self.settings = button(lesson.settings, theme, "settings")
        self.leave = button(
            action(self, tr("Leave the projector view"), self.left.emit), theme, "close"
        )
        self.whiteboard = QWidget(self)
        self.whiteboard.setLayout(row(self.move_points, self.class_row, self.settings, self.leave))
        self.whiteboard.setVisible(projecting)
        layout = row(lesson.foot, self.controls, None, self.whiteboard, gap=theme.pixels(10))
        layout.setStretchFactor(self.controls, 100)
        self.setLayout(layout)
        self._own_tool: Tool | None = None  # The one to go back to, while a slide has the canvas
        self._invitation: object = None
        presentation.changed.connect(self._follow_slide)
        self._follow_slide()

    def draw(self, view_state: ViewState) -> None:
        self._show_controls(view_state)
        if self.projecting:
            self._show_classes(view_state)

    def _follow_slide(self) -> None:
        """Unless a slide invites new points, the tool in hand is one that only moves them."""
        presentation = self.presentation
        guarded = not (presentation.staging.adds_points or presentation.editing)
        invitation = presentation.on_slide and (presentation.index, guarded)
        if invitation != self._invitation:
            self._invitation = invitation
            if presentation.on_slide:
                self._own_tool = self._own_tool or self.toolbar.tool
                self._take_up(SelectTool if guarded else PointTool)
            elif own := self._own_tool:
                self._own_tool = None
                self._take_up(type(own) if own.applies(self.session.document) else PointTool)
        reveal(self, self.projecting or bool(presentation.lesson.slides))
        self.draw(self.session.view_state)

    def _show_controls(self, view_state: ViewState) -> None:
        names, document = self.presentation.staging.controls, view_state.document.built_in
        groups = {
            type(document.settings): (document.settings, Document.with_settings),
            Preparation: (document.preparation_in_force, Document.prepared),
        }
        wanted = {kind for kind, (values, _) in groups.items() if values.in_use().keys() & names}
        for kind in wanted:
            values, change = groups[kind]
            if kind not in self.forms:
                self.forms[kind] = LargeControls(self.session, kind, change)
                self.controls.addWidget(self.forms[kind])
            self.forms[kind].show_only(names, values, automatic_settings(view_state))
        for kind, form in self.forms.items():
            reveal(form, kind in wanted)

    def _show_classes(self, view_state: ViewState) -> None:
        document, adding = view_state.document, self.toolbar.tool.adds_points
        theme = coloured(view_state.theme, document.data)
        names = document.data.classes if document.classifies else (tr("Point"),)
        while len(self.classes) < len(names):
            self.classes.append(self._switch("", partial(self._choose_class, len(self.classes))))
            self.class_row.addWidget(self.classes[-1])
        for k, switch in enumerate(self.classes):
            reveal(switch, k < len(names))
            switch.setChecked(adding and (len(names) == 1 or k == self.toolbar.context.label))
            name = tr("Add points: {name}", name=names[k]) if k < len(names) else ""
            if (name, theme) != switch.property("drawn for"):
                described(switch, name).setProperty("drawn for", (name, theme))
                switch.setIcon(
                    class_icon(k, theme) if document.classifies else icon("point", theme.ink)
                )
        self.move_points.setChecked(isinstance(self.toolbar.tool, SelectTool))

    def _switch(self, name: str, call: Callable[[], None]) -> QToolButton:
        switch, side = described(QToolButton(), name), self.session.view_state.theme.pixels(20)
        switch.setCheckable(True)
        switch.setIconSize(QSize(side, side))
        switch.clicked.connect(lambda: call())
        return switch

    def _choose_class(self, label: int) -> None:
        self.toolbar.choose_class(label)
        self._take_up(PointTool)

    def _take_up(self, kind: type[Tool]) -> None:
        self.toolbar.take_up(next(tool for tool in self.toolbar.tools if type(tool) is kind))
        self.draw(self.session.view_state)
