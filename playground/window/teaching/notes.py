"""The teacher's notes, in a window of their own, for the screen that the class does not see."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from playground.i18n import language, tr
from playground.window.controls import action
from playground.window.teaching.presentation import Presentation


class NotesWindow(QPlainTextEdit):
    def __init__(self, presentation: Presentation, window: QWidget) -> None:
        super().__init__(window, readOnly=True)
        self.presentation = presentation
        self.setWindowFlag(Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.resize(560, 400)
        # A clicker goes on working if this window has the keyboard.
        action(self, tr("Previous slide"), presentation.back, "PgUp")
        action(self, tr("Next slide, or the answer"), presentation.forward, "PgDown")
        presentation.changed.connect(self.refresh)

    def refresh(self) -> None:
        presentation, slide = self.presentation, self.presentation.slide
        self.setWindowTitle(tr("Teacher's notes"))
        self.setAccessibleName(self.windowTitle())
        if slide is None:
            self.hide()
            return
        index = presentation.index
        parts = [f"{index + 1}. {presentation.title_of(index)}"]
        parts.append(slide.notes.get(language()) or tr("This slide has no notes."))
        if index + 1 < len(presentation.lesson.slides):
            parts.append(tr("Next slide: {title}", title=presentation.title_of(index + 1)))
        self.setPlainText("\n\n".join(parts))


def show_notes(presentation: Presentation, window: QWidget) -> None:
    notes = window.findChild(NotesWindow) or NotesWindow(presentation, window)
    notes.show()
    notes.refresh()
