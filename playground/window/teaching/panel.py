"""The left column. With a lesson open, it turns between the slide, its editor and the settings."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from playground.i18n import tr
from playground.plots.guard import guarded
from playground.window.controls import (
    Picker,
    action,
    button,
    close_button,
    column,
    described,
    reveal,
    row,
)
from playground.window.teaching.editor import Editor
from playground.window.teaching.lesson_files import LessonFiles
from playground.window.teaching.slide_page import SlidePage

SLIDE, SETTINGS, EDITOR = range(3)


class LessonColumn(QWidget):
    turned = Signal()  # To the settings, or away from them

    def __init__(
        self, files: LessonFiles, settings: QWidget, owner: QWidget, *, bare: bool
    ) -> None:
        """The actions belong to `owner`, so that a clicker works while this is hidden.

        `foot` is the way through the slides, for the owner to place.
        """
        super().__init__()
        self.presentation, self.owner, self.bare = files.presentation, owner, bare
        presentation, theme = self.presentation, self.presentation.session.view_state.theme
        self.back = action(owner, tr("Previous slide"), presentation.back, "PgUp")
        self.forward = action(
            owner, tr("Next slide, or the answer"), presentation.forward, "PgDown"
        )
        self.settings = action(owner, tr("Settings, or back"), self._toggle_settings, "O")
        self.tabs = described(QTabBar(expanding=False, drawBase=False), tr("Lesson"))
        self.tabs.setToolTip("")
        for title in (tr("Slide"), tr("Settings"), tr("Edit the lesson")):
            self.tabs.addTab(title)
        self.close_lesson = close_button(tr("Close the lesson"), theme)
        self.close_lesson.clicked.connect(files.close)
        self.head, self.foot = QWidget(self), QWidget(self)
        self.head.setLayout(row(self.tabs, None, self.close_lesson))

        self.places = Picker(tr("Slides"), tr("Go to any slide."))
        self.places.picked.connect(presentation.go)
        self.answer = button(action(self, tr("Reveal"), presentation.forward), theme)
        self.answer.setProperty("role", "framed")
        self.buttons = button(self.back, theme, "back"), button(self.forward, theme, "step")
        parts = (self.buttons[0], self.places, self.answer, self.buttons[1])
        self.foot.setLayout(row(*parts, margin=theme.pixels(2), gap=theme.pixels(4)))
        self.called_up = False  # The settings were asked for, where they are not shown otherwise.

        self.page = SlidePage(presentation, theme)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.page)
        self.pages.addWidget(settings)
        self.editor: Editor | None = None  # Few people need it, so it is built at first use.
        self.setLayout(column(self.head, self.pages))
        self._place: object = None
        self.tabs.currentChanged.connect(self._turned)
        presentation.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """It turns to the slide whenever the lesson moves, and to the settings on leaving it."""
        presentation, count = self.presentation, len(self.presentation.lesson.slides)
        place = (
            presentation.is_open,
            presentation.on_slide,
            presentation.editing,
            presentation.index,
            presentation.revealed,
        )
        if place != self._place:
            self.called_up = False
            self._place, own = (
                place,
                not presentation.on_slide and (count > 0 or not presentation.editing),
            )
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentIndex(
                    SETTINGS if own else EDITOR if presentation.editing else SLIDE
                )
        for command in (self.back, self.forward):
            command.setEnabled(count > 0)
        reveal(self.head, presentation.is_open and not self.bare)
        reveal(self.foot, count > 0)
        crowded = len(presentation.staging.controls) > 1
        self.foot.setFixedWidth(self.page.theme.pixels(180 if crowded else 280))
        reveal(self.answer, presentation.asking)
        titles = [(k, f"{k + 1}/{count}  {presentation.title_of(k)}") for k in range(count)]
        self.places.offer(titles, presentation.index)
        self._show_page()

    def _show_page(self) -> None:
        tab = self.tabs.currentIndex()
        if tab == EDITOR:
            if self.editor is None:
                self.editor = Editor(self.presentation)
                self.pages.addWidget(self.editor)
            self.editor.refresh()
        self.pages.setCurrentIndex(tab)
        self.page.refresh()

    def _toggle_settings(self) -> None:
        presentation = self.presentation
        if presentation.on_slide:
            back = EDITOR if presentation.editing else SLIDE
            self.tabs.setCurrentIndex(back if self.tabs.currentIndex() == SETTINGS else SETTINGS)
        else:
            self.called_up = not self.called_up
        self.turned.emit()

    def _turned(self, tab: int) -> None:
        if tab != SETTINGS:
            self.presentation.resume()
            self.presentation.set_editing(tab == EDITOR)
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentIndex(tab)
        self._show_page()

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        self.page.refresh()
