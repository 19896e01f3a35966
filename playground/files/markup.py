"""A slide's markup: paragraphs between blank lines, **bold** and $formulas$. The rest is text."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from xml.etree import ElementTree

from playground.explain.typesetting import ready_made

MAX_FORMULAS = 20  # In one text. Each takes a moment to typeset, so later ones stay text.
MAX_FORMULA_LENGTH = 300
MAX_EFFORT = 6_000
MAX_FORMULA_SIZE = 2_000  # Pixels across and up, in type of 20

# Single dollar signs must hug a formula, and no digit may follow, so "from $5 to $8" is text.
_FORMULA = r"\$(?:(?P<double>\$)|(?!\s))(?P<latex>(?:\\.|[^\\$])+)(?(double)\$|(?<!\s))\$(?!\d)"
_TOKEN = re.compile(rf"(?P<dollar>\\\$)|(?P<stars>\*\*)|{_FORMULA}|[^\\$*]+|.", re.DOTALL)
# Macros can multiply without end, and links point out of the lesson.
_UNWANTED = re.compile(r"\\((re)?new[a-z]+|def|let|Declare[A-Za-z]+|href|url)(?![A-Za-z])")
_MEASURE = re.compile(r"width|height|depth|size|spac|offset|thickness")
_SHORT_LENGTH = re.compile(r"[+-]?\d?(\.\d+)?(em|ex|mu|pt|px)?|[a-z]+mathspace")


@dataclass(frozen=True)
class Span:
    text: str  # LaTeX if it is a formula. Otherwise plain text, which may hold line breaks.
    bold: bool = False
    formula: bool = False


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]

    @property
    def is_display(self) -> bool:
        """A formula with a paragraph to itself is set large and centred."""
        return len(self.spans) == 1 and self.spans[0].formula


def paragraphs(text: str) -> tuple[Paragraph, ...]:
    """Any text can be read. Markup that is unfinished or cannot be typeset stays as written."""
    formulas = count(1)
    blocks = (block.strip() for block in re.split(r"\n\s*\n", text))
    return tuple(Paragraph(_joined(_spans(block, formulas))) for block in blocks if block)


@lru_cache(maxsize=256)
def can_typeset(latex: str) -> bool:
    if latex in ready_made():
        return True
    if len(latex) > MAX_FORMULA_LENGTH or _UNWANTED.search(latex):
        return False
    import ziamath

    try:
        if _effort(ElementTree.fromstring(ziamath.zmath.tex2mml(latex))) > MAX_EFFORT:
            return False
        formula = ziamath.Latex(latex, size=20)
        formula.svg()
        return all(0 < side <= MAX_FORMULA_SIZE for side in formula.getsize())
    except Exception:  # ziamath has no error of its own: bad LaTeX raises nearly anything.
        return False


def _effort(element: ElementTree.Element) -> float:
    """The work of typesetting: twice as much for each level, and endless for a vast length."""
    lengths = " ".join(value for name, value in element.items() if _MEASURE.search(name))
    if not all(map(_SHORT_LENGTH.fullmatch, lengths.split())):
        return math.inf
    return 1 + 2 * sum(map(_effort, element))


def _spans(block: str, formulas: Iterator[int]) -> Iterator[Span]:
    tokens = list(_TOKEN.finditer(block))
    stars_left = sum(1 for token in tokens if token["stars"]) // 2 * 2
    for token in tokens:
        bold, latex = stars_left % 2 == 1, (token["latex"] or "").strip()
        if token["stars"] and stars_left:
            stars_left -= 1
        elif latex and next(formulas) <= MAX_FORMULAS and can_typeset(latex):
            yield Span(latex, bold, formula=True)
        else:
            yield Span("$" if token["dollar"] else token[0], bold)


def _joined(spans: Iterator[Span]) -> tuple[Span, ...]:
    """With neighbouring text of one style as one span."""
    joined: list[Span] = []
    for span in spans:
        if joined and not (span.formula or joined[-1].formula) and span.bold == joined[-1].bold:
            joined[-1] = Span(joined[-1].text + span.text, span.bold)
        else:
            joined.append(span)
    return tuple(joined)
