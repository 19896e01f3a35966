"""How the classifiers of all pairs of classes choose one class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints, Mask
from playground.core.parts import Pair


@dataclass(frozen=True, eq=False)
class Vote:
    """At any number of places. A pair whose f is exactly 0 there abstains."""

    won: NDArray[np.int8]  # (classes, places…); −1 for a class outside the vote, which cannot win
    abstained: NDArray[np.int8]

    @classmethod
    def of(cls, classes: int, outputs: Mapping[Pair, Floats]) -> Self:
        shape = (classes, *next(iter(outputs.values())).shape)
        won, abstained = np.full(shape, -1, np.int8), np.zeros(shape, np.int8)
        won[np.unique(list(outputs))] = 0
        for (negative, positive), f in outputs.items():
            above, below = f > 0, f < 0
            won[positive] += above
            won[negative] += below
            if (neither := ~(above | below)).any():
                abstained[[negative, positive]] += neither
        return cls(won, abstained)

    @cached_property
    def winner(self) -> Ints:
        """As in LIBSVM, a tie goes to the class that comes first."""
        return _first_of_the_most(self.won)

    @cached_property
    def decided(self) -> Mask:
        """False on a boundary: where the pairs that abstain could change the winner."""
        if not self.abstained.any():
            return np.ones(self.winner.shape, bool)
        losers = np.not_equal.outer(np.arange(len(self.won)), self.winner)
        decided: Mask = _first_of_the_most(self.won + self.abstained * losers) == self.winner
        return decided


def _first_of_the_most(votes: NDArray[np.int8]) -> Ints:
    """`votes.argmax(axis=0)`, which is several times slower."""
    winner, most = np.zeros(votes.shape[1:], np.intp), votes[0]
    for label in range(1, len(votes)):
        winner = np.maximum(winner, label * (votes[label] > most))
        most = np.maximum(most, votes[label])
    return winner
