"""Repairs that give floating-point arithmetic the exact zeros that a pencil gets."""

from typing import TypeVar

import numpy as np

from playground.core.arrays import EPSILON, Floats

ROUNDING = 1e-12  # A sum this small beside its parts is rounding error.

Amount = TypeVar("Amount", Floats, float)


def add(old: Amount, change: Amount) -> Amount:
    """old + change, but exactly 0 where the two cancel: 0.3 − 0.1 − 0.1 − 0.1 is 0."""
    new = old + change
    return new * (abs(new) > ROUNDING * abs(change)) + 0.0  # Adding 0 turns −0 into 0.


def zeroed(sums: Floats, sizes: Floats | float) -> Floats:
    """The sums, with 0 put in place of rounding error. `sizes` adds up their parts' sizes."""
    sums[np.abs(sums) <= ROUNDING * sizes] = 0
    return sums


def onto_bounds(value: float, high: float, size: float) -> float:
    """Exactly 0 or `high`, if only the rounding of numbers of this size keeps it off."""
    error = 8 * EPSILON * size
    return 0.0 if value <= error else high if value >= high - error else value
