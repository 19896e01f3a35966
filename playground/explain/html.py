"""An explanation as HTML, for the window and for a notebook."""

from collections.abc import Callable, Iterable
from html import escape

from playground.explain.blocks import Block, Heading, Rule, Sentence, Working


def as_html(blocks: Iterable[Block], formula: Callable[[str], str], gap: int, colour: str) -> str:
    """`formula` gives the HTML for some LaTeX, and `colour` is that of lines of working."""

    def paragraph(block: Block) -> str:
        spaced = f'<p style="margin:{2 * gap}px 0 {gap}px 0">'
        match block:
            case Heading(text):
                return f"{spaced}<b>{escape(text)}</b></p>"
            case Sentence(text):
                return f"{spaced}{escape(text)}</p>"
            case Rule(latex):
                return f"{spaced}{formula(latex)}</p>"
            case Working(html):
                style = f"margin:1px 0 1px {6 * gap}px; text-indent:-{4 * gap}px"
                return f'<p style="{style}; color:{colour}">{html}</p>'

    return "".join(map(paragraph, blocks))
