"""The views that scroll on screen, laid out at their full length."""

from collections.abc import Iterable
from html import escape
from itertools import accumulate

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from playground.core.work import Work
from playground.explain.step_table import StepRows, heading_text, moment_at
from playground.i18n import tr
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState
from playground.plots.export.options import ExportOptions
from playground.plots.export.page import ExportPage
from playground.plots.views.point_list import PointsView
from playground.plots.views.scores import ScoresView
from playground.plots.views.text_table import RIGHT

MOST_ROWS, MOST_COLUMNS = 150, 30
WIDEST_CELL, WIDEST_SCORES, MARGIN = 200, 520, 8  # Pixels


class StepsPage(ExportPage[QWidget]):
    """The latest rows of the table of steps."""

    def __init__(self, options: ExportOptions) -> None:
        super().__init__(QWidget(), options)

    def draw(self, view_state: ViewState) -> Work[None]:
        frame, theme = view_state.frame, self.theme
        assert frame is not None
        source = StepRows(frame)
        rows = [_html_row(map(heading_text, source.headings), f"color:{theme.muted}")]
        for step in range(source.first, frame.step + 1)[-MOST_ROWS:]:
            moment = yield from moment_at(frame, step)
            rows.append(_html_row(source.texts(step, moment), f"color:{theme.ink}"))
            yield
        self.text = QTextDocument(self.view)
        self.text.setDefaultFont(self.font)
        self.text.setDocumentMargin(theme.pixels(MARGIN))
        self.text.setHtml(f'<table cellspacing="0" cellpadding="3">{"".join(rows)}</table>')
        self.size = self.text.size().toSize()

    def paint(self, painter: QPainter) -> Work[None]:
        self.text.drawContents(painter)
        yield


def _html_row(texts: Iterable[str], style: str) -> str:
    cells = (f'<td align="right" style="{style}">&nbsp; {escape(text)}</td>' for text in texts)
    return f"<tr>{''.join(cells)}</tr>"


class ScoresPage(ExportPage[ScoresView]):
    def __init__(self, options: ExportOptions) -> None:
        super().__init__(ScoresView(), options)

    def draw(self, view_state: ViewState) -> Work[None]:
        self.view.draw(view_state)
        yield
        self.text = self.view.browser.document().clone(self.view)
        plain, everything = QTextCharFormat(), QTextCursor(self.text)
        plain.setAnchor(False)  # The counts are links on screen.
        plain.setAnchorHref("")
        plain.setFontUnderline(False)
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeCharFormat(plain)
        self.text.setDocumentMargin(self.theme.pixels(MARGIN))
        self.text.setTextWidth(min(self.options.size[0], self.theme.pixels(WIDEST_SCORES)))
        self.size = self.text.size().toSize()
        yield

    def paint(self, painter: QPainter) -> Work[None]:
        self.text.drawContents(painter)
        yield


class PointsPage(ExportPage[PointsView]):
    """Without the blank row that is for typing, and with each column as wide as its texts."""

    def __init__(self, options: ExportOptions) -> None:
        super().__init__(PointsView(), options)
        self.metrics, self.margin = QFontMetrics(self.font), self.theme.pixels(MARGIN)
        self.line = self.metrics.height() + 6

    def draw(self, view_state: ViewState) -> Work[None]:
        yield
        self.view.draw(view_state)
        table, metrics = self.view.table, self.metrics
        if self.options.sorting:
            table.sort(*self.options.sorting)
        rows = range(1, 1 + min(len(table.order), MOST_ROWS))
        self.notes = _cuts(len(table.order), len(table.columns))
        self.columns: list[list[str]] = []
        widths, widest = [], self.theme.pixels(WIDEST_CELL)
        for k, column in enumerate(table.columns[:MOST_COLUMNS]):
            texts = [column.name, *(table.text(row, k) for row in rows)]
            texts = [metrics.elidedText(t, Qt.TextElideMode.ElideRight, widest) for t in texts]
            self.columns.append(texts)
            widths.append(max(map(metrics.horizontalAdvance, texts)) + 2 * self.margin)
            yield
        self.edges = list(accumulate(widths))
        width = max(self.edges[-1:] + [metrics.horizontalAdvance(note) for note in self.notes])
        height = self.line * (1 + len(rows) + len(self.notes))
        self.size = QSize(width + 2 * self.margin, height + 2 * self.margin)

    def paint(self, painter: QPainter) -> Work[None]:
        theme, table = self.theme, self.view.table
        strip = QRect(self.margin, self.margin, self.size.width() - 2 * self.margin, self.line)
        painter.fillRect(strip.adjusted(0, self.line - 1, 0, 0), QColor(theme.line))
        for row, texts in enumerate(zip(*self.columns, strict=True)):
            if table.id_in(row) in self.view.view.used:
                painter.fillRect(strip, QColor(faded(theme.step, 0.3)))
            for k, (text, edge) in enumerate(zip(texts, self.edges, strict=True)):
                painter.setPen(QColor(theme.ink if row == 0 or k in table.inputs else theme.muted))
                painter.drawText(QRect(0, strip.y(), edge, self.line), RIGHT, text)
            strip.translate(0, self.line)
            yield
        painter.setPen(QColor(theme.muted))
        for note in self.notes:
            painter.drawText(strip, Qt.AlignmentFlag.AlignVCenter, note)
            strip.translate(0, self.line)


def _cuts(rows: int, columns: int) -> list[str]:
    notes = []
    if rows > MOST_ROWS:
        notes.append(tr("The first {shown} of {count} points.", shown=MOST_ROWS, count=f"{rows:,}"))
    if columns > MOST_COLUMNS:
        notes.append(tr("The first {shown} of {count} columns.", shown=MOST_COLUMNS, count=columns))
    return notes
