"""A slide's words. The type shrinks a little before it needs scrolling."""

from html import escape

from PySide6.QtCore import Qt

from playground.explain.readout import readout
from playground.explain.typesetting import SIZE
from playground.files.markup import Paragraph, Span, paragraphs
from playground.i18n import language, tr
from playground.pictures.theme import Theme
from playground.pictures.view_state import ViewState
from playground.window.panels.rich_text import Page
from playground.window.teaching.presentation import Presentation

TYPE_SIZES = (17, 16, 15, 14, 13, 12, 11)
Prose = tuple[Paragraph, ...]


class ProsePage(Page):
    """It turns a slide's markup into HTML, in type of a size in pixels."""

    def title(self, title: str, size: int) -> str:
        return f'<p style="margin:0; font-size:{round(1.2 * size)}px"><b>{escape(title)}</b></p>'

    def prose(self, text: Prose, size: int, *, first_gap: float = 0.6) -> str:
        return "".join(
            f'<p align="{"center" if paragraph.is_display else "left"}" '
            f'style="margin:{round((0.6 if k else first_gap) * size)}px 0 0 0; font-size:{size}px">'
            + "".join(self._span(span, size, paragraph.is_display) for span in paragraph.spans)
            + "</p>"
            for k, paragraph in enumerate(text)
        )

    def boxed(self, text: Prose, size: int) -> str:
        tint, gap = self.theme.tinted(self.theme.best, 0.12), round(0.4 * size)
        table = f'<table width="100%" bgcolor="{tint}" cellpadding="{gap}" cellspacing="0"'
        html = self.prose(text, size, first_gap=0)
        return (
            f'{table} style="margin-top:{gap}px"><tr><td>{html}</td></tr></table>' if html else ""
        )

    def _span(self, span: Span, size: int, display: bool) -> str:
        if span.formula:
            return self.formula(span.text, size * (1.2 if display else 1.1) / SIZE)
        words = escape(span.text).replace("\n", "<br>").replace(" = ", "&nbsp;= ")
        words = words.replace(" − ", "&nbsp;−&nbsp;")
        return f"<b>{words}</b>" if span.bold else words


class SlidePage(ProsePage):
    def __init__(self, presentation: Presentation, theme: Theme) -> None:
        super().__init__(theme, tr("Slide"))
        self.presentation, self.type_size = presentation, 0
        self._live: Prose = ()
        self.document().setDocumentMargin(theme.pixels(11))
        self.reshaped.connect(self.refresh, Qt.ConnectionType.QueuedConnection)

    def draw(self, view_state: ViewState) -> None:
        if self._live_answer(view_state) != self._live:
            self.refresh()

    def refresh(self) -> None:
        presentation, slide = self.presentation, self.presentation.slide
        self._live = self._live_answer(presentation.session.view_state)
        if slide is None or not self.isVisible():
            self.show_html("")
            return
        title, text = presentation.title_of(presentation.index), slide.text.get(language())
        written = paragraphs(slide.reveal.answer.get(language())) if slide.reveal else ()
        for size in map(self.theme.pixels, TYPE_SIZES):
            question = self.title(title, size) + self.prose(paragraphs(text), size)
            # Sized with its answer, so that revealing it moves nothing
            self.show_html(question + self.boxed(self._live or written, size))
            if self.fits():
                break
        self.type_size = size
        if presentation.asking:
            self.show_html(question)
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() if presentation.revealed else 0)

    def _live_answer(self, view_state: ViewState) -> Prose:
        """What stands in for a written answer once the points or the settings are others."""
        presentation, slide = self.presentation, self.presentation.slide
        if not (slide and presentation.revealed and presentation.on_slide):
            return ()
        if view_state.document == slide.scene.document:
            return ()
        if view_state.obstacle:
            return (Paragraph((Span(view_state.advice),)),)
        readings = readout(view_state.frame, view_state.view.pair) if view_state.frame else ()
        lines = "".join("\n" + tr("{name}: {value}", name=r.label, value=r.value) for r in readings)
        return (Paragraph((Span(tr("With your changes"), bold=True), Span(lines))),)
