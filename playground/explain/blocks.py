"""An explanation is a sequence of these."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Sentence:
    text: str  # Plain text: it may hold the user's own labels.


@dataclass(frozen=True)
class Remark(Sentence):
    """An aside, set more quietly."""


@dataclass(frozen=True)
class Advice(Sentence):
    """What to do next. Its `text` speaks of the window's controls."""

    for_terminal: str


@dataclass(frozen=True)
class Verbatim(Sentence):
    """Code, or what code printed. Its spaces and line breaks are kept."""


@dataclass(frozen=True)
class Rule:
    latex: str  # Never holds a run's numbers or the user's text, so it is typeset once.


@dataclass(frozen=True)
class Working:
    """One line of arithmetic, with this step's numbers in it."""

    html: str  # Only <i>, <b>, <sub> and <sup>, with everything else escaped


@dataclass(frozen=True)
class Equation(Working):
    """The model as it stands, such as y = −0.82x + 1.52."""


@dataclass(frozen=True)
class Definition:
    """What a symbol means. Lines of working show it when the pointer rests on the symbol."""

    symbol: str  # As a line of working is given it, such as "η" or "∂L/∂w"
    text: str
    key: str = ""  # What it lights in the picture


@dataclass(frozen=True)
class Fold:
    """Detail that is worked out, and shown, only when it is asked for."""

    key: str  # The same from step to step, so that an open fold stays open
    title: str
    content: "Content"


@dataclass(frozen=True)
class Glossary(Fold):
    """The fold that lists the symbols. It defines them for the whole explanation."""

    definitions: tuple[Definition, ...]


Block = Heading | Sentence | Rule | Working | Definition | Fold
Content = Callable[[], list[Block]]


def unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    """With each fold's content in its place."""
    for block in blocks:
        yield from unfolded(block.content()) if isinstance(block, Fold) else [block]
