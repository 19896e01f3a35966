"""A classifier in one file: the boundary lies midway between the two classes' running means."""

from dataclasses import dataclass

import numpy as np

from playground.core.learner import Learner, State
from playground.core.model import Method, Model, Task


@dataclass(frozen=True, eq=False)
class Means(State):
    means: np.ndarray  # Of the negative class, then of the positive one


class NearestMean(Learner):
    def start(self):
        return Means(0, (), np.zeros((2, self.X.shape[1])))

    def step(self, state):
        i, y = state.t, self.problem.y
        if i == len(y):
            return None
        means, side = state.means.copy(), int(y[i] > 0)
        means[side] += (self.X[i] - means[side]) / np.count_nonzero(y[: i + 1] == y[i])
        return Means(i + 1, (i,), means)

    def function(self, state):
        negative, positive = state.means
        w = positive - negative
        return self.with_weights(w, -float(w @ (positive + negative)) / 2)


NEAREST_MEAN = Model("nearest-mean", "Nearest mean", Task.CLASSIFY, (Method(NearestMean),))
