"""Can a hyperplane separate the two classes, and if so, how easily?

Exactly one of two things exists: a separating hyperplane, or a point in both classes' convex hulls.
The hard-margin SVM finds whichever it is.
"""

import numpy as np

from playground.core.basis import Scaling
from playground.core.kernels import Kernel
from playground.core.learners.exact_svm import solve
from playground.core.learners.gram import FeatureGram, explicit_features
from playground.core.learners.smo import Dual, SvmState
from playground.core.outcome import Novikoff, Overlap
from playground.core.problem import Problem
from playground.core.work import Work


def find_overlap(problem: Problem, kernel: Kernel) -> Work[Overlap | None]:
    """A checked proof that nothing separates the classes, or None."""
    features = explicit_features(problem.X, kernel)
    if features is None:
        return _twins(problem)
    # Stretching an axis changes nothing about separability, and like scales keep the most digits.
    Z = Scaling.to_unit_range(features)(features)
    dual = Dual(FeatureGram.centred(Z), problem.y, np.inf)
    result = yield from solve(dual, dual.zero())
    if not isinstance(result, Overlap):
        return None
    difference = (result.shares * problem.y[result.points]) @ Z[result.points]
    return result if np.abs(difference).max() < 1e-10 else None


def _twins(problem: Problem) -> Overlap | None:
    """Two points in the same place, of opposite classes: no kernel can part those."""
    order = np.lexsort(problem.X.T)
    X, y = problem.X[order], problem.y[order]
    twins = np.flatnonzero((X[1:] == X[:-1]).all(axis=1) & (y[1:] != y[:-1]))
    return Overlap(order[twins[0] : twins[0] + 2], np.ones(2)) if len(twins) else None


def novikoff(problem: Problem, kernel: Kernel) -> Work[Novikoff | None]:
    """R and γ of the bound (R/γ)² on the perceptron's updates, for features that can be listed."""
    features = explicit_features(problem.X, kernel)
    if features is None:
        return None
    constant = np.sqrt(1 + kernel.coef0**kernel.degree)  # The bias's 1, and the kernel's own
    signed = np.column_stack([features, np.full(len(features), constant)]) * problem.y[:, None]
    # The widest margin between these vectors and their mirror images passes through the origin.
    labels = np.repeat([1.0, -1.0], len(signed))
    dual = Dual(FeatureGram.centred(np.vstack([signed, -signed])), labels, np.inf)
    result = yield from solve(dual, dual.zero())
    if not isinstance(result, SvmState):
        return None
    margin = float((signed @ result.w).min() / np.linalg.norm(result.w))
    return Novikoff(float(np.linalg.norm(signed, axis=1).max()), margin) if margin > 0 else None
