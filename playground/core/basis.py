"""From columns to the terms that a model weighs: scaling, then powers and products."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.outcome import CannotTrain, Obstacle

MAX_TERMS = 1_000
MAX_CELLS = 100_000_000
LARGEST_TERM = 1e50  # Training multiplies up to four terms together.

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

Term = tuple[int, ...]  # (0, 0, 1) is x₁²x₂


@dataclass(frozen=True, eq=False)
class Scaling:
    """z = (x − shift) / scale, column by column."""

    shift: Floats
    scale: Floats

    @classmethod
    def none(cls, d: int) -> Self:
        return cls(np.zeros(d), np.ones(d))

    @classmethod
    def standard(cls, means: Floats, variances: Floats) -> Self:
        """To mean 0 and variance 1. A constant column becomes exactly 0."""
        return cls(means, np.where(variances > 0, np.sqrt(variances), 1.0))

    @classmethod
    def to_unit_range(cls, X: Floats) -> Self:
        """Onto [−1, 1]. A constant column becomes exactly 0."""
        low, half = X.min(axis=0), np.ptp(X, axis=0) / 2
        return cls(low + half, np.where(half > 0, half, 1.0))

    def __call__(self, X: Floats) -> Floats:
        """X itself, if this scaling changes nothing."""
        if self._is_none:
            return X
        Z = X - self.shift
        Z /= self.scale
        return Z

    @cached_property
    def _is_none(self) -> bool:
        return not self.shift.any() and bool((self.scale == 1).all())

    @property
    def inverse(self) -> "Scaling":
        return Scaling(-self.shift / self.scale, 1 / self.scale)


def means_and_variances(X: Floats) -> tuple[Floats, Floats]:
    """Of each column. For a constant one they are exactly its value, and 0."""
    means = X[0] + sum((X[rows] - X[0]).sum(axis=0) for rows in blocks(*X.shape)) / len(X)
    squares = np.zeros(X.shape[1])
    for rows in blocks(*X.shape):
        offsets = X[rows] - means
        squares += np.einsum("ij,ij->j", offsets, offsets)
    return means, squares / len(X)


def term_count(d: int, degree: int) -> int:
    return math.comb(d + degree, degree) - 1


@lru_cache(maxsize=16)
def terms(d: int, degree: int) -> tuple[Term, ...]:
    """Every product of 1 to `degree` of the d columns, by rising power."""
    powers = range(1, degree + 1)
    return tuple(term for k in powers for term in combinations_with_replacement(range(d), k))


def term_name(term: Term, names: tuple[str, ...]) -> str:
    return "·".join(
        names[j] + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
        for j, power in Counter(term).items()
    )


def check_size(X: Floats, degree: int) -> None:
    """Refuse numbers whose powers would overflow in training."""
    if not max(X.max(), -X.min()) <= LARGEST_TERM ** (1 / degree):  # NaN fails too.
        raise CannotTrain(Obstacle.TOO_LARGE)


def check_terms(X: Floats, degree: int) -> None:
    limit = min(MAX_TERMS, MAX_CELLS // len(X))
    if term_count(X.shape[1], degree) > limit:
        raise CannotTrain(Obstacle.TOO_MANY_TERMS, limit)


def expand(X: Floats, degree: int) -> Floats:
    """(n, d) columns to (n, p) terms."""
    return _products([X] * degree)


def _products(factors: Sequence[Floats]) -> Floats:
    """The terms, where the k-th time that a term uses a column, it takes it from factors[k]."""
    (n, d), degree = factors[0].shape, len(factors)
    if degree == 1:
        return factors[0]
    order = terms(d, degree)
    table = np.empty((len(order), n))
    columns = {(): np.ones(n), **dict(zip(order, table, strict=True))}
    for term in order:
        earlier, j = term[:-1], term[-1]
        np.multiply(columns[earlier], factors[earlier.count(j)][:, j], out=columns[term])
    return table.T


@dataclass(frozen=True, eq=False)
class Basis:
    """The terms of the scaled columns. Each further power of a column may have its own scaling."""

    scaling: Scaling
    degree: int = 1
    further: tuple[Scaling, ...] = ()

    @classmethod
    def newton(cls, X: Floats, degree: int, origin: Floats, bias: bool = True) -> Self:
        """Terms that give the same fits as plain powers, but stay distinct on these points.

        Plain powers are all ruled by the farthest point. Here the k-th power of a column is
        (x − x₁)…(x − xₖ), scaled to [−1, 1]. x₁ is a middle value, and each next one is where the
        product so far is largest (Leja's order), so no point rules two powers. Once every value
        has been used, the product is 0 at all points, and it goes on with factors x − origin.
        With no bias, x₁ is the origin, so that every term is 0 there.
        """
        sample = np.sort(X[:: 1 + len(X) // 100], axis=0)
        node = sample[len(sample) // 2] if bias else origin
        reach = np.maximum(X.max(axis=0) - node, node - X.min(axis=0))
        factors = [Scaling(node, np.where(reach > 0, reach, 1.0))]
        product: Floats | float = 1.0
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(degree - 1):
                product = product * factors[-1](X)
                node = X[np.abs(product).argmax(axis=0), np.arange(X.shape[1])]
                node = np.where(np.any(product, axis=0), node, origin)
                reach = np.abs(product * (X - node)).max(axis=0)
                factors.append(Scaling(node, np.where(reach > 0, reach, 1.0)))
        return cls(factors[0], degree, tuple(factors[1:]))

    @property
    def factors(self) -> tuple[Scaling, ...]:
        return (self.scaling, *self.further) if self.further else (self.scaling,) * self.degree

    def __call__(self, X: Floats) -> Floats:
        if self.further:
            return _products([factor(X) for factor in self.factors])
        return expand(self.scaling(X), self.degree)

    def after(self, first: Scaling) -> "Basis":
        """The same terms, of columns that have been through another scaling first."""
        scaling, *further = (Scaling(first(f.shift), f.scale / first.scale) for f in self.factors)
        return Basis(scaling, self.degree, tuple(further))

    def unscaled(self, theta: Floats) -> Floats:
        """`unscaling` times (w, b). For a hyperplane, that takes no matrix."""
        if self.degree > 1:
            return self.unscaling @ theta
        w = theta[:-1] / self.scaling.scale
        return np.append(w, theta[-1] - w @ self.scaling.shift)

    @cached_property
    def unscaling(self) -> Floats:
        """The matrix that turns (w, b) on these terms into (w, b) on the unscaled ones.

        Its column for a term is that product of (x − shift) / scale, multiplied out.
        """
        order, factors = (*terms(len(self.scaling.shift), self.degree), ()), self.factors
        products: dict[Term, dict[Term, float]] = {(): {(): 1.0}}
        for term in order[:-1]:
            j = term[-1]
            scaling = factors[term[:-1].count(j)]
            shift, scale = scaling.shift, scaling.scale
            product = products[term] = defaultdict(float)
            for factor, coefficient in products[term[:-1]].items():
                product[(*factor, j)] += coefficient / scale[j]
                product[factor] -= coefficient * shift[j] / scale[j]
        index = {term: k for k, term in enumerate(order)}
        matrix = np.zeros((len(order), len(order)))
        for term, expansion in products.items():
            matrix[[index[factor] for factor in expansion], index[term]] = list(expansion.values())
        return matrix
