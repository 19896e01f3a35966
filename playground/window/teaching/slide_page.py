"""A slide's words. The type shrinks a little before it needs scrolling."""

from html import escape

from PySide6.QtCore import Qt

from playground.explain.typesetting import SIZE
from playground.files.markup import Paragraph, Span, paragraphs
from playground.i18n import language, tr
from playground.pictures.theme import Theme
from playground.window.panels.rich_text import Page
from playground.window.teaching.presentation import Presentation

TYPE_SIZES = (16, 15, 14, 13, 12)


class SlidePage(Page):
    def __init__(self, presentation: Presentation, theme: Theme) -> None:
        super().__init__(theme, tr("Slide"))
        self.presentation = presentation
        self.document().setDocumentMargin(theme.pixels(11))
        self.reshaped.connect(self.refresh, Qt.ConnectionType.QueuedConnection)

    def refresh(self) -> None:
        slide = self.presentation.slide
        if slide is None or not self.isVisible():
            self.show_html("")
            return
        text = paragraphs(slide.text.get(language()))
        answer = paragraphs(slide.reveal.answer.get(language())) if slide.reveal else ()
        for size in map(self.theme.pixels, TYPE_SIZES):
            question = self._title(size) + self._prose(text, size)
            whole = question + self._boxed(self._prose(answer, size))
            self.show_html(whole)  # Sized with its answer, so that revealing it moves nothing
            if self.fits():
                break
        if self.presentation.asking:
            self.show_html(question)
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() if self.presentation.revealed else 0)

    def _title(self, size: int) -> str:
        title = escape(self.presentation.title_of(self.presentation.index))
        return f'<p style="margin:0; font-size:{round(1.25 * size)}px"><b>{title}</b></p>'

    def _prose(self, text: tuple[Paragraph, ...], size: int) -> str:
        return "".join(
            f'<p align="{"center" if paragraph.is_display else "left"}" '
            f'style="margin:{round(0.7 * size)}px 0 0 0; font-size:{size}px">'
            + "".join(self._span(span, size, paragraph.is_display) for span in paragraph.spans)
            + "</p>"
            for paragraph in text
        )

    def _span(self, span: Span, size: int, display: bool) -> str:
        if span.formula:
            return self.formula(span.text, size * (1.2 if display else 1.1) / SIZE)
        words = escape(span.text).replace("\n", "<br>").replace(" = ", "&nbsp;= ")
        return f"<b>{words}</b>" if span.bold else words

    def _boxed(self, html: str) -> str:
        tint, gap = self.theme.tinted(self.theme.best, 0.12), self.theme.pixels(8)
        table = f'<table width="100%" bgcolor="{tint}" cellpadding="{gap}" cellspacing="0"'
        return (
            f'{table} style="margin-top:{gap}px"><tr><td>{html}</td></tr></table>' if html else ""
        )
