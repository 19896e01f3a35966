"""Whole runs on the points that people really type and click, judged by the textbook's maths."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from playground.core.outcome import Status
from tests.helpers import end, labelled, moments, regression

STEPS = 300


def pairs(across, up):
    return st.tuples(st.integers(*across), st.integers(*up))


def some(points):
    return st.lists(points, min_size=3, max_size=14)


PLACES = st.one_of(
    some(pairs((0, 3), (0, 3))),  # A grid, so with repeats and ties
    some(pairs((-5, 5), (-5, 5))),
    some(pairs((0, 30), (0, 30))),
    some(pairs((150, 195), (45, 100))),  # Heights and weights
    some(st.integers(-6, 6).map(lambda k: (k, 2 * k + 1))),  # In a line
    some(pairs((-50, 50), (-50, 50)).map(lambda p: (p[0] / 10, p[1] / 10))),  # Clicks
)


@st.composite
def tables(draw):
    X = np.array(draw(PLACES), float)
    labels = np.array(draw(st.lists(st.booleans(), min_size=len(X), max_size=len(X))))
    if draw(st.booleans()):
        labels = (X - X.mean(axis=0)) @ draw(pairs((-3, 3), (-3, 3))) > 0
    labels[0] ^= labels.all() or not labels.any()
    return X, labels.astype(int)


KERNELS = st.fixed_dictionaries(
    {
        "kernel": st.sampled_from(["linear", "rbf", "poly"]),
        "gamma": st.sampled_from([0.1, 1, 5, 100]),
        "degree": st.just(2),
    }
)
COSTS = st.sampled_from([0.1, 1, 10, 100, 10_000])


def gram(X, kernel, gamma, degree):
    if kernel == "rbf":
        return np.exp(-gamma * np.square(X[:, None] - X).sum(axis=2))
    return (gamma * X @ X.T + 1) ** degree if kernel == "poly" else X @ X.T


def tamed(X, kernel):
    """A polynomial kernel on large numbers would leave this file's own sums no digits."""
    return (
        kernel | {"gamma": 10 / max(np.square(X).max(), 10)}
        if kernel["kernel"] == "poly"
        else kernel
    )


def assert_optimal(last, K, y, C):
    sums = K @ (last.alphas * y)
    half_norm = (last.alphas * y) @ sums / 2
    primal = half_norm + C * np.maximum(1 - y * (sums + last.bias) - 1e-4, 0).sum()
    assert last.status is Status.CONVERGED
    assert last.objective == approx(last.alphas.sum() - half_norm, rel=1e-5)
    assert primal == approx(last.objective, rel=1e-3)


@given(tables(), KERNELS, COSTS)
def test_every_smo_step_is_feasible_and_raises_the_dual(table, kernel, C):
    (X, labels), value = table, 0.0
    kernel = tamed(X, kernel)
    K, y = gram(X, **kernel), 2 * labels - 1
    steps = moments(labelled(X, labels, method="smo", C=C, max_steps=STEPS, **kernel))
    for moment in steps:
        alpha, (i, j) = moment.alphas, moment.state.points
        assert i != j
        assert set(np.flatnonzero(alpha != moment.before.alpha)) <= {i, j}
        assert alpha.min() >= 0 and alpha.max() <= C
        assert abs(alpha @ y) <= 1e-9 * alpha.sum()
        old, value = value, alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2
        assert value >= old - 1e-6 * value
        assert moment.objective == approx(value, rel=1e-5)
    if len(steps) < STEPS:
        assert_optimal(steps[-1], K, y, C)


@given(tables(), KERNELS, COSTS)
def test_the_exact_solver_closes_the_gap(table, kernel, C):
    X, labels = table
    kernel = tamed(X, kernel)
    last = end(labelled(X, labels, method="exact", C=C, **kernel))
    assert_optimal(last, gram(X, **kernel), 2 * labels - 1, C)


@given(tables(), KERNELS, st.sampled_from(["exact", "smo"]))
def test_a_hard_margin_separates_or_is_proved_not_to_exist(table, kernel, method):
    X, labels = table
    kernel = tamed(X, kernel) | ({"gamma": 5} if kernel["kernel"] == "rbf" else {})
    last, y = (
        end(labelled(X, labels, method=method, C=np.inf, max_steps=STEPS, **kernel)),
        2 * labels - 1,
    )
    if last.status is Status.INSEPARABLE:
        points, shares = last.overlap.points, last.overlap.shares
        beta, K = shares * y[points], gram(X[points], **kernel)
        assert (shares.sum(), beta.sum()) == approx((2, 0), abs=1e-9)
        assert beta @ K @ beta <= 1e-9 * max(K.max(), 1)
    elif last.status is Status.CONVERGED:
        assert (y * last.function(X)).min() == approx(1, abs=1e-3)
    else:
        assert (method, last.state.t) == ("smo", STEPS)


@given(tables(), st.sampled_from(["primal", "dual"]), st.sampled_from([1, 0.1]))
def test_the_perceptron_takes_the_textbooks_steps(table, method, rate):
    X, labels = table
    whole = np.column_stack([np.rint(10 * X), np.full(len(X), 10)]).astype(int)
    Z, w, i = whole * (2 * labels - 1)[:, None], np.zeros(3, int), 0
    steps = moments(labelled(X, labels, "perceptron", method=method, rate=rate, max_steps=60))
    for moment in steps:
        wrong = np.roll(Z @ w <= 0, -i)
        assert wrong.any()
        i = (i + wrong.argmax()) % len(Z)
        assert moment.state.points == (i,)
        w, i = w + Z[i], i + 1
        assert [*moment.weights.w, moment.weights.b] == approx(rate * w / 10, abs=1e-9)
    assert (steps[-1].status is Status.CONVERGED) == (Z @ w > 0).all()


def exact_fit(x, y, degree, ridge=0):
    """The normal equations, in fractions. Gives f at each point, and the rank."""
    A = np.array([[Fraction(str(v)) ** k for k in range(degree + 1)] for v in x])
    M = A.T @ np.column_stack([A, [Fraction(str(v)) for v in y]])
    for k in range(1, degree + 1):
        M[k, k] += ridge
    pivots = []
    for k in range(degree + 1):
        if M[k, k]:
            pivots.append(k)
            M[k] /= M[k, k]
            for row in set(range(degree + 1)) - {k}:
                M[row] -= M[row, k] * M[k]
    return (A[:, pivots] @ M[pivots, -1]).astype(float), len(pivots)


@given(
    PLACES, st.integers(1, 6), st.sampled_from([0, 2]), st.sampled_from([0, 2000]), st.booleans()
)
def test_the_closed_form_is_the_exact_fit(places, degree, ridge, offset, stray):
    x, y = np.array(places, float).T
    x = np.round(x + offset, 1)
    x[0] = 99_999 if stray else x[0]
    last = end(regression(x, y, method="exact", degree=degree, ridge=ridge))
    if last.status is Status.UNRESOLVED:  # Ridge weighs the plain powers, however alike they are.
        assert ridge and degree > 3 and x.max() > 100
        return
    f, rank = exact_fit(x, y, degree, ridge)
    assert last.status is (Status.CONVERGED if rank > degree else Status.UNDETERMINED)
    assert last.f == approx(f, abs=1e-4 * (1 + np.ptp(y)))
    assert len(last.weights.undecided) == degree + 1 - rank


@pytest.mark.parametrize("method", ["gradient", "sgd"])
@given(places=PLACES)
def test_every_step_of_descent_follows_the_gradient(method, places):
    x, y = np.array(places, float).T
    w = b = 0.0
    for moment in moments(regression(x, y, method=method, max_steps=20)):
        used = list(moment.state.points) or slice(None)
        errors, rate = w * x[used] + b - y[used], moment.state.rate
        w, b = w - rate * np.mean(errors * x[used]), b - rate * np.mean(errors)
        assert moment.f == approx(w * x + b, abs=1e-9)
