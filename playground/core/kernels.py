"""The three kernels:   x·z      (γ x·z + coef0)^degree      exp(−γ‖x − z‖²)"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import terms
from playground.core.settings import KernelKind

BLOCK = 250_000  # Kernel values made at a time: a millisecond or two, and a few megabytes.


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows of `width` kernel values each into pieces of about BLOCK values."""
    size = max(1, BLOCK // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))


def bell(squared_distance: Floats, gamma: float) -> Floats:
    """exp(−γ·distance²), in place. It stops at e⁻¹⁰⁰, because underflow is very slow."""
    squared_distance *= -gamma
    np.maximum(squared_distance, -100.0, out=squared_distance)
    return np.exp(squared_distance, out=squared_distance)


def squared_distances(A: Floats, B: Floats) -> Floats:
    d = A.shape[1]
    if 0 < d <= 3:  # Few columns: subtracting is both quick and exact.
        total: Floats = np.square(A[:, :1] - B[:, 0])
        for j in range(1, d):
            total += np.square(A[:, j : j + 1] - B[:, j])
        return total
    A, B = A - A[:1].sum(axis=0), B - A[:1].sum(axis=0)  # A far origin would cost digits.
    squares = np.einsum("ij,ij->i", A, A)[:, None] + np.einsum("ij,ij->i", B, B) - 2 * (A @ B.T)
    return np.asarray(np.maximum(squares, 0, out=squares))


@dataclass(frozen=True)
class Kernel:
    """The linear kernel is the polynomial one with these default numbers."""

    kind: KernelKind = KernelKind.LINEAR
    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K(a, b) for every row a of A and b of B, as a (len(A), len(B)) matrix."""
        if self.kind is KernelKind.RBF:
            return bell(squared_distances(A, B), self.gamma)
        return self._raise(A @ B.T)

    def diagonal(self, X: Floats) -> Floats:
        if self.kind is KernelKind.RBF:
            return np.ones(len(X))
        return self._raise(np.einsum("ij,ij->i", X, X))

    def _raise(self, products: Floats) -> Floats:
        base = self.gamma * products + self.coef0
        result = base
        for _ in range(self.degree - 1):  # Several times quicker than a general power.
            result = result * base
        return result

    def term_weights(self, d: int) -> Floats:
        """The c with K(x, z) = constant + Σ c·term(x)·term(z), by the multinomial theorem."""
        weights = []
        for term in terms(d, self.degree):
            rest = self.degree - len(term)
            repeats = math.prod(map(math.factorial, [rest, *Counter(term).values()]))
            ways = math.factorial(self.degree) / repeats
            weights.append(ways * self.gamma ** len(term) * self.coef0**rest)
        return np.array(weights)
