"""Support vector regression. Start reading at svr.py."""

from playground.core.model import Method, Model, Task
from playground.i18n import phrase
from playground.models.svm.settings import SvmMethod
from playground.models.svm.stopping import SvmStopRule
from playground.models.svr.check import closes_the_gap
from playground.models.svr.explain import SvrNarrator, SvrStepNarrator
from playground.models.svr.picture import SvrCurveDiagram, SvrLayers
from playground.models.svr.script import svr_code
from playground.models.svr.settings import SvrSettings
from playground.models.svr.svr import ExactSvr, SvrSmo

SVR = Model(
    key="svr",
    title=phrase("Support vector regression"),
    tip=phrase("Fits the flattest tube to the points. Only those on or outside it count."),
    task=Task.REGRESS,
    settings=SvrSettings,
    methods=(
        Method(SvrSmo, SvmMethod.SMO, SvmStopRule, SvrStepNarrator),
        Method(ExactSvr, SvmMethod.EXACT, SvmStopRule, SvrNarrator),
    ),
    check=closes_the_gap,
    canvas=SvrLayers,
    diagrams=(SvrCurveDiagram,),
    script=svr_code,
    answers_at_once=True,
)
