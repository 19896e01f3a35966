"""Is an answer what it claims to be? Each check knows the data and the answer, and nothing else."""

import math

import numpy as np

from playground.core.arrays import EPSILON, Floats, blocks
from playground.core.basis import Basis
from playground.core.functions import KernelSum, Polynomial
from playground.core.learners.gram import explicit_features
from playground.core.problem import Answer, Problem
from playground.core.settings import PerceptronSettings, RegressionSettings, SvmSettings
from playground.core.work import Work


def makes_no_mistake(problem: Problem, _: PerceptronSettings, answer: Answer) -> Work[bool]:
    """y·f(x) > 0 at every point."""
    f = yield from answer.function.values(problem.raw)
    # In bulk, a kernel's sum is only good to 1e-15. A smaller f is worked out again on its own.
    for i in np.flatnonzero(~(problem.y * f > 0)):
        if not problem.y[i] * answer.function(problem.raw[i : i + 1])[0] > 0:
            return False
        yield
    return True


def has_zero_gradient(problem: Problem, settings: RegressionSettings, answer: Answer) -> Work[bool]:
    """The loss has no slope along any term: the residuals are at right angles to them all.

    Ridge counts as further rows, with residuals √ridge·w. A fit within the tolerance of the best
    one leaves, along a term of length 1, at most that share of the spread of y.
    """
    function, y, n = answer.function, problem.y, len(problem.y)
    assert isinstance(function, Polynomial)
    basis, theta = (
        Basis.newton(problem.raw, settings.degree, problem.scaling.shift),
        np.append(function.w, function.b),
    )
    slopes, lengths, sizes = np.zeros(len(theta)), np.zeros(len(theta)), 0.0
    for rows in blocks(n, len(theta) // 4):
        X = problem.raw[rows]
        own, A = (np.column_stack([b(X), np.ones(len(X))]) for b in (function.basis, basis))
        slopes += (own @ theta - y[rows]) @ A
        lengths = np.hypot(lengths, np.linalg.norm(A, axis=0))
        sizes = math.hypot(sizes, np.hypot.reduce(np.abs(own) @ np.abs(theta)))
        yield
    spread = math.sqrt(n * (np.var(y - y[0]) or y[0] ** 2 or 1.0))
    # Where rounding errors in f pass a thousandth of the spread of y, the fit means little.
    rounding = min(64 * EPSILON * sizes, 1e-3 * spread + 64 * EPSILON * np.hypot.reduce(y))
    if settings.ridge:
        own, A = (
            math.sqrt(settings.ridge) * b.after(problem.scaling).unscaling[:-1]
            for b in (function.basis, basis)
        )
        whole = np.hypot(lengths, np.hypot.reduce(A, axis=0))
        slopes, lengths = slopes / whole + (own @ theta) @ (A / whole), np.ones(len(theta))
        rounding += 64 * EPSILON * np.hypot.reduce(np.abs(own) @ np.abs(theta))
    return bool((np.abs(slopes) <= lengths * (1.01 * settings.precision * spread + rounding)).all())


def closes_the_gap(problem: Problem, settings: SvmSettings, answer: Answer) -> Work[bool]:
    """α is feasible, and its dual value D reaches the primal value P of the function.

    Any feasible α has D ≤ P for every function, so the two meet only at the optimum.
    """
    alpha, function, y, C = answer.alpha, answer.function, problem.y, settings.bound
    assert alpha is not None
    if not (alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ y) <= 1e-7 * alpha.sum()):
        return False
    kernel, f = problem.kernel(settings), (yield from function.values(problem.raw))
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
