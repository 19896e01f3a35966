from dataclasses import replace

import numpy as np
import pytest

from playground.core.document import Document
from playground.core.outcome import CannotTrain, Obstacle, Status
from playground.core.settings import (
    KernelKind,
    Method,
    Model,
    Order,
    PerceptronSettings,
    Preparation,
    RegressionSettings,
    SettingError,
    SvmSettings,
    declared,
)
from playground.explain import names
from playground.explain.status import obstacle_hint
from tests.helpers import end, regression, xor


@pytest.mark.parametrize("kind", [PerceptronSettings, RegressionSettings, SvmSettings, Preparation])
def test_every_setting_has_its_own_label_and_tip(kind):
    labels = {names.setting_label(kind(), name) for name in declared(kind)}
    tips = {names.setting_tip(kind(), name) for name in declared(kind)}
    assert len(labels) == len(tips) == len(declared(kind))


def test_every_choice_has_its_own_short_name():
    values = [*Method, *Order, *KernelKind]
    named = [*map(names.choice_name, values), *map(names.status_name, Status)]
    assert len(set(named)) == len(named)
    assert max(map(len, named)) <= 13
    assert len({*map(names.model_name, Model), *map(names.model_tip, Model)}) == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rate": -1}, "Rate η must be a number from 1e−12 to 1000000."),
        ({"degree": 16}, "Degree must be a whole number from 1 to 15."),
        ({"method": Method.SMO}, "Method must be one of these: primal, dual, pocket."),
        ({"start": (np.nan,)}, "Start must hold numbers from −1e30 to 1e30."),
    ],
)
def test_an_error_names_the_allowed_range(change, message):
    with pytest.raises(SettingError) as raised:
        PerceptronSettings(**change)
    assert names.setting_error(raised.value) == message


def test_a_summary_holds_the_settings_that_apply():
    assert names.summary(xor("svm", kernel="rbf", C=100)) == "SVM, RBF, C = 100"
    assert names.summary(xor("svm", C=np.inf, gamma=2.0)) == "SVM, hard margin"
    assert names.summary(xor("perceptron", kernel="rbf")) == "Perceptron"
    curve = regression([1, 2], [1, 2], degree=3, standardize=True)
    assert names.summary(curve) == "Regression, degree 3, standardised"


def test_term_names_follow_the_weights():
    X = np.random.default_rng(0).normal(size=(20, 2))
    document = regression(X, 3 * X[:, 0] * X[:, 1] - X[:, 1] ** 2, method="exact", degree=2)
    named = dict(zip(names.term_names(document), end(document).weights.w.round(9), strict=True))
    assert named == {"x1": 0, "x2": 0, "x1²": 0, "x1·x2": 3, "x2²": -1}


def test_the_loss_formula_states_the_convention():
    document = regression([1, 2], [1, 2])
    assert names.loss_formula(document) == "L = Σ(f − y)² / 2n"
    assert "ridge·‖w‖²" in names.loss_formula(document.with_settings(ridge=1.0))


def test_every_obstacle_has_its_own_hint():
    hints = [obstacle_hint(CannotTrain(obstacle, 3), Document()) for obstacle in Obstacle]
    assert len(set(hints)) == len(Obstacle)
    empty = replace(Document(), model=Model.REGRESSION)
    assert "class" not in obstacle_hint(CannotTrain(Obstacle.NO_POINTS), empty)
