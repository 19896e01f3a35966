import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.datasets import make_circles
from sklearn.svm import SVC

from playground.core.outcome import Status, Unresolved
from playground.core.run import shortcut
from playground.core.work import finish
from playground.models.svm.learners import Kkt
from tests.helpers import blobs, end, five_points, labelled, moments, three_points, two_classes, xor

both = pytest.mark.parametrize("method", ["smo", "exact"])


def close(expected):
    return approx(expected, abs=1e-5, rel=1e-12)


@both
def test_three_points(method):
    last = end(three_points("svm", method=method, C=np.inf))
    assert (*last.weights.w, last.weights.b) == close((0.5, 0.5, -2))
    assert last.alphas == close([0.25, 0, 0.25])
    assert last.learner.width(last.state) == close(8**0.5)


@both
def test_five_points(method):
    hard, soft = (end(five_points("svm", method=method, C=C)) for C in (np.inf, 1))
    assert (*hard.weights.w, hard.weights.b) == close((-1, 2, -2))
    assert hard.alphas == close([0.5, 0, 2, 0, 2.5])
    assert list(hard.support_rows) == [0, 2, 4]
    assert (*soft.weights.w, soft.weights.b) == close((-2 / 3, 4 / 3, -1))


@both
def test_xor_with_the_quadratic_kernel(method):
    last = end(xor("svm", method=method, kernel="poly", degree=2, gamma=1, C=np.inf))
    assert last.alphas == close([1 / 8] * 4)
    assert last.learner.bias(last.state) == close(0)
    assert last.function(np.array([[0.5, 2.0], [-1, 3]])) == close([-1, 3])


@both
@pytest.mark.parametrize(
    ("negative", "positive", "C", "w", "b", "value"),
    [
        ([(0, 0)], [(2, 0)], np.inf, (1, 0), -1, 0.5),
        ([(0, 0)], [(2, 0)], 0.1, (0.2, 0), -0.2, 0.18),
        ([(1, 1)], [(1, 1)], 1, (0, 0), 0, 2),
        ([(0, 0), (2, 2)], [(1, 1)], 1, (0, 0), -1, 2),
        ([(1e9, 1e9)], [(1e9 + 2, 1e9)], 1, (1, 0), -1e9 - 1, 0.5),
    ],
)
def test_awkward_points(method, negative, positive, C, w, b, value):
    last = end(two_classes(positive, negative, method=method, C=C))
    assert last.status is Status.CONVERGED
    assert (*last.weights.w, last.weights.b, last.objective) == close((*w, b, value))


@both
def test_a_far_offset_under_the_quadratic_kernel(method):
    last = end(
        two_classes([(2, 99999)], [(1, 99999)], method=method, kernel="poly", degree=2, gamma=1)
    )
    assert last.alphas == approx([2 / 19999600013] * 2, rel=1e-9, abs=0)
    assert last.learner.bias(last.state) == approx(-2.9999999994, abs=1e-10)


@both
def test_crossed_hulls_are_proved_inseparable_by_a_shared_point(method):
    last = end(two_classes([(0, 1), (1, 0)], [(0, 0), (1, 1)], method=method, C=np.inf))
    assert (last.status, last.weights) == (Status.INSEPARABLE, None)
    points, shares = last.overlap.points, last.overlap.shares
    for sign in (-1, 1):
        side = last.part.y[points] == sign
        assert shares[side] @ last.part.X[points[side]] == close([0.5, 0.5])


@both
def test_rbf_is_inseparable_only_with_twins(method):
    twins = end(two_classes([(0, 1), (1, 0)], [(0, 1)], method=method, kernel="rbf", C=np.inf))
    near = end(two_classes([(0, 1), (1, 0)], [(1e-12, 1)], method=method, kernel="rbf", C=np.inf))
    assert twins.status is Status.INSEPARABLE
    assert (near.status, near.stop.evidence) == (Status.UNRESOLVED, Unresolved())


@pytest.mark.parametrize("seed", range(30))
def test_separability_agrees_with_linear_programming(seed):
    X, labels = blobs(seed, n=30, d=2 + seed % 4, gap=3)
    X = X.round(seed % 3)
    signed = np.column_stack([X, np.ones(30)]) * (2 * labels - 1)[:, None]
    feasible = linprog(
        np.zeros(signed.shape[1]), -signed, -np.ones(30), bounds=(None, None)
    ).success
    status = end(labelled(X, labels, method="exact", C=np.inf)).status
    assert status is (Status.CONVERGED if feasible else Status.INSEPARABLE)


@both
def test_moving_the_circles_changes_nothing_for_rbf(method):
    X, labels = make_circles(60, noise=0.1, factor=0.4, random_state=0)
    here, there = (
        end(labelled(X + np.array([dx, 0]), labels, method=method, kernel="rbf")) for dx in (0, 20)
    )
    assert here.f == close(there.f)


@both
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_scikit_learn(method, kernel, seed):
    X, labels = blobs(seed, d=[2, 3, 9][seed % 3])
    C = [0.1, 5][seed % 2]
    last = end(labelled(X, labels, method=method, kernel=kernel, C=C, gamma=0.3))
    theirs = SVC(kernel=kernel, C=C, gamma=0.3, coef0=1, tol=1e-9).fit(X, labels)
    probes = blobs(99, d=X.shape[1])[0]
    assert last.status is Status.CONVERGED
    assert last.function(probes) == approx(theirs.decision_function(probes), abs=5e-3)
    assert last.learner.primal(last.state) == approx(last.objective, rel=1e-4)
    assert Kkt.VIOLATED not in last.learner.kkt(last.state)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_every_smo_step_is_feasible_and_raises_the_dual_towards_the_primal(kernel):
    steps = moments(labelled(*blobs(3), kernel=kernel, C=2))
    assert (np.diff([m.objective for m in steps]) > -1e-12).all()
    for m in steps:
        assert 0 <= m.alphas.min() <= m.alphas.max() <= 2
        assert m.alphas @ m.part.y == approx(0, abs=1e-10)
        assert m.learner.primal(m.state) >= m.objective - 1e-9


@pytest.mark.parametrize("scales", [(1e-4, 1e4), (1e6, 1e6), (1e12, 1e12), (1e-9, 1e-9)])
def test_the_exact_solver_closes_the_gap_at_any_scale(scales):
    X, labels = blobs(4, n=100)
    last = end(labelled(X * scales, labels, method="exact"))
    assert last.status is Status.CONVERGED
    assert last.learner.primal(last.state) == approx(last.objective, rel=1e-6)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_warm_start_gives_the_cold_answer_after_any_edit(kernel):
    rng = np.random.default_rng(5)
    document = labelled(*blobs(5, n=80), kernel=kernel, gamma=0.5)
    warm = finish(shortcut(document))
    for turn in range(36):
        data, row = document.data, rng.choice(warm.support_rows, 1)
        document = [
            document.with_data(data.moved(row, rng.normal(size=2))),
            document.with_data(data.without(row)),
            document.with_data(data.added(rng.normal(size=2), turn % 2)),
            document.with_data(data.relabelled(row, 1 - data.labels[row])),
            document.with_settings(C=10 ** rng.uniform(-2, 3)),
            document.with_settings(gamma=10 ** rng.uniform(-1, 0.5)),
        ][turn % 6]
        warm, cold = finish(shortcut(document, warm)), finish(shortcut(document))
        assert warm.moment.objective == approx(cold.moment.objective, rel=1e-8)
        assert warm.moment.function(document.data.values) == approx(cold.moment.f, abs=1e-4)
