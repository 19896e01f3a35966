"""A wrong answer is never called converged, and every example's answer passes its check."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from playground.core.declarations import declared
from playground.core.outcome import REFUTED, Status, Stop
from playground.explain.report import report
from playground.files.examples import examples
from playground.models.regression.least_squares import ClosedForm
from playground.models.svm.learners import Smo
from tests.helpers import EVERY_MODEL, blobs, every_method, five_points, frame, labelled, regression


def assert_refuted(document, refuted):
    last = frame(document)
    assert last.moment.stop is REFUTED
    assert not last.has_answer and last.moment.weights is None and last.scores() is None
    assert "No answer" in report(last)
    refuted.clear()


@pytest.mark.parametrize(
    "document",
    [
        five_points("perceptron"),
        five_points("svm"),
        five_points("svm", C=np.inf),
        five_points("svm", kernel="rbf"),
        labelled(*blobs(0), kernel="poly"),
        regression([1, 2, 4], [2, 3, 7]),
    ],
)
def test_stopping_early_is_caught(document, monkeypatch, refuted):
    early, rule = frame(document).step // 4, document.model.method(document.settings).stop_rule

    def hasty(self, state, after):
        yield
        return Stop(Status.CONVERGED) if state.t == early else None

    monkeypatch.setattr(rule, "judge", hasty)
    assert_refuted(document, refuted)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_an_alpha_that_breaks_the_balance_is_caught(kernel, monkeypatch, refuted):
    def alphas(self, state):
        return state.alpha * np.where(self.problem.y > 0, 0.999, 1)

    monkeypatch.setattr(Smo, "alphas", alphas)
    assert_refuted(five_points("svm", kernel=kernel), refuted)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_wrong_bias_is_caught(kernel, monkeypatch, refuted):
    bias = Smo.bias
    monkeypatch.setattr(Smo, "bias", lambda self, state: bias(self, state) + 0.01)
    assert_refuted(five_points("svm", kernel=kernel, C=100), refuted)


@pytest.mark.parametrize("ridge", [0, 3])
def test_a_fit_that_is_slightly_off_is_caught(ridge, monkeypatch, refuted):
    function = ClosedForm.function

    def off(self, state):
        right = function(self, state)
        return replace(right, w=right.w * 1.0001)

    monkeypatch.setattr(ClosedForm, "function", off)
    assert_refuted(regression([2001, 2002, 2004], [2, 3, 7], method="exact", ridge=ridge), refuted)


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.key)
def test_every_example_ends_honestly_with_every_model_kernel_and_method(example):
    for (model, method), kernel in product(every_method(), ["linear", "poly", "rbf"]):
        document = replace(example.scene().document, model=EVERY_MODEL[model])
        document = document.with_settings(**{"method": method} if method else {}, max_steps=400)
        setting = declared(document.settings).get("kernel")
        if document.classifies and len(document.trained_classes()) < 2:
            continue
        if setting and setting.applies(document.settings):
            document = document.with_settings(kernel=kernel)
        elif kernel != "linear":
            continue
        for moment in frame(document).moments:
            assert moment.status is not Status.UNRESOLVED
            assert moment.status is not Status.STEP_LIMIT or moment.state.t == 400
