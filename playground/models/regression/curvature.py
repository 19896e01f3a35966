"""How sharply a loss curves over (w, b), which decides how long a step of descent may be."""

from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.work import Job, Work, finish


class Curvature:
    def __init__(self, X: Floats, of_loss: float, ridge: float) -> None:
        """X holds the points' terms, and `of_loss` bounds the second derivative of ℓ."""
        self._X, self._of_loss, self._ridge = X, of_loss, ridge
        self._summing = Job(self._sum())

    def work(self) -> Work[Floats]:
        """The Hessian, in slices."""
        return self._summing.wait()

    def _sum(self) -> Work[Floats]:
        X = self._X
        n, p = X.shape
        total = np.diag([self._ridge] * p + [0.0])
        for rows in blocks(n, p // 4):
            A = np.column_stack([X[rows], np.ones(len(X[rows]))])
            total += self._of_loss * (A.T @ A)
            yield
        total /= n
        return total

    @property
    def hessian(self) -> Floats:
        """L's second derivatives in (w, b). For least squares they are the same everywhere."""
        return finish(self.work())

    @cached_property
    def _eigenvalues(self) -> Floats:
        return np.asarray(np.linalg.eigvalsh(self.hessian), float)

    @cached_property
    def greatest(self) -> float:
        return float(self._eigenvalues[-1])

    @cached_property
    def gentlest(self) -> float:
        """Among the directions in which L curves at all."""
        return float(self._eigenvalues[self._eigenvalues > 1e-12 * self.greatest][0])

    @cached_property
    def greatest_of_one_point(self) -> float:
        X = self._X
        longest = float(np.einsum("ij,ij->i", X, X).max())
        return self._of_loss * (longest + 1) + self._ridge / len(X)
