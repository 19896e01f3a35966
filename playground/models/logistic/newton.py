"""Newton's method: fit a bowl to the loss where it stands, and jump to the bottom of that bowl.

With θ = (w, b), and a 1 added to the end of each x:

    slope       g = Σ (p − y)·x + ridge·(w, 0)
    curvature   H = Σ p·(1 − p)·x·xᵀ + ridge on w's diagonal
    step        θ ← θ − η·H⁻¹g,   where η is 1, and is halved for as long as the loss would rise

The steps do not depend on the features' origin or units. So they are worked out on centred terms
of like size, and H is kept as RᵀR: both save digits.
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import Basis
from playground.core.functions import Polynomial
from playground.core.learner import Problem
from playground.core.outcome import UNRESOLVED, Evidence, Status, Stop
from playground.core.work import Work
from playground.models.logistic.loss import LOG_LOSS, sigmoid
from playground.models.logistic.settings import LogisticSettings
from playground.models.regression.dependence import independent_terms
from playground.models.regression.descent import FitState
from playground.models.regression.least_squares import triangle

MOST_STEPS = 300
FINEST = 1e-10  # Rounding errors may keep f moving by this much.
CERTAIN = 1e-6  # A mean loss this small shows where separable classes are heading.


@dataclass(frozen=True, eq=False, kw_only=True)
class NewtonState(FitState):
    jump: Floats  # H⁻¹g
    function: Polynomial  # About the middle of the points, so that it keeps its digits


@dataclass(frozen=True, eq=False)
class Separation(Evidence):
    """Some boundary has no point on its wrong side, so the loss falls for ever along its w."""

    touching: Ints  # The points that lie on that boundary


@dataclass(frozen=True, eq=False)
class Path:
    states: list[NewtonState]  # After each step
    stop: Stop


def newton_path(problem: Problem, settings: LogisticSettings) -> Work[Path]:
    y, ridge = problem.y, settings.ridge
    basis = Basis.newton(problem.raw, 1, problem.scaling.shift, settings.bias)
    A = np.column_stack([basis(problem.raw), np.ones(len(y))])
    free, arrival = list(range(A.shape[1] - (not settings.bias))), Stop(Status.CONVERGED)
    if not ridge:
        R = yield from triangle(A)
        free, arrival = yield from independent_terms(R, basis, problem.raw, settings.bias)
    A, placed = np.asfortranarray(A[:, free]), np.eye(A.shape[1])[:, free]
    to_own = basis.after(problem.scaling).unscaling @ placed  # To (w, b) on the learner's terms
    penalty = np.sqrt(ridge) * to_own[:-1]

    def loss(theta: Floats) -> float:
        return LOG_LOSS.total(A @ theta, y) + float(np.square(penalty @ theta).sum()) / 2

    theta, f, states = np.zeros(len(free)), np.zeros(len(y)), list[NewtonState]()
    L = loss(theta)
    for t in range(1, MOST_STEPS):
        errors = LOG_LOSS.slopes(f, y)  # p − y
        g = errors @ A + (penalty @ theta) @ penalty
        spreads = np.sqrt(np.maximum(sigmoid(f) * sigmoid(-f), 1e-40))  # √(p·(1 − p))
        R = yield from triangle(np.vstack([A * spreads[:, None], penalty]))
        try:
            jump = np.linalg.solve(R, np.linalg.solve(R.T, g))
        except np.linalg.LinAlgError:
            break

        change = -(A @ jump)
        moves = np.append(change / (1 + np.abs(f)), penalty @ jump / np.sqrt(len(y)))
        if np.abs(moves).max() <= max(settings.precision, FINEST):
            return Path(states, arrival)
        if not ridge and (proof := _separation(y * change, spreads, L)):
            return Path(states, Stop(Status.UNBOUNDED, proof))

        eta = 1.0
        while not (lower := loss(theta - eta * jump)) <= L * (1 + 1e-12) and eta > 1e-12:
            eta /= 2
            yield
        if eta <= 1e-12:
            break
        gradient = np.append(errors @ problem.X + ridge * to_own[:-1] @ theta, errors.sum())
        theta, L = theta - eta * jump, lower

        f, own, centred = A @ theta, to_own @ theta, placed @ theta
        function = Polynomial(basis, centred[:-1], centred[-1]).in_units(problem.scaling)
        facts = t, (), own[:-1], float(own[-1]), f, gradient / len(y), eta
        states.append(NewtonState(*facts, jump=to_own @ jump, function=function))
        yield
    return Path(states, UNRESOLVED)


def _separation(gains: Floats, spreads: Floats, L: float) -> Separation | None:
    """`gains` are what the next step adds to each y·f, and `L` is the summed loss.

    Near a least loss, the steps shrink. If they stay long while L hardly falls, and no point
    loses by them, there is no least loss.
    """
    if CERTAIN * len(gains) > L and L < 0.1:  # Any mistake would cost ln 2.
        return Separation(np.zeros(0, np.intp))
    rounding = 1e-6 * min(gains.max(), 100)
    promises = np.square(spreads * gains)  # Twice each point's share of the fall in L
    # A stray point also moves far as the others settle, but it is not what the step is for.
    driven = promises[gains > 0.1].sum() > promises.sum() / 2
    if driven and promises.sum() < 1e-12 and gains.min() >= -rounding:
        return Separation(np.flatnonzero(gains <= rounding))
    return None
