"""A regressor in one file: each step sets one weight so that the absolute errors are least."""

from dataclasses import dataclass

import numpy as np

from playground.core.learner import Learner, State
from playground.core.model import Method, Model, Task


@dataclass(frozen=True, eq=False)
class Line(State):
    theta: np.ndarray  # w, then b


class MedianLine(Learner):
    def start(self):
        return Line(0, (), np.zeros(self.X.shape[1] + 1))

    def step(self, state):
        A, theta = np.column_stack([self.X, np.ones(len(self.X))]), state.theta.copy()
        if state.t == 10 * len(theta):
            return None
        k = state.t % len(theta)
        if (used := A[:, k] != 0).any():
            x, errors = A[used, k], (self.problem.y - A @ theta)[used]
            theta[k] += np.quantile(errors / x, 0.5, weights=abs(x), method="inverted_cdf")
        return Line(state.t + 1, (), theta)

    def function(self, state):
        return self.with_weights(state.theta[:-1], float(state.theta[-1]))


MEDIAN_LINE = Model("median-line", "Median line", Task.REGRESS, (Method(MedianLine),))
