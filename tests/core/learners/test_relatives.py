"""Logistic regression, least squares, hinge descent, SVR and the lasso: by pencil, beside
scikit-learn, and on the points that people really enter.
"""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog
from sklearn.linear_model import ElasticNet, LogisticRegression, RidgeClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVR

import playground
from playground.core.learner import Answer
from playground.core.outcome import Status
from playground.core.run import shortcut
from playground.core.work import finish
from playground.explain.blocks import unfolded
from playground.explain.steps import explain
from playground.files.examples.catalogue import example
from playground.files.exports.script import script
from playground.models import MODELS
from tests.core.learners.test_what_people_enter import (
    COSTS,
    KERNELS,
    PLACES,
    gram,
    tables,
    tamed,
)
from tests.explain.pencil import text
from tests.helpers import blobs, end, frame, labelled, moments, regression, three_points


def theta(moment):
    return [*moment.weights.w, moment.weights.b]


def wave(n=40):
    rng = np.random.default_rng(0)
    x = rng.uniform(-2, 2, n)
    return x[:, None], np.sin(2 * x) + x + 0.2 * rng.normal(size=n)


# Logistic regression

ODDS = [[0]] * 4 + [[1]] * 4, [1, 0, 0, 0, 1, 1, 1, 0]  # 1 to 3 at x = 0, and 3 to 1 at x = 1


@pytest.mark.parametrize(("method", "error"), [("newton", 1e-7), ("gradient", 1e-4), ("sgd", 0.05)])
def test_logistic_weights_are_the_log_odds(method, error):
    document = labelled(*ODDS, "logistic", method=method)
    assert frame(document, 0).moment.objective == approx(math.log(2))
    assert end(document).status is Status.CONVERGED
    assert theta(end(document)) == approx([math.log(9), -math.log(3)], abs=error)


def test_the_first_logistic_steps_by_pencil():
    assert theta(frame(labelled(*ODDS, "logistic"), 1).moment) == approx([2, -1])
    step = frame(labelled(*ODDS, "logistic", method="gradient", rate=1), 1)
    assert theta(step.moment) == approx([1 / 8, 0])


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("ridge", "expand"), [(0, 1), (0.1, 1), (1, 6)])
def test_logistic_agrees_with_scikit_learn(ridge, expand, bias):
    X, labels = blobs(0, 80)
    last = end(labelled(X / 3, labels, "logistic", ridge=ridge, expand=expand, bias=bias))
    peer = LogisticRegression(
        C=1 / (ridge or 1e-14), fit_intercept=bias, solver="newton-cholesky", tol=1e-12
    ).fit(PolynomialFeatures(expand, include_bias=False).fit_transform(X / 3), labels)
    assert theta(last) == approx([*peer.coef_[0], *peer.intercept_], abs=1e-6)


@pytest.mark.parametrize("method", ["newton", "gradient", "sgd"])
def test_on_separable_classes_w_grows_for_ever(method):
    document = three_points("logistic", method=method)
    last = frame(document)
    assert last.status is Status.UNBOUNDED and not last.wrong.any()
    steps = (last.step // 4, last.step // 2, last.step)
    lengths = [np.linalg.norm(frame(document, step).moment.weights.w) for step in steps]
    assert lengths[0] < lengths[1] < lengths[2]
    assert "no weights are best" in text(explain(last, None))
    assert end(document.with_settings(ridge=1, method="newton")).status is Status.CONVERGED


@given(tables(), st.sampled_from([0, 0.01, 1]), st.booleans())
def test_newton_finds_the_least_loss_if_and_only_if_there_is_one(table, ridge, bias):
    X, labels = table
    last = end(labelled(X, labels, "logistic", ridge=ridge, bias=bias))
    A = np.column_stack([X, np.ones(len(X))]) if bias else X
    V = A * (2 * labels - 1)[:, None]
    gain = -linprog(-V.sum(axis=0), A_ub=-V, b_ub=np.zeros(len(V)), bounds=(-1, 1)).fun
    if not ridge and gain > 1e-7:  # Some direction helps a point and harms none.
        assert last.status is Status.UNBOUNDED
        others = np.setdiff1d(np.arange(len(X)), last.stop.evidence.touching)
        assert ((2 * labels - 1) * last.f > 0)[others].all()
        return
    decided = ridge or np.linalg.matrix_rank(A) == A.shape[1]
    assert last.status is (Status.CONVERGED if decided else Status.UNDETERMINED)
    errors = (1 + np.tanh((X @ last.weights.w + last.weights.b) / 2)) / 2 - labels
    slopes = errors @ A + ridge * np.append(last.weights.w, [0] * bias)
    assert slopes == approx(0, abs=1e-4)


def test_the_threshold_moves_the_verdicts_and_not_the_weights():
    X, labels = blobs(0, 80)
    usual, strict = (frame(labelled(X, labels, "logistic", threshold=t)) for t in (0.5, 0.8))
    assert theta(usual.moment) == theta(strict.moment)
    p = 1 / (1 + np.exp(-usual.moment.f))
    assert np.array_equal(strict.predict(X), p > 0.8) and ((p > 0.5) & (p < 0.8)).any()


def test_a_stray_point_on_its_own_side_changes_nothing():
    X, labels = ODDS
    last = end(labelled([*X, [1e7]], [*labels, 1], "logistic"))
    assert last.status is Status.CONVERGED
    assert theta(last) == approx([math.log(9), -math.log(3)], abs=1e-6)


# Least squares and Adaline


@pytest.mark.parametrize("method", ["exact", "gradient", "sgd"])
def test_least_squares_is_regression_on_the_labels(method):
    X, labels = blobs(1, 20)
    last = end(labelled(X, labels, "least-squares", method=method, ridge=2, tolerance=0.01))
    peer = RidgeClassifier(alpha=2).fit(X, labels)
    error = 1e-9 if method == "exact" else 0.02
    assert theta(last) == approx([*np.ravel(peer.coef_), *peer.intercept_], abs=error)


def test_adaline_by_pencil():
    document = three_points("least-squares", method="sgd", order="cyclic", rate=0.1)
    assert theta(frame(document, 1).moment) == approx([0.3, 0.3, 0.1])
    assert theta(frame(document, 2).moment) == approx([-0.18, -0.06, -0.02])
    assert "on the right side" in text(explain(frame(document, 2), None))


def test_far_points_drag_least_squares_but_not_the_svm():
    far = example("far-points").scene().document
    X, labels = far.data.values, far.data.labels
    near = X[:, 0] < 2
    assert frame(far).wrong.any()
    assert not frame(labelled(X[near], labels[near], "least-squares", method="exact")).wrong.any()
    with_far, without = (end(labelled(X[k], labels[k], method="exact")) for k in (..., near))
    assert theta(with_far) == approx(theta(without))


# The hinge method


def test_hinge_steps_by_pencil():
    document = three_points("svm", method="hinge", rate=0.1)
    assert theta(frame(document, 1).moment) == approx([0.6, 0.5, 0.1])
    assert theta(frame(document, 2).moment) == approx([0.44, 0.35, 0])


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_hinge_descent_reaches_the_svms_answer(C):
    document = labelled(*blobs(0), method="hinge", C=C)
    last, best = end(document), finish(shortcut(document)).moment
    assert last.status is Status.CONVERGED
    assert best.objective <= last.objective <= 1.001 * best.objective
    assert theta(last) == approx(theta(best), abs=0.1)


@given(tables(), COSTS)
def test_every_hinge_step_follows_the_subgradient(table, C):
    X, labels = table
    y, w, b = 2 * labels - 1, np.zeros(2), 0.0
    for moment in moments(labelled(X, labels, method="hinge", C=C, max_steps=8)):
        short, rate = y * (X @ w + b) < 1 - 1e-11, moment.state.rate
        w, b = w - rate * (w - C * (y * short) @ X), b + rate * C * (y @ short)
        assert moment.f == approx(X @ w + b, abs=1e-8)


# Support vector regression


@pytest.mark.parametrize("method", ["smo", "exact"])
def test_the_flattest_tube_by_pencil(method):
    last = end(regression([0, 1, 2], [0, 2, 4], "svr", method=method, epsilon=0.5, C=10))
    assert theta(last) == approx([1.5, 0.5])
    assert last.alphas == approx([-0.75, 0, 0.75]) and last.objective == approx(1.125)


@pytest.mark.parametrize("method", ["smo", "exact"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_svr_agrees_with_scikit_learn(kernel, method):
    X, y = wave()
    numbers = {"kernel": kernel, "C": 2, "epsilon": 0.2, "gamma": 0.5, "coef0": 1}
    last = end(regression(X, y, "svr", method=method, **numbers))
    peer = SVR(tol=1e-9, **numbers).fit(X, y)
    assert last.function(X) == approx(peer.predict(X), abs=1e-3)
    assert last.support_rows.tolist() == peer.support_.tolist()


@given(
    PLACES,
    KERNELS,
    COSTS,
    st.sampled_from([0, 0.1, 1, 1000]),
    st.sampled_from([1, 1e5]),
    st.sampled_from(["smo", "exact"]),
)
def test_svr_closes_the_gap(places, kernel, C, epsilon, unit, method):
    X, y = np.array(places, float)[:, :1], np.array(places, float)[:, 1] * unit
    kernel = tamed(X, kernel)
    last = end(
        regression(X, y, "svr", method=method, C=C, epsilon=epsilon, max_steps=200, **kernel)
    )
    alpha, sums = last.alphas, gram(X, **kernel) @ last.alphas
    dual = alpha @ y - epsilon * np.abs(alpha).sum() - alpha @ sums / 2
    assert np.abs(alpha).max() <= C and abs(alpha.sum()) <= 1e-9 * C
    assert last.objective == approx(dual, rel=1e-4, abs=1e-4)
    if last.state.t < 200:
        slack = np.abs(y - sums - last.bias) - epsilon - 1e-4 * unit
        assert last.status is Status.CONVERGED
        assert alpha @ sums / 2 + C * slack[slack > 0].sum() <= dual + 1e-3 * (1 + dual)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_svr_on_many_points_gives_one_answer_from_cold_and_from_near(kernel):
    X, y = wave(500)
    first = finish(shortcut(regression(X, y, "svr", kernel=kernel, gamma=1)))
    y[0] += 3
    moved = regression(X, y, "svr", kernel=kernel, gamma=1)
    warm, cold = finish(shortcut(moved, first)), finish(shortcut(moved))
    assert warm.status is cold.status is Status.CONVERGED
    assert warm.moment.f == approx(cold.moment.f, abs=1e-4)


# The lasso


@pytest.mark.parametrize("method", ["coordinate", "exact"])
@pytest.mark.parametrize(("lasso", "w"), [(0.5, 1.5), (1.5, 0.5), (2, 0), (9, 0)])
def test_the_lasso_takes_its_price_off_the_slope(method, lasso, w):
    last = end(regression([1, 3], [3, 7], method=method, lasso=lasso))
    assert theta(last) == approx([w, 5 - 2 * w])


@pytest.mark.parametrize("method", ["coordinate", "exact"])
@pytest.mark.parametrize(("ridge", "bias"), [(0, True), (4, True), (0, False)])
def test_the_lasso_agrees_with_scikit_learn(method, ridge, bias):
    X, y = wave()
    last = end(regression(X, y, method=method, degree=4, lasso=0.1, ridge=ridge, bias=bias))
    alpha = 0.1 + ridge / len(y)
    peer = ElasticNet(alpha, l1_ratio=0.1 / alpha, fit_intercept=bias, tol=1e-12, max_iter=10**5)
    peer.fit(X ** np.arange(1, 5), y)
    assert theta(last) == approx([*peer.coef_, peer.intercept_], abs=1e-4)
    assert np.array_equal(last.weights.w == 0, peer.coef_ == 0)


@given(PLACES, st.integers(1, 4), st.sampled_from([0.01, 1, 30]))
def test_each_coordinate_step_lowers_the_loss_towards_the_exact_answer(places, degree, lasso):
    x, y = np.array(places, float).T
    document = regression(x, y, method="coordinate", degree=degree, lasso=lasso, max_steps=12)
    best, A = finish(shortcut(document)).moment, x[:, None] ** np.arange(1, degree + 1)
    pulls = (y - best.f) @ (A - A.mean(axis=0)) / len(x)
    error, used = 1e-7 * (1 + A.std(axis=0)) * (1 + y.std()), best.state.w != 0
    assert best.status is Status.CONVERGED and (np.abs(pulls) <= lasso + error).all()
    assert (np.abs(pulls - lasso * np.sign(best.state.w)) <= error)[used].all()
    for moment in moments(document):
        assert np.count_nonzero(moment.state.w != moment.before.w) <= 1
        before = moment.learner.objective(moment.before)
        assert best.objective - 1e-7 <= moment.objective <= before + 1e-7


# All of them

X3, LABELS3 = blobs(4, 45, gap=2.5, classes=3)
DOCUMENTS = {
    "logistic": labelled(*blobs(0), "logistic", ridge=0.5, threshold=0.7, standardize=True),
    "logistic of three": labelled(X3, LABELS3, "logistic", ridge=1, expand=2),
    "least squares": labelled(X3, LABELS3, "least-squares", method="exact", bias=False),
    "hinge": labelled(*blobs(0), method="hinge"),
    "svr": regression(*wave(), "svr", standardize=True),
    "rbf svr": regression(*wave(), "svr", kernel="rbf"),
    "lasso": regression(*wave(), method="coordinate", lasso=0.1, ridge=1, degree=3),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_script_gets_the_same_answer(name, capsys):
    document = DOCUMENTS[name]
    best, found = finish(shortcut(document)), {}
    exec(finish(script(document)), found)
    score = best.scores().accuracy if document.classifies else best.scores().r2
    assert float(capsys.readouterr().out.split()[-1]) == approx(score, abs=1e-4)
    assert np.ravel(found["b"])[-1] == approx(best.moments[-1].bias, abs=1e-3)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_check_refuses_an_answer_that_is_off(name):
    document = DOCUMENTS[name]
    last = end(document)
    right = last.learner.function(last.state)
    for function, verdict in ((right, True), (replace(right, b=right.b + 0.2), False)):
        answer = Answer(function, last.alphas)
        check = document.model.check(last.learner.problem, document.settings, answer)
        assert finish(check) is verdict


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_step_has_three_depths(name):
    document = DOCUMENTS[name]
    blocks = explain(frame(document, 1), None)
    assert {"why", "working"} <= {getattr(block, "key", "") for block in blocks}
    assert len(list(unfolded(blocks))) > len(blocks) + 4


@pytest.mark.parametrize(
    "options",
    [
        {"model": "logistic"},
        {"model": "least-squares"},
        {"model": "svr"},
        {"lasso": 0.01},
    ],
    ids=str,
)
def test_a_command_gives_the_optimum_at_once(options):
    X, labels = blobs(0)
    classifies = options.get("model") in ("logistic", "least-squares")
    y = labels if classifies else X[:, 0] + labels
    result = playground.train(X * [1, 50] + 1000, y, **options).to_dict()
    assert result["status"] == "converged" and result["steps"] < 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "regression", "lasso": 1, "method": "sgd"}, "coordinate"),
        ({"model": "svm", "method": "hinge", "kernel": "rbf"}, "linear kernel"),
        ({"model": "svm", "method": "hinge", "C": math.inf}, "finite C"),
        ({"model": "svr", "epsilon": -1}, "epsilon"),
        ({"model": "svr", "method": "hinge"}, "method"),
        ({"model": "regression", "expand": 2, "degree": 3}, "one setting"),
        ({"model": "svm", "expand": 2, "terms": (1, 1)}, "5 factors"),
    ],
)
def test_options_that_clash_are_refused(options, cause):
    assert options["model"] in MODELS
    with pytest.raises(ValueError, match=cause):
        playground.train(*blobs(0), **options)
