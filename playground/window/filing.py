"""Opening and saving. Nothing replaces unsaved work without asking."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.scene import Scene
from playground.files import documents, lessons
from playground.files.errors import FileError
from playground.files.examples import Example, example
from playground.i18n import tr
from playground.window import dialogs
from playground.window.history import Origin, Unsaved, file_stem
from playground.window.panels.example import open_example
from playground.window.preferences import Preferences
from playground.window.session import Session
from playground.window.teaching.lesson_files import LessonFiles
from playground.window.teaching.presentation import Presentation
from playground.window.unsaved import changed_on_disk, stamp_of

EXAMPLE = "example:"
TABLES = (
    "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods *.libsvm *.svm "
    "*.arff *.tab *.mat *.npy *.npz"
)


class Filing:
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        self.window, self.session, self.preferences = window, session, preferences
        self.presentation = Presentation(session)
        self.lessons = LessonFiles(window, self.presentation, preferences)
        # How to open each kind of file. Anything else is a table.
        self.openers: dict[str, Callable[[Path], None]] = {
            documents.SUFFIX: self._open_document,
            lessons.SUFFIX: self.lessons.open,
        }

    @property
    def name(self) -> str:
        return self.session.origin.title or tr("Untitled")

    @property
    def folder(self) -> Path:
        return self.preferences.folder

    def may_replace(self) -> bool:
        """Bring the user's own work to the canvas, and ask about it if it is unsaved."""
        session, from_slide = self.session, self.presentation.on_slide
        session.commit()
        self.presentation.step_out()
        if not session.unsaved:
            return True
        answer = dialogs.ask_to_save(self.window, self.name)
        agreed = (
            self.save()
            if answer is dialogs.SaveAnswer.SAVE
            else answer is dialogs.SaveAnswer.DISCARD
        )
        if from_slide and not agreed:
            self.presentation.resume()
        return agreed

    def may_close(self) -> bool:
        return self.lessons.may_replace() and self.may_replace()

    def recover(self, work: Unsaved) -> bool:
        if isinstance(work.content, Scene):
            if agreed := self.may_replace():
                self.session.open(work.content, work.origin, unsaved=True)
        elif agreed := self.lessons.may_replace():
            self.presentation.open(work.content, work.origin.path, work.origin.stamp, unsaved=True)
        return agreed

    def open_example(self, chosen: Example) -> None:
        if self.may_replace():
            open_example(self.session, chosen)

    def new(self) -> None:
        if self.may_replace():
            blank = Document(Dataset.of(), self.session.document.model.built_in)
            self.session.open(Scene(blank), keep_code=True)

    def choose_and_open(self) -> None:
        own = " ".join(f"*{suffix}" for suffix in self.openers)
        kinds = [f"{tr('Documents and tables')} ({own} {TABLES})", f"{tr('All files')} (*)"]
        if path := dialogs.file_to_open(self.window, self.folder, kinds):
            self.open(path)

    def open(self, source: Path | str) -> None:
        """A file, or `example:KEY`."""
        try:
            if isinstance(source, str) and source.startswith(EXAMPLE):
                self.open_example(example(source.removeprefix(EXAMPLE)))
            else:
                self.openers.get(Path(source).suffix.lower(), self._open_table)(Path(source))
        except FileError as error:
            dialogs.report(self.window, str(error))

    def predict_table(self) -> None:
        """Choose a second table, and show its rows with what the trained model says."""
        from playground.window.predictions import PredictionsDialog  # Kept out of the start-up time

        self.session.commit()
        kinds = [f"{tr('Tables')} ({TABLES})", f"{tr('All files')} (*)"]
        path = self.session.view_state.frame and dialogs.file_to_open(
            self.window, self.folder, kinds
        )
        view_state = self.session.view_state
        if view_state.frame is None:
            self.session.told.emit(tr("There is no model to predict with yet."))
        elif path:
            dialog = PredictionsDialog(self.window, path, view_state.frame, view_state.theme)
            dialog.exec()
            dialog.deleteLater()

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
        """On a slide, save the lesson if that is being written, or else a copy of the scene."""
        presentation = self.presentation
        if presentation.on_slide and (presentation.writing or presentation.unsaved):
            return self.lessons.save()
        origin = self.session.origin
        if origin.path is None:
            return self.save_as()
        if changed_on_disk(origin):
            answer = dialogs.ask_about_changed_file(self.window, origin.path.name)
            if answer is not dialogs.ConflictAnswer.REPLACE:
                return answer is dialogs.ConflictAnswer.SAVE_AS and self.save_as()
        return self._save_to(origin.path)

    def save_as(self) -> bool:
        kinds = {documents.SUFFIX: tr("Playground document")}
        path = dialogs.file_to_save(self.window, self.suggestion(documents.SUFFIX), kinds)
        return path is not None and self._save_to(path)

    def suggestion(self, suffix: str) -> Path:
        path = self.session.origin.path
        stem = file_stem(Path(self.name).stem)
        return path.with_suffix(suffix) if path else self.folder / (stem + suffix)

    def is_source(self, path: Path) -> bool:
        """Whether the user's points were read from that file."""
        origin = (
            self.presentation.own.snapshot.origin if self.presentation.own else self.session.origin
        )
        try:
            return any(path.samefile(source) for source in (origin.table, origin.path) if source)
        except OSError:
            return False

    def _save_to(self, path: Path) -> bool:
        self.session.commit()
        try:
            documents.save_scene(self.session.scene, path)
        except FileError as error:
            dialogs.report(self.window, str(error))
            return False
        if self.presentation.on_slide:
            self.presentation.overwritten(path)
        else:
            origin = replace(self.session.origin, path=path, title=path.name, stamp=stamp_of(path))
            self.session.mark_saved(origin)
        self.preferences.add_recent(path)
        return True

    def _open_document(self, path: Path) -> None:
        if self.session.unsaved or self.presentation.on_slide:
            # A bad file should cost no question, and no slide. The answer may rewrite the file.
            documents.open_scene(path)
        if self.may_replace():
            origin = Origin(path, path.name, stamp=stamp_of(path))
            self.session.open(documents.open_scene(path), origin)
            self.preferences.add_recent(path)

    def _open_table(self, source: Path | str) -> None:
        from playground.files.tables import table_scene  # Kept out of the start-up time
        from playground.window.preview import PreviewDialog

        name = source.name if isinstance(source, Path) else tr("Pasted table")
        dialog = PreviewDialog(self.window, source, name, self.session.view_state.theme)
        loaded = dialog.loaded if dialog.exec() else None
        dialog.deleteLater()
        if loaded and self.may_replace():
            table = str(source.absolute()) if isinstance(source, Path) else ""
            self.session.open(table_scene(loaded), Origin(title=name, table=table), keep_code=True)
            if isinstance(source, Path):
                self.preferences.add_recent(source)
