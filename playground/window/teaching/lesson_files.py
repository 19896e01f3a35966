"""Opening, saving and closing lessons. Nothing replaces an edited lesson without asking."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from playground.files import lessons
from playground.files.errors import FileError
from playground.i18n import tr
from playground.window import dialogs
from playground.window.history import file_stem
from playground.window.preferences import Preferences
from playground.window.teaching.presentation import Presentation
from playground.window.teaching.writing import settle_drafts
from playground.window.unsaved import changed_on_disk, stamp_of


class LessonFiles:
    def __init__(
        self, window: QWidget, presentation: Presentation, preferences: Preferences
    ) -> None:
        self.window, self.presentation, self.preferences = window, presentation, preferences

    def may_replace(self) -> bool:
        self.presentation.session.commit()
        if not self.presentation.unsaved:
            return True
        answer = dialogs.ask_to_save(self.window, self.presentation.name)
        return (
            self.save()
            if answer is dialogs.SaveAnswer.SAVE
            else answer is dialogs.SaveAnswer.DISCARD
        )

    def new(self) -> None:
        if self.may_replace():
            self.presentation.open(lessons.Lesson())

    def close(self) -> None:
        if self.may_replace():
            self.presentation.close()

    def choose(self) -> Path | None:
        kinds = [f"{tr('Lessons')} (*{lessons.SUFFIX})"]
        return dialogs.file_to_open(self.window, self.preferences.folder, kinds)

    def open(self, path: Path) -> None:
        """Raises FileError. A shipped lesson is opened as a copy, so it is never saved over."""
        if (
            self.presentation.unsaved
        ):  # A bad file should cost no question. The answer may rewrite it.
            lessons.open_lesson(path)
        if self.may_replace():
            shipped = path.resolve().parent == lessons.SHIPPED_FOLDER.resolve()
            stamp = stamp_of(path)
            self.presentation.open(lessons.open_lesson(path), None if shipped else path, stamp)
            if not shipped:
                self.preferences.add_recent(path)

    def save(self) -> bool:
        path = self.presentation.path
        if path is None:
            return self.save_as()
        if changed_on_disk(self.presentation.origin):
            answer = dialogs.ask_about_changed_file(self.window, path.name)
            if answer is not dialogs.ConflictAnswer.REPLACE:
                return answer is dialogs.ConflictAnswer.SAVE_AS and self.save_as()
        return self._settle_drafts() and self._save_to(path)

    def save_as(self) -> bool:
        if not self._settle_drafts():
            return False
        fresh = self.preferences.folder / (file_stem(self.presentation.name) + lessons.SUFFIX)
        kinds = {lessons.SUFFIX: tr("Lesson")}
        path = dialogs.file_to_save(self.window, self.presentation.path or fresh, kinds)
        return path is not None and self._save_to(path)

    def _settle_drafts(self) -> bool:
        """False if the user calls the saving off."""
        self.presentation.session.commit()
        if drafts := self.presentation.drafts:
            answer = dialogs.ask_to_store(self.window, list(drafts))
            if answer is dialogs.SaveAnswer.CANCEL:
                return False
            settle_drafts(self.presentation, store=answer is dialogs.SaveAnswer.SAVE)
        return True

    def _save_to(self, path: Path) -> bool:
        try:
            lessons.save_lesson(self.presentation.lesson, path)
        except FileError as error:
            dialogs.report(self.window, str(error))
            return False
        self.presentation.overwritten(path)
        self.presentation.mark_saved(path)
        self.preferences.add_recent(path)
        return True
