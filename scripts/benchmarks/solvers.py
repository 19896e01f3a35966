"""The exact SVM beside LIBSVM, with no window."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import geometric_mean, median

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from benchmarks import data
from benchmarks.peers import fitted_svc, timed
from benchmarks.rows import Row, Rule, Target, Task
from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.kernels import Kernel, KernelKind
from playground.core.outcome import Status
from playground.core.run import Run, shortcut
from playground.core.work import finish
from playground.models.svm import SVM

MOST_ITERATIONS = 1_000_000  # Of LIBSVM, which could take minutes at a large C
STRIDE = 0.005  # Of the points' range: about three pixels
ROUNDING = 1e-7  # Dual values that differ by a smaller share are equal.


def _libsvm(document: Document) -> tuple[float, bool, Floats, Floats]:
    """Milliseconds, whether it was cut short, the support vectors and their α·y."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        time, svc = timed(partial(fitted_svc, document, MOST_ITERATIONS))
    return time, bool(svc.fit_status_), svc.support_vectors_, svc.dual_coef_[0]


def _dual_value(kernel: Kernel, vectors: Floats, beta: Floats) -> float:
    """Σα − ½‖w‖², worked out in the same way for both solvers."""
    sums = np.concatenate([kernel(some, vectors) @ beta for some in np.array_split(vectors, 20)])
    return float(np.abs(beta).sum() - beta @ sums / 2)


def _solve(document: Document) -> Frame:
    return finish(shortcut(document))


def _mean(name: str, rows: list[Row], gain: float, note: str) -> Row:
    ours = geometric_mean(row.value for row in rows if row.value)
    theirs = geometric_mean(row.peer for row in rows if row.peer)
    return Row(
        name, rows[0].size, ours, "ms", Target(Rule.FASTER, gain), theirs, "LIBSVM", note=note
    )


def warm(task: Task) -> Iterator[Row]:
    rng, rows = np.random.default_rng(task.seed), []
    for kind in KernelKind:
        own = []
        for shape in data.shapes(task)[: 1 if task.size > data.MANY else None]:
            document = data.document(shape, task, SVM, kernel=kind)
            frame, fixed, times = _solve(document), Run(document).calibration, []
            stride = STRIDE * np.ptp(document.data.values, axis=0)
            support = frame.moment.support_rows
            for row in (*rng.choice(support, 2), rng.integers(task.size)):
                move = stride * rng.choice([-0.7, 0.7], 2)
                for _ in range(2 if task.quick else 5):
                    points = document.data
                    moved = points.moved(np.array([row]), points.values[row] + move)
                    document = document.with_data(moved)
                    time, frame = timed(partial(finish, shortcut(document, frame, fixed)))
                    times.append(time)
            own.append(Row(shape, task.size, median(times), peer=_libsvm(document)[0]))
        yield replace(_mean(f"warm SVM, {kind}", own, 10, ""), target=None)
        rows += own
    yield _mean("warm SVM, geometric mean", rows, 10, "")


def cold(task: Task) -> Iterator[Row]:
    """The shapes take turns, so that each kernel meets three of them."""
    shapes, rows, worse = data.shapes(task), [], 0
    ready = data.rbf("moons", replace(task, size=50))
    _solve(ready), _libsvm(ready)  # Neither pays for its first call.
    for turn, (kind, C) in enumerate(product(KernelKind, (1.0, 100.0, 10_000.0))):
        shape = shapes[turn % len(shapes)]
        document = data.document(shape, task, SVM, kernel=kind, C=C)
        solves = [timed(partial(_solve, document)) for _ in range(1 if task.quick else 3)]
        fits = [_libsvm(document)]
        fits += [_libsvm(document) for _ in solves[1:] if fits[0][0] < 200]
        frame, (_, cut_short, vectors, beta) = solves[0][1], fits[0]
        learner, alpha = frame.moment.learner, frame.moment.alphas
        assert alpha is not None
        X, y, used = learner.problem.X, learner.problem.y, alpha > 0
        ours = _dual_value(learner.kernel, X[used], (alpha * y)[used])
        theirs = _dual_value(learner.kernel, vectors, beta)
        worse += frame.status is not Status.CONVERGED or ours < theirs - ROUNDING * abs(theirs)
        note = f"{shape}; dual {ours:.9g} against {theirs:.9g}"
        note += f"; LIBSVM cut short at {MOST_ITERATIONS:,} iterations" * cut_short
        time, peer = median(solve[0] for solve in solves), median(fit[0] for fit in fits)
        name, target = f"cold SVM, {kind}, C = {C:,.0f}", Target(Rule.WITHIN, 3)
        rows.append(Row(name, task.size, time, "ms", target, peer, "LIBSVM", note=note))
        yield rows[-1]
    yield _mean("cold SVM, geometric mean", rows, 2, "a LIBSVM cut short counts as finished")
    yield Row("cold SVM, worse dual values", task.size, worse, "", Target(Rule.AT_MOST, 0))
