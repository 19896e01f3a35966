"""Many classes on one timeline, and standardising."""

from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron, Ridge
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground.core.outcome import CannotTrain, Status
from playground.core.run import END, Run, shortcut
from playground.core.work import finish
from playground.models import MODELS
from tests.helpers import blobs, end, frame, labelled, regression, three_points

IRIS = load_iris(return_X_y=True)


def test_steps_count_back_from_the_end_and_stop_at_both_ends():
    run = Run(three_points("perceptron"))
    assert [finish(run.reach(step)).step for step in (2, END, -3, 99, -99)] == [2, 7, 5, 7, 0]
    assert [finish(run.reach(step)).status for step in (6, 7)] == [None, Status.CONVERGED]


@pytest.mark.parametrize(
    ("classes", "kernel", "method"),
    [(3, "linear", "smo"), (4, "poly", "exact"), (5, "rbf", "smo"), (10, "rbf", "exact")],
)
def test_one_versus_one_agrees_with_scikit_learn(classes, kernel, method):
    X, labels = blobs(classes, 20 * classes, 3, classes=classes)
    document = labelled(X, labels, method=method, kernel=kernel, gamma=0.2).prepared(test_share=0.4)
    ours, training = frame(document), ~document.data.held_out
    theirs = SVC(kernel=kernel, gamma=0.2, coef0=1, tol=1e-9, decision_function_shape="ovo")
    theirs.fit(X[training], labels[training])
    # LIBSVM takes the first class of a pair as positive.
    outputs = np.column_stack([moment.outputs for moment in ours.moments])
    assert outputs == approx(-theirs.decision_function(X), abs=5e-3)
    assert np.array_equal(ours.predicted, theirs.predict(X))
    assert np.array_equal(ours.support_rows, np.flatnonzero(training)[np.sort(theirs.support_)])


def test_each_pair_of_perceptrons_agrees_with_scikit_learn():
    X, labels = blobs(0, 40, 6, gap=12, classes=4)
    last = frame(labelled(X, labels, "perceptron"))
    assert (last.status, last.scores().accuracy) == (Status.CONVERGED, 1)
    for moment in last.moments:
        rows = np.isin(labels, moment.part.pair)
        theirs = Perceptron(shuffle=False, tol=None).fit(X[rows], labels[rows])
        assert moment.weights.w == approx(theirs.coef_[0])


@pytest.mark.parametrize("method", ["smo", "exact"])
def test_iris_has_its_known_mistakes(method):
    raw = frame(labelled(*IRIS, method=method))
    bent = frame(labelled(*IRIS, method=method, kernel="rbf", gamma=0.25, standardize=True))
    assert raw.document.data.ids[raw.wrong].tolist() == [84]
    assert bent.document.data.ids[bent.wrong].tolist() == [78, 84, 120, 134]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_nothing_separates_iris_by_its_petals_and_the_worst_pair_is_reported(kernel):
    document = replace(labelled(*IRIS, method="exact", kernel=kernel, C=np.inf), axes=(2, 3))
    last = frame(document.prepared(all_features=False))
    assert [m.status for m in last.moments] == [Status.CONVERGED] * 2 + [Status.INSEPARABLE]
    assert last.status is Status.INSEPARABLE
    assert IRIS[0][[70, 126, 138], 2:].tolist() == [[4.8, 1.8]] * 3
    if kernel == "rbf":
        third = last.moments[2]
        assert document.data.ids[third.part.rows[third.overlap.points]].tolist() == [71, 127]


def test_one_timeline_passes_through_the_pairs_in_turn():
    X, labels = blobs(1, 24, 4, gap=9, classes=4)
    pairs = list(combinations(range(4), 2))
    alone = [np.isin(labels, pair) for pair in pairs]
    lengths = [frame(labelled(X[rows], labels[rows], "perceptron")).step for rows in alone]
    run = Run(labelled(X, labels, "perceptron"))
    frames = [finish(run.reach(step)) for step in range(1, sum(lengths) + 1)]
    assert [(f.moment.part.pair, f.moment.state.t) for f in frames] == [
        (pair, t + 1) for pair, length in zip(pairs, lengths, strict=True) for t in range(length)
    ]
    assert [f.status for f in frames] == [None] * (sum(lengths) - 1) + [Status.CONVERGED]
    earlier = finish(run.reach(lengths[0] + 1))
    assert [m.state.t for m in earlier.moments] == [lengths[0], 1, 0, 0, 0, 0]
    assert [m.part.pair for m in earlier.voters] == pairs[:2]


def test_a_class_without_training_points_is_in_no_pair_and_never_wins():
    document = labelled(*blobs(2, 30, classes=3), method="exact")
    last = frame(document.with_data(replace(document.data, held_out=document.data.labels == 0)))
    assert [m.part.pair for m in last.moments] == [(1, 2)]
    assert last.scores(test=True).accuracy == 0


@pytest.mark.parametrize("held_out", [False, True])
def test_a_drag_retrains_only_its_own_pairs_and_gives_the_cold_answer(held_out):
    document = labelled(*blobs(3, 45, classes=3), kernel="rbf", gamma=0.5).prepared(test_share=0.2)
    data, fixed = document.data, Run(document).calibration
    before = finish(shortcut(document, None, fixed))
    row = np.flatnonzero((data.labels == 2) & (data.held_out == held_out))[:1]
    moved = document.with_data(data.moved(row, (0.3, -0.2)))
    warm, cold = finish(shortcut(moved, before, fixed)), finish(shortcut(moved))
    kept = [new.state is old.state for new, old in zip(warm.moments, before.moments, strict=True)]
    assert kept == [True, held_out, held_out]
    for ours, wanted in zip(warm.moments, cold.moments, strict=True):
        assert ours.outputs == approx(wanted.outputs, abs=1e-5)


@pytest.mark.parametrize("model", ["svm", "svr"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_warm_start_from_other_terms_gives_the_cold_answer(model, kernel):
    plain = (
        labelled(*blobs(3, 20)).with_model(MODELS[model]).with_settings(kernel=kernel, gamma=0.1)
    )
    squares = plain.prepared(expand=2)
    for old, new in permutations([plain, squares, squares.prepared(terms=(1, 0.5))], 2):
        warm, cold = finish(shortcut(new, finish(shortcut(old)))), finish(shortcut(new))
        assert warm.moment.outputs == approx(cold.moment.outputs, abs=1e-4)


def test_a_standardised_svm_is_fitted_on_training_rows_and_reports_the_files_units():
    X, labels = blobs(4, 80, 3)
    X = X * (1000, 1, 0.01) + (5e4, -3, 0)
    document = labelled(X, labels, method="exact", standardize=True).prepared(test_share=0.4)
    last, training = end(document), ~document.data.held_out
    scaler = StandardScaler().fit(X[training])
    theirs = SVC(kernel="linear", tol=1e-9).fit(scaler.transform(X[training]), labels[training])
    assert last.learner.problem.X == approx(scaler.transform(X[training]))
    assert X @ last.weights.w + last.weights.b == approx(
        theirs.decision_function(scaler.transform(X)), abs=1e-4
    )


@pytest.mark.parametrize("method", ["exact", "gradient"])
def test_standardised_ridge_is_fitted_on_training_rows_and_reports_the_files_units(method):
    rng = np.random.default_rng(5)
    X = rng.normal((2000, 0, 7), (10, 0.01, 0), (50, 3))
    y = X @ (0.3, 200, 0) + rng.normal(size=50)
    document = regression(X, y, method=method, ridge=5, standardize=True).prepared(test_share=0.3)
    weights, training = end(document).weights, ~document.data.held_out
    scaler = StandardScaler().fit(X[training])
    theirs = Ridge(5).fit(scaler.transform(X[training]), y[training])
    assert weights.w == approx(theirs.coef_ / scaler.scale_, rel=1e-4)
    assert X @ weights.w + weights.b == approx(theirs.predict(scaler.transform(X)), abs=1e-4)


def test_the_automatic_gamma_comes_from_the_training_rows():
    X, labels = blobs(6, 40, 3)
    document = labelled(X, labels, kernel="rbf").prepared(test_share=0.5)
    assert Run(document).calibration.gamma == approx(1 / X[~document.data.held_out].var(0).sum())
    assert Run(document.prepared(standardize=True)).calibration.gamma == approx(1 / 3)


def test_numbers_that_would_overflow_in_a_later_pair_are_refused_at_once():
    with pytest.raises(CannotTrain, match="TOO_LARGE"):
        Run(labelled([(0, 0), (1, 1), (1e60, 0)], [0, 1, 2]))
