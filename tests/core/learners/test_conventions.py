"""Courses differ on ties, the bias and the scale of the loss. Each gets its own numbers."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from playground.core.outcome import CannotTrain, Status
from playground.models.perceptron.stopping import Cancellation
from tests.helpers import end, frame, labelled, regression, three_points

GATE = [(0, 0), (0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize("method", ["primal", "dual", "pocket"])
@pytest.mark.parametrize("rate", [1.0, 0.1])
@pytest.mark.parametrize(
    ("ties", "steps", "w", "b"),
    [("mistake", 18, (3, 2), -4), ("positive", 11, (2, 1), -3), ("negative", 10, (2, 1), -2)],
)
def test_the_and_gate(method, rate, ties, steps, w, b):
    last = frame(labelled(GATE, [0, 0, 0, 1], "perceptron", method=method, rate=rate, ties=ties))
    weights = last.moment.weights
    assert (last.status, last.step, last.scores().accuracy) == (Status.CONVERGED, steps, 1)
    assert [*weights.w, weights.b] == pytest.approx(rate * np.array([*w, b]))
    assert last.predict(np.array(GATE, float)).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("ties", ["positive", "negative"])
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_ties_hold_with_a_kernel(ties, kernel):
    settings = {"method": "dual", "kernel": kernel, "gamma": 1.0, "rate": 0.1, "ties": ties}
    last = frame(labelled(GATE, [0, 1, 1, 0], "perceptron", **settings))
    assert last.status is Status.CONVERGED
    assert last.predict(np.array(GATE, float)).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize("method", ["primal", "dual"])
def test_a_perceptron_through_the_origin(method):
    points = [(-1, -1), (1, 0), (-1, 10)]
    last = end(labelled(points, [1, 0, 1], "perceptron", method=method, bias=False))
    assert (last.state.t, last.weights.w.tolist(), last.weights.b) == (6, [-6, 5], 0)
    assert last.stop.evidence.radius == pytest.approx(101**0.5)


def test_classes_that_need_a_bias_are_proved_to():
    last = end(three_points("perceptron", bias=False))
    proof, problem = last.stop.evidence, last.learner.problem
    assert last.status is Status.INSEPARABLE
    assert isinstance(proof, Cancellation)
    assert proof.shares.sum() == pytest.approx(1)
    assert proof.shares * problem.y[proof.points] @ problem.X[proof.points] == pytest.approx(0)


def test_a_start_with_a_bias_is_refused_when_there_is_none():
    assert frame(three_points("perceptron", bias=False, start=(1, 2)), 0).moment.weights.b == 0
    with pytest.raises(CannotTrain):
        frame(three_points("perceptron", bias=False, start=(1, 2, 3)), 0)


@pytest.mark.parametrize(
    ("loss", "times"), [("half-mean", 1), ("mean", 2), ("half-sum", 3), ("sum", 6)]
)
def test_the_scale_of_the_loss_changes_the_step_but_not_the_answer(loss, times):
    document = regression([1, 2, 3], [2, 3, 5], rate=0.01, loss=loss)
    first = frame(document, 1).moment.weights
    assert (*first.w, first.b) == pytest.approx((times * 23 / 300, times / 30))
    assert frame(document, 0).moment.objective == pytest.approx(times * 38 / 6)
    for method in ("gradient", "sgd", "exact"):
        last = end(document.with_settings(rate=None, method=method, ridge=1.0))
        assert last.status is Status.CONVERGED
        assert (*last.weights.w, last.weights.b) == pytest.approx((1, 4 / 3), rel=0.02)


@pytest.mark.parametrize(
    ("loss", "w"), [("half-mean", 2), ("half-sum", 2), ("mean", 4), ("sum", 4)]
)
def test_sgd_steps_on_one_points_term_of_the_loss(loss, w):
    document = regression([1, 2], [2, 3], method="sgd", order="cyclic", rate=0.01, loss=loss)
    assert frame(document, 1).moment.weights.w == pytest.approx([w / 100])


@pytest.mark.parametrize("method", ["exact", "gradient"])
@pytest.mark.parametrize(
    ("degree", "ridge", "standardize"), [(1, 0, 0), (1, 0, 1), (2, 0, 1), (2, 3, 0)]
)
def test_regression_through_the_origin(method, degree, ridge, standardize):
    rng = np.random.default_rng(0)
    X, y = rng.normal(0.5, 1, (30, 2)), rng.normal(4, 1, 30)
    settings = {"method": method, "degree": degree, "ridge": ridge, "standardize": standardize}
    last = end(regression(X, y, bias=False, **settings))
    fit = Ridge(ridge, fit_intercept=False) if ridge else LinearRegression(fit_intercept=False)
    fit.fit(PolynomialFeatures(degree, include_bias=False).fit_transform(X), y)
    assert (last.status, last.weights.b) == (Status.CONVERGED, 0)
    assert last.weights.w == pytest.approx(fit.coef_, abs=1e-4)


@pytest.mark.parametrize("method", ["exact", "gradient", "sgd"])
def test_with_no_bias_only_a_column_of_zeros_is_undetermined(method):
    same = end(regression([2, 2], [1, 3], bias=False, method=method))
    assert same.weights.w == pytest.approx([1], rel=0.01)
    assert end(regression([0, 0], [1, 3], bias=False, method=method)).status is Status.UNDETERMINED
