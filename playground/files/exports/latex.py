"""The step table as a LaTeX document, a line at a time."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from playground.explain.columns import Symbol
from playground.explain.step_table import StepTable

_MATHS = (
    {"α": r"\alpha", "γ": r"\gamma", "η": r"\eta", "λ": r"\lambda", "Σ": r"\Sigma", "∞": r"\infty"}
    | {"−": "-", "·": r"\cdot", "×": r"\times", "‖": r"\|", "≤": r"\le", "≥": r"\ge"}
    | {"≈": r"\approx", "½": r"\frac12", "<": "<", ">": ">", "|": "|", "≠": r"\ne", "±": r"\pm"}
    | {"←": r"\leftarrow", "∂": r"\partial", "√": r"\surd", "ξ": r"\xi", "ε": r"\varepsilon"}
    | {"σ": r"\sigma", "ℓ": r"\ell", "ŷ": r"\hat y", "ȳ": r"\bar y"}
)
_TEXT = (
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # At the start of a row or an item, a bare [ or * would be taken for an argument.
    | {"[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", "`": r"\textasciigrave{}"}
    | {"“": "``", "”": "''", "’": "'", "…": r"\dots{}", "—": "---", "–": "--"}
)
_ESCAPES = str.maketrans(
    _TEXT
    | {character: rf"\({command}\)" for character, command in _MATHS.items()}
    | {character: rf"\textsubscript{{{k}}}" for k, character in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {character: rf"\textsuperscript{{{k}}}" for k, character in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
)
# A Greek letter in a word belongs to a name. Alone, it is a symbol.
_GREEK_WORD = re.compile(r"([\u0370-\u03ff\u1f00-\u1fff]{3,})")
# LaTeX's own font has no Cyrillic, and little Greek. The first of these that is installed is used.
_FONTS = (
    r"\IfFontExistsTF{cmunrm.otf}"
    r"{\setmainfont{cmunrm.otf}[ItalicFont=cmunti.otf,BoldFont=cmunbx.otf,"
    r"BoldItalicFont=cmunbi.otf]}",
    r"{\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{\setmainfont{Times New Roman}}}",
    r"\tracinglostchars=3 % A character that the font lacks is an error, not a gap.",
)
_NUMBER = re.compile(r"(−?[\d.]+(?:/\d+)?)(?:e(−?\d+))?")
PAGE_ROWS = 25
ROOMY_COLUMNS = 7
UPRIGHT_COLUMNS = 10  # A wider table turns the page on its side.


def latex(table: StepTable) -> Iterator[str]:
    notes = [note for note in (table.cut, *table.notes) if note]
    labels = {cell for row in table.rows for cell in row if isinstance(cell, str)}
    words = "".join([table.title, *notes, *labels, *map(str, table.headings)])
    yield from preamble(escaped(words))
    sideways = ",landscape" * (len(table.headings) > UPRIGHT_COLUMNS)
    yield rf"\usepackage[margin=2cm{sideways}]{{geometry}}"
    yield r"\usepackage{booktabs,longtable}"
    yield r"\begin{document}"
    if len(table.headings) <= ROOMY_COLUMNS:
        yield r"\setlength{\tabcolsep}{1em}"
    yield rf"\begin{{longtable}}{{{'r' * len(table.headings)}}}"
    yield rf"\caption{{{escaped(table.title)}}} \\"
    header = [r"\toprule", _row(map(_heading, table.headings)), r"\midrule"]
    yield from header
    # A header that repeats on each page lines up with its columns only on LaTeX's second run.
    repeats = len(table.rows) > PAGE_ROWS
    if repeats:
        yield from [r"\endfirsthead", *header, r"\endhead", r"\bottomrule", r"\endfoot"]
    for cells in table.printed_rows():
        room_to_write = "" if any(cells[2:]) else "[2ex]"
        yield _row(map(cell_text, cells)) + room_to_write
    if not repeats:
        yield r"\bottomrule"
    yield r"\end{longtable}"
    yield r"\begin{itemize}"
    yield from (rf"\item {escaped(note)}" for note in notes)
    yield r"\end{itemize}"
    yield r"\end{document}"


def preamble(words: str) -> list[str]:
    """For this escaped text. Latin letters need nothing special; other scripts need XeLaTeX."""
    wide = {letter for letter in set(words) if unicodedata.east_asian_width(letter) in "WF"}
    fonts = _FONTS if max(set(words) - wide) > "\u017f" else ()
    if wide:
        return ["% !TeX program = xelatex", r"\documentclass[a4paper]{ctexart}", *fonts]
    article = r"\documentclass[a4paper]{article}"
    if fonts:
        return ["% !TeX program = xelatex", article, r"\usepackage{fontspec}", *fonts]
    return [article] if words.isascii() else [article, r"\usepackage[T1]{fontenc}"]


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _heading(heading: str | Symbol) -> str:
    if isinstance(heading, str):
        return escaped(heading)
    index = f"_{{{heading.index}}}" if heading.index else ""
    return f"${heading.letter.translate(str.maketrans(_MATHS))}{index}$"


def cell_text(text: str) -> str:
    match = _NUMBER.fullmatch(text)
    if not match:
        return escaped(text)
    power = rf" \times 10^{{{match[2]}}}" if match[2] else ""
    return f"${match[1]}{power}$".replace("−", "-")


def escaped(text: str) -> str:
    one_line = re.sub(r"\s+", " ", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))
    pieces = _GREEK_WORD.split(one_line)
    pieces[::2] = [piece.translate(_ESCAPES) for piece in pieces[::2]]
    return "".join(pieces).replace("x\u0304", r"\(\bar x\)")
