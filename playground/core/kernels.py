"""The three kernels:   x·z      (γ x·z + coef0)^degree      exp(−γ‖x − z‖²)"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import BLOCK, Floats, blocks, laid_out
from playground.core.basis import LARGEST_TERM, check_size, terms
from playground.core.declarations import Option
from playground.core.lattice import bell, spread
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.work import Work
from playground.i18n import phrase

TILE = 400  # Vectors taken at a time


class KernelKind(Option):
    LINEAR = "linear", phrase("Linear")
    POLY = "poly", phrase("Polynomial")
    RBF = "rbf", phrase("RBF")


class Distances:
    """Squared distances to a set of points B. What depends on B alone is worked out once."""

    def __init__(self, B: Floats) -> None:
        self.B, self._subtracts = B, 0 < B.shape[1] <= 3  # That is then both quick and exact.
        if not self._subtracts:
            self._origin = B[:1].sum(axis=0)  # A far origin would cost digits.
            self._V = B - self._origin
            self._lengths = np.einsum("ij,ij->i", self._V, self._V)

    def __call__(self, A: Floats) -> Floats:
        """From every row of A, as a (len(A), len(B)) matrix."""
        B = self.B
        if self._subtracts:
            return _by_subtraction(A, B) if len(A) <= len(B) else _by_subtraction(B, A).T
        U = A - self._origin
        lengths = np.einsum("ij,ij->i", U, U)[:, None] + self._lengths
        U *= -2
        squares: Floats = U @ self._V.T
        squares += lengths
        # Between near neighbours, that sum is mostly rounding error: subtract those in full.
        lengths *= 1e-3
        near = np.flatnonzero(squares < lengths)
        for block in blocks(len(near), B.shape[1]):
            a, b = np.divmod(near[block], len(B))
            squares[a, b] = np.square(A[a] - B[b]).sum(axis=1)
        return squares


def _by_subtraction(A: Floats, B: Floats) -> Floats:
    total: Floats = np.square(A[:, :1] - B[:, 0])
    for j in range(1, A.shape[1]):
        total += np.square(A[:, j : j + 1] - B[:, j])
    return total


def squared_distances(A: Floats, B: Floats) -> Floats:
    return Distances(A)(B).T if len(A) == 1 else Distances(B)(A)


@dataclass(frozen=True)
class Kernel:
    """The linear kernel is the polynomial one with these default numbers."""

    kind: KernelKind = KernelKind.LINEAR
    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K(a, b) for every row a of A and b of B, as a (len(A), len(B)) matrix."""
        return self.against(B)(A)

    def against(self, B: Floats) -> Callable[[Floats], Floats]:
        """The same as a function of A, for use with many A and one B."""
        if self.kind is KernelKind.RBF:
            distances = Distances(B)
            return lambda A: bell(distances(A), self.gamma)
        return lambda A: self._raise(A @ B.T)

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
            against_some = self.against(laid_out(vectors[some]))
            for block in blocks(len(X), len(vectors[some])):
                total[block] += against_some(X[block]) @ coefficients[some]
                yield
        return total

    def check(self, X: Floats) -> None:
        """Refuse points whose kernel values would overflow in training."""
        check_size(X, self.degree)
        if self.kind is KernelKind.POLY:
            largest = max(self.gamma * np.einsum("ij,ij->i", X, X).max() + self.coef0, self.gamma)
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
        if self.degree == 1:
            return np.full(d, self.gamma)
        weights = []
        for term in terms(d, self.degree):
            rest = self.degree - len(term)
            repeats = math.prod(map(math.factorial, [rest, *Counter(term).values()]))
            ways = math.factorial(self.degree) / repeats
            weights.append(ways * self.gamma ** len(term) * self.coef0**rest)
        return np.array(weights)
