"""The exact solver's ways with large problems: a first guess, pieces, and a bounded cache."""

import tracemalloc

import pytest
from pytest import approx
from sklearn.svm import SVC

from playground.core.outcome import Status
from playground.core.run import END, Run, shortcut
from playground.core.work import Job, finish
from playground.models.svm.learners import Kkt
from tests.helpers import blobs, labelled


@pytest.mark.parametrize(
    ("d", "settings"),
    [
        (2, {"kernel": "linear", "C": 10}),
        (90, {"kernel": "linear", "C": 0.1}),
        (2, {"kernel": "poly", "gamma": 0.3}),
        (2, {"kernel": "rbf", "gamma": 0.3, "C": 10}),
        (2, {"kernel": "rbf", "gamma": 100}),
        (8, {"kernel": "rbf", "gamma": 0.1}),
    ],
    ids=str,
)
def test_the_optimum_is_libsvms_from_cold_and_holds_after_a_drag(d, settings):
    X, labels = blobs(d, 1200, d, gap=3)
    document = labelled(X, labels, **settings)
    cold = finish(shortcut(document))
    theirs = SVC(coef0=1, tol=1e-5, **settings).fit(X, labels)
    assert cold.moment.f == approx(theirs.decision_function(X), abs=5e-3)

    row = cold.support_rows[:1]
    moved = document.with_data(document.data.moved(row, X[row] + 0.3))
    for last in (cold.moment, finish(shortcut(moved, cold)).moment):
        assert last.status is Status.CONVERGED
        assert Kkt.VIOLATED not in last.learner.kkt(last.state)
        assert last.function(last.part.X) == approx(last.f, abs=1e-6)
        assert last.alphas @ last.part.y == approx(0, abs=1e-8)


@pytest.mark.parametrize(
    ("model", "method"), [("svm", "smo"), ("svm", "exact"), ("perceptron", "dual")]
)
def test_no_kernel_learner_makes_an_n_by_n_matrix(model, method):
    """Among 20,000 points, that would take 3,200 MB."""
    document = labelled(*blobs(0, 20_000), model, method=method, kernel="rbf", gamma=100)
    tracemalloc.start()
    try:
        finish(Job(Run(document).reach(END)).attempt(700))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 150e6
