"""The entries of the Lessons menu."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from playground.files.lessons import shipped_lessons
from playground.i18n import language, tr
from playground.window import dialogs
from playground.window.controls import action, literal
from playground.window.desktops import ON_MAC
from playground.window.exporting import Export
from playground.window.filing import Filing
from playground.window.history import file_stem
from playground.window.teaching.notes import show_notes
from playground.window.teaching.writing import add_slide
from playground.window.workspace import Workspace

ADD_SLIDE = ["Ctrl+Shift+N"] if ON_MAC else ["Ctrl+M", "Ctrl+Shift+N"]  # On a Mac, ⌘M minimises.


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
        self._of_slides = [
            make(tr("Teacher's notes"), partial(show_notes, presentation, filing.window), "F2"),
            make(tr("Handout for students…"), partial(self._export, for_teacher=False)),
            make(tr("Handout with answers and notes…"), partial(self._export, for_teacher=True)),
        ]
        add = make(tr("Add the canvas as a slide"), partial(add_slide, presentation), *ADD_SLIDE)
        groups: list[list[QAction]] = [
            [*shipped, make(tr("Open a lesson…"), self._choose)],
            [workspace.left.forward, workspace.left.back, workspace.left.settings, self.own],
            self._of_slides,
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
        for command in self._of_slides:
            command.setEnabled(bool(self.presentation.lesson.slides))

    def _export(self, *, for_teacher: bool) -> None:
        from playground.window.teaching.handout import handout  # Kept out of the start-up time

        presentation, filing = self.presentation, self.filing
        stem = file_stem(presentation.name) + ("-teacher" if for_teacher else "-handout")
        fresh = filing.lessons.preferences.folder / f"{stem}.pdf"
        if path := dialogs.file_to_save(filing.window, fresh, {".pdf": "PDF"}):
            export, lesson = Export(filing), presentation.lesson
            work = handout(lesson, presentation.name, export.show_progress, for_teacher=for_teacher)
            export.to_file(work, path)

    def _choose(self) -> None:
        if path := self.filing.lessons.choose():
            self.filing.open(path)

    def _edit(self) -> None:
        self.presentation.resume()
        self.presentation.set_editing(True)
