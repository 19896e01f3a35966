"""The form in which a lesson is written."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QTabWidget, QWidget

from playground.core.run import END
from playground.core.scene import Scene
from playground.files.lessons import MAX_TEXT, MAX_TITLE, Reveal, Slide, Text
from playground.i18n import language, tr
from playground.models import blank_document
from playground.window.controls import Picker, action, button, column, described, label, reveal, row
from playground.window.teaching import writing
from playground.window.teaching.giveaways import giveaways
from playground.window.teaching.presentation import Presentation
from playground.window.teaching.staging_form import StagingForm


class Line(QLineEdit):
    """A title, in the present language. Another language's shows through while it is empty."""

    written = Signal(object)  # Text

    def __init__(self, name: str) -> None:
        super().__init__(maxLength=MAX_TITLE)
        described(self, name)
        self._words = Text()
        self.textEdited.connect(self._edited)

    def show_words(self, words: Text) -> None:
        self._words = words
        self.setPlaceholderText(words.get(language()) or self.accessibleName())
        if self.text() != (own := words.own(language())):
            self.setText(own)
            self.home(False)

    def _edited(self) -> None:
        self.written.emit(self._words.with_version(language(), self.text()))


class Prose(QPlainTextEdit):
    """The same, for a text."""

    written = Signal(object)  # Text
    refused = Signal(str)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(tabChangesFocus=True)
        described(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(3 * self.fontMetrics().height())
        self._words = Text()
        self.textChanged.connect(self._edited)

    def show_words(self, words: Text) -> None:
        self._words, hint = words, f"{self.accessibleName()}\n{self.accessibleDescription()}"
        self.setPlaceholderText(words.get(language()) or hint)
        if self.toPlainText() != (own := words.own(language())):
            with QSignalBlocker(self):
                self.setPlainText(own)

    def _edited(self) -> None:
        if len(self.toPlainText()) <= MAX_TEXT:
            self.written.emit(self._words.with_version(language(), self.toPlainText()))
        else:
            self.show_words(self._words)
            self.refused.emit(tr("A text can have up to {limit:,} characters.", limit=MAX_TEXT))


class Editor(QWidget):
    def __init__(self, presentation: Presentation) -> None:
        super().__init__()
        self.presentation, theme = presentation, presentation.session.view_state.theme
        self.name, self.title = Line(tr("Title of the lesson")), Line(tr("Title of the slide"))
        tip = tr("Write **bold**, $formulas$, and a blank line between paragraphs.")
        self.text, self.answer = Prose(tr("Text of the slide"), tip), Prose(tr("The answer"), tip)
        self.notes = Prose(tr("Teacher's notes"), tr("They are never shown on the slide."))
        self.staging, self.warning = StagingForm(presentation), label(role="error")
        self.slides = described(QListWidget(), tr("Slides"))
        self.slides.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.slides.setMinimumHeight(theme.pixels(50))
        self.asks = Picker(tr("Question"), tr("What the next key press shows on this slide."))
        commands: dict[str, tuple[str, Callable[[Presentation], None]]] = {
            "add": (tr("Add the canvas as a slide"), writing.add_slide),
            "store": (tr("Store the canvas in this slide"), writing.store_canvas),
            "up": (tr("Move the slide up"), partial(writing.move_slide, by=-1)),
            "down": (tr("Move the slide down"), partial(writing.move_slide, by=1)),
            "delete": (tr("Delete the slide"), writing.delete_slide),
            "undo": (tr("Bring back the deleted slide"), writing.restore_slide),
        }
        self.buttons = {
            picture: button(action(self, name, partial(command, presentation)), theme, picture)
            for picture, (name, command) in commands.items()
        }
        made = list(self.buttons.values())
        tools = row(*made[:2], None, *made[2:])
        words, self.parts = QWidget(), QTabWidget(documentMode=True)
        words.setLayout(column(self.title, self.text, self.asks, self.answer, gap=theme.pixels(5)))
        self.parts.addTab(words, tr("Words"))
        self.parts.addTab(self.staging, tr("Panes and controls"))
        self.parts.addTab(self.notes, tr("Notes"))
        described(self.parts.tabBar(), tr("The parts of the slide")).setDrawBase(False)
        parts = (self.name, self.slides, tools, self.parts, self.warning)
        layout = column(*parts, margin=theme.pixels(8), gap=theme.pixels(5))
        for part, share in ((self.slides, 3), (self.parts, 8)):
            layout.setStretchFactor(part, share)
        self.setLayout(layout)

        self.name.written.connect(self._rename)
        self.title.written.connect(lambda title: writing.change_slide(presentation, title=title))
        self.text.written.connect(lambda text: writing.change_slide(presentation, text=text))
        self.notes.written.connect(lambda notes: writing.change_slide(presentation, notes=notes))
        self.answer.written.connect(self._answer)
        self.asks.picked.connect(partial(writing.set_question, presentation))
        self.slides.currentRowChanged.connect(presentation.go)
        for prose in (self.text, self.answer, self.notes):
            prose.refused.connect(presentation.session.told)

    def refresh(self) -> None:
        presentation, count = self.presentation, len(self.presentation.lesson.slides)
        slide = presentation.slide or Slide(Scene(blank_document()))
        with QSignalBlocker(self.slides):
            scrolled = self.slides.verticalScrollBar().value()
            self.slides.clear()
            drafts = presentation.drafts
            for k in range(count):
                name = f"{k + 1}. {presentation.title_of(k)}"
                if any(giveaways(presentation.lesson.slides[k])):
                    name = tr("{slide} (shows its answer)", slide=name)
                self.slides.addItem(tr("{slide} (changed)", slide=name) if k in drafts else name)
            self.slides.verticalScrollBar().setValue(scrolled)
            self.slides.setCurrentRow(presentation.index)
        self.name.show_words(presentation.lesson.title)
        self.title.show_words(slide.title)
        self.text.show_words(slide.text)
        self.answer.show_words(slide.reveal.answer if slide.reveal else Text())
        self.notes.show_words(slide.notes)
        self.staging.show_slide(slide)
        causes = " ".join(dict.fromkeys(cause for _, cause in giveaways(slide)))
        self.warning.setText(tr("The open question would show its answer. {causes}", causes=causes))
        reveal(self.warning, bool(causes))
        self.asks.offer(*_questions(slide))
        reveal(self.answer, slide.reveal is not None)
        for part in (
            self.title,
            self.text,
            self.asks,
            self.staging,
            self.notes,
            self.buttons["store"],
            self.buttons["delete"],
        ):
            part.setEnabled(count > 0)
        self.buttons["up"].setEnabled(presentation.index > 0)
        self.buttons["down"].setEnabled(presentation.index < count - 1)
        self.buttons["undo"].setEnabled(bool(presentation.deleted))

    def _rename(self, title: Text) -> None:
        self.presentation.revise(
            replace(self.presentation.lesson, title=title), self.presentation.index
        )

    def _answer(self, answer: Text) -> None:
        if self.presentation.slide and (question := self.presentation.slide.reveal):
            writing.change_slide(self.presentation, reveal=replace(question, answer=answer))


def _questions(slide: Slide) -> tuple[list[tuple[Reveal | None, str]], Reveal | None]:
    """What the slide could reveal, and what it does."""
    scene, now = slide.scene, slide.reveal and replace(slide.reveal, answer=Text())
    options: dict[Reveal | None, str] = {None: tr("No question")}
    if scene.step >= 0:
        options[Reveal(scene.step + 1)] = tr("Ask, then show the next step")
    options[Reveal(END)] = tr("Ask, then show the end of the run")
    if scene.document.exact is not None or (now and now.solved):
        options[Reveal(END, solved=True)] = tr("Ask, then show the exact answer")
    if now is not None:
        options.setdefault(now, tr("Ask, then show step {step}", step=now.step))
    return list(options.items()), now
