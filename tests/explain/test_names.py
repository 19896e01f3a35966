from dataclasses import replace

import numpy as np
import pytest

from playground.core.declarations import SettingError, declared
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.outcome import CannotTrain, Obstacle, Status
from playground.core.settings import Preparation
from playground.explain import names
from playground.explain.narrators import narrator
from playground.explain.status import obstacle_hint
from playground.models import MAIN_MODELS, blank_document
from playground.models.perceptron.settings import PerceptronMethod, PerceptronSettings
from playground.models.regression import REGRESSION
from playground.models.regression.settings import RegressionMethod, RegressionSettings
from playground.models.svm.settings import SvmMethod, SvmSettings
from tests.helpers import end, regression, xor


@pytest.mark.parametrize("kind", [PerceptronSettings, RegressionSettings, SvmSettings, Preparation])
def test_every_setting_has_its_own_label_and_tip(kind):
    labels = {entry.label for entry in declared(kind).values()}
    tips = {entry.tip for entry in declared(kind).values()}
    assert len(labels) == len(tips) == len(declared(kind))


def test_every_choice_has_its_own_short_name():
    values = [*PerceptronMethod, *RegressionMethod, SvmMethod.SMO, *Order, *KernelKind]
    named = [*(value.label for value in values), *map(names.status_name, Status)]
    assert len(set(named)) == len(named)
    assert max(map(len, named)) <= 13
    assert len({text for model in MAIN_MODELS for text in (model.title, model.tip)}) == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rate": -1}, "Rate η must be a number from 1e−12 to 1000000."),
        ({"degree": 16}, "Degree must be a whole number from 1 to 15."),
        ({"method": "smo"}, "Method must be one of these: primal, dual, pocket."),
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
    plain, ridge = (
        narrator(end(d), d).objective_formula() for d in (document, document.with_settings(ridge=1))
    )
    assert plain == "L = Σ(f − y)² / 2n"
    assert "ridge·‖w‖²" in ridge


def test_every_obstacle_has_its_own_hint():
    hints = [obstacle_hint(CannotTrain(obstacle, 3), blank_document()) for obstacle in Obstacle]
    assert len(set(hints)) == len(Obstacle)
    empty = replace(blank_document(), model=REGRESSION)
    assert "class" not in obstacle_hint(CannotTrain(Obstacle.NO_POINTS), empty)
