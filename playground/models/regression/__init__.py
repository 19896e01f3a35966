"""Least-squares regression. Start reading at descent.py."""

from playground.core.learner import Answer, Problem
from playground.core.model import Method, Model, Task
from playground.core.work import Work
from playground.i18n import phrase
from playground.models.regression.explain_descent import BatchNarrator, StochasticNarrator
from playground.models.regression.explain_exact import ClosedFormNarrator
from playground.models.regression.explain_lasso import CoordinateNarrator, LassoNarrator
from playground.models.regression.lasso import CoordinateDescent, ExactLasso
from playground.models.regression.lasso_stopping import LassoStopRule, no_weight_can_improve
from playground.models.regression.least_squares import (
    ClosedForm,
    LeastSquaresDescent,
    LeastSquaresSgd,
)
from playground.models.regression.penalty_diagram import PenaltyDiagram
from playground.models.regression.picture import RegressionLayers, ValleyDiagram
from playground.models.regression.practice import RegressionProblems
from playground.models.regression.script import regression_code
from playground.models.regression.settings import RegressionMethod, RegressionSettings
from playground.models.regression.stopping import (
    ClosedFormStopRule,
    DescentStopRule,
    has_zero_gradient,
)
from playground.models.regression.templates import TEMPLATES


def has_least_loss(problem: Problem, settings: RegressionSettings, answer: Answer) -> Work[bool]:
    check = no_weight_can_improve if settings.is_lasso else has_zero_gradient
    return check(problem, settings, answer)


REGRESSION = Model(
    key="regression",
    title=phrase("Regression"),
    tip=phrase("Fits the line or curve with the least squared error."),
    task=Task.REGRESS,
    settings=RegressionSettings,
    methods=(
        Method(LeastSquaresDescent, RegressionMethod.GRADIENT, DescentStopRule, BatchNarrator),
        Method(LeastSquaresSgd, RegressionMethod.SGD, DescentStopRule, StochasticNarrator),
        Method(CoordinateDescent, RegressionMethod.COORDINATE, LassoStopRule, CoordinateNarrator),
        Method(
            ExactLasso, RegressionMethod.EXACT, LassoStopRule, LassoNarrator, lambda s: s.is_lasso
        ),
        Method(ClosedForm, RegressionMethod.EXACT, ClosedFormStopRule, ClosedFormNarrator),
    ),
    check=has_least_loss,
    canvas=RegressionLayers,
    diagrams=(ValleyDiagram, PenaltyDiagram),
    script=regression_code,
    templates=TEMPLATES,
    practice=RegressionProblems(),
)
