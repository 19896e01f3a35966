"""The order in which a learner visits the points."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.declarations import Option
from playground.i18n import phrase

FIRST_LOOK, LONGEST_LOOK = 32, 8192  # Points

Points = Ints | slice


class Order(Option):
    CYCLIC = "cyclic", phrase("Cyclic")
    FIRST = "first", phrase("First mistake")
    RANDOM = "random", phrase("Random")


@lru_cache(maxsize=4)
def _one_pass(order: Order, n: int, seed: int, epoch: int) -> Ints:
    """A random pass depends on the seed and the epoch alone."""
    if order is Order.RANDOM:
        return np.random.default_rng([seed, epoch]).permutation(n)
    return np.arange(n)


@dataclass(frozen=True)
class Visits:
    """Passes over n points, one after another. A place in them is the count of visits so far."""

    order: Order
    n: int
    seed: int

    def point(self, visits: int) -> int:
        epoch, position = divmod(visits, self.n)
        return int(_one_pass(self.order, self.n, self.seed, epoch)[position])

    def next_mistake(self, wrong: Callable[[Points], Mask], visits: int) -> tuple[int, int] | None:
        """Go on visiting until a point is wrong. Return it and the visits made by then, or None.

        The next mistake is seldom far, so `wrong` is asked about a few points, and then ever more.
        """
        visits, size = 0 if self.order is Order.FIRST else visits, FIRST_LOOK
        end = visits + -visits % self.n + self.n  # That of the next whole pass
        while visits < end:
            epoch, position = divmod(visits, self.n)
            places = slice(position, position + size)
            ahead = _one_pass(self.order, self.n, self.seed, epoch)[places]
            found = wrong(ahead if self.order is Order.RANDOM else places)
            k = int(found.argmax())
            if found[k]:
                return int(ahead[k]), visits + k + 1
            visits, size = visits + len(ahead), min(2 * size, LONGEST_LOOK)
        return None

    def after(self, point: int, visits: int) -> int:
        """The count of visits from which the order goes on after a hand-picked point."""
        epoch = visits // self.n
        position = int((_one_pass(self.order, self.n, self.seed, epoch) == point).argmax())
        return epoch * self.n + position + 1
