"""Logistic regression. Start reading at logistic.py."""

from playground.core.model import Method, Model, Task
from playground.i18n import phrase
from playground.models.logistic.explain import (
    LogisticBatchNarrator,
    LogisticSgdNarrator,
    NewtonNarrator,
)
from playground.models.logistic.logistic import LogisticDescent, LogisticSgd, Newton
from playground.models.logistic.picture import LogisticLayers, LogLossDiagram
from playground.models.logistic.script import logistic_code
from playground.models.logistic.settings import LogisticMethod, LogisticSettings
from playground.models.logistic.stopping import LogisticStopRule, NewtonStopRule, has_zero_gradient

LOGISTIC = Model(
    key="logistic",
    title=phrase("Logistic regression"),
    tip=phrase("Gives each point a probability, and makes the true classes as likely as it can."),
    task=Task.CLASSIFY,
    settings=LogisticSettings,
    methods=(
        Method(Newton, LogisticMethod.NEWTON, NewtonStopRule, NewtonNarrator),
        Method(LogisticDescent, LogisticMethod.GRADIENT, LogisticStopRule, LogisticBatchNarrator),
        Method(LogisticSgd, LogisticMethod.SGD, LogisticStopRule, LogisticSgdNarrator),
    ),
    check=has_zero_gradient,
    canvas=LogisticLayers,
    diagrams=(LogLossDiagram,),
    script=logistic_code,
)
