"""How good predictions are."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Floats, Ints, Mask


def _ratio(top: Ints, bottom: Ints) -> Floats:
    """0 where there is nothing to divide by, as in scikit-learn."""
    ratio: Floats = np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
    return ratio


@dataclass(frozen=True, eq=False)
class ClassScores:
    confusion: Ints  # [true class, predicted class]
    on_boundary: Ints  # For each true class. Such a point gets no class, and so is wrong.

    @classmethod
    def of(cls, labels: Ints, predicted: Ints, classes: int) -> Self:
        """A prediction of `classes` stands for a point on the boundary."""
        counts = np.bincount(labels * (classes + 1) + predicted, minlength=classes * (classes + 1))
        table = counts.reshape(classes, classes + 1)
        return cls(table[:, :-1], table[:, -1])

    @property
    def total(self) -> int:
        return int(self.support.sum())

    @property
    def mistakes(self) -> int:
        return self.total - int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return (self.total - self.mistakes) / self.total

    @property
    def support(self) -> Ints:
        support: Ints = self.confusion.sum(axis=1) + self.on_boundary
        return support

    @property
    def precision(self) -> Floats:
        return _ratio(self.confusion.diagonal(), self.confusion.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return _ratio(self.confusion.diagonal(), self.support)

    @property
    def f1(self) -> Floats:
        return _ratio(2 * self.confusion.diagonal(), self.confusion.sum(axis=0) + self.support)

    @property
    def macro(self) -> Floats:
        """Mean precision, recall and F1, over the classes that occur or are predicted."""
        return self._means(self.support + self.confusion.sum(axis=0) > 0)

    @property
    def weighted(self) -> Floats:
        """The same, with each class counted by its support."""
        return self._means(self.support)

    def _means(self, weights: Ints | Mask) -> Floats:
        means: Floats = np.array([self.precision, self.recall, self.f1]) @ weights / weights.sum()
        return means


@dataclass(frozen=True)
class FitScores:
    total: int
    mse: float
    r2: float | None  # None if the targets are all equal, so that there is nothing to explain

    @classmethod
    def of(cls, y: Floats, f: Floats) -> Self:
        with np.errstate(over="ignore"):
            mse, variance = float(np.mean(np.square(f - y))), float(np.var(y - y[0]))
        mse = mse if mse > (1e-14 * float(np.abs(y).max())) ** 2 else 0.0  # Mere rounding error
        if not variance > 0:
            return cls(len(y), mse, None)
        r2 = 1 - mse / variance
        return cls(len(y), mse, r2 if abs(r2) > 1e-13 else 0.0)

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.mse))


Scores = ClassScores | FitScores
