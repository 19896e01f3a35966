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
from playground.core.basis import Basis, Scaling, check_size, check_terms, expand, term_count
from playground.core.functions import Polynomial
from playground.core.outcome import Status, Stop
from playground.core.problem import Learner, Problem, State
from playground.core.settings import RegressionSettings
from playground.core.work import Job, Work, finish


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


def _solve(problem: Problem, unit: Scaling, settings: RegressionSettings) -> Work[Optimum]:
    X, y, ridge = problem.X, problem.y, settings.ridge
    basis, level = Basis(unit, settings.degree), float(y[0] + (y - y[0]).mean())
    # Each row is an equation: its terms, 1 for the bias, and its target. Rotating them (by QR)
    # changes no sum of squares and leaves only as many as there are columns, a batch at a time.
    width = term_count(X.shape[1], settings.degree) + 2
    equations, batch = np.empty((0, width)), max(2 * width, 40_000 // width)
    for start in range(0, len(y), batch):
        rows = slice(start, start + batch)
        more = np.column_stack([basis(X[rows]), np.ones(len(y[rows])), y[rows] - level])
        equations = np.vstack([equations, more])
        if len(y) > batch:
            equations = np.asarray(np.linalg.qr(equations, mode="r"))
            yield
    A, target = equations[:, :-1], equations[:, -1]
    sizes = np.ones(width - 1)  # Of each column's entries: the terms lie in [−1, 1].
    if ridge > 0:  # The penalty is the error of extra rows that ask for w = 0.
        penalty = np.sqrt(ridge) * basis.unscaling[:-1]
        A, target = np.vstack([A, penalty]), np.append(target, np.zeros(len(penalty)))
        sizes = np.maximum(np.abs(penalty).max(axis=0), sizes)
    scaled, _, rank, _ = np.linalg.lstsq(A / sizes, target, rcond=1e-13)
    theta = np.asarray(scaled / sizes, float)
    theta[-1] += level
    own = basis.unscaling @ theta
    f = yield from Polynomial(basis, theta[:-1], theta[-1]).values(X)
    return Optimum(
        RegressionState(1, (), own[:-1], float(own[-1]), f),
        Polynomial(Basis(problem.scaling.then(unit), settings.degree), theta[:-1], theta[-1]),
        unique=ridge > 0 or rank == len(theta),
    )


class Regression(Learner[RegressionState]):
    def __init__(self, problem: Problem, settings: RegressionSettings) -> None:
        self.problem, self.settings = problem, settings
        check_terms(problem.X, settings.degree)
        check_size(problem.y, 1)
        self.unit = Scaling.to_unit_range(problem.X)
        self.basis = Basis(problem.scaling, settings.degree)

    def check(self, X: Floats) -> None:
        # Weights in the data's own units involve powers of x, and of 1 / its range. The closed form
        # never multiplies those together, so they may be larger than descent allows.
        whole, degree = self.problem.scaling.then(self.unit), self.settings.degree
        ends = np.array([X.min(axis=0), X.max(axis=0)])
        for numbers in (ends, (1 + np.abs(whole.shift)) / whole.scale):
            check_size(numbers, math.ceil(degree / 3))
        check_size(self.unit(ends), degree)  # A test point may lie far outside [−1, 1].

    @cached_property
    def X(self) -> Floats:
        return expand(self.problem.X, self.settings.degree)

    def at(self, theta: Floats) -> RegressionState:
        w, b = theta[:-1], float(theta[-1])
        return RegressionState(0, (), w, b, self.X @ w + b)

    @cached_property
    def solving(self) -> Job[Optimum]:
        return Job(_solve(self.problem, self.unit, self.settings))

    @cached_property
    def optimum(self) -> Optimum:
        return finish(self.solving.wait())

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
        n, d = self.problem.X.shape
        return RegressionState(0, (), np.zeros(term_count(d, self.basis.degree)), 0.0, np.zeros(n))

    def step(self, state: RegressionState) -> RegressionState | Stop | None:
        if not self.solving.advance():
            return None
        return Stop(self.arrival) if state.t else self.optimum.state

    def function(self, state: RegressionState) -> Polynomial:
        return self.optimum.function if state.t else super().function(state)
