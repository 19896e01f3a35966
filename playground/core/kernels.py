"""The three kernels:   x·z      (γ x·z + coef0)^degree      exp(−γ‖x − z‖²)"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import BLOCK, Floats, blocks
from playground.core.basis import LARGEST_TERM, check_size, terms
from playground.core.declarations import Option
from playground.core.lattice import bell, spread
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.work import Work
from playground.i18n import phrase

TILE = 180  # Vectors taken at a time


class KernelKind(Option):
    LINEAR = "linear", phrase("Linear")
    POLY = "poly", phrase("Polynomial")
    RBF = "rbf", phrase("RBF")


def squared_distances(A: Floats, B: Floats) -> Floats:
    d = A.shape[1]
    if 0 < d <= 3:  # Few columns: subtracting is both quick and exact.
        total: Floats = np.square(A[:, :1] - B[:, 0])
        for j in range(1, d):
            total += np.square(A[:, j : j + 1] - B[:, j])
        return total
    origin = A[:1].sum(axis=0)  # A far origin would cost digits.
    U, V = A - origin, B - origin
    lengths: Floats = np.einsum("ij,ij->i", U, U)[:, None] + np.einsum("ij,ij->i", V, V)
    if len(A) == 1:
        return lengths
    squares: Floats = lengths - 2 * (U @ V.T)
    # Between near neighbours, that difference is mostly rounding error: subtract those in full.
    a, b = np.divmod(np.flatnonzero(squares < 1e-3 * lengths), len(B))
    squares[a, b] = np.square(A[a] - B[b]).sum(axis=1)
    return squares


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

    def sums(self, vectors: Floats, coefficients: Floats, X: Floats) -> Work[Floats]:
        """Σ coefficient·K(vector, x), for every row x of X."""
        used = np.flatnonzero(coefficients != 0)
        vectors, coefficients = vectors[used], coefficients[used]
        if self.kind is KernelKind.RBF:
            lattice = yield from spread(vectors, coefficients, self.gamma, len(X))
            if lattice is not None:
                return (yield from lattice.at(X))
        total, size = np.zeros(len(X)), max(TILE, BLOCK // max(len(X), 1))
        for start in range(0, len(used), size):
            some = slice(start, start + size)
            for block in blocks(len(X), len(vectors[some])):
                total[block] += coefficients[some] @ self(vectors[some], X[block])
                yield
        return total

    def check(self, X: Floats) -> None:
        """Refuse points whose kernel values would overflow in training."""
        check_size(X, self.degree)
        if self.kind is KernelKind.POLY:
            largest = max(self.gamma * np.square(X).sum(axis=1).max() + self.coef0, self.gamma)
            if largest > LARGEST_TERM ** (2 / self.degree):
                raise CannotTrain(Obstacle.TOO_LARGE)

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
