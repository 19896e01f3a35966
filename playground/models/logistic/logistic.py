"""Logistic regression: the weights under which the points' own classes are most likely.

    model   p = 1 / (1 + exp(−f)),  with f(x) = w·x + b,  is the probability that y is 1, not 0
    loss    L = (−Σ [y·ln p + (1 − y)·ln(1 − p)] + ridge·‖w‖² / 2) / n
    slope   ∂L/∂w = (Σ (p − y)·x + ridge·w) / n      ∂L/∂b = Σ (p − y) / n
    step    w ← w − η·∂L/∂w      b ← b − η·∂L/∂b

That step is regression's own (regression/descent.py), with the error p − y in place of f − y.
Newton's step is in newton.py. If a boundary separates the classes and there is no ridge, doubling
(w, b) lowers every point's loss. Then L has no least value, and w grows for ever.
"""

from functools import cached_property

import numpy as np

from playground.core.functions import Polynomial
from playground.core.work import Job, Work, finish
from playground.models.logistic.loss import LOG_LOSS
from playground.models.logistic.newton import NewtonState, Path, newton_path
from playground.models.logistic.settings import LogisticSettings
from playground.models.regression.descent import Fit, FitState, GradientDescent, StochasticDescent


class Logistic(Fit):
    """What all three methods share: the loss, and Newton's way to where it is least."""

    settings: LogisticSettings
    loss = LOG_LOSS

    @cached_property
    def _solving(self) -> Job[Path]:
        return Job(newton_path(self.problem, self.settings.exact or self.settings))

    @property
    def path(self) -> Path:
        return finish(self._solving.wait())

    def prepare(self) -> Work[None]:
        yield from self._solving.wait()
        yield from super().prepare()


class Newton(Logistic):
    """With many terms one step is long work, so all are taken ahead, in slices."""

    def start(self) -> FitState:
        return FitState(0, (), np.zeros(self.X.shape[1]), 0.0, np.zeros(len(self.X)))

    def step(self, state: FitState) -> FitState | None:
        return self.path.states[state.t] if state.t < len(self.path.states) else None

    def function(self, state: FitState) -> Polynomial:
        return state.function if isinstance(state, NewtonState) else super().function(state)

    def automatic_settings(self) -> dict[str, float]:
        return {"tolerance": self.settings.precision}


class LogisticDescent(Logistic, GradientDescent):
    pass


class LogisticSgd(Logistic, StochasticDescent):
    def rate(self, t: int) -> float:
        """Near its least, the loss curves far less than it can, so the rate must decay slowly."""
        return super().rate(t // 8)
