"""What a student is asked, the slips that are usually made, and the marking."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

import numpy as np

from playground.core.arrays import Floats
from playground.explain.blocks import Block, Sentence, Working
from playground.explain.numbers import number
from playground.explain.working import given, symbols
from playground.i18n import tr
from playground.pictures.attempt import Attempt
from playground.practice.answers import Typed

DIGITS = 6  # Of the numbers that a student works from, or checks against
Points = frozenset[int]  # By their ids
Numbers = Sequence[Typed]
Cell = str | Working
A = TypeVar("A", Points, Numbers)


class Outcome(Enum):
    RIGHT = auto()
    WRONG = auto()
    TOO_ROUGH = auto()  # It has too few digits to tell, so it does not count as a try.


@dataclass(frozen=True)
class Slip(Generic[A]):
    key: str
    text: str
    explains: Callable[[A], bool]


def slip(key: str, text: str, values: Floats | Sequence[float]) -> Slip[Numbers]:
    """The slip that leads to these numbers."""
    return Slip(key, text, lambda typed: all(map(Typed.matches, typed, values)))


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    text: str
    slip: str = ""  # Its key
    attempt: Attempt | None = None


def _wrong(slips: Iterable[Slip[A]], answer: A, otherwise: str, attempt: Attempt | None) -> Verdict:
    named = next((usual for usual in slips if usual.explains(answer)), None)
    if named is None:
        return Verdict(Outcome.WRONG, otherwise, "", attempt)
    return Verdict(Outcome.WRONG, named.text, named.key, attempt)


@dataclass(frozen=True)
class PointQuestion:
    prompt: str
    hint: str
    heading: str  # Of its column on a sheet
    answer: Points
    slips: Sequence[Slip[Points]] = ()
    many: bool = False
    optional: Points = frozenset()  # These may be named too.

    def mark(self, chosen: Points) -> Verdict:
        if chosen - self.optional == self.answer:
            return Verdict(Outcome.RIGHT, tr("Right."))
        return _wrong(self.slips, chosen, tr("Not quite."), Attempt(ids=chosen))

    def cells(self) -> list[tuple[Cell, str]]:
        """Its columns on a sheet: each one's heading, and the answer."""
        return [(self.heading, ", ".join(map(str, sorted(self.answer))))]

    def solution(self) -> Block:
        ((_, points),) = self.cells()
        return Sentence(tr("{name}: {points}", name=self.heading, points=points))


@dataclass(frozen=True)
class NumberQuestion:
    prompt: str
    hint: str
    names: Sequence[str]  # As a line of working is given them, such as "w_1"
    answer: Floats
    slips: Sequence[Slip[Numbers]] = ()
    picture: Callable[[Floats], Attempt] | None = None  # What some numbers would mean

    def mark(self, typed: Numbers) -> Verdict:
        pairs = zip(self.names, typed, self.answer.tolist(), strict=True)
        missed = {name: one.rounds(right) for name, one, right in pairs if not one.matches(right)}
        if not missed:
            return Verdict(Outcome.RIGHT, tr("Right."))
        values = np.array([one.value for one in typed])
        attempt = self.picture(values) if self.picture and np.isfinite(values).all() else None
        text = tr("Not quite. Look again at {names}.", names=", ".join(map(plain_name, missed)))
        verdict = _wrong(self.slips, typed, text, attempt)
        if all(missed.values()) and not verdict.slip:
            return Verdict(Outcome.TOO_ROUGH, tr("Give a fraction, or three significant digits."))
        return verdict

    def cells(self) -> list[tuple[Cell, str]]:
        return [
            (Working(symbols(name)), number(value, DIGITS))
            for name, value in zip(self.names, self.answer, strict=True)
        ]

    def solution(self) -> Block:
        return given(*zip(self.names, self.answer, strict=True))


Question = PointQuestion | NumberQuestion


def plain_name(name: str) -> str:
    """For a sentence: "w_1" is w₁."""
    letters, _, index = name.partition("_")
    return letters + index.translate(str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ"))
