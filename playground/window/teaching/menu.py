"""The entries of the Lessons menu."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from playground.files.lessons import shipped_lessons
from playground.i18n import language, tr
from playground.window.controls import action, literal
from playground.window.filing import Filing
from playground.window.teaching.writing import add_slide
from playground.window.workspace import Workspace


class LessonMenu(QMenu):
    def __init__(self, workspace: Workspace, filing: Filing, parent: QWidget) -> None:
        super().__init__(tr("&Lessons"), parent)
        self.filing, self.presentation = filing, filing.presentation
        make, files, presentation = partial(action, workspace), filing.lessons, filing.presentation
        shipped = [
            make(literal(entry.title.get(language())), partial(filing.open, entry.path))
            for entry in shipped_lessons()
        ]
        self.own = make(tr("Back to my own work"), presentation.step_out)
        self._of_a_lesson = [
            make(tr("Edit the lesson"), self._edit),
            make(tr("Save the lesson"), files.save),
            make(tr("Save the lesson as…"), files.save_as),
            make(tr("Close the lesson"), files.close),
        ]
        add = make(tr("Add the canvas as a slide"), partial(add_slide, presentation), "Ctrl+M")
        groups: list[list[QAction]] = [
            [*shipped, make(tr("Open a lesson…"), self._choose)],
            [workspace.left.forward, workspace.left.back, self.own],
            [make(tr("New lesson"), files.new), add, *self._of_a_lesson],
        ]
        for group in groups:
            self.addActions(group)
            self.addSeparator()
        presentation.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.own.setEnabled(self.presentation.on_slide)
        for command in self._of_a_lesson:
            command.setEnabled(self.presentation.is_open)

    def _choose(self) -> None:
        if path := self.filing.lessons.choose():
            self.filing.open(path)

    def _edit(self) -> None:
        self.presentation.resume()
        self.presentation.set_editing(True)
