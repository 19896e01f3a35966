"""The Gram matrix K(xᵢ, xⱼ) of the training points, as a rule a row at a time."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, blocks, laid_out
from playground.core.basis import expand, term_count
from playground.core.kernels import Kernel, KernelKind
from playground.core.work import Work

FEW_TERMS = 70


class KernelGram:
    """Rows are made on demand, and kept within `memory` bytes."""

    def __init__(self, X: Floats, kernel: Kernel, memory: int) -> None:
        self.X, self.kernel, self._memory = laid_out(X), kernel, memory
        self.diagonal = kernel.diagonal(self.X)
        self._rows: dict[int, Floats] = {}
        self._inherited: dict[int, Floats] = {}
        self._moved = np.zeros(0, np.intp)
        self.feature_count = 0  # They are not written out, so there is no w to keep.
        self._capacity = max(2, memory // (8 * len(self.X)))

    def among(self, points: Ints) -> "KernelGram":
        return KernelGram(self.X[points], self.kernel, self._memory)

    def inherit(self, old: "KernelGram", moved: Ints) -> None:
        """Reuse the rows made before a few points moved: only those points' entries are stale."""
        self._inherited, self._moved = dict(old._rows), moved
        for i in moved.tolist():
            self._inherited.pop(i, None)

    @cached_property
    def _against_all(self) -> Callable[[Floats], Floats]:
        return self.kernel.against(self.X)

    def fresh_row(self, i: int) -> Floats:
        x = self.X[i : i + 1]
        if i not in self._inherited:
            return np.ravel(self._against_all(x))
        row = self._inherited.pop(i).copy()
        row[self._moved] = self.kernel(x, self.X[self._moved])[0]
        return row

    def row(self, i: int) -> Floats:
        row = self._rows.pop(i, None)
        if row is None:
            row = self.fresh_row(i)
            if len(self._rows) >= self._capacity:
                del self._rows[next(iter(self._rows))]  # The one unused for longest
        self._rows[i] = row
        return row

    def curvature(self, i: int, j: int) -> float:
        """Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ: the squared distance between two points in the feature space."""
        return max(float(self.diagonal[i] + self.diagonal[j] - 2 * self.row(i)[j]), 0.0)

    def after_pair_step(
        self,
        w: Floats,
        rest: Floats,
        y: Floats,
        pair: tuple[int, int],
        changes: tuple[float, float],
    ) -> tuple[Floats, Floats]:
        """w, and each point's y − Σ α·y·K, once the α·y of two points have changed by so much."""
        return w, rest - changes[0] * self.row(pair[0]) - changes[1] * self.row(pair[1])

    def times(self, beta: Floats) -> Work[Floats]:
        """K·β. A few long rows are worth keeping, because the same ones will be needed again."""
        used = np.flatnonzero(beta != 0)
        if len(used) > min(self._capacity, 150) or len(beta) < 1000:
            return (yield from self.kernel.sums(self.X, beta, self.X))
        total = np.zeros(len(beta))
        for block in blocks(len(used), len(beta)):
            for i in used[block].tolist():
                total += beta[i] * self.row(i)
            yield
        return total

    def block(self, points: Ints) -> Work[Floats]:
        X, K = self.X[points], np.empty((len(points), len(points)))
        against_all = self.kernel.against(X)
        for rows in blocks(len(X), min(len(X), 500) if X.shape[1] > 3 else len(X)):
            K[rows] = against_all(X[rows])
            yield
        return K


class WholeGram(KernelGram):
    """All of K: for a series of problems on the same points, such as a sweep along C, or for
    points with many features, where one matrix product costs as much as a few single rows.
    """

    def __init__(self, lazy: KernelGram, matrix: Floats, points: Ints | None = None) -> None:
        """`points` are the rows of the matrix that it stands for, if not all."""
        super().__init__(lazy.X, lazy.kernel, lazy._memory)
        self.matrix, self._points = matrix, points

    @classmethod
    def of(cls, gram: KernelGram) -> Work[KernelGram]:
        """The same Gram matrix, written out if it fits in its memory."""
        n = len(gram.X)
        if isinstance(gram, WholeGram) or 8 * n * n > gram._memory:
            return gram
        return cls(gram, (yield from gram.block(np.arange(n))))

    def among(self, points: Ints) -> "WholeGram":
        return WholeGram(super().among(points), self.matrix, self._in_matrix(points))

    def _in_matrix(self, points: Ints) -> Ints:
        return points if self._points is None else self._points[points]

    def fresh_row(self, i: int) -> Floats:
        row: Floats = (
            self.matrix[i]
            if self._points is None
            else self.matrix[self._points[i]].take(self._points)
        )
        return row

    def times(self, beta: Floats) -> Work[Floats]:
        used = np.flatnonzero(beta)
        rows, total = self._in_matrix(used), np.zeros(len(self.matrix))
        for block in blocks(len(used), len(total) // 4):
            total += beta[used[block]] @ self.matrix[rows[block]]
            yield
        return total if self._points is None else total[self._points]

    def block(self, points: Ints) -> Work[Floats]:
        yield from ()
        rows = self._in_matrix(points)
        K: Floats = self.matrix[rows[:, None], rows]
        return K


class FeatureGram:
    """K = Z·Zᵀ, from the points' features Z written out, less their mean.

    An SVM does not depend on where the origin is. With Z centred and w kept as a vector, it also
    keeps its digits when the data lies far away or its columns differ greatly in scale.
    """

    def __init__(self, Z: Floats, centre: Floats) -> None:
        self.Z, self.centre = laid_out(Z), centre
        self.diagonal: Floats = np.einsum("ij,ij->i", self.Z, self.Z)
        self.feature_count = Z.shape[1]

    @classmethod
    def centred(cls, features: Floats) -> "FeatureGram":
        offsets = features - features[0]
        mean = offsets.mean(axis=0)
        offsets -= mean
        return cls(offsets, features[0] + mean)

    def among(self, points: Ints) -> "FeatureGram":
        return FeatureGram(self.Z[points], self.centre)

    def row(self, i: int) -> Floats:
        row: Floats = self.Z @ self.Z[i]
        return row

    def curvature(self, i: int, j: int) -> float:
        difference = self.Z[i] - self.Z[j]
        return float(difference @ difference)

    def after_pair_step(
        self,
        w: Floats,
        rest: Floats,
        y: Floats,
        pair: tuple[int, int],
        changes: tuple[float, float],
    ) -> tuple[Floats, Floats]:
        """The two changes are opposite, and the difference of the points keeps more digits."""
        w = w + changes[0] * (self.Z[pair[0]] - self.Z[pair[1]])
        return w, y - self.Z @ w

    def block(self, points: Ints) -> Work[Floats]:
        Z = self.Z[points]
        yield
        K: Floats = Z @ Z.T
        return K


Gram = KernelGram | FeatureGram


def has_few_features(kernel: Kernel, d: int) -> bool:
    """Whether the kernel's features, for points of d columns, are few enough to write out."""
    if kernel.kind is KernelKind.POLY:
        return term_count(d, kernel.degree) <= FEW_TERMS
    return kernel.kind is KernelKind.LINEAR


def explicit_features(X: Floats, kernel: Kernel) -> Floats:
    """Z with K = Z·Zᵀ + constant, for a kernel that has few features."""
    if kernel.kind is KernelKind.LINEAR:
        return X
    return expand(X, kernel.degree) * np.sqrt(kernel.term_weights(X.shape[1]))
