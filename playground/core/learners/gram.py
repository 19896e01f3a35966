"""The Gram matrix K(xᵢ, xⱼ) of the training points, a row at a time and never as a whole."""

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import expand, term_count
from playground.core.kernels import Kernel, blocks
from playground.core.problem import Problem
from playground.core.settings import KernelKind
from playground.core.work import Work

FEW_TERMS = 70


class KernelGram:
    """Rows are made on demand, and kept within the problem's memory."""

    def __init__(self, problem: Problem, kernel: Kernel) -> None:
        self.X, self.kernel = np.asfortranarray(problem.X), kernel
        self.diagonal = kernel.diagonal(self.X)
        self._rows: dict[int, Floats] = {}
        self._capacity = max(2, problem.memory // (8 * len(self.X)))

    def row(self, i: int) -> Floats:
        row = self._rows.pop(i, None)
        if row is None:
            row = self.kernel(self.X[i : i + 1], self.X)[0]
            if len(self._rows) >= self._capacity:
                del self._rows[next(iter(self._rows))]  # The one unused for longest
        self._rows[i] = row
        return row

    def curvature(self, i: int, j: int) -> float:
        """Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ: the squared distance between two points in the feature space."""
        return max(float(self.diagonal[i] + self.diagonal[j] - 2 * self.row(i)[j]), 0.0)

    def combine(self, points: Ints, coefficients: Floats) -> Work[Floats]:
        """Σ coefficient·(the row of the point)."""
        total = np.zeros(len(self.X))
        for block in blocks(len(points), len(total)):
            for i, coefficient in zip(points[block].tolist(), coefficients[block], strict=True):
                total += coefficient * self.row(i)
            yield
        return total


class FeatureGram:
    """K = Z·Zᵀ, from the points' features Z written out, less their mean.

    An SVM does not depend on where the origin is. With Z centred and w kept as a vector, it also
    keeps its digits when the data lies far away or its columns differ greatly in scale.
    """

    def __init__(self, features: Floats) -> None:
        offsets = features - features[0]
        mean = offsets.mean(axis=0)
        self.centre = features[0] + mean
        self.Z: Floats = np.asfortranarray(offsets - mean)
        self.diagonal: Floats = np.einsum("ij,ij->i", self.Z, self.Z)

    def row(self, i: int) -> Floats:
        row: Floats = self.Z @ self.Z[i]
        return row

    def curvature(self, i: int, j: int) -> float:
        difference = self.Z[i] - self.Z[j]
        return float(difference @ difference)


Gram = KernelGram | FeatureGram


def explicit_features(X: Floats, kernel: Kernel) -> Floats | None:
    """Z with K = Z·Zᵀ + constant, if the kernel has few enough features to write out."""
    d = X.shape[1]
    if kernel.kind is KernelKind.LINEAR:
        return X
    if kernel.kind is KernelKind.POLY and term_count(d, kernel.degree) <= FEW_TERMS:
        return expand(X, kernel.degree) * np.sqrt(kernel.term_weights(d))
    return None
