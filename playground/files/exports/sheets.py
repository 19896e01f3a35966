"""Sheets as LaTeX and as Markdown, a line at a time."""

import html
import re
from collections.abc import Iterator, Sequence

from playground.explain.blocks import Heading, Sentence, Working
from playground.files.exports.latex import cell_text, escaped, preamble
from playground.files.exports.plain import escaped as markdown_text
from playground.practice.figure import Figure
from playground.practice.questions import Cell
from playground.practice.sheets import Part, Sheet, SheetTable, signature

_TAGS = {"i": r"\textit{", "b": r"\textbf{", "sub": r"\textsubscript{", "sup": r"\textsuperscript{"}


def sheets_latex(sheets: Sequence[Sheet]) -> Iterator[str]:
    body = []
    for sheet in sheets:
        body += [r"\clearpage", rf"\section*{{{escaped(sheet.title)}}}"]
        if sheet.signed:
            body.append(rf"{escaped(signature())} \rule{{7cm}}{{0.4pt}}\par")
        body += [line for part in sheet.parts for line in _latex(part)]
    yield from preamble("".join(body))
    yield r"\usepackage[margin=18mm]{geometry}"
    yield r"\usepackage{array,tikz}"
    yield r"\pagestyle{empty}\raggedright\setlength{\parskip}{0.6ex}"
    yield r"\begin{document}"
    yield from body
    yield r"\end{document}"


def _latex(part: Part) -> Iterator[str]:
    match part:
        case Heading(text):
            yield rf"\medskip\textbf{{{escaped(text)}}}\par\nopagebreak"
        case Sentence(text):
            yield escaped(text) + r"\par"
        case Working():
            yield rf"\quad {_latex_cell(part)}\par"
        case SheetTable(rows, to_fill):
            count = len(rows[0])
            width = rf"\dimexpr\linewidth/{count}-2\tabcolsep-1pt"
            column = rf">{{\centering\arraybackslash}}p{{{width}}}|" if to_fill else "c|"
            yield rf"\smallskip{{\renewcommand{{\arraystretch}}{{{1.7 if to_fill else 1.15}}}"
            yield rf"\begin{{tabular}}{{|{column * count}}}\hline"
            yield from (" & ".join(map(_latex_cell, row)) + r" \\ \hline" for row in rows)
            yield r"\end{tabular}}\par\smallskip"
        case Figure():
            yield from _tikz(part)


def _latex_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell_text(cell)
    pieces = re.split(r"<(/?\w+)>", cell.html.replace("<i>x\u0304</i>", "x\u0304"))
    pieces[::2] = [
        r"\quad ".join(map(escaped, html.unescape(text).split("  "))) for text in pieces[::2]
    ]
    pieces[1::2] = [_TAGS.get(tag, "}") for tag in pieces[1::2]]
    return "".join(pieces)


def _tikz(figure: Figure) -> Iterator[str]:
    yield r"\begin{tikzpicture}[x=1mm,y=1mm,font=\footnotesize,inner sep=0.8mm]"
    yield r"\path (0,0) ({:.1f},{:.1f});".format(*figure.size)
    for outline in figure.outlines:
        style = [f"line width={outline.width}mm", f"black!{100 * (1 - outline.grey):.0f}"]
        style += ["dashed"] * outline.dashed
        path = [f"({x:.2f},{y:.2f})" for x, y in outline.xy]
        if outline.fill is not None:
            style.append(f"fill=black!{100 * (1 - outline.fill):.0f}")
            path.append("cycle")
        yield rf"\draw[{','.join(style)}] {'--'.join(path)};"
    for label in figure.labels:
        place = f"({label.x:.2f},{label.y:.2f})"
        yield rf"\node[{label.side}] at {place} {{{cell_text(label.text)}}};"
    yield r"\end{tikzpicture}\par"


def sheets_markdown(sheets: Sequence[Sheet]) -> Iterator[str]:
    """It has no grid."""
    for sheet in sheets:
        yield f"# {markdown_text(sheet.title)}"
        for part in sheet.parts:
            match part:
                case Heading(text):
                    yield f"\n## {markdown_text(text)}"
                case Sentence(text):
                    yield f"\n{markdown_text(text)}"
                case Working(markup):
                    yield f"\n{markup}"
                case SheetTable(rows):
                    headings, *others = map(_markdown_row, rows)
                    yield from ["", headings, "|" + " ---: |" * len(rows[0]), *others]


def _markdown_row(row: Sequence[Cell]) -> str:
    cells = (markdown_text(cell) if isinstance(cell, str) else cell.html for cell in row)
    return "| " + " | ".join(cells) + " |"
