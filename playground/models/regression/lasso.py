"""The lasso (Tibshirani, 1996), by coordinate descent: one weight a step.

    loss    L = Σ (f(xᵢ) − yᵢ)² / 2n + A·Σ |wⱼ|
    pull    ρ = Σ (xⱼ − x̄ⱼ)·r / n,   where r is y less the fit without term j
    step    wⱼ ← sign(ρ)·max(0, |ρ| − A) / z,   where z = Σ (xⱼ − x̄ⱼ)² / n
            b ← ȳ − w·x̄

With the other weights held, that is the best wⱼ. A pull weaker than A leaves it at exactly 0, which
is how the lasso drops terms. Ridge, if there is some too, adds ridge / n to z.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import check_size
from playground.core.learner import Problem
from playground.core.work import Job, Work, finish
from playground.models.regression.descent import Fit, FitState
from playground.models.regression.lasso_solver import least_lasso
from playground.models.regression.least_squares import SquaredLoss
from playground.models.regression.settings import RegressionSettings


@dataclass(frozen=True, eq=False)
class LassoState(FitState):
    term: int = 0  # j
    pull: float = 0.0  # ρ


class Lasso(Fit):
    settings: RegressionSettings
    loss = SquaredLoss()

    def __init__(self, problem: Problem, settings: RegressionSettings) -> None:
        super().__init__(problem, settings)
        check_size(problem.y, 1)
        self.output_scale = float(np.abs(problem.y).max())

    def start(self) -> FitState:
        return FitState(0, (), np.zeros(self.X.shape[1]), 0.0, np.zeros(len(self.X)))

    def mean_loss(self, f: Floats, y: Floats, w: Floats) -> float:
        """Another scale of the loss scales the penalty too, so the best fit stays the same."""
        penalty = self.settings.lasso * float(np.abs(w).sum()) * len(y)
        return super().mean_loss(f, y, w) + penalty / self.settings.divisor(len(y))

    def mean(self, values: Floats) -> Floats:
        """With no bias, nothing is centred."""
        mean: Floats = values[0] + (values - values[0]).mean(axis=0)
        return mean if self.settings.bias else np.zeros_like(mean)

    @cached_property
    def x_mean(self) -> Floats:
        return self.mean(self.X)

    @cached_property
    def y_mean(self) -> float:
        return float(self.mean(self.problem.y))

    @cached_property
    def centred(self) -> Floats:
        return np.asfortranarray(self.X - self.x_mean)

    @cached_property
    def z(self) -> Floats:
        z: Floats = (np.square(self.centred).sum(axis=0) + self.settings.ridge) / len(self.X)
        return z

    def fitted(self, t: int, w: Floats, term: int = 0, pull: float = 0.0) -> LassoState:
        b, f = self.y_mean - float(w @ self.x_mean), self.y_mean + self.centred @ w
        return LassoState(t, (), w, b, f, term=term, pull=pull)

    @property
    def optimum(self) -> LassoState | None:
        """None if rounding errors keep it out of reach."""
        return finish(self._solving.wait())

    @cached_property
    def _solving(self) -> Job[LassoState | None]:
        return Job(self._solve())

    def _solve(self) -> Work[LassoState | None]:
        y, settings = self.problem.y - self.y_mean, self.settings
        w = yield from least_lasso(self.centred, y, len(y) * settings.lasso, settings.ridge)
        return None if w is None else self.fitted(1, w)

    def prepare(self) -> Work[None]:
        yield from self._solving.wait()

    def automatic_settings(self) -> dict[str, float]:
        return {"tolerance": self.settings.precision}


class CoordinateDescent(Lasso):
    def step(self, state: FitState) -> LassoState:
        j = state.t % len(state.w)
        x, A, z = self.centred[:, j], self.settings.lasso, self.z[j]

        r = self.problem.y - state.f + state.w[j] * x
        rho = float(x @ r) / len(x)
        w = state.w.copy()
        w[j] = np.sign(rho) * (abs(rho) - A) / z if abs(rho) > A and z else 0.0

        return self.fitted(state.t + 1, w, j, rho)


class ExactLasso(Lasso):
    def step(self, state: FitState) -> LassoState | None:
        return None if state.t else self.optimum
