"""A page of text with typeset formulas in it."""

import math
import re
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QCursor, QImage, QPainter, QResizeEvent, QTextDocument
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QTextBrowser, QToolTip

from playground.explain.blocks import Block, Definition
from playground.explain.html import FOLD, SYMBOL, Links, as_html, definitions
from playground.explain.typesetting import typeset
from playground.pictures.theme import Theme
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip

# A line breaks neither inside (1, 4), nor between a sign such as = and its value.
_JOINTS = re.compile(r"(?<=[=≈≤≥]) |(?<=[ (]\w) (?==)|(?<=\d,) (?=−?[\d.]{1,8}\))")


class Page(QTextBrowser):
    reshaped = Signal()  # Its size has changed, so its formulas may need another.
    pointed = Signal(str)  # The key of the symbol under the pointer, or ""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(openLinks=False)
        self.theme = theme
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(theme.pixels(8))
        self._html, self._size = "", QSize()
        self._formulas: dict[tuple[str, float, float], tuple[str, QImage]] = {}
        self._blocks: list[Block] = []
        self._opened: set[str] = set()
        self._pointed: Definition | None = None
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._point)

    def show_html(self, html: str) -> None:
        """The page stays scrolled to where it was."""
        if html != self._html:
            self._html, bar = html, self.verticalScrollBar()
            position = bar.value()
            if bar.isVisible():  # If it went and came back, the text would be set three times.
                self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            self.setHtml(_JOINTS.sub("\N{NO-BREAK SPACE}", html))
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
            bar.setValue(position)

    def show_blocks(self, blocks: list[Block]) -> None:
        formula = partial(self.formula, scale=self.theme.scale)
        links = Links(self._opened, self.theme.accent, self.theme.muted)
        self._blocks = blocks
        self.show_html(as_html(blocks, formula, self.theme.pixels(3), self.theme.working, links))

    def _follow(self, link: QUrl) -> None:
        """One fold is open at a time. It stays open from step to step."""
        if (address := link.toString()).startswith(FOLD):
            self._opened = {address.removeprefix(FOLD)} - self._opened
            self.show_blocks(self._blocks)
            if self._opened:
                self.scrollToAnchor(FOLD)
        else:  # A touch screen has no pointer to rest on a symbol.
            self._point(link)

    def _point(self, link: QUrl) -> None:
        address, known = link.toString(), definitions(self._blocks)
        meant = known[int(address.removeprefix(SYMBOL))] if address.startswith(SYMBOL) else None
        if meant:
            QToolTip.showText(QCursor.pos(), plain_tip(meant.text), self)
        elif self._pointed:
            QToolTip.hideText()
        if meant != self._pointed:
            self._pointed = meant
            self.pointed.emit(meant.key if meant else "")

    @guarded()
    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point(QUrl())

    def fits(self) -> bool:
        """Whether all of it is in sight."""
        return self.document().size().height() <= self.viewport().height()

    def formula(self, latex: str, scale: float) -> str:
        """The HTML that shows it. A formula wider than the page shrinks to fit."""
        room = max(self.width() - 2 * self.document().documentMargin() - self.theme.pixels(16), 50)
        width = self._picture(latex, scale)[1].deviceIndependentSize().width()
        if width > room:
            scale = max(math.floor(25 * scale * room / width), 1) / 25  # Few sizes to keep
        return f'<img src="{self._picture(latex, scale)[0]}" style="vertical-align:middle">'

    def _picture(self, latex: str, scale: float) -> tuple[str, QImage]:
        key = latex, scale, self.devicePixelRatioF()  # The window may move to a sharper screen.
        if key not in self._formulas:
            name = f"formula{len(self._formulas)}"
            self._formulas[key] = name, self._image(latex, scale)
        return self._formulas[key]

    @guarded()
    def loadResource(self, kind: int, url: QUrl | str) -> QImage | None:
        """Formulas only: a page never reads a file or the network."""
        name = url if isinstance(url, str) else url.toString()
        wanted = kind == QTextDocument.ResourceType.ImageResource.value
        return dict(self._formulas.values()).get(name) if wanted else None

    def _image(self, latex: str, scale: float) -> QImage:
        renderer = QSvgRenderer(typeset(latex).replace("black", self.theme.ink).encode())
        density = self.devicePixelRatioF()
        size = (renderer.viewBoxF().size() * scale * density).toSize().expandedTo(QSize(1, 1))
        image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            renderer.render(painter)
        image.setDevicePixelRatio(density)
        return image

    @guarded()
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.size() != self._size:  # A scroll bar that comes or goes also sends this event.
            self._size = self.size()
            self.reshaped.emit()
