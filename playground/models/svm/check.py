"""The check of an SVM's answer. It knows the data and that answer, and nothing else."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import EPSILON, Floats
from playground.core.functions import Function, KernelSum, Polynomial
from playground.core.gram import explicit_features
from playground.core.learner import Answer, Problem
from playground.core.work import Work
from playground.models.svm.learners import ExactSvm
from playground.models.svm.settings import SvmSettings


@dataclass(frozen=True)
class Norms:
    primal: float  # ‖w‖² of the function
    dual: float  # ‖w‖² of w = Σ α·y·x
    size: float  # Of the parts of f, which sets its rounding error


def closes_the_gap(problem: Problem, settings: SvmSettings, answer: Answer) -> Work[bool]:
    """α is feasible, and its dual value D reaches the primal value P of the function.

    Any feasible α has D ≤ P for every function, so the two meet only at the optimum.
    """
    alpha, function, y, C = answer.alpha, answer.function, problem.y, settings.bound
    if alpha is None:
        return (yield from _nears_the_least(problem, settings, function))
    if not (alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ y) <= 1e-7 * alpha.sum()):
        return False
    f = yield from function.values(problem.raw)
    norms = yield from squared_norms(problem, settings, alpha * y, function, f)
    if norms is None:
        return False
    # Each margin is forgiven the solver's tolerance, and the rounding error in f.
    forgiven = 2 * settings.precision + min(16 * EPSILON * norms.size, 0.02)
    slack = float(np.maximum(1 - forgiven - y * f, 0).sum())
    primal = norms.primal / 2 + (C * slack if slack else 0.0)
    dual = float(alpha.sum()) - norms.dual / 2
    return primal - dual <= forgiven * float(alpha.sum())


def _nears_the_least(problem: Problem, settings: SvmSettings, function: Function) -> Work[bool]:
    """For an answer with no α. Some are found afresh, and if they are feasible, D bounds P."""
    assert isinstance(function, Polynomial)
    y, exact = problem.y, ExactSvm(problem, settings.exact)
    yield from exact.prepare()
    best = exact.step(exact.start())
    if best is None:
        return False
    witness = Answer(exact.function(best), best.alpha)
    if not (yield from closes_the_gap(problem, settings.exact, witness)):
        return False
    f = yield from function.values(problem.raw)
    rounding = 16 * EPSILON * (np.abs(problem.X) @ np.abs(function.w) + abs(function.b))
    primal = function.w @ function.w / 2 + settings.C * np.maximum(1 - rounding - y * f, 0).sum()
    return bool(primal <= exact.objective(best) * (1 + 1.001 * settings.gap + 1e-12))


def squared_norms(
    problem: Problem, settings: SvmSettings, beta: Floats, function: Function, f: Floats
) -> Work[Norms | None]:
    """`beta` is each point's coefficient, α·y. None if the function has other ones."""
    kernel, sizes = settings.make_kernel(problem.automatic_gamma), np.abs(beta)
    if isinstance(function, KernelSum):
        if not np.array_equal(function.coefficients, beta[sizes > 0]):
            return None
        square = float(beta @ (f - function.b))
        return Norms(square, square, float(sizes @ kernel.diagonal(problem.X)))
    # The kernel's features are written out, and the function has its own weights on them.
    Z = explicit_features(problem.X, kernel)
    w = _divided(function.w, np.sqrt(kernel.term_weights(problem.X.shape[1])))
    yield
    offsets = Z - Z[sizes.argmax()]
    rounding = 64 * EPSILON * sizes.max() * np.abs(offsets).sum(axis=0)  # Of w = Σ α·y·z
    dual = float(np.square(np.maximum(np.abs(beta @ offsets) - rounding, 0)).sum())
    return Norms(float(w @ w), dual, float((np.abs(Z[sizes > 0]) @ np.abs(w)).max(initial=0)))


def _divided(top: Floats, bottom: Floats) -> Floats:
    """0 for a term that the kernel gives no weight."""
    ratio: Floats = np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
    return ratio
