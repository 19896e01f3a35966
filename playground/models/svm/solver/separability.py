"""Can a hyperplane separate the two classes, and if so, how easily?

Exactly one of two things exists: a separating hyperplane, or a point in both classes' convex hulls.
The hard-margin SVM finds whichever it is.
"""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.basis import Scaling
from playground.core.gram import FeatureGram, explicit_features, has_few_features
from playground.core.kernels import Kernel
from playground.core.learner import Problem
from playground.core.outcome import Overlap
from playground.core.work import Work
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svm.solver.exact import solve

AGREEMENT = 1e-10


def find_overlap(problem: Problem, kernel: Kernel) -> Work[Overlap | None]:
    """A checked proof that nothing separates the classes, or None."""
    if has_few_features(kernel, problem.X.shape[1]):
        Z = yield from _plain_features(problem.X, kernel)
        dual = DualProblem(FeatureGram(Z, np.zeros(Z.shape[1])), problem.y, np.inf)
        result = yield from solve(dual, dual.start())
        if isinstance(result, SvmState):
            return None
        if isinstance(result, Overlap) and _holds(result, Z, problem.y):
            return result
        if (overlap := (yield from _without_strays(problem, kernel))) is not None:
            return overlap
    return (yield from _twins(problem))


def _without_strays(problem: Problem, kernel: Kernel) -> Work[Overlap | None]:
    """Far points cost the others their digits, and a proof among the others holds for all."""
    distances = np.abs((yield from _recentred(problem.X))).max(axis=1)
    near = np.flatnonzero(distances < distances.max() / 10)
    if len(np.unique(problem.y[near])) < 2:
        return None
    inner = problem.with_points(problem.X[near], problem.y[near])
    overlap = yield from find_overlap(inner, kernel)
    return overlap and Overlap(near[overlap.points], overlap.shares)


def _plain_features(X: Floats, kernel: Kernel) -> Work[Floats]:
    """Features that allow the same boundaries as the kernel's own, and keep more digits.

    Neither γ nor the scale of an axis matters, and the origin only matters to pure powers.
    """
    pure = kernel.degree > 1 and kernel.coef0 == 0
    Z = X if pure else (yield from _recentred(X))
    if kernel.degree == 1:
        return Z
    Z = explicit_features(Z, replace(kernel, gamma=1.0, coef0=float(not pure)))
    return (yield from _recentred(Z))


def _recentred(X: Floats) -> Work[Floats]:
    """Each column within [−1, 1], about its median: one stray point would drag the mean away."""
    Z = np.empty(X.shape, order="F")
    for columns in blocks(X.shape[1], len(X)):
        part = X[:, columns]
        middle = np.median(part[:: 1 + len(X) // 100], axis=0)
        Z[:, columns] = Scaling(middle, Scaling.to_unit_range(part).scale * 2)(part)
        yield
    return Z


def _holds(overlap: Overlap, Z: Floats, y: Floats) -> bool:
    """Whether the two means agree, judged by the spread of the proof's own points.

    Against the spread of all points, one far stray would make any gap look like none.
    """
    shares, points = overlap.shares, Z[overlap.points]
    offsets = points - points[shares.argmax()]
    difference = (shares * y[overlap.points]) @ offsets
    return bool((np.abs(difference) <= AGREEMENT * (shares @ np.abs(offsets))).all())


def _twins(problem: Problem) -> Work[Overlap | None]:
    """Two points in the same place, of opposite classes: no kernel can part those."""
    n = len(problem.y)
    place = np.zeros(n, np.intp)  # Points share a number while they agree in every column so far.
    for column in problem.X.T:
        _, rank = np.unique(column, return_inverse=True)
        places, place = np.unique(place * n + rank, return_inverse=True)
        if len(places) == n:
            return None
        yield
    positive = problem.y > 0
    twinned = np.flatnonzero(positive & np.isin(place, place[~positive]))
    if not len(twinned):
        return None
    twin = (~positive & (place == place[twinned[0]])).argmax()
    return Overlap(np.sort([twinned[0], twin]), np.ones(2))
