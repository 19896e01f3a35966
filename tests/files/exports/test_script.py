"""Each script is run, and what it ends with is compared with the core's answer."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from playground.core.dataset import Dataset
from playground.core.document import Document, Pick
from playground.core.scene import Scene
from playground.core.work import finish
from playground.files.errors import FileError
from playground.files.exports import export_text
from playground.models.perceptron import PERCEPTRON
from tests.helpers import blobs, five_points, frame, labelled, regression, three_points, xor


def text_of(document):
    return finish(export_text(Scene(document), ".py")).decode()


def run(document):
    names = {}
    exec(text_of(document), names)
    return names


def held_out(document):
    return document.prepared(test_share=0.25)


def check_scores(score, names, end, name):
    assert score(names["X"], names["y"]) == approx(getattr(end.scores(), name))
    test = getattr(end.scores(test=True), name)
    assert score(names["X_test"], names["y_test"]) == approx(test)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"order": "first", "rate": 0.1, "max_steps": 50},
        {"order": "random", "seed": 5, "standardize": True, "start": (1, -2, 3), "max_steps": 90},
        {"method": "pocket", "standardize": True, "max_steps": 60},
        {"method": "dual", "max_steps": 40},
        {"ties": "positive", "label_notation": "binary", "max_steps": 30},
        {
            "label_notation": "binary",
            "bias_notation": "weight",
            "start": (0, 0, 0),
            "max_steps": 30,
        },
        {"bias_notation": "weight", "start": (1, -2, 3), "standardize": True, "max_steps": 30},
        {"bias": False, "ties": "negative", "standardize": True, "max_steps": 30},
        {"method": "dual", "kernel": "poly", "bias": False, "ties": "positive", "max_steps": 30},
        {"method": "dual", "kernel": "rbf", "gamma": 3, "order": "random", "max_steps": 70},
        {"method": "dual", "kernel": "poly", "standardize": True, "max_steps": 40},
    ],
)
def test_the_perceptron_takes_the_same_steps(settings, classes):
    document = held_out(labelled(*blobs(1, classes=classes), "perceptron", **settings))
    names, end = run(document), frame(document)
    for moment in end.moments:
        model = names["models"][moment.part.pair]
        assert names["classify"](model, names["prepared"](moment.part.X)) == approx(moment.outputs)
    assert (names["steps"], names["b"]) == (
        moment.state.t,
        approx((moment.weights or moment.function).b),
    )
    check_scores(names["accuracy"], names, end, "accuracy")


@pytest.mark.parametrize("settings", [{}, {"ridge": 2.0}, {"degree": 3}, {"standardize": True}])
def test_a_regression_through_the_origin_stays_there(settings):
    document = regression([1, 2, 3, 5, 8], [2, 3, 5, 4, 9], method="exact", bias=False, **settings)
    names, weights = run(document), frame(document).moment.weights
    assert [*names["w"], names["b"]] == approx([*weights.w, 0])


@pytest.mark.parametrize("order", ["cyclic", "first", "random"])
def test_hand_picked_steps_are_repeated(order):
    document = three_points("perceptron", order=order)
    for step, point in enumerate([1, 3, 3, 3, 2], 1):
        document = document.with_pick(Pick(PERCEPTRON.key, (0, 1), step, (point,)))
    names, weights = run(document), frame(document).moment.weights
    assert (names["w"].tolist(), names["b"]) == (weights.w.tolist(), weights.b)


def test_rounding_does_not_change_the_perceptrons_steps():
    assert run(three_points("perceptron", rate=0.1))["steps"] == 7
    assert (
        run(five_points("perceptron", rate=0.1))["steps"] == frame(five_points("perceptron")).step
    )


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"C": 10, "standardize": True},
        {"kernel": "rbf"},
        {"kernel": "poly", "standardize": True},
    ],
)
def test_scikit_learn_gets_the_same_svm(settings, classes):
    document = held_out(labelled(*blobs(2, classes=classes), **settings))
    names, end = run(document), frame(document)
    assert names["b"] == approx([(m.weights or m.function).b for m in end.moments], abs=2e-3)
    if end.moment.weights:
        assert names["w"] == approx(np.array([m.weights.w for m in end.moments]), abs=2e-3)
    check_scores(names["model"].score, names, end, "accuracy")


def test_the_hard_margin():
    assert run(five_points("svm", C=np.inf))["w"][0] == approx([-1, 2], abs=1e-4)
    with pytest.raises(FileError, match="soft margin"):
        text_of(xor("svm", C=np.inf))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("ridge", [0, 2.5])
@pytest.mark.parametrize(("d", "degree"), [(1, 1), (3, 1), (1, 7), (2, 2)])
def test_scikit_learn_gets_the_same_regression(d, degree, ridge, standardize):
    rng = np.random.default_rng(3)
    X = rng.normal(4, 1, (40, d))
    y = np.sin(X).sum(axis=1) + rng.normal(0, 0.1, 40)
    settings = {"degree": degree, "ridge": ridge, "standardize": standardize}
    document = held_out(regression(X, y, method="exact", **settings))
    names, end = run(document), frame(document)
    check_scores(names["model"].score, names, end, "r2")
    if not (standardize and d == degree == 2):  # That one says that its weights are standardised.
        weights = end.moment.weights
        assert [*names["w"], names["b"]] == approx([*weights.w, weights.b], rel=1e-5)


def test_it_runs_alone_and_names_stay_text(tmp_path):
    classes = ('"""\nraise SystemExit(9) #', "=1+1 <b> {x} 50%_a \\")
    data = Dataset.of([(1, 1), (3, 3)], [0, 1], columns=classes, classes=classes)
    path = tmp_path / "script.py"
    path.write_text(text_of(Document(data, PERCEPTRON)), "utf-8")
    done = subprocess.run([sys.executable, path], capture_output=True, text=True, check=True)
    assert " / ".join(classes) in done.stdout
    assert done.stdout.endswith("1.0\n")


def test_too_much_data_is_refused():
    data = Dataset.of(np.zeros((1000, 500)), columns=[f"x{j}" for j in range(500)])
    with pytest.raises(FileError, match="500,000"):
        text_of(Document(data, PERCEPTRON))


@pytest.mark.parametrize("model", ["perceptron", "regression"])
def test_a_script_prints_on_a_gbk_console(model, tmp_path):
    document = labelled(*blobs(0, n=9, classes=3), model)
    document = document.with_data(
        replace(document.data, columns=("x₁", "größe"), classes=("−1", "猫", "ñ"))
    )
    (tmp_path / "a.py").write_bytes(finish(export_text(Scene(document), ".py")))
    environment = os.environ | {"PYTHONIOENCODING": "gbk"}
    done = subprocess.run([sys.executable, tmp_path / "a.py"], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "in training:" in done.stdout.decode("gbk")
