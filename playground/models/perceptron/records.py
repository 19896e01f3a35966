"""The best weights that a plain perceptron has passed through.

They matter only if the run does not converge. So the steps do not count their mistakes: that is
done afterwards, for many steps in one matrix product.
"""

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats
from playground.core.work import Work
from playground.models.perceptron.perceptron import Best, PerceptronState

MOST_WAITING = 2_000_000  # Numbers


class Records:
    """Each state that made fewer mistakes than all before it."""

    def __init__(self) -> None:
        self.waiting: list[PerceptronState] = []  # Their mistakes are not counted yet.
        self._records: list[Best] = []

    @property
    def is_full(self) -> bool:
        states = self.waiting
        return bool(states) and len(states) * (len(states[0].w) + 50) > MOST_WAITING

    def best_by(self, t: int) -> Best | None:
        count = bisect_right(self._records, t, key=lambda best: best.state.t)
        return self._records[count - 1] if count else None

    def count(self) -> Work[None]:
        """A rough count in single precision rules out most states. The rest get an exact one."""
        states, self.waiting = self.waiting, []
        if not states:
            return
        X, y = states[0].learner.X, states[0].learner.problem.y
        signed = _directions(X, 1.0) * y.astype(np.float32)
        weights = _directions(np.array([s.w for s in states]), np.array([s.b for s in states])).T
        doubt, size = 2e-7 * (len(signed) + 2), max(16, 200_000 // len(y), len(signed) // 16)
        for start in range(0, len(states), size):
            yield
            surely_wrong = weights[start : start + size] @ signed < -doubt
            for state, row in zip(states[start : start + size], surely_wrong, strict=True):
                best = self._records[-1] if self._records else None
                if best is None or np.count_nonzero(row) < best.mistakes:
                    if (new := Best.of(state, best)) is not best:
                        self._records.append(new)
                    yield


def _directions(vectors: Floats, last: Floats | float) -> NDArray[np.float32]:
    """Each vector with one more entry, as a column of length 1. The signs of products stay."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + np.square(last)) + 1e-150
    columns = np.empty((vectors.shape[1] + 1, len(vectors)), np.float32)
    np.divide(vectors.T, lengths, out=columns[:-1])
    columns[-1] = last / lengths
    return columns
