import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Perceptron

from playground.core.outcome import CannotTrain, Status
from tests.helpers import (
    blobs,
    end,
    five_points,
    labelled,
    moments,
    picked,
    three_points,
    two_classes,
    xor,
)


def points_of(document):
    return [moment.state.points[0] + 1 for moment in moments(document)]


@pytest.mark.parametrize("method", ["primal", "dual"])
@pytest.mark.parametrize("order", ["cyclic", "first"])
def test_three_points_follow_the_textbook_table(method, order):
    steps = moments(three_points("perceptron", method=method, order=order))
    assert [m.state.points[0] + 1 for m in steps] == [1, 3, 3, 3, 1, 3, 3]
    assert [list(m.weights.w) for m in steps] == [[w, w] for w in (3, 2, 1, 0, 3, 2, 1)]
    assert [m.weights.b for m in steps] == [1, 0, -1, -2, -1, -2, -3]
    assert [m.objective for m in steps] == [7, 4, 1, 4, 5, 2, 0]
    assert steps[-1].status is Status.CONVERGED
    assert steps[-1].stop.evidence.bound == approx(117)


def test_the_dual_form_counts_updates():
    last = end(three_points("perceptron", method="dual"))
    assert list(last.alphas) == [2, 0, 5]
    assert [list(last.learner.K.row(i)) for i in range(3)] == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]


def test_hand_picked_steps_reach_the_books_other_answer():
    last = end(picked(three_points("perceptron"), [1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3]))
    assert (list(last.weights.w), last.weights.b, last.state.t) == ([2, 1], -5, 11)


def test_picks_end_at_the_first_that_is_no_mistake():
    assert points_of(picked(three_points("perceptron"), [1, 1, 3, 3, 2])) == [1, 3, 3, 3, 1, 3, 3]


@pytest.mark.parametrize("method", ["primal", "dual"])
@pytest.mark.parametrize("rate", [0.1, 0.3, 1e-3])
def test_from_zero_the_rate_only_rescales(method, rate):
    for points in (five_points, three_points):
        assert points_of(points("perceptron", method=method, rate=rate)) == points_of(
            points("perceptron")
        )
    assert not moments(three_points("perceptron", method=method, rate=rate))[3].weights.w.any()


@pytest.mark.parametrize("seed", range(8))
def test_converged_means_no_mistakes_within_novikoffs_bound(seed):
    rng = np.random.default_rng(seed)
    last = end(two_classes(rng.uniform(8, 12, (4, 2)), rng.uniform(0, 5, (4, 2)), "perceptron"))
    assert last.status is Status.CONVERGED
    assert (last.part.y * last.function(last.part.X) > 0).all()
    assert last.state.t <= last.stop.evidence.bound


@pytest.mark.parametrize("seed", range(8))
def test_cyclic_order_agrees_with_scikit_learn(seed):
    X, labels = blobs(seed, d=2 + seed, gap=7)
    last = end(labelled(X, labels, "perceptron", rate=0.5))
    theirs = Perceptron(eta0=0.5, shuffle=False, tol=None, max_iter=2000).fit(X, labels)
    assert last.status is Status.CONVERGED
    assert last.weights.w == approx(theirs.coef_[0])
    assert last.weights.b == approx(theirs.intercept_[0])


def test_xor_wanders_and_is_proved_inseparable():
    last = end(xor("perceptron"))
    assert (last.status, last.state.t) == (Status.INSEPARABLE, 1000)
    assert last.overlap.shares == approx([0.5] * 4)


def test_a_step_limit_on_separable_points_is_not_called_inseparable():
    assert end(three_points("perceptron", max_steps=3)).status is Status.STEP_LIMIT


def test_a_narrow_gap_is_given_time():
    last = end(two_classes([(10.3, 0)], [(10, 0)], "perceptron"))
    assert last.status is Status.CONVERGED
    assert last.state.t > 1000


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_a_kernel_separates_xor(kernel):
    last = end(xor("perceptron", method="dual", kernel=kernel))
    assert last.status is Status.CONVERGED
    assert last.function(last.part.X) == approx(last.f)


def test_the_pocket_keeps_the_fewest_mistakes_seen():
    X, labels = blobs(1)
    wandering = moments(labelled(X, labels, "perceptron", max_steps=200))
    last = end(labelled(X, labels, "perceptron", method="pocket", max_steps=200))
    fewest = min(m.state.wrong.sum() for m in wandering)
    assert (last.part.y * last.function(X) <= 0).sum() == fewest < wandering[-1].state.wrong.sum()


def test_random_order_depends_on_the_seed_alone():
    X, labels = blobs(2, gap=5)
    a, b, c = (
        points_of(labelled(X, labels, "perceptron", order="random", seed=s)) for s in (1, 1, 2)
    )
    assert a == b != c


@pytest.mark.parametrize("standardize", [False, True])
def test_starting_weights_are_in_the_datas_own_units(standardize):
    last = end(three_points("perceptron", start=(1.0, 1.0, -3.0), standardize=standardize))
    assert (last.state.t, *last.weights.w, last.weights.b) == approx((0, 1, 1, -3))


def test_starting_weights_of_the_wrong_length_are_refused():
    with pytest.raises(CannotTrain, match="START_LENGTH"):
        end(three_points("perceptron", start=(1.0, 1.0)))
