"""Sheets as a PDF of A4 pages. Qt sets the text, so it needs no LaTeX."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from playground.core.scene import Scene
from playground.core.work import Work
from playground.explain.blocks import Heading, Remark, Sentence, Working
from playground.files.exports.worksheet import worksheet_of
from playground.practice.figure import Figure
from playground.practice.questions import Cell
from playground.practice.sheets import Part, Sheet, SheetTable, signature

MM = 10  # The device's units to a millimetre
TEXT, SMALL, GAP = 33, 27, 12  # In those units
MARGINS = QMarginsF(18, 15, 18, 15)  # In millimetres
Align = Qt.AlignmentFlag
# A label is set in a box, which has its place at this corner or edge.
SIDES = {
    "left": (1, 0.5, Align.AlignRight | Align.AlignVCenter),
    "right": (0, 0.5, Align.AlignLeft | Align.AlignVCenter),
    "above": (0.5, 1, Align.AlignHCenter | Align.AlignBottom),
    "below": (0.5, 0, Align.AlignHCenter | Align.AlignTop),
}


def sheets_pdf(sheets: Sequence[Sheet]) -> Work[bytes]:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setResolution(round(25.4 * MM))
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(MARGINS, QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        for place, sheet in enumerate(sheets):
            if place:
                writer.newPage()
            yield from _print(sheet, writer, painter)
    return bytes(file.data().data())


def worksheet_pdf(scene: Scene) -> Work[bytes]:
    """Raises FileError."""
    return (yield from sheets_pdf([(yield from worksheet_of(scene))]))


def _print(sheet: Sheet, writer: QPdfWriter, painter: QPainter) -> Work[None]:
    """A part that does not fit begins a new page, and takes its heading along."""
    top = 0.0
    for piece in _pieces(sheet):
        drawn = piece if isinstance(piece, Figure) else _set(piece, writer.width())
        height = drawn.size[1] * MM if isinstance(drawn, Figure) else drawn.size().height()
        if top and top + height > writer.height():
            writer.newPage()
            top = 0
        painter.translate(0, top)
        if isinstance(drawn, Figure):
            _draw(drawn, painter)
        else:
            drawn.drawContents(painter)
        painter.resetTransform()
        top += height + GAP
        yield


def _pieces(sheet: Sheet) -> Iterator[str | Figure]:
    """Figures, and HTML."""
    name = f"{escape(signature())} {'_' * 30}" if sheet.signed else ""
    title = f'<td style="font-size:{round(1.5 * TEXT)}px"><b>{escape(sheet.title)}</b></td>'
    signed = f'<td align="right" valign="bottom">{name}</td>'
    yield f'<table width="100%"><tr>{title}{signed}</tr></table>'
    heading = ""
    for part in sheet.parts:
        if isinstance(part, Figure):
            yield part
        elif isinstance(part, Heading):
            heading = (
                f'<div style="font-size:{GAP}px">&nbsp;</div><div><b>{escape(part.text)}</b></div>'
            )
        else:
            yield heading + _html(part)
            heading = ""


def _html(part: Part) -> str:
    match part:
        case Remark(text):
            return f'<div style="font-size:{SMALL}px">{escape(text)}</div>'
        case Sentence(text):
            return f"<div>{escape(text)}</div>"
        case Working(markup):
            return f'<div style="margin-left:{TEXT}px">{markup.replace("  ", "&emsp;")}</div>'
        case SheetTable(rows, to_fill):
            share = f' width="{100 / len(rows[0]):.2f}%"' * to_fill
            style = (
                f"border:2px solid #555; padding:{18 if to_fill else 5}px {8 if to_fill else 20}px"
            )
            cell = f'<td align="center"{share} style="{style}">{{}}</td>'
            lines = ("".join(cell.format(_cell(one)) for one in row) for row in rows)
            wide = ' width="100%"' * to_fill
            table = f'<table{wide} style="border-collapse:collapse; margin:{GAP}px 2px">'
            return f"{table}<tr>{'</tr><tr>'.join(lines)}</tr></table>"
    return ""


def _cell(cell: Cell) -> str:
    return escape(cell) or "&nbsp;" if isinstance(cell, str) else cell.html


def _font(size: int) -> QFont:
    font = QGuiApplication.font()
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _set(html: str, width: int) -> QTextDocument:
    text = QTextDocument()
    text.setDefaultFont(_font(TEXT))
    text.setDocumentMargin(0)
    text.setHtml(f'<body style="color:black">{html}</body>')  # Whatever the window's theme
    text.setTextWidth(width)
    return text


def _draw(figure: Figure, painter: QPainter) -> None:
    def placed(x: float, y: float) -> QPointF:
        return QPointF(x * MM, (figure.size[1] - y) * MM)

    for outline in figure.outlines:
        dashes = Qt.PenStyle.DashLine if outline.dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(_grey(outline.grey), outline.width * MM, dashes))
        corners = [placed(x, y) for x, y in outline.xy.tolist()]
        if outline.fill is None:
            painter.drawPolyline(corners)
        else:
            painter.setBrush(_grey(outline.fill))
            painter.drawPolygon(corners)
    painter.setPen(_grey(0))
    painter.setFont(_font(SMALL))
    for label in figure.labels:
        across, down, alignment = SIDES[label.side]
        box = QRectF(0, 0, 100 * MM, 10 * MM)
        box.moveTo(placed(label.x, label.y) - QPointF(across * box.width(), down * box.height()))
        painter.drawText(box.adjusted(8, 8, -8, -8), alignment, label.text)


def _grey(share: float) -> QColor:
    return QColor.fromRgbF(share, share, share)
