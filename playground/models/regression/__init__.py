"""Least-squares regression. Start reading at descent.py."""

from playground.core.model import Method, Model, Task
from playground.i18n import phrase
from playground.models.regression.explain_descent import BatchNarrator, StochasticNarrator
from playground.models.regression.explain_exact import ClosedFormNarrator
from playground.models.regression.least_squares import (
    ClosedForm,
    LeastSquaresDescent,
    LeastSquaresSgd,
)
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

REGRESSION = Model(
    key="regression",
    title=phrase("Regression"),
    tip=phrase("Fits the line or curve with the least squared error."),
    task=Task.REGRESS,
    settings=RegressionSettings,
    methods=(
        Method(LeastSquaresDescent, RegressionMethod.GRADIENT, DescentStopRule, BatchNarrator),
        Method(LeastSquaresSgd, RegressionMethod.SGD, DescentStopRule, StochasticNarrator),
        Method(ClosedForm, RegressionMethod.EXACT, ClosedFormStopRule, ClosedFormNarrator),
    ),
    check=has_zero_gradient,
    canvas=RegressionLayers,
    diagrams=(ValleyDiagram,),
    script=regression_code,
    templates=TEMPLATES,
    practice=RegressionProblems(),
)
