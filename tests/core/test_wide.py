"""Tables with many features and many classes."""

import numpy as np
import pytest
from sklearn.svm import SVC

import playground
from playground.core.run import shortcut
from playground.core.scratch import KEPT
from playground.core.work import finish
from playground.models.perceptron.stopping import best_so_far
from playground.models.svm.solver import warm_start


def table(classes=6, rows=180, features=120):
    rng = np.random.default_rng(0)
    y = np.arange(rows) % classes
    return rng.normal(size=(rows, features)) + 0.3 * rng.normal(size=(classes, features))[y], y


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_every_pair_of_a_wide_svm_is_libsvms(kernel):
    X, y = table()
    gamma = {"gamma": 0.01} if kernel == "rbf" else {}
    run = playground.train(X, y, model="svm", kernel=kernel, **gamma)
    theirs = SVC(kernel=kernel, tol=1e-9, decision_function_shape="ovo", **gamma).fit(X, y)
    ours = np.column_stack([moment.outputs for moment in run.frame.moments])
    assert run.status == "converged"
    assert ours == pytest.approx(-theirs.decision_function(X), abs=1e-5)


@pytest.mark.parametrize(("model", "method"), [("perceptron", "primal"), ("svm", "smo")])
def test_few_pairs_keep_their_points_and_the_others_still_replay(model, method):
    run = playground.train(*table(rows=60), model=model, method=method)
    problems = [moment.learner.problem for moment in run.frame.moments]
    assert sum("raw" in vars(problem) for problem in problems) <= KEPT
    assert "raw" not in vars(problems[0])
    assert all(problem.table is run.frame.document.data.values for problem in problems)
    timeline = run.frame.moments[0].part.timeline
    again = timeline.learner.step(finish(timeline.seek(2))[1])
    assert again.w.tolist() == timeline.checkpoints[3].w.tolist()


@pytest.mark.parametrize("points", ["whole numbers", "far away"])
def test_the_best_weights_found_afterwards_are_the_pockets_at_every_step(points):
    rng = np.random.default_rng(1)
    X = rng.integers(4, size=(60, 2)) if points == "whole numbers" else rng.normal(1e4, 1, (60, 2))
    y = rng.integers(2, size=60)
    plain, pocket = (playground.train(X, y, method=m, max_steps=150) for m in ("primal", "pocket"))
    for t in range(151):
        ours, theirs = (best_so_far(run[t].frame.moment) for run in (plain, pocket))
        assert (ours.state.t, ours.mistakes) == (theirs.state.t, theirs.mistakes)


def test_a_new_gamma_among_crowded_margins_gives_the_answer_from_cold(monkeypatch):
    monkeypatch.setattr(warm_start, "CROWDED", 10)
    X, y = table(classes=2, rows=600, features=2)
    old = playground.train(X, y, model="svm", kernel="rbf", gamma=0.5).frame
    document = old.document.with_settings(gamma=0.55)
    warm, cold = (finish(shortcut(document, near)) for near in (old, None))
    assert warm.status == "converged"
    assert warm.moment.f == pytest.approx(cold.moment.f, abs=1e-5)
