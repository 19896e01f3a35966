"""The readout, the table of points, a prediction and a line fitted by hand."""

import re

import numpy as np
import pytest
from sklearn.svm import SVC

from playground.core.functions import Weights
from playground.core.run import shortcut
from playground.core.work import finish
from playground.explain.hand import explain_hand
from playground.explain.point_columns import point_columns
from playground.explain.predict import explain_prediction
from playground.explain.readout import readout, score_line
from playground.explain.status import headline
from playground.explain.steps import explain
from tests.explain.pencil import lines, result, text
from tests.helpers import blobs, five_points, frame, labelled, regression, three_points, xor


def readings(document, step=-1):
    return {reading.label: reading.value for reading in readout(frame(document, step), None)}


def columns(document, pair=None):
    return {column.name: column for column in point_columns(frame(document), pair)}


def by_hand(document, w, b):
    weights = Weights(np.array(w, float), b)
    return explain_hand(frame(document, 0), None, weights, finish(shortcut(document)))


def test_the_readout_of_each_model():
    assert readings(three_points("perceptron"), 4) == {
        "w": "(0, 0)",
        "b": "−2",
        "Loss": "4",
        "Mistakes": "2 of 3",
    }
    assert readings(five_points("svm", C=np.inf)) == {
        "w": "(−1, 2)",
        "b": "−2",
        "Dual value": "2.5",
        "Mistakes": "0 of 5",
        "Support vectors": "3",
    }
    line = regression([0.1, 0.2, 0.7], [0.3, 0.6, 2.1], method="exact", standardize=True)
    assert readings(line) == {"w": "3", "b": "0", "Loss": "0", "R²": "1"}


def test_the_readout_makes_nothing_up():
    assert readings(xor("svm", C=np.inf)) == {"w": "—", "b": "—"}
    assert readings(regression([2, 2], [1, 3], method="exact"))["w"] == "—"
    assert "w" not in readings(xor("svm", kernel="rbf"))


def test_a_wandering_perceptron_shows_its_best_so_far():
    assert readings(xor("perceptron"))["Best so far"] == "1"


def test_score_lines():
    hard = frame(three_points("svm", C=np.inf))
    assert score_line(hard) == "0 mistakes, margin 1.41, 2 support vectors"
    assert score_line(frame(xor("svm", C=np.inf))) == "Inseparable"
    fit = regression([1, 2, 3], [2, 4, 9], method="exact")
    assert score_line(frame(fit)) == "loss 0.25, R² 0.9423"


def test_the_five_points_table():
    table = columns(five_points("svm"))
    assert table["y·f"].values == pytest.approx([1, 5 / 3, 1, 1, 1 / 3], abs=1e-5)
    assert table["y·f/‖w‖"].values == pytest.approx(table["y·f"].values * 3 / 20**0.5, abs=1e-5)
    assert table["ξ"].values.tolist() == [0, 0, 0, 0, pytest.approx(2 / 3, abs=1e-5)]
    states = [table["KKT"].words[int(code)] for code in table["KKT"].values]
    assert states == ["on margin", "outside", "on margin", "on margin", "at C"]


def test_the_table_counts_updates_and_measures_in_feature_space():
    assert columns(three_points("perceptron"))["Updates"].values.tolist() == [2, 0, 5]
    table = columns(xor("svm", kernel="poly", degree=2, gamma=1.0))
    assert table["y·f/‖w‖"].values == pytest.approx([2**0.5] * 4)


def test_the_table_leaves_out_other_classes_and_test_points():
    document = labelled(*blobs(0, 30, classes=3)).prepared(test_share=0.2)
    table, outside = columns(document, (0, 2)), document.data.labels == 1
    assert (np.isnan(table["y·f"].values) == outside).all()
    assert (np.isnan(table["α"].values) == outside | document.data.held_out).all()


def test_a_linear_svms_prediction_is_also_given_by_inner_products():
    shown = frame(three_points("svm", C=np.inf))
    assert lines(explain_prediction(shown, None, np.array([4, 2.0])))[2:] == [
        "f(x) = w·x + b = 0.5×4 + 0.5×2 − 2 = 1",
        "The same, from the points with α > 0 alone:",
        "α1·y1·⟨x1, x⟩ = 0.25×1×18 = 4.5",
        "α3·y3·⟨x3, x⟩ = 0.25×(−1)×6 = −1.5",
        "f(x) = 4.5 − 1.5 − 2 = 1",
    ]


def test_a_flat_prediction():
    shown = frame(three_points("perceptron"))
    assert lines(explain_prediction(shown, None, np.array([4, 0.5]))) == [
        "f(x) > 0, so the class is c1.",
        "x = (4, 0.5)",
        "f(x) = w·x + b = 1×4 + 1×0.5 − 3 = 1.5",
    ]
    assert "neither class" in text(explain_prediction(shown, None, np.array([0.1, 2.9])))


def test_a_kernel_prediction_agrees_with_scikit_learn_and_puts_large_terms_first():
    X, labels = blobs(0, 40)
    x = np.array([0.3, -0.2])
    blocks = explain_prediction(frame(labelled(X, labels, kernel="rbf", gamma=0.5)), None, x)
    reference = SVC(gamma=0.5, tol=1e-8).fit(X, labels)
    assert result(blocks, "f(x)") == pytest.approx(reference.decision_function([x])[0], rel=1e-3)
    K = np.exp(-0.5 * np.square(reference.support_vectors_ - x).sum(axis=1))
    largest = reference.support_[np.argsort(-np.abs(reference.dual_coef_[0] * K))[:3]] + 1
    assert re.findall(r"^α(\d+)", text(blocks), re.M) == list(map(str, largest))


def test_the_vote_agrees_with_the_canvas():
    X, labels = blobs(1, 24, classes=4)
    shown = frame(labelled(X, labels, method="exact"))
    for x, label in zip(X, shown.predicted, strict=True):
        assert f" c{label}" in lines(explain_prediction(shown, None, x))[0]


def test_scaling_a_line_changes_only_its_functional_margin():
    document = three_points("svm", C=np.inf)
    once, twice = by_hand(document, [1, 0], -2.0), by_hand(document, [2, 0], -4.0)
    assert (result(once, "y·f"), result(twice, "y·f")) == (1, 2)
    assert result(once, "y·f / ‖w‖") == result(twice, "y·f / ‖w‖") == 1
    assert lines(once)[-1] == "The widest possible geometric margin is 1.414."


@pytest.mark.parametrize("standardize", [False, True])
def test_the_optimum_drawn_by_hand_scores_the_best_possible(standardize):
    X, labels = blobs(4, 20)
    svm = labelled(X * [1, 9] + 5, labels, method="exact", standardize=standardize)
    fit = regression(9 * X[:, 0], X[:, 1], method="exact", ridge=3.0, standardize=standardize)
    for document, name in ((svm, "P"), (fit, "L")):
        best = frame(document).moment.weights
        blocks = by_hand(document, best.w, best.b)
        least = float(re.search(r"least possible \w+ is ([\d.]+)\.", text(blocks))[1])
        assert result(blocks, name) == least


def test_the_perceptrons_best_is_not_called_the_best_possible():
    told = text(by_hand(xor("perceptron"), [1, 0], 0.0))
    assert "Your line makes 2 mistakes." in told
    assert "may not be the fewest possible" in told
    waiting = explain_hand(frame(xor("perceptron"), 0), None, Weights(np.ones(2), 0.0), None)
    assert "3 mistakes" in text(waiting) and "possible" not in text(waiting)


def test_many_classes_are_summed_up_by_their_worst_pair():
    X = [(0, 0), (2, 2), (1, 1), (9, 0)]
    shown = frame(labelled(X, [0, 0, 1, 2], C=np.inf))
    assert headline(shown) == "Inseparable: the classes overlap (c0 against c1)"
    assert lines(explain(shown, None))[:3:2] == ["c0 (y = −1) against c1 (y = +1).", "Inseparable"]
    assert [r.label for r in readout(shown, None)] == ["Pairs", "Mistakes", "Support vectors"]
    assert readout(shown, (1, 2))[0].label == "w"


def test_powers_that_overflow_in_the_datas_own_units_do_no_harm():
    x = np.arange(1.0, 7)
    document = regression(x * 1e90, x**2, method="exact", degree=4, standardize=True)
    assert readings(document)["R²"] == "1"
    assert result(explain_prediction(frame(document), None, np.array([3e90])), "f(x)") == 9
