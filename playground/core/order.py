"""The order in which a learner visits the points."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.declarations import Option
from playground.i18n import phrase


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

    def next_mistake(self, wrong: Mask, visits: int) -> tuple[int, int]:
        """Go on visiting until a point is wrong. Return it, and the visits made by then."""
        epoch, position = divmod(0 if self.order is Order.FIRST else visits, self.n)
        while True:
            ahead = _one_pass(self.order, self.n, self.seed, epoch)[position:]
            k = int((wrong[ahead] if self.order is Order.RANDOM else wrong[position:]).argmax())
            if wrong[ahead[k]]:
                return int(ahead[k]), epoch * self.n + position + k + 1
            epoch, position = epoch + 1, 0

    def after(self, point: int, visits: int) -> int:
        """The count of visits from which the order goes on after a hand-picked point."""
        epoch = visits // self.n
        position = int((_one_pass(self.order, self.n, self.seed, epoch) == point).argmax())
        return epoch * self.n + position + 1
