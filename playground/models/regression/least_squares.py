"""Least-squares regression, and its closed form.

    model   f(x) = w·x + b, where x may hold powers and products of the columns
    loss    L = (Σ (f(xᵢ) − yᵢ)² + ridge·‖w‖²) / 2n

L is least where its gradient is zero, which is a linear system: the normal equations. Forming
them squares the condition number, so the same system is solved here by SVD, on terms that are
chosen to stay distinct.
"""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import Basis, check_size, check_terms, term_count
from playground.core.functions import Polynomial
from playground.core.learner import Problem
from playground.core.outcome import UNRESOLVED, Status, Stop
from playground.core.work import Job, Work, finish
from playground.models.regression.dependence import independent_terms, resolution
from playground.models.regression.descent import (
    Fit,
    FitState,
    GradientDescent,
    Loss,
    StochasticDescent,
)
from playground.models.regression.settings import RegressionSettings


class SquaredLoss(Loss):
    """ℓ = (f − y)² / 2"""

    curvature = 1.0

    def total(self, f: Floats, y: Floats) -> float:
        return float((f - y) @ (f - y)) / 2

    def slopes(self, f: Floats, y: Floats) -> Floats:
        return f - y


@dataclass(frozen=True, eq=False)
class Optimum:
    state: FitState
    function: Polynomial  # On the well-conditioned terms, so that it keeps its digits
    stop: Stop  # How a run ends that reaches it


def triangle(A: Floats) -> Work[Floats]:
    """R with RᵀR = AᵀA, and no more rows than columns. It is QR's R, made a batch at a time."""
    R, batch = A[:0], max(2 * A.shape[1], 40_000 // (A.shape[1] + 1))
    for start in range(0, len(A), batch):
        R = np.asarray(np.linalg.qr(np.vstack([R, A[start : start + batch]]), mode="r"))
        yield
    return R


def _solve(problem: Problem, basis: Basis, ridge: float, bias: bool) -> Work[Optimum]:
    X, y = problem.raw, problem.y
    level = float(y[0] + (y - y[0]).mean()) if bias else 0.0
    # Each row is an equation: its terms, 1 for the bias, and its target. Rotating them (by QR)
    # changes no sum of squares and leaves only as many as there are columns, a batch at a time.
    width = term_count(X.shape[1], basis.degree) + 2
    equations, batch = np.empty((0, width)), max(2 * width, 40_000 // width)
    for start in range(0, len(y), batch):
        rows = slice(start, start + batch)
        more = np.column_stack([basis(X[rows]), np.ones(len(y[rows])), y[rows] - level])
        equations = np.vstack([equations, more])
        if len(y) > batch:
            equations = np.asarray(np.linalg.qr(equations, mode="r"))
            yield
    A, target = equations[:, :-1], equations[:, -1]
    unscaling = basis.after(problem.scaling).unscaling  # To weights on the learner's own terms
    stop = Stop(Status.CONVERGED)
    theta, free = np.zeros(width - 1), slice(None if bias else -1)  # With no bias, b stays 0.
    if ridge > 0:  # The penalty is the error of extra rows that ask for w = 0.
        penalty = np.sqrt(ridge) * unscaling[:-1, free]
        sizes = np.maximum(np.abs(penalty).max(axis=0), 1)
        A, target = np.vstack([A[:, free], penalty]), np.append(target, np.zeros(len(penalty)))
        scaled, _, rank, _ = np.linalg.lstsq(A / sizes, target, rcond=1e-12)
        theta[free], stop = scaled / sizes, stop if rank == len(scaled) else UNRESOLVED
    else:
        theta[free], _, rank, _ = np.linalg.lstsq(A[:, free], target, rcond=resolution(basis))
        if rank < len(theta[free]):
            kept, stop = yield from independent_terms(A, basis, X, bias)
            theta[:] = 0
            theta[kept] = np.linalg.lstsq(A[:, kept], target, rcond=0)[0]
    theta[-1] += level
    own, function = unscaling @ theta, Polynomial(basis, theta[:-1], theta[-1])
    if problem.classifies:  # Distances to a boundary are measured in the learner's units.
        function = function.in_units(problem.scaling)
    f = yield from function.values(X)
    return Optimum(FitState(1, (), own[:-1], float(own[-1]), f), function, stop)


class LeastSquares(Fit):
    """What all three methods share: the loss, and the weights at which it is least."""

    settings: RegressionSettings
    loss = SquaredLoss()

    def __init__(self, problem: Problem, settings: RegressionSettings) -> None:
        super().__init__(problem, settings)
        check_terms(problem.X, settings.degree)
        check_size(problem.y, 1)
        self.newton = Basis.newton(
            problem.raw, settings.degree, problem.scaling.shift, settings.bias
        )
        self.output_scale = float(np.abs(problem.y).max())
        self.solving = Job(_solve(problem, self.newton, settings.ridge, settings.bias))

    def prepare(self) -> Work[None]:
        yield from self.solving.wait()
        yield from super().prepare()

    @property
    def optimum(self) -> Optimum:
        return finish(self.solving.wait())

    def refuse_overflow(self, X: Floats) -> None:
        if self.settings.takes_steps:
            super().refuse_overflow(X)
        # Weights in the data's own units involve powers of x, and of 1 / its range. The closed form
        # never multiplies those together, so they may be larger than descent allows.
        degree, ends = self.settings.degree, np.array([X.min(axis=0), X.max(axis=0)])
        with np.errstate(over="ignore", invalid="ignore"):
            inverses = [(1 + np.abs(f.shift)) / f.scale for f in self.newton.factors]
            for numbers in (ends, *inverses):
                check_size(numbers, math.ceil(degree / 3))
            # A test point may lie far outside the training points' range.
            check_size(self.newton.after(self.problem.scaling).scaling(ends), degree)


class ClosedForm(LeastSquares):
    def start(self) -> FitState:
        n, d = self.problem.X.shape
        return FitState(0, (), np.zeros(term_count(d, self.basis.degree)), 0.0, np.zeros(n))

    def step(self, state: FitState) -> FitState | None:
        return None if state.t or self.optimum.stop is UNRESOLVED else self.optimum.state

    def function(self, state: FitState) -> Polynomial:
        return self.optimum.function if state.t else super().function(state)


class LeastSquaresDescent(LeastSquares, GradientDescent):
    pass


class LeastSquaresSgd(LeastSquares, StochasticDescent):
    pass
