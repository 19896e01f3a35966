"""The check of an SVM's answer. It knows the data and that answer, and nothing else."""

import numpy as np

from playground.core.arrays import EPSILON, Floats
from playground.core.functions import KernelSum
from playground.core.gram import explicit_features
from playground.core.learner import Answer, Problem
from playground.core.work import Work
from playground.models.svm.settings import SvmSettings


def closes_the_gap(problem: Problem, settings: SvmSettings, answer: Answer) -> Work[bool]:
    """α is feasible, and its dual value D reaches the primal value P of the function.

    Any feasible α has D ≤ P for every function, so the two meet only at the optimum.
    """
    alpha, function, y, C = answer.alpha, answer.function, problem.y, settings.bound
    assert alpha is not None
    if not (alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ y) <= 1e-7 * alpha.sum()):
        return False
    kernel, f = (
        settings.make_kernel(problem.automatic_gamma),
        (yield from function.values(problem.raw)),
    )
    if isinstance(function, KernelSum):
        if not np.array_equal(function.coefficients, (alpha * y)[alpha > 0]):
            return False
        dual_square = primal_square = float((alpha * y) @ (f - function.b))
        size = float(alpha @ kernel.diagonal(problem.X))
    else:  # The kernel's features are written out, and the function has its own weights on them.
        Z = explicit_features(problem.X, kernel)
        w = _divided(function.w, np.sqrt(kernel.term_weights(problem.X.shape[1])))
        yield
        offsets = Z - Z[alpha.argmax()]
        rounding = 64 * EPSILON * alpha.max() * np.abs(offsets).sum(axis=0)  # Of w = Σ α·y·z
        dual_square = float(
            np.square(np.maximum(np.abs((alpha * y) @ offsets) - rounding, 0)).sum()
        )
        primal_square, size = float(w @ w), float((np.abs(Z[alpha > 0]) @ np.abs(w)).max(initial=0))

    # Each margin is forgiven the solver's tolerance, and the rounding error in f.
    forgiven = 2 * settings.precision + min(16 * EPSILON * size, 0.02)
    slack = float(np.maximum(1 - forgiven - y * f, 0).sum())
    primal = primal_square / 2 + (C * slack if slack else 0.0)
    dual = float(alpha.sum()) - dual_square / 2
    return primal - dual <= forgiven * float(alpha.sum())


def _divided(top: Floats, bottom: Floats) -> Floats:
    """0 for a term that the kernel gives no weight."""
    ratio: Floats = np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
    return ratio
