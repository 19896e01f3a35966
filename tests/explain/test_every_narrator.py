"""What holds for the explanations of every learner."""

import re
from dataclasses import replace

import numpy as np
import pytest

from playground.core.functions import Weights
from playground.core.model import Task
from playground.core.outcome import CannotTrain
from playground.core.run import Run, shortcut
from playground.core.work import finish
from playground.explain.blocks import Heading, Working
from playground.explain.hand import explain_hand
from playground.explain.point_columns import point_columns
from playground.explain.predict import explain_prediction
from playground.explain.readout import readout, score_line
from playground.explain.status import headline
from playground.explain.steps import explain
from playground.explain.typesetting import typeset
from scripts.typeset_rules import every_rule
from tests.explain.pencil import check, fold, lines, result, text, worked_names
from tests.helpers import EVERY_MODEL, blobs, every_method, frame, labelled, regression

VARIANTS = [
    *((model, {"method": str(method)}) for model, method in every_method()),
    ("perceptron", {"rate": 0.1, "order": "random", "standardize": True}),
    ("perceptron", {"method": "dual", "kernel": "rbf"}),
    ("perceptron", {"method": "dual", "kernel": "poly", "rate": 0.3}),
    ("perceptron", {"ties": "positive", "label_notation": "binary", "bias_notation": "weight"}),
    ("perceptron", {"method": "pocket", "bias": False, "rate": 0.5}),
    ("perceptron", {"method": "dual", "bias": False, "ties": "negative"}),
    ("regression", {"loss": "mean", "bias_notation": "weight"}),
    ("regression", {"loss": "sum", "bias": False, "ridge": 0.5}),
    ("regression", {"method": "sgd", "loss": "sum", "ridge": 0.5}),
    ("regression", {"method": "exact", "loss": "half-sum", "bias_notation": "weight"}),
    ("regression", {"degree": 2, "ridge": 0.5, "standardize": True}),
    ("regression", {"method": "sgd", "ridge": 2.0}),
    ("regression", {"method": "exact", "degree": 2, "ridge": 0.5}),
    ("regression", {"rate": 50.0}),
    ("svm", {"kernel": "rbf", "C": np.inf}),
    ("svm", {"kernel": "poly", "standardize": True}),
    ("svm", {"C": 0.02}),
    (
        "regression",
        {"method": "coordinate", "degree": 2, "lasso": 0.1, "ridge": 1.0, "loss": "sum"},
    ),
    ("logistic", {"ridge": 1.0, "bias": False, "threshold": 0.8}),
    ("logistic", {"method": "sgd", "ridge": 1.0, "rate": 50.0}),
    ("svr", {"kernel": "rbf"}),
    ("svm", {"C": np.inf}),
]
every_variant = pytest.mark.parametrize(("model", "settings"), VARIANTS, ids=str)


def make(model, settings, X, labels):
    if EVERY_MODEL[model].task is Task.CLASSIFY:
        return labelled(X, labels, model, max_steps=25, **settings)
    return regression(X, np.cos(np.arange(len(X))) + labels, model, max_steps=25, **settings)


def frames(document, steps=(0, 1, 2, 7, -2, -1)):
    run = Run(document)
    return [finish(run.reach(step)) for step in steps]


def close(value):
    """As a result is shown: to four digits, and only the ends of a long vector."""
    value = np.atleast_1d(value)
    return pytest.approx(value[[0, 1, -1]] if len(value) > 4 else value, rel=6e-4, abs=1e-11)


@every_variant
@pytest.mark.parametrize(("n", "d"), [(4, 1), (5, 2), (30, 7)])
def test_the_arithmetic_comes_out(model, settings, n, d):
    document = make(model, settings, *blobs(n, n, d))
    best, hand = finish(shortcut(document)), Weights(np.linspace(-1, 2, d), 0.3)
    for shown in frames(document):
        check(explain(shown, None))
        check(explain_prediction(shown, None, np.linspace(0.7, 2, d)))
    check(explain_hand(shown, None, hand, best))


@every_variant
def test_the_arithmetic_comes_out_in_fractions(model, settings):
    X, labels = blobs(4, 6)
    X = (2 * X).round()
    document = make(model, settings, X, labels)
    if model == "regression":
        document = regression(X[:, 0], X[:, 1], max_steps=25, **settings)
    for shown in frames(document):
        check(explain(shown, None))
        check(explain_prediction(shown, None, np.ones(len(document.features))))


def steps_of(model):
    """Each ordinary step of each variant, with its explanation. No sum is long enough to cut."""
    plain = (s for name, s in VARIANTS if name == model and not {"bias", "bias_notation"} & set(s))
    for settings in (s for s in plain if s.get("method") not in ("coordinate", "hinge")):
        document = make(model, settings, *blobs(3, 5, 2, gap=1.0))
        for shown in frames(document, range(1, 12)):
            if shown.moment.stop is None:
                yield shown.moment, fold(explain(shown, None))


def test_the_perceptrons_numbers_are_the_cores():
    for moment, blocks in steps_of("perceptron"):
        state, y = moment.state, moment.learner.problem.y
        (i,) = state.points
        update = "w" if moment.alphas is None else f"α{i + 1}"
        assert worked_names(blocks)[:3] == ["y·f", update, "b"]
        assert result(blocks, "y·f") == close(y[i] * moment.before.f[i])
        assert result(blocks, update) == close(state.w if update == "w" else state.alpha[i])
        assert result(blocks, "b") == close(state.b)
        assert result(blocks, "L") == close(-(y * state.f)[state.wrong].sum())


def test_descents_numbers_are_the_cores():
    for moment, blocks in steps_of("regression"):
        state = moment.state
        wanted = {"∂L/∂w": state.gradient[:-1], "∂L/∂b": state.gradient[-1], "w": state.w}
        wanted |= {"b": state.b, "L": moment.objective}
        assert set(worked_names(blocks)) >= set(wanted)
        for name, value in wanted.items():
            assert result(blocks, name) == close(value)


def test_smos_numbers_are_the_cores():
    for moment, blocks in steps_of("svm"):
        state, learner = moment.state, moment.learner
        errors = learner.outputs(moment.before) - learner.problem.y
        wanted = {"η": state.move.curvature, "b": learner.bias(state)}
        for k in state.points:
            wanted |= {f"E{k + 1}": errors[k], f"α{k + 1}": state.alpha[k]}
        assert set(worked_names(blocks)) >= set(wanted)
        for name, value in (wanted | {"L": state.move.low, "H": state.move.high}).items():
            assert result(blocks, name) == close(value)


EXTREMES = {
    "far": lambda X: X.round() + 1e9,
    "huge": lambda X: X * 1e45,
    "tiny": lambda X: X * 1e-150,
    "unlike": lambda X: X * [1e-8, 1e8],
    "stacked": lambda X: X * 0 + 0.1,
    "origin": lambda X: X * 0,
}


@every_variant
@pytest.mark.parametrize("extreme", EXTREMES)
def test_extreme_data_is_explained_without_nan(model, settings, extreme):
    X, labels = blobs(1, 6)
    document = make(model, settings, EXTREMES[extreme](X), labels)
    try:
        shown_frames = frames(document, (0, 1, -1))
    except CannotTrain:
        return
    for shown in shown_frames:
        check(explain(shown, None))
        for x in (np.zeros(2), np.full(2, 1e100)):
            check(explain_prediction(shown, None, x))
            check(explain_hand(shown, None, Weights(x, 1.0), None))
        readings = readout(shown, None)
        assert "nan" not in f"{readings} {headline(shown)} {score_line(shown)}".split()
        assert not any(np.isinf(column.values).any() for column in point_columns(shown, None))


@every_variant
def test_a_stop_comes_first_and_the_table_keeps_its_columns(model, settings):
    document = make(model, settings, *blobs(2, 12)).prepared(test_share=0.25)
    first, last = frames(document, (0, -1))
    assert Heading in map(type, explain(last, None)[:2])  # After the equation, if there is one
    assert 2 <= len(readout(last, None)) <= 6 or not last.has_answer
    names = [[column.name for column in point_columns(shown, None)] for shown in (first, last)]
    assert names[0] == names[1]
    standardised = "standardised units" in text(explain(last, None))
    assert standardised == ("standardize" in settings)


def test_class_names_reach_only_plain_text():
    document = labelled(*blobs(0, 12, classes=3))
    document = document.with_data(replace(document.data, classes=("<b>", "{x}", "50%_a")))
    shown = frame(document, 1)
    blocks = explain(shown, (0, 1)) + explain_prediction(shown, (0, 1), np.zeros(2))
    assert lines(blocks)[0] == "<b> (y = −1) against {x} (y = +1)."
    assert not any("{x}" in block.html for block in blocks if isinstance(block, Working))
    assert headline(shown).endswith("(<b> against {x})")
    assert headline(frame(document)) == "Converged: all 3 pairs"


def test_every_rule_fits_the_panel_at_nearly_full_size():
    for latex in every_rule():
        width = float(re.search(r'width="([\d.]+)', typeset(latex))[1])
        assert 50 < width <= 400, latex
