"""Names for the kinds of array that the core passes around, and a way to cut up large ones."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)  # The gap between 1 and the next floating-point number
BLOCK = 32_000  # Numbers made at a time: so few that they stay in the processor's cache.


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows of `width` numbers each into pieces of about BLOCK numbers."""
    size = max(1, BLOCK // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))


def take_rows(X: Floats, rows: Ints) -> Floats:
    """X[rows], for rising rows, stored column by column: NumPy is quickest on long columns."""
    return X if len(rows) == len(X) else X.T.take(rows, axis=1).T
