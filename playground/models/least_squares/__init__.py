"""Least squares as a classifier, and Adaline (Widrow and Hoff, 1960).

    model   f(x) = w·x + b, and the class is the sign of f
    loss    L = Σ (f(xᵢ) − yᵢ)² / 2n,   with y = ±1
    step    Adaline takes one point:   w ← w − η·(f − y)·x,   b ← b − η·(f − y)

This is regression with the classes as its targets, so its learners are regression's own. A point
far on its own side has y·f well above 1. It counts as an error too, and drags the boundary.
"""

from playground.core.model import Method, Model, Task
from playground.i18n import phrase
from playground.models.least_squares.explain import (
    AdalineNarrator,
    ClassBatchNarrator,
    ExactNarrator,
)
from playground.models.least_squares.picture import LeastSquaresLayers, SquaredLossDiagram
from playground.models.least_squares.script import least_squares_code
from playground.models.least_squares.settings import LeastSquaresSettings
from playground.models.regression.least_squares import (
    ClosedForm,
    LeastSquaresDescent,
    LeastSquaresSgd,
)
from playground.models.regression.settings import RegressionMethod
from playground.models.regression.stopping import (
    ClosedFormStopRule,
    DescentStopRule,
    has_zero_gradient,
)

LEAST_SQUARES = Model(
    key="least-squares",
    title=phrase("Least squares"),
    tip=phrase("Classifies by regression on the labels −1 and +1. With SGD it is Adaline."),
    task=Task.CLASSIFY,
    settings=LeastSquaresSettings,
    methods=(
        Method(LeastSquaresDescent, RegressionMethod.GRADIENT, DescentStopRule, ClassBatchNarrator),
        Method(LeastSquaresSgd, RegressionMethod.SGD, DescentStopRule, AdalineNarrator),
        Method(ClosedForm, RegressionMethod.EXACT, ClosedFormStopRule, ExactNarrator),
    ),
    check=has_zero_gradient,
    canvas=LeastSquaresLayers,
    diagrams=(SquaredLossDiagram,),
    script=least_squares_code,
    answers_at_once=True,
)
