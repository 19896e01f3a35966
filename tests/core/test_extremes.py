"""Whatever the audience suggests gets a right answer or an honest stop, in finite numbers."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from playground.core.curve import CurveMeter
from playground.core.outcome import CannotTrain, Obstacle, Status, Unresolved
from playground.core.run import END, Run
from playground.core.work import finish
from playground.explain.predict import explain_prediction
from playground.explain.readout import readout, score_line
from playground.explain.report import report
from playground.explain.status import headline
from playground.explain.steps import explain
from playground.models import MAIN_MODELS
from tests.explain.pencil import text
from tests.helpers import blobs, end, every_method, labelled, regression, two_classes

SHAPES = {
    "plain": lambda X: X,
    "tiny": lambda X: X * 1e-9,
    "huge": lambda X: X * 1e12,
    "far": lambda X: X + 1e12,
    "unlike": lambda X: X * (1e-9, 1e12),
    "constant x": lambda X: X * (0, 1) + (1e12, 0),
    "constant y": lambda X: X * (1, 0) + 5,
    "all equal": lambda X: X * 0 + 0.1,
    "all zero": lambda X: X * 0,
    "stray": lambda X: np.vstack([X[1:] * 1e-9, (1e12, 1e12)]),
}
KERNEL = {
    "kernel": ["linear", "poly", "rbf"],
    "gamma": [None, None, 1e-30, 1e-3, 100.0, 1e30],
    "degree": [1, 3, 3, 10, 15],
    "coef0": [0.0, 1.0, 1.0, 1e6],
}
ENDS = {
    "perceptron": KERNEL | {"rate": [1e-12, 1.0, 1e6]},
    "svm": KERNEL | {"C": [1e-9, 0.01, 1.0, 1e4, 1e9, np.inf]},
    "regression": {
        "degree": [1, 1, 3, 15],
        "ridge": [0.0, 0.0, 1e-3, 1e12],
        "rate": [None, None, 1e-30, 1e30],
    },
}
NOT_FINITE = re.compile(r"\bnan\b|\binf\b|(?<![HC] = )∞", re.IGNORECASE)  # A hard margin has C = ∞.


def drawn(rng, options):
    return options[rng.integers(len(options))]


def shown_text(frame):
    prediction = explain_prediction(frame, None, frame.moment.part.X[0])
    panels = readout(frame, None), headline(frame), score_line(frame), report(frame)
    return f"{panels} {text(explain(frame, None))} {text(prediction)}"


def assert_truly_converged(moment):
    learner, y = moment.learner, moment.learner.problem.y
    f = moment.function(moment.part.X[moment.part.rows])  # What the canvas draws
    if moment.part.document.model not in MAIN_MODELS:
        assert np.isfinite(f).all()
    elif moment.part.pair is None:
        best = learner.objective(getattr(learner.optimum, "state", learner.optimum))
        assert moment.objective <= best + 1e-5 * (np.var(y) or y[0] ** 2 or 1)
    elif hasattr(learner, "dual"):
        assert f == approx(moment.f, rel=1e-4, abs=0.02)
        assert (y * f > 0.98)[moment.alphas < learner.dual.C].all()
        assert (y * f < 1.02)[moment.alphas > 0].all()
    elif hasattr(learner, "least"):  # Descent on the hinge loss
        assert moment.objective <= learner.least * 1.002 + 1e-9
    else:
        assert (y * f > 0).all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("model", "method"), every_method())
def test_extreme_points_with_extreme_settings(model, method, shape):
    rng = np.random.default_rng(list(f"{model} {method} {shape}".encode()))
    for seed in range(6):
        X, labels = blobs(seed, drawn(rng, [4, 12, 70]), gap=drawn(rng, [1, 8]))
        settings = {name: drawn(rng, options) for name, options in ENDS.get(model, {}).items()}
        document = labelled(
            SHAPES[shape](X), labels, model, method=method, max_steps=60, **settings
        ).prepared(standardize=seed % 2 == 1, test_share=[0, 0.3, 0.9][seed % 3])
        try:
            run = Run(document)
        except CannotTrain as error:
            assert (error.obstacle, settings["degree"] > 1) == (Obstacle.TOO_LARGE, True)
            continue
        for step in (1, END):
            frame = finish(run.reach(step))
            assert np.isfinite(frame.moment.outputs).all(), settings
            assert not NOT_FINITE.search(shown_text(frame)), settings
        assert not np.isinf(list(vars(finish(CurveMeter(run).measure())).values())).any()
        if frame.status is Status.CONVERGED:
            assert_truly_converged(frame.moment)


@pytest.mark.parametrize("degree", [1, 3])
@pytest.mark.parametrize("seed", range(12))
def test_a_far_stray_does_not_make_separable_points_inseparable(degree, seed):
    X = np.random.default_rng(seed).normal(size=(30, 2))
    X[0] = 1e12
    labels = (X[:, 0] ** degree + X[:, 1] > 0).astype(int)
    last = end(labelled(X, labels, kernel="poly", degree=degree, C=np.inf, max_steps=1))
    assert last.status is Status.STEP_LIMIT


@pytest.mark.parametrize("seed", range(12))
def test_a_far_stray_does_not_hide_an_overlap(seed):
    X, labels = blobs(seed, 30, gap=0.5)
    X[0] = 1e12
    overlap = end(labelled(X, labels, C=np.inf)).overlap
    signed = overlap.shares * (2 * labels[overlap.points] - 1)
    assert signed @ X[overlap.points] == approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("x", [1e9, 1e12])
def test_a_far_origin_does_not_make_a_parabola_look_like_a_line(x):
    settings = {"method": "dual", "kernel": "poly", "degree": 2, "max_steps": 9}
    last = end(two_classes([(x,)], [(x - 1,), (x + 1,)], "perceptron", **settings))
    assert last.status is Status.STEP_LIMIT


@pytest.mark.parametrize("method", ["smo", "exact"])
def test_an_answer_that_rounding_would_swamp_is_not_called_converged(method):
    settings = {"kernel": "poly", "degree": 15, "coef0": 1e6, "method": method}
    last = end(labelled(np.zeros((80, 2)), np.arange(80) % 2, C=0.01, **settings))
    assert (last.status, last.stop.evidence) == (Status.UNRESOLVED, Unresolved())


@pytest.mark.parametrize("seed", range(5))
def test_rounding_is_not_counted_as_slack(seed):
    X, labels = blobs(seed, 12, gap=8)
    last = end(labelled(X * 1e12, labels, method="exact", C=1e4))
    assert last.learner.primal(last.state) == approx(last.objective, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("model", "settings"),
    [("regression", {"method": "exact"}), ("svm", {"kernel": "poly", "gamma": 1e18})],
)
def test_a_test_point_whose_prediction_would_overflow_is_refused(model, settings):
    X, labels = blobs(0, 30)
    document = labelled(SHAPES["stray"](X), labels, model, degree=15, **settings)
    held_out = document.with_data(replace(document.data, held_out=document.data.ids == 30))
    with pytest.raises(CannotTrain, match="TOO_LARGE"):
        Run(held_out)


def test_starting_weights_that_would_overflow_are_refused():
    x = np.arange(20.0) * 1e12
    with pytest.raises(CannotTrain, match="TOO_LARGE"):
        Run(regression(x, x, degree=15, start=(1.0,) * 16, standardize=True))


def test_a_degree_above_the_points_passes_through_them():
    last = end(regression([1, 2, 4], [1, 0, 2], method="exact", degree=15))
    assert (last.status, last.weights.undecided) == (Status.UNDETERMINED, tuple(range(2, 15)))
    assert last.function(last.part.X) == approx([1, 0, 2])
