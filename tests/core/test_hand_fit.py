import numpy as np
import pytest
from pytest import approx

from playground.core.functions import Weights
from playground.core.hand_fit import HandFit
from playground.core.learner import mistake_loss
from tests.helpers import blobs, end, labelled, three_points, two_classes


def by_hand(document, *w, b):
    return HandFit.of(end(document).part, Weights(np.array(w, float), b))


def primal(fit, C):
    return fit.norm**2 / 2 + C * np.maximum(1 - fit.margins, 0).sum()


def test_a_line_on_the_three_points():
    fit = by_hand(three_points("svm"), 1, 0, b=-3.5)
    assert fit.margins.tolist() == [-0.5, 0.5, 2.5]
    assert (fit.mistakes, mistake_loss(fit.y, fit.f), fit.norm, primal(fit, 10)) == (
        1,
        0.5,
        1,
        20.5,
    )


def test_a_point_on_the_line_is_a_mistake_whatever_the_rounding():
    document = two_classes([(0.1, 0.2)], [(-1, -1)])
    assert by_hand(document, 1, 1, b=-0.3).margins[0] == 0
    assert by_hand(document, 1, 1, b=-0.3).mistakes == 1


@pytest.mark.parametrize("standardize", [False, True])
def test_no_line_beats_the_svms_own(standardize):
    X, labels = blobs(0)
    document = labelled(X * (50, 1) + 9, labels, method="exact", C=2, standardize=standardize)
    best = end(document.prepared(test_share=0.2))
    same = HandFit.of(best.part, best.weights)
    assert same.f == approx(best.f)
    assert primal(same, 2) == approx(best.objective)
    for change in np.random.default_rng(0).normal(1, 0.05, (20, 3)):
        near = Weights(best.weights.w * change[:2], best.weights.b * change[2])
        assert primal(HandFit.of(best.part, near), 2) > best.objective
