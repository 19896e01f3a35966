"""Names for the kinds of array that the core passes around, and a way to cut up large ones."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)  # The gap between 1 and the next floating-point number
BLOCK = 32_000  # Numbers made at a time: so few that they stay in the processor's cache.
NARROW = 16  # Columns


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows of `width` numbers each into pieces of about BLOCK numbers."""
    size = max(1, BLOCK // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))


def is_narrow(X: Floats) -> bool:
    """NumPy is quickest along long lines, so a narrow table is best stored column by column."""
    return int(X.shape[1]) <= NARROW


def laid_out(X: Floats) -> Floats:
    return np.asfortranarray(X) if is_narrow(X) else np.ascontiguousarray(X)


def take_rows(X: Floats, rows: Ints) -> Floats:
    """X[rows], for rising rows, stored as `laid_out` would."""
    if len(rows) == len(X):
        return X
    return X.T.take(rows, axis=1).T if is_narrow(X) else X[rows]
