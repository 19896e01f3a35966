"""An explanation is a sequence of these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Sentence:
    text: str  # Plain text: it may hold the user's own labels.


@dataclass(frozen=True)
class Advice(Sentence):
    """What to do next. Its `text` speaks of the window's controls."""

    for_terminal: str


@dataclass(frozen=True)
class Rule:
    latex: str  # Never holds a run's numbers or the user's text, so it is typeset once.


@dataclass(frozen=True)
class Working:
    """One line of arithmetic, with this step's numbers in it."""

    html: str  # Only <i>, <b>, <sub> and <sup>, with everything else escaped


Block = Heading | Sentence | Rule | Working
