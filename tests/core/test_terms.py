"""A model that is given terms does what it would do on a table of those terms."""

import numpy as np
import pytest
from pytest import approx

import playground
from playground.core.functions import Grid, Weights
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.run import Run
from playground.core.scene import Scene
from playground.explain.blocks import unfolded
from playground.explain.hand import explain_hand
from playground.explain.names import term_names
from playground.explain.predict import explain_prediction
from playground.explain.steps import explain
from playground.files.documents import decode, encode
from tests.explain.pencil import check, text
from tests.helpers import EVERY_MODEL, blobs, end, every_method, frame, labelled, regression

X, LABELS = blobs(0, 24)
TERMS = np.column_stack([X[:, 0], X[:, 0] * X[:, 1], 2 * X[:, 1] ** 2])
CHOSEN = {"expand": 2, "terms": (1, 0, 0, 1, 2)}


def make(X, model, **settings):
    if EVERY_MODEL[model].task.name == "CLASSIFY":
        return labelled(X, LABELS, model, max_steps=30, **settings)
    return regression(X, np.cos(np.arange(len(X))), model, max_steps=30, **settings)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("model", "settings"),
    [
        *((model, {"method": method}) for model, method in every_method()),
        ("svm", {"kernel": "rbf"}),
    ],
    ids=str,
)
def test_every_model_sees_the_terms_as_columns(model, settings, standardize):
    settings = settings | {"standardize": standardize}
    document = make(X, model, **CHOSEN, **settings)
    mapped, plain = frame(document), end(make(TERMS, model, **settings))
    function = mapped.moment.function
    assert function(X) == approx(plain.f, abs=1e-8)
    assert plain.weights is None or mapped.moment.weights.w == approx(plain.weights.w)
    xs, ys = np.linspace(-1, 1, 7), np.linspace(0, 2, 5)
    on_grid = function.on_grid(Grid(np.zeros(2), 0, 1, xs, ys))
    assert on_grid[1] == approx(function(np.column_stack([xs, 0 * xs + ys[1]])), abs=1e-8)
    for shown in (frame(document, 1), mapped):
        check(list(unfolded(explain(shown, None))))
        check(explain_prediction(shown, None, X[0]))
        check(explain_hand(shown, None, Weights(np.array([1.0, 0]), 0.5), None))
    assert "cannot make" in text(explain_hand(mapped, None, Weights(np.ones(2), 0), None))


def test_the_terms_are_named_and_saved():
    document = make(X, "svm", **CHOSEN)
    assert term_names(document) == ("x1", "x1·x2", "2·x2²")
    assert decode(encode(Scene(document))).document == document


@pytest.mark.parametrize("model", ["svm", "svr"])
@pytest.mark.parametrize(("gamma", "coef0"), [(1, 1), (0.3, 0), (2, 0.5)])
def test_a_degree_two_kernel_agrees_with_its_terms(model, gamma, coef0):
    kernel = make(X, model, method="exact", kernel="poly", degree=2, gamma=gamma, coef0=coef0)
    written = kernel.written_out(end(kernel).learner.kernel)
    assert written.input_count == (5 if coef0 else 3)
    assert end(written).function(X + 1) == approx(end(kernel).function(X + 1), abs=1e-5)
    assert end(written).alphas == approx(end(kernel).alphas, abs=1e-5)


def test_for_regression_expand_is_the_degree():
    results = [
        playground.train(X, X[:, 0] ** 3, ridge=1, standardize=True, **{name: 2}).to_dict()
        for name in ("expand", "degree")
    ]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("points", "obstacle"),
    [(blobs(0, 24, 30)[0], Obstacle.TOO_MANY_TERMS), (X * 1e120, Obstacle.TOO_LARGE)],
)
def test_too_much_is_refused(points, obstacle):
    with pytest.raises(CannotTrain) as refusal:
        Run(make(points, "logistic", expand=3))
    assert refusal.value.obstacle is obstacle
