"""How sharply a loss curves over (w, b), which decides how long a step of descent may be."""

from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.work import Job, Work, finish
from playground.models.regression.settings import FitSettings


class Curvature:
    def __init__(self, X: Floats, of_loss: float, settings: FitSettings) -> None:
        """X holds the points' terms, and `of_loss` bounds the second derivative of ℓ."""
        self._X, self._of_loss, self._settings = X, of_loss, settings
        self._summing = Job(self._sum())

    def work(self) -> Work[Floats]:
        """The Hessian, in slices."""
        return self._summing.wait()

    def _sum(self) -> Work[Floats]:
        X = self._X
        n, p = X.shape
        total = np.diag([self._settings.ridge] * p + [0.0])
        for rows in blocks(n, p // 4):
            A = np.column_stack([X[rows], np.ones(len(X[rows]))])
            total += self._of_loss * (A.T @ A)
            yield
        total /= self._settings.divisor(n)
        return total

    @property
    def hessian(self) -> Floats:
        """L's second derivatives in (w, b). For least squares they are the same everywhere."""
        return finish(self.work())

    @cached_property
    def _eigenvalues(self) -> Floats:
        """If L is flat in every direction, any rate will do, and 1 stands in."""
        hessian = self.hessian if self._settings.has_bias else self.hessian[:-1, :-1]
        return np.asarray(np.linalg.eigvalsh(hessian), float) if hessian.any() else np.ones(1)

    @cached_property
    def greatest(self) -> float:
        return float(self._eigenvalues[-1])

    @cached_property
    def gentlest(self) -> float:
        """Among the directions in which L curves at all."""
        return float(self._eigenvalues[self._eigenvalues > 1e-12 * self.greatest][0])

    @cached_property
    def gentlest_per_point(self) -> float:
        """The same, for the mean of the single points' losses."""
        n, divisor = len(self._X), self._settings.divisor
        return self.gentlest * divisor(n) / (n * divisor(1))

    @cached_property
    def greatest_of_one_point(self) -> float:
        X, settings = self._X, self._settings
        longest = float(np.einsum("ij,ij->i", X, X).max())
        greatest = self._of_loss * (longest + settings.has_bias) + settings.ridge / len(X)
        return greatest / settings.divisor(1) or 1.0
