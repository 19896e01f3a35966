"""Gradient descent on the least-squares loss, with all points at once or one at a time.

    batch   ∂L/∂w = (Σ (f − y)·x + ridge·w) / n      ∂L/∂b = Σ (f − y) / n
    SGD     the same for one point:   (f − y)·x + ridge·w / n   and   f − y
    step    w ← w − η·∂L/∂w      b ← b − η·∂L/∂b

A small gradient proves nothing: in a long, flat valley it is small far from the bottom. So a run
has converged only when its fit agrees with the closed form's.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.basis import check_size
from playground.core.learners.least_squares import Regression, RegressionState
from playground.core.learners.order import visiting_order
from playground.core.outcome import Descent, Status, Stop
from playground.core.problem import Problem
from playground.core.settings import RegressionSettings
from playground.core.work import Job, Work, finish

RUNAWAY = 1e6  # A run has diverged once its excess loss has grown by this factor.


class Descending(Regression):
    def __init__(self, problem: Problem, settings: RegressionSettings) -> None:
        super().__init__(problem, settings)
        self.theta = problem.starting_weights(settings.start, settings.degree)
        self._curving = Job(self._sum_curvatures())
        y = problem.y
        # The loss of the mean alone or, if the targets are all equal, that of f = 0
        self.spread = float(np.var(y - y[0]) or y[0] ** 2 or 1.0) / 2

    def check(self, X: Floats) -> None:
        super().check(X)
        check_size(X, self.settings.degree)

    @property
    @abstractmethod
    def rate_limit(self) -> float:
        """Descent is sure not to diverge below this rate. The default rate is half of it."""

    @abstractmethod
    def slope(self, state: RegressionState) -> tuple[tuple[int, ...], Floats]:
        """The points that the next step uses (none means all), and their gradient."""

    def rate(self, t: int) -> float:
        return self.settings.rate or self.rate_limit / 2

    def start(self) -> RegressionState:
        return self.at(self.theta)

    def step(self, state: RegressionState) -> RegressionState | Stop | None:
        if not (self.solving.advance() and self._curving.advance()):
            return None
        excess, eta = self.excess(state), self.rate(state.t)
        if excess <= self.settings.precision**2 * self.spread:
            stop = self.optimum.stop
            return self._stop(stop.status) if stop.status is Status.CONVERGED else stop
        if eta > self.rate_limit and excess > RUNAWAY * self.first_excess:
            return self._stop(Status.DIVERGED)
        if state.t >= self.settings.max_steps:
            growing = eta > self.rate_limit and excess > self.first_excess
            return self._stop(Status.DIVERGED if growing else Status.STEP_LIMIT)

        with np.errstate(over="ignore", invalid="ignore"):
            points, gradient = self.slope(state)
            w = state.w - eta * gradient[:-1]
            b = state.b - eta * float(gradient[-1])
            f = self.X @ w + b
            if eta > self.rate_limit and not f @ f + w @ w < 1e250:
                return self._stop(Status.DIVERGED)
        return RegressionState(state.t + 1, points, w, b, f, gradient, eta)

    def excess(self, state: RegressionState) -> float:
        """L − L*, worked out without subtracting one from the other."""
        best = self.optimum.state
        return self.loss(state.f - best.f, state.w - best.w)

    @cached_property
    def first_excess(self) -> float:
        return max(self.excess(self.start()), self.spread)

    @cached_property
    def hessian(self) -> Floats:
        """L's second derivatives in (w, b), which are the same everywhere."""
        return finish(self._curving.wait())

    def _sum_curvatures(self) -> Work[Floats]:
        n, p = self.X.shape
        total = np.diag([float(self.settings.ridge)] * p + [0.0])
        for rows in blocks(n, p // 4):
            A = np.column_stack([self.X[rows], np.ones(len(self.X[rows]))])
            total += A.T @ A
            yield
        total /= n
        return total

    @cached_property
    def curvatures(self) -> Floats:
        """The Hessian's eigenvalues λ, rising."""
        return np.asarray(np.linalg.eigvalsh(self.hessian), float)

    def _stop(self, status: Status) -> Stop:
        best = self.objective(self.optimum.state)
        return Stop(status, Descent(self.rate(0), self.rate_limit, best))


class BatchDescent(Descending):
    @cached_property
    def rate_limit(self) -> float:
        return 2 / float(self.curvatures[-1])

    def slope(self, state: RegressionState) -> tuple[tuple[int, ...], Floats]:
        residuals = state.f - self.problem.y
        dw = residuals @ self.X + self.settings.ridge * state.w
        db = residuals.sum()
        return (), np.append(dw, db) / len(residuals)


class StochasticDescent(Descending):
    @cached_property
    def rate_limit(self) -> float:
        """2 / the greatest curvature of one point's loss, which is far above that of their mean."""
        longest = float(np.einsum("ij,ij->i", self.X, self.X).max())
        return 2 / (longest + 1 + self.settings.ridge / len(self.X))

    def rate(self, t: int) -> float:
        """A rate that was set stays. The automatic one decays, so that the noise dies down."""
        eta = super().rate(t)
        return eta if self.settings.rate else eta / (1 + t * eta * self._gentlest / 2)

    @cached_property
    def _gentlest(self) -> float:
        return float(self.curvatures[self.curvatures > 1e-12 * self.curvatures[-1]][0])

    def slope(self, state: RegressionState) -> tuple[tuple[int, ...], Floats]:
        n = len(self.X)
        epoch, position = divmod(state.t, n)
        i = int(visiting_order(self.settings.order, n, self.settings.seed, epoch)[position])
        residual = state.f[i] - self.problem.y[i]
        dw = residual * self.X[i] + self.settings.ridge * state.w / n
        return (i,), np.append(dw, residual)
