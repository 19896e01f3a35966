"""Opening and saving. Nothing replaces unsaved work without asking."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from playground.core.document import Document
from playground.files import documents
from playground.files.errors import FileError
from playground.files.examples import example
from playground.files.scene import Scene
from playground.files.tables import table_scene
from playground.i18n import tr
from playground.window import dialogs
from playground.window.history import Origin
from playground.window.panels.example import open_example
from playground.window.preferences import Preferences
from playground.window.preview import PreviewDialog
from playground.window.session import Session

EXAMPLE = "example:"
TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.libsvm *.svm"


class Filing:
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        self.window, self.session, self.preferences = window, session, preferences
        # How to open each kind of file. Anything else is a table.
        self.openers: dict[str, Callable[[Path], None]] = {documents.SUFFIX: self._open_document}

    @property
    def name(self) -> str:
        return self.session.origin.title or tr("Untitled")

    @property
    def folder(self) -> Path:
        recent = self.preferences.now.recent
        return Path(recent[0]).parent if recent else Path.cwd()

    def may_replace(self) -> bool:
        """Ask about unsaved work, if there is any."""
        self.session.commit()
        if not self.session.unsaved:
            return True
        answer = dialogs.ask_to_save(self.window, self.name)
        return self.save() if answer is dialogs.Answer.SAVE else answer is dialogs.Answer.DISCARD

    def new(self) -> None:
        if self.may_replace():
            self.session.open(Scene(Document(model=self.session.document.model)))

    def choose_and_open(self) -> None:
        own = " ".join(f"*{suffix}" for suffix in self.openers)
        kinds = [f"{tr('Documents and tables')} ({own} {TABLES})", f"{tr('All files')} (*)"]
        if path := dialogs.file_to_open(self.window, self.folder, kinds):
            self.open(path)

    def open(self, source: Path | str) -> None:
        """A file, or `example:KEY`."""
        try:
            if isinstance(source, str) and source.startswith(EXAMPLE):
                open_example(self.session, example(source.removeprefix(EXAMPLE)))
            else:
                self.openers.get(Path(source).suffix.lower(), self._open_table)(Path(source))
        except FileError as error:
            dialogs.report(self.window, str(error))

    def receive(self, content: QMimeData) -> None:
        """What was dropped or pasted: a file, or the text of a table."""
        files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
        if files:
            self.open(Path(files[0]))
        elif content.text().strip():
            self._open_table(content.text())
        else:
            self.session.told.emit(tr("There is no table to paste. Copy some cells first."))

    def save(self) -> bool:
        path = self.session.origin.path
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        kinds = {documents.SUFFIX: tr("Playground document")}
        path = dialogs.file_to_save(self.window, self.suggestion(documents.SUFFIX), kinds)
        return path is not None and self._save_to(path)

    def suggestion(self, suffix: str) -> Path:
        path = self.session.origin.path
        stem = "".join(c if c.isalnum() or c in " -_" else " " for c in Path(self.name).stem)
        return path.with_suffix(suffix) if path else self.folder / (" ".join(stem.split()) + suffix)

    def _save_to(self, path: Path) -> bool:
        self.session.commit()
        try:
            documents.save_scene(self.session.scene, path)
        except FileError as error:
            dialogs.report(self.window, str(error))
            return False
        self.session.mark_saved(replace(self.session.origin, path=path, title=path.name))
        self.preferences.add_recent(path)
        return True

    def _open_document(self, path: Path) -> None:
        if self.session.unsaved:  # A bad file should cost no question. The answer may rewrite it.
            documents.open_scene(path)
        if self.may_replace():
            self.session.open(documents.open_scene(path), Origin(path, path.name))
            self.preferences.add_recent(path)

    def _open_table(self, source: Path | str) -> None:
        name = source.name if isinstance(source, Path) else tr("Pasted table")
        dialog = PreviewDialog(self.window, source, name, self.session.sight.theme)
        loaded = dialog.outcome.loaded if dialog.exec() else None
        dialog.deleteLater()
        if loaded and self.may_replace():
            self.session.open(table_scene(loaded), Origin(title=name))
            if isinstance(source, Path):
                self.preferences.add_recent(source)
