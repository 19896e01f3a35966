import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from playground.core.scores import ClassScores, FitScores
from playground.core.voting import Vote
from tests.helpers import blobs, frame, labelled, regression, three_points, xor


@pytest.mark.parametrize("seed", range(9))
def test_class_scores_agree_with_scikit_learn(seed):
    """With so few points, some classes are never true and some never predicted."""
    classes = range(2 + seed)
    labels, predicted = np.random.default_rng(seed).integers(len(classes), size=(2, 15))
    ours = ClassScores.of(labels, predicted, len(classes))
    theirs = metrics.precision_recall_fscore_support(
        labels, predicted, labels=classes, average=None, zero_division=0
    )
    assert np.array([ours.precision, ours.recall, ours.f1, ours.support]) == approx(
        np.array(theirs)
    )
    assert ours.accuracy == approx(metrics.accuracy_score(labels, predicted))
    assert (ours.confusion == metrics.confusion_matrix(labels, predicted, labels=classes)).all()


@pytest.mark.parametrize("test", [False, True])
def test_fit_scores_agree_with_scikit_learn(test):
    x, noise = np.random.default_rng(0).normal(size=(2, 40))
    y = x + noise
    document = regression(x, y, method="exact", degree=6).prepared(test_share=0.5)
    held_out = document.data.held_out
    f = np.polyval(np.polyfit(x[~held_out], y[~held_out], 6), x)
    both = y[held_out == test], f[held_out == test]
    ours = frame(document).scores(test=test)
    assert (ours.total, ours.r2) == (20, approx(metrics.r2_score(*both)))
    assert (ours.mse, ours.rmse**2) == approx([metrics.mean_squared_error(*both)] * 2)


def test_equal_targets_have_no_r2():
    assert FitScores.of(np.full(3, 0.1), np.zeros(3)).r2 is None


def test_training_and_test_rows_are_scored_apart():
    last = frame(labelled(*blobs(0, 60, classes=3), method="exact").prepared(test_share=0.25))
    training, test = last.scores(), last.scores(test=True)
    assert (training.total, test.total) == (45, 15)
    assert test.mistakes == last.wrong[last.document.data.held_out].sum()


def test_a_point_on_the_boundary_is_a_mistake_in_either_class():
    scores = frame(three_points("perceptron"), 0).scores()
    assert (scores.mistakes, scores.on_boundary.tolist(), scores.confusion.any()) == (
        3,
        [1, 2],
        False,
    )


def test_the_vote_does_not_know_the_true_classes():
    f = {
        (0, 1): np.array([0.0, 0, 1]),
        (0, 2): np.array([1.0, -1, -1]),
        (1, 2): np.array([1.0, -1, 1]),
    }
    vote = Vote.of(3, f)
    assert vote.winner.tolist() == [2, 0, 0]
    assert vote.decided.tolist() == [True, False, True]


def test_there_are_no_scores_without_test_points_or_without_an_answer():
    assert frame(three_points("svm")).scores(test=True) is None
    assert frame(xor("svm", C=np.inf)).scores() is None


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_the_averages_are_scikit_learns(average):
    """Class 2 never occurs, and class 3 is only ever predicted."""
    labels, predicted = np.array([0, 0, 0, 1, 1, 4]), np.array([0, 0, 1, 1, 3, 0])
    wanted = metrics.precision_recall_fscore_support(
        labels, predicted, average=average, zero_division=0
    )
    assert getattr(ClassScores.of(labels, predicted, 5), average) == approx(wanted[:3])
