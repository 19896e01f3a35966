"""Least-squares regression, and its closed form.

    model   f(x) = w·x + b, where x may hold powers and products of the columns
    loss    L = (Σ (f(xᵢ) − yᵢ)² + ridge·‖w‖²) / 2n

L is least where its gradient is zero, which is a linear system: the normal equations. Forming
them squares the condition number, so the same system is solved here by SVD, on columns that are
mapped to [−1, 1].
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import Basis, Scaling, check_size, check_terms, expand
from playground.core.functions import Polynomial
from playground.core.outcome import Status, Stop
from playground.core.problem import Learner, Problem, State
from playground.core.settings import RegressionSettings


@dataclass(frozen=True, eq=False)
class RegressionState(State):
    w: Floats
    b: float
    f: Floats
    # What the last step used, if it was a step of descent
    gradient: Floats | None = None  # ∂L/∂w, then ∂L/∂b
    rate: float = 0.0


@dataclass(frozen=True, eq=False)
class Optimum:
    state: RegressionState
    function: Polynomial  # On the well-conditioned terms, so that it keeps its digits
    unique: bool


class Regression(Learner[RegressionState]):
    def __init__(self, problem: Problem, settings: RegressionSettings) -> None:
        self.problem, self.settings = problem, settings
        check_terms(problem.X, settings.degree)
        check_size(problem.y, 1)
        self.unit = Scaling.to_unit_range(problem.X)
        self.basis = Basis(problem.scaling, settings.degree)
        # Weights in the data's own units involve powers of x, and of 1 / its range. The closed form
        # never multiplies those together, so they may be larger than descent allows.
        whole = problem.scaling.then(self.unit)
        for numbers in (problem.X, (1 + np.abs(whole.shift)) / whole.scale):
            check_size(numbers, math.ceil(settings.degree / 3))

    @cached_property
    def X(self) -> Floats:
        return expand(self.problem.X, self.settings.degree)

    def at(self, theta: Floats) -> RegressionState:
        w, b = theta[:-1], float(theta[-1])
        return RegressionState(0, (), w, b, self.X @ w + b)

    @cached_property
    def optimum(self) -> Optimum:
        y, degree, ridge = self.problem.y, self.settings.degree, self.settings.ridge
        basis = Basis(self.unit, degree)
        terms = np.column_stack([basis(self.problem.X), np.ones(len(y))])
        level = float(y[0] + (y - y[0]).mean())
        A, target = terms, y - level
        if ridge > 0:  # The penalty is the error of extra rows that ask for w = 0.
            A = np.vstack([terms, np.sqrt(ridge) * basis.unscaling[:-1]])
            target = np.append(target, np.zeros(len(A) - len(y)))
        sizes = np.maximum(np.abs(A).max(axis=0), 1.0)
        theta, _, rank, _ = np.linalg.lstsq(A / sizes, target, rcond=1e-13)
        theta /= sizes
        theta[-1] += level
        own = basis.unscaling @ theta
        return Optimum(
            RegressionState(1, (), own[:-1], float(own[-1]), terms @ theta),
            Polynomial(Basis(self.problem.scaling.then(self.unit), degree), theta[:-1], theta[-1]),
            unique=ridge > 0 or rank == len(theta),
        )

    @property
    def arrival(self) -> Status:
        """How a run ends that reaches the least loss."""
        return Status.CONVERGED if self.optimum.unique else Status.UNDETERMINED

    def function(self, state: RegressionState) -> Polynomial:
        return Polynomial(self.basis, state.w, state.b)

    def outputs(self, state: RegressionState) -> Floats:
        return state.f

    def objective(self, state: RegressionState) -> float:
        return self.loss(state.f - self.problem.y, state.w)

    def loss(self, residuals: Floats, w: Floats) -> float:
        penalty = self.settings.ridge * (w @ w) if self.settings.ridge else 0.0
        return float(residuals @ residuals + penalty) / (2 * len(residuals))


class ClosedForm(Regression):
    def start(self) -> RegressionState:
        return self.at(np.zeros(self.X.shape[1] + 1))

    def step(self, state: RegressionState) -> RegressionState | Stop:
        return Stop(self.arrival) if state.t else self.optimum.state

    def function(self, state: RegressionState) -> Polynomial:
        return self.optimum.function if state.t else super().function(state)
