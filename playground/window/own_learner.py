"""Opening a student's own learner, and running it again whenever its file is saved."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.model import Model, Template
from playground.files.atomic import write_atomically
from playground.files.errors import FileError
from playground.i18n import tr, translated
from playground.models import MODELS
from playground.window import dialogs
from playground.window.controls import action, literal
from playground.window.filing import Filing
from playground.window.history import Stamp
from playground.window.unsaved import stamp_of

SETTLING = 100  # Milliseconds. An editor may save in several writes.


class OwnLearnerFile(QObject):
    def __init__(self, filing: Filing) -> None:
        super().__init__(filing.window)
        self.filing, self.session = filing, filing.session
        self._stamp: Stamp | None = None
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, interval=SETTLING, singleShot=True)
        self._timer.timeout.connect(self._run_if_saved)
        for changed in (self._watcher.fileChanged, self._watcher.directoryChanged):
            changed.connect(self._note_change)

    def menu(self, owner: QWidget) -> QMenu:
        menu = QMenu(tr("Your own learner"), owner)
        menu.addAction(action(owner, tr("Run a Python file…"), self._choose))
        back = action(
            owner, tr("Back to the built-in learner"), partial(self.session.use_code, None)
        )
        menu.addAction(back)
        menu.aboutToShow.connect(lambda: back.setEnabled(self.session.code is not None))
        menu.addSeparator()
        for model in MODELS.values():
            for template in model.templates:
                name = literal(translated(template.title))
                menu.addAction(action(owner, name, partial(self._start_from, template, model)))
        return menu

    def run(self, path: Path) -> bool:
        """Only for a file that the user has just picked as code to run."""
        from playground.own.code import OwnCode  # Kept out of the start-up time

        stamp = stamp_of(path)
        try:
            code = OwnCode(path)
        except FileError as error:
            dialogs.notify(self.filing.window, str(error))
            return False
        self.filing.presentation.step_out()
        self._stamp = stamp
        self.session.use_code(code)
        self._watch()
        return True

    def _choose(self) -> None:
        if path := dialogs.file_to_open(self.filing.window, self.filing.folder, ["Python (*.py)"]):
            self.run(path)

    def _start_from(self, template: Template, model: Model) -> None:
        suggestion = self.filing.folder / template.file_name
        if path := dialogs.file_to_save(self.filing.window, suggestion, {".py": "Python"}):
            try:
                write_atomically(path, template.source.encode())
            except FileError as error:
                dialogs.report(self.filing.window, str(error))
                return
            self.filing.presentation.step_out()
            self.session.use_code(None)
            self.session.edit(self.session.document.with_model(model), tr("Model"))
            if self.run(path):
                text = tr("Open “{name}” in your editor. Saving it runs it again.", name=path.name)
                self.session.told.emit(text)

    def _watch(self) -> None:
        """The folder too: many editors save by putting a new file in the old one's place."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if code := self.session.code:
            for path in filter(stamp_of, (code.path, code.path.parent)):
                self._watcher.addPath(str(path))

    def _note_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _run_if_saved(self) -> None:
        self._watch()
        if (code := self.session.code) and stamp_of(code.path) not in (None, self._stamp):
            self.run(code.path)
