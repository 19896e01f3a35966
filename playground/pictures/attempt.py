"""A student's answer in practice, as far as the canvas can show it."""

from dataclasses import dataclass

from playground.core.functions import Polynomial


@dataclass(frozen=True, eq=False)
class Attempt:
    function: Polynomial | None = None  # The model that the typed numbers make
    margins: bool = False  # Its lines f = ±1 belong to the answer.
    ids: frozenset[int] = frozenset()  # The points that were named
    given: frozenset[int] = frozenset()  # The points that the question is about
