"""A page of text with typeset formulas in it."""

from html import escape

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QImage, QPainter, QResizeEvent, QTextDocument
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QTextBrowser

from playground.explain.blocks import Block, Heading, Rule, Sentence, Working
from playground.explain.typesetting import typeset
from playground.plots.theme import Theme


class Page(QTextBrowser):
    reshaped = Signal()  # Its width has changed, so its formulas may need another size.

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(openLinks=False)
        self.theme = theme
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(theme.pixels(8))
        self._html = ""
        self._formulas: dict[str, tuple[str, QImage]] = {}

    def show_html(self, html: str) -> None:
        """The page stays scrolled to where it was."""
        if html != self._html:
            self._html, bar = html, self.verticalScrollBar()
            position = bar.value()
            self.setHtml(html)
            bar.setValue(position)

    def show_blocks(self, blocks: list[Block]) -> None:
        self.show_html("".join(map(self._paragraph, blocks)))

    def formula(self, latex: str) -> str:
        """The HTML that shows it. A formula wider than the page shrinks to fit."""
        if latex not in self._formulas:
            self._formulas[latex] = (f"formula{len(self._formulas)}", self._image(latex))
        name, image = self._formulas[latex]
        room = self.width() - 2 * self.document().documentMargin() - 16
        size = image.deviceIndependentSize()
        size *= min(1, max(room, 50) / size.width())
        return f'<img src="{name}" width="{size.width():.0f}" height="{size.height():.0f}">'

    def loadResource(self, kind: int, url: QUrl | str) -> QImage | None:
        """Formulas only: a page never reads a file or the network."""
        name = url if isinstance(url, str) else url.toString()
        wanted = kind == QTextDocument.ResourceType.ImageResource.value
        return dict(self._formulas.values()).get(name) if wanted else None

    def _image(self, latex: str) -> QImage:
        renderer = QSvgRenderer(typeset(latex).replace("black", self.theme.ink).encode())
        density = self.devicePixelRatioF()
        size = renderer.viewBoxF().size() * self.theme.scale * density
        image = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            renderer.render(painter)
        image.setDevicePixelRatio(density)
        return image

    def _paragraph(self, block: Block) -> str:
        gap = self.theme.pixels(3)
        match block:
            case Heading(text):
                return f'<p style="margin:{2 * gap}px 0 {gap}px 0"><b>{escape(text)}</b></p>'
            case Sentence(text):
                return f'<p style="margin:{2 * gap}px 0 {gap}px 0">{escape(text)}</p>'
            case Rule(latex):
                return f'<p style="margin:{2 * gap}px 0 {gap}px 0">{self.formula(latex)}</p>'
            case Working(html):
                style = f"margin:1px 0 1px {6 * gap}px; text-indent:-{4 * gap}px"
                return f'<p style="{style}; color:{self.theme.working}">{html}</p>'

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.reshaped.emit()
