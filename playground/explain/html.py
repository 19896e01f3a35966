"""An explanation as HTML, for the window and for a notebook."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import groupby

from playground.explain.blocks import (
    Block,
    Definition,
    Equation,
    Fold,
    Glossary,
    Heading,
    Remark,
    Rule,
    Sentence,
    Verbatim,
    Working,
)
from playground.explain.working import symbols

FOLD, SYMBOL = "fold:", "symbol:"  # A link's address is one of these, then a key or a number.


@dataclass(frozen=True)
class Links:
    """For a page whose owner answers to links: it opens the folds, and defines the symbols."""

    opened: Collection[str]  # The keys of the open folds
    colour: str
    quiet: str  # The colour of a remark


def as_html(
    blocks: Iterable[Block],
    formula: Callable[[str], str],
    gap: int,
    colour: str,
    links: Links | None = None,
) -> str:
    """`formula` gives the HTML for some LaTeX, and `colour` is that of lines of working.

    Without `links` the page needs no help in a browser: it has <details> and tooltips.
    """
    blocks = list(blocks)
    return _Writer(formula, gap, colour, links, definitions(blocks)).page(blocks)


def definitions(blocks: Iterable[Block]) -> tuple[Definition, ...]:
    """A symbol's link holds its place among these."""
    return next((block.definitions for block in blocks if isinstance(block, Glossary)), ())


@lru_cache(maxsize=16)
def _finder(written: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, int]]:
    """Finds symbols in a line of working, the longest first; and gives each one's place."""
    places = {symbols(symbol): place for place, symbol in enumerate(written)}
    return re.compile("|".join(map(re.escape, sorted(places, key=len, reverse=True)))), places


@dataclass(frozen=True)
class _Writer:
    formula: Callable[[str], str]
    gap: int
    colour: str
    links: Links | None
    definitions: Sequence[Definition]

    def page(self, blocks: Iterable[Block]) -> str:
        parts = []
        for _, group in groupby(blocks, lambda block: isinstance(block, Fold)):
            alike = list(group)
            parts.append(self._titles([block for block in alike if isinstance(block, Fold)]))
            parts += map(self._block, alike)
        return "".join(parts)

    def _paragraph(self, html: str, style: str = "", above: int = 2) -> str:
        return f'<p style="margin:{above * self.gap}px 0 {self.gap}px 0; {style}">{html}</p>'

    def _block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return self._paragraph(f"<b>{escape(text)}</b>")
            case Remark(text):
                quiet = f"color:{self.links.quiet}" if self.links else "opacity:0.75"
                return self._paragraph(escape(text), quiet, above=1)
            case Verbatim(text):
                style = f"margin:{self.gap}px; white-space:pre-wrap; color:{self.colour}"
                return f'<pre style="{style}">{escape(text)}</pre>'
            case Sentence(text):
                return self._paragraph(escape(text))
            case Rule(latex):
                return self._paragraph(self.formula(latex))
            case Equation(html):
                html = re.sub("(?<= [+−]) ", "&nbsp;", html)  # A sign stays with its term.
                return self._paragraph(
                    self._defined(html), f"font-size:large; color:{self.colour}", above=0
                )
            case Working(html):
                return self._line(self._defined(html).replace(",  ", ",&nbsp;&nbsp; "), self.colour)
            case Definition(symbol, text):
                return self._line(f"<b>{self._defined(symbols(symbol))}</b>&nbsp; {escape(text)}")
            case Fold():
                return self._fold(block)

    def _line(self, html: str, colour: str = "") -> str:
        style = (
            f"margin:{self.gap}px 0 {self.gap}px {6 * self.gap}px; text-indent:-{4 * self.gap}px"
        )
        style += f"; color:{colour}" if colour else ""
        return f'<p style="{style}">{html}</p>'

    def _titles(self, folds: list[Fold]) -> str:
        """Folds that follow each other share one row of titles."""
        if not folds or self.links is None:
            return ""
        style, titles = f"color:{self.links.colour}; text-decoration:none", []
        for fold in folds:
            arrow = "▾" if fold.key in self.links.opened else "▸"
            # A word joiner keeps a Chinese title on one line, as its spaces keep an English one.
            title = re.sub(r"(?<=[一-鿿])(?=[一-鿿])", "&#8288;", escape(fold.title))
            title = f"{arrow} {title}".replace(" ", "&nbsp;")
            title = f"<b>{title}</b>" if fold.key in self.links.opened else title
            titles.append(f'<a href="{FOLD}{fold.key}" style="{style}">{title}</a>')
        return self._paragraph(f'<a name="{FOLD}"></a>' + "&nbsp;&nbsp; ".join(titles), above=3)

    def _fold(self, fold: Fold) -> str:
        if self.links is None:
            summary = f"<summary>{escape(fold.title)}</summary>"
            return f"<details>{summary}{self.page(fold.content())}</details>"
        if fold.key not in self.links.opened:
            return ""
        return self.page(fold.content())

    def _defined(self, html: str) -> str:
        if not self.definitions:
            return html
        pattern, places = _finder(tuple(entry.symbol for entry in self.definitions))

        def marked(found: re.Match[str]) -> str:
            place = places[found[0]]
            if self.links is None:
                return f'<span title="{escape(self.definitions[place].text)}">{found[0]}</span>'
            style = f"color:{self.colour}; text-decoration:none"
            return f'<a href="{SYMBOL}{place}" style="{style}">{found[0]}</a>'

        return pattern.sub(marked, html)
