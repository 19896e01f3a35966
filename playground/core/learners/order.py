"""The order in which the perceptron and SGD visit the points."""

from functools import lru_cache

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.settings import Order


@lru_cache(maxsize=4)
def visiting_order(order: Order, n: int, seed: int, epoch: int) -> Ints:
    """One pass over the n points. A random pass depends on the seed and the epoch alone."""
    if order is Order.RANDOM:
        return np.random.default_rng([seed, epoch]).permutation(n)
    return np.arange(n)


def next_mistake(wrong: Mask, order: Order, seed: int, visits: int) -> tuple[int, int]:
    """Go on visiting until a point is wrong. Return it, and the visits made by then."""
    n = len(wrong)
    epoch, position = divmod(0 if order is Order.FIRST else visits, n)
    while True:
        ahead = visiting_order(order, n, seed, epoch)[position:]
        k = int((wrong[ahead] if order is Order.RANDOM else wrong[position:]).argmax())
        if wrong[ahead[k]]:
            return int(ahead[k]), epoch * n + position + k + 1
        epoch, position = epoch + 1, 0


def visits_after(point: int, order: Order, n: int, seed: int, visits: int) -> int:
    """The count of visits from which the order goes on after a hand-picked point."""
    epoch = visits // n
    return epoch * n + int((visiting_order(order, n, seed, epoch) == point).argmax()) + 1
