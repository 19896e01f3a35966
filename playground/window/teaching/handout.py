"""A lesson on A4 pages: each slide's words beside its pictures.

The students' handout leaves the questions open, and has the answers at its end. The teacher's
has each answer in its place, and the notes.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
)

from playground.core.scene import Scene
from playground.core.work import Work
from playground.files.errors import FileError
from playground.files.lessons import Lesson, Slide
from playground.files.markup import Paragraph, Span, paragraphs
from playground.files.staging import Pane
from playground.i18n import language, tr
from playground.pictures.overlays import Overlay
from playground.pictures.tabs import offered_tabs
from playground.pictures.theme import LIGHT
from playground.pictures.view_state import view_state_of
from playground.plots.export import ExportOptions, image
from playground.window.teaching.side_by_side import alone, caption
from playground.window.teaching.slide_page import ProsePage

DPI = 300  # All lengths are in its dots.
MARGIN, GAP, TYPE_SIZE = 170, 60, 40
TEXT_SHARE = 0.5  # Of the page's width
PICTURE = (480, 340)  # As on a screen
Figure = tuple[QImage, str]  # With its caption


class Sheets:
    """Sets rows down the page, and starts a new page for one that does not fit."""

    def __init__(self, device: QPdfWriter) -> None:
        self.device, self.painter = device, QPainter(device)
        self.width, self.height = device.width() - 2 * MARGIN, device.height() - 2 * MARGIN
        self.top, self.number = 0.0, 1
        self.page = ProsePage(replace(LIGHT, scale=3), "")
        self.page.document().setDocumentMargin(0)
        font = self.painter.font()
        font.setPixelSize(round(0.75 * TYPE_SIZE))
        self.painter.setFont(font)
        self._number_page()

    def add(self, html: Callable[[], str], figures: list[Figure]) -> None:
        """`html` is called once the text's width is known, since a formula shrinks to fit it."""
        width = round(self.width * (TEXT_SHARE if figures else 1))
        self.page.resize(width, self.height)
        self.page.show_html(html())
        text = self.page.document()
        text.setTextWidth(width)
        places = self._places(figures, width + GAP)
        height = max([text.size().height(), *(place.bottom() for place in places)])
        if self.top and self.top + height > self.height:
            self.turn()
        self.painter.save()
        self.painter.translate(MARGIN, MARGIN + self.top)
        self.painter.scale(*[min(self.height / height, 1)] * 2)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.ink))
        text.documentLayout().draw(self.painter, context)
        for (picture, words), place in zip(figures, places, strict=True):
            size = picture.size().toSizeF() * place.width() / picture.width()
            self.painter.drawImage(QRectF(place.topLeft(), size), picture)
            self.painter.drawText(
                place,
                Qt.AlignmentFlag.AlignBottom
                | Qt.AlignmentFlag.AlignHCenter
                | Qt.TextFlag.TextWordWrap,
                words,
            )
        self.painter.restore()
        self.top += height + GAP

    def turn(self) -> None:
        self.device.newPage()
        self.top, self.number = 0, self.number + 1
        self._number_page()

    def close(self) -> None:
        self.painter.end()
        self.page.deleteLater()

    def _places(self, figures: list[Figure], left: float) -> list[QRectF]:
        """Pictures with captions go in pairs, and any other has the whole width."""
        places: list[QRectF] = []
        room, pairing = self.width - left, False
        for picture, words in figures:
            width = room / 2 if words else room
            height = width * picture.height() / picture.width() + 3 * TYPE_SIZE * bool(words)
            if pairing and words:
                places.append(places[-1].translated(width, 0))
            else:
                places.append(QRectF(left, places[-1].bottom() if places else 0, width, height))
            pairing = bool(words) and not pairing
        return places

    def _number_page(self) -> None:
        foot = QPointF(self.device.width() / 2, self.device.height() - MARGIN / 2)
        self.painter.drawText(foot, str(self.number))


def handout(
    lesson: Lesson, name: str, progress: Callable[[int, int], None], *, for_teacher: bool
) -> Work[bytes]:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    device = QPdfWriter(file)
    device.setResolution(DPI)
    device.setTitle(name)
    device.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    device.setPageMargins(QMarginsF())
    with closing(Sheets(device)) as sheets:
        page = sheets.page
        sheets.add(lambda: page.title(name, 2 * TYPE_SIZE), [])
        for number, slide in enumerate(lesson.slides, 1):
            progress(number - 1, len(lesson.slides))
            figures = yield from _figures(slide, asking=bool(slide.reveal) and not for_teacher)
            sheets.add(partial(_words, page, number, slide, for_teacher), figures)
            yield
        asked = [(number, s) for number, s in enumerate(lesson.slides, 1) if s.reveal]
        if asked and not for_teacher:
            sheets.turn()
            sheets.add(lambda: page.title(tr("Answers"), 2 * TYPE_SIZE), [])
            for number, slide in asked:
                sheets.add(partial(_answer, page, number, slide), [])
                yield
    return bytes(file.data().data())


def _heading(page: ProsePage, number: int, slide: Slide) -> str:
    return page.title(f"{number}. {slide.title.get(language())}", TYPE_SIZE)


def _words(page: ProsePage, number: int, slide: Slide, for_teacher: bool) -> str:
    html = _heading(page, number, slide)
    html += page.prose(paragraphs(slide.text.get(language())), TYPE_SIZE)
    if for_teacher and slide.reveal:
        html += page.boxed(paragraphs(slide.reveal.answer.get(language())), TYPE_SIZE)
    if for_teacher and (notes := slide.notes.get(language())):
        spans = Span(tr("Teacher's notes") + "\n", bold=True), Span(notes)
        html += page.prose((Paragraph(spans),), round(0.85 * TYPE_SIZE))
    return html


def _answer(page: ProsePage, number: int, slide: Slide) -> str:
    assert slide.reveal is not None
    answer = paragraphs(slide.reveal.answer.get(language()))
    return _heading(page, number, slide) + page.prose(answer, TYPE_SIZE, first_gap=0.2)


def _figures(slide: Slide, *, asking: bool) -> Work[list[Figure]]:
    scene, panes = slide.scene if asking else slide.revealed, slide.staging.shown(asking=asking)
    view = scene.view
    view = replace(view, overlays=view.overlays - {Overlay.OPTIMUM}) if asking else view
    if asking and scene.step == 0:  # There is no step to draw, only a hint of where the run heads.
        view = replace(view, overlays=view.overlays - {Overlay.ARROW})
    pinned = replace(scene, view=view)
    scene = (
        replace(scene, view=replace(view, pins=())) if Pane.PINS in slide.staging.panes else pinned
    )
    figures: list[Figure] = []
    if Pane.CANVAS in panes:
        figures.append(((yield from image(scene, ExportOptions(None, PICTURE))), ""))
    if Pane.PINS in panes:
        view_state = yield from view_state_of(pinned, LIGHT)
        for pin in view_state.pins:
            own = Scene(pin.document, pin.step, pin.shortcut, alone(pin, view_state).view)
            picture = yield from image(own, ExportOptions(None, (260, 230)))
            figures.append((picture, caption(pin, view_state.pins)))
    tab = offered_tabs(scene.document, scene.view).get(scene.view.tab)
    # A picture of a linked view has the whole run in it, which would answer an open question.
    if Pane.LINKED in panes and tab and not (asking and tab.needs_curve):
        with suppress(FileError):  # Points that cannot be trained on have no linked view.
            figures.append(((yield from image(scene, ExportOptions(tab, PICTURE))), ""))
    return figures
