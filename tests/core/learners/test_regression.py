from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

from playground.core.outcome import Status
from tests.helpers import end, frame, moments, regression

METHODS = ["exact", "gradient", "sgd"]


def noisy_line(x, seed=0):
    return 2 * (x - x[0]) + 1 + np.random.default_rng(seed).normal(size=len(x))


@pytest.mark.parametrize("seed", range(12))
def test_the_closed_form_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(1, 2, (50, 1 + seed % 3)), rng.normal(size=50)
    degree, ridge = 1 + seed % 4, [0, 0.1, 30][seed // 4]
    last = end(regression(X, y, method="exact", degree=degree, ridge=ridge))
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    theirs = Ridge(ridge, solver="svd").fit(terms, y)
    assert last.weights.w == approx(theirs.coef_, rel=1e-6, abs=1e-9)
    assert last.weights.b == approx(theirs.intercept_)
    squares = ((theirs.predict(terms) - y) ** 2).sum()
    assert last.objective == approx((squares + ridge * theirs.coef_ @ theirs.coef_) / 100)


def test_degree_ten_keeps_its_digits_far_from_the_origin():
    """The reference solves the normal equations in exact fractions."""
    x = np.linspace(-9, -3, 40)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.01, 40)
    A = np.array(
        [[Fraction(v) ** k for k in range(11)] + [Fraction(t)] for v, t in zip(x, y, strict=True)]
    )
    system = A[:, :-1].T @ A
    for k in range(11):
        system[k] /= system[k, k]
        for other in set(range(11)) - {k}:
            system[other] -= system[other, k] * system[k]
    weights = end(regression(x, y, method="exact", degree=10)).weights
    assert [weights.b, *weights.w] == approx(system[:, -1].astype(float), rel=1e-9)


def test_a_huge_offset_keeps_the_slope():
    x = 1e9 + np.arange(10)
    assert end(regression(x, 2 * (x - 1e9) + 1, method="exact")).weights.w == approx([2])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("x", [-0.0125, 0, 7])
def test_equal_x_is_undetermined(method, x):
    last = end(regression([x] * 3, [1, 2, 4], method=method))
    assert (last.status, last.weights.undecided) == (Status.UNDETERMINED, (0,))
    assert last.f == approx([7 / 3] * 3, rel=0.01)


def test_a_degree_above_the_points_is_undetermined_until_ridge_decides():
    assert (
        end(regression([1, 2, 3], [1, 0, 2], method="exact", degree=5)).status
        is Status.UNDETERMINED
    )
    assert (
        end(regression([1, 2, 3], [1, 0, 2], method="exact", degree=5, ridge=1)).status
        is Status.CONVERGED
    )


def test_one_step_is_the_textbook_rule():
    first = moments(regression([1, 2, 3], [2, 4, 9], rate=0.1, max_steps=1))[0]
    assert (*first.weights.w, first.weights.b) == approx((0.1 * 37 / 3, 0.1 * 5))


@pytest.mark.parametrize("method", ["gradient", "sgd"])
def test_the_default_rate_never_diverges(method):
    x = np.arange(100.0)
    document = regression(x, noisy_line(x), method=method, max_steps=3000)
    last = end(document)
    assert last.status is Status.STEP_LIMIT
    assert last.objective < frame(document, 0).moment.objective / 100


def test_standardising_makes_descent_quick_and_reports_the_same_weights():
    x = np.arange(100.0)
    last = end(regression(x, noisy_line(x), standardize=True))
    assert (last.status, last.state.t) == (Status.CONVERGED, 1)
    assert (*last.weights.w, last.weights.b) == approx(tuple(np.polyfit(x, noisy_line(x), 1)))


@pytest.mark.parametrize("rate", [0.1, 1e30])
def test_too_high_a_rate_diverges_and_gives_the_limit(rate):
    x = np.arange(100.0)
    last = end(regression(x, noisy_line(x), rate=rate))
    assert last.status is Status.DIVERGED
    assert last.stop.evidence.rate_limit == approx(2 / 3284.246, rel=1e-5)
    assert np.isfinite(last.objective)


@pytest.mark.parametrize("method", ["gradient", "sgd"])
def test_years_never_give_a_false_convergence(method):
    x = np.arange(2000.0, 2021)
    last = end(regression(x, noisy_line(x), method=method, max_steps=3000))
    assert last.status is Status.STEP_LIMIT
    assert last.objective > 10 * last.stop.evidence.best_loss


@pytest.mark.parametrize(("method", "error"), [("gradient", 1e-4), ("sgd", 2e-2)])
@pytest.mark.parametrize("seed", range(4))
def test_descent_arrives_at_the_closed_form(method, error, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 1 + seed))
    y = X @ rng.normal(size=1 + seed) + 3 + rng.normal(0, 0.5, 40)
    last, best = (end(regression(X, y, method=m, ridge=seed)) for m in (method, "exact"))
    assert last.status is Status.CONVERGED
    assert last.weights.w == approx(best.weights.w, abs=error)
