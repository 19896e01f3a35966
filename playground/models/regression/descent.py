"""Gradient descent: go downhill on a loss, with all the points at once or one at a time.

    model   f(x) = w·x + b
    loss    L = (Σ ℓ(f(xᵢ), yᵢ) + ridge·‖w‖² / 2) / n,   where ℓ is one point's loss
    slope   ∂L/∂w = (Σ ℓ′·xᵢ + ridge·w) / n      ∂L/∂b = Σ ℓ′ / n,   where ℓ′ = ∂ℓ/∂f
    step    w ← w − η·∂L/∂w      b ← b − η·∂L/∂b

For least squares, ℓ = (f − y)² / 2, and so ℓ′ is the error f − y. Stochastic descent (SGD) takes
the same step with the means over one point only. Some courses divide by another number than n,
and some have no b: the settings say which.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Polynomial
from playground.core.learner import Learner, Problem, State
from playground.core.order import Visits
from playground.core.work import Work
from playground.models.regression.curvature import Curvature
from playground.models.regression.settings import FitSettings


class Loss(ABC):
    """One point's loss ℓ(f, y)."""

    curvature: float  # The most that its second derivative in f can be

    @abstractmethod
    def total(self, f: Floats, y: Floats) -> float:
        """Σ ℓ"""

    @abstractmethod
    def slopes(self, f: Floats, y: Floats) -> Floats:
        """ℓ′ for each point"""


@dataclass(frozen=True, eq=False)
class FitState(State):
    w: Floats
    b: float
    f: Floats  # f(x) for each point
    # What the last step used, if it was a step of descent
    gradient: Floats = field(default_factory=lambda: np.zeros(0))  # ∂L/∂w, then ∂L/∂b
    rate: float = 0.0


class Fit(Learner[FitState]):
    """Weights, judged by the loss L."""

    settings: FitSettings
    loss: Loss

    @cached_property
    def curvature(self) -> Curvature:
        return Curvature(self.X, self.loss.curvature, self.settings)

    def function(self, state: FitState) -> Polynomial:
        return self.with_weights(state.w, state.b)

    def outputs(self, state: FitState) -> Floats:
        return state.f

    def objective(self, state: FitState) -> float:
        return self.mean_loss(state.f, self.problem.y, state.w)

    def mean_loss(self, f: Floats, y: Floats, w: Floats) -> float:
        penalty = self.settings.ridge * float(w @ w) / 2 if self.settings.ridge else 0.0
        return (self.loss.total(f, y) + penalty) / self.settings.divisor(len(y))


class GradientDescent(Fit):
    def __init__(self, problem: Problem, settings: FitSettings) -> None:
        super().__init__(problem, settings)
        degree, bias = self.basis.degree, settings.has_bias
        self.theta = problem.starting_weights(settings.start, degree, bias=bias)  # w, then b

    def start(self) -> FitState:
        w, b = self.theta[:-1], float(self.theta[-1])
        return FitState(0, (), w, b, self.X @ w + b)

    def step(self, state: FitState) -> FitState:
        points = self.points(state.t)
        used = list(points) or slice(None)
        slopes = self.loss.slopes(state.f[used], self.problem.y[used])
        n = self.settings.divisor(len(slopes))
        ridge = self.settings.ridge * len(slopes) / len(self.X)  # These points' share of it
        dw = (slopes @ self.X[used] + ridge * state.w) / n
        db = float(slopes.sum()) / n if self.settings.has_bias else 0.0

        eta = self.rate(state.t)
        w = state.w - eta * dw
        b = state.b - eta * db
        return FitState(state.t + 1, points, w, b, self.X @ w + b, np.append(dw, db), eta)

    def points(self, t: int) -> tuple[int, ...]:
        """The points that the step after step t uses. None means all of them."""
        return ()

    def rate(self, t: int) -> float:
        return self.settings.rate or self.rate_limit / 2

    @property
    def rate_limit(self) -> float:
        """Below 2 / the greatest curvature of L, no step can overshoot so far that L grows."""
        return 2 / self.curvature.greatest

    def prepare(self) -> Work[None]:
        yield from self.curvature.work()

    def automatic_settings(self) -> dict[str, float]:
        return {"rate": self.rate(0), "tolerance": self.settings.precision}


class StochasticDescent(GradientDescent):
    def points(self, t: int) -> tuple[int, ...]:
        return (Visits(self.settings.order, len(self.X), self.settings.seed).point(t),)

    def rate(self, t: int) -> float:
        """A rate that was set stays. The automatic one decays, so that the noise dies down."""
        eta = super().rate(t)
        return self.settings.rate or eta / (1 + t * eta * self.curvature.gentlest_per_point / 2)

    @property
    def rate_limit(self) -> float:
        """One point's loss can curve far more than the mean of them all."""
        return 2 / self.curvature.greatest_of_one_point
