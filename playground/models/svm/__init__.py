"""The support vector machine. Start reading at smo.py."""

from playground.core.model import Method, Model, Task
from playground.i18n import phrase
from playground.models.svm.check import closes_the_gap
from playground.models.svm.dual_diagram import DualDiagram, SvmCurveDiagram
from playground.models.svm.explain import SvmNarrator
from playground.models.svm.explain_hinge import HingeNarrator
from playground.models.svm.explain_smo import SmoNarrator
from playground.models.svm.hinge import HingeDescent
from playground.models.svm.learners import ExactSvm, Smo
from playground.models.svm.picture import HingeLossDiagram, SvmLayers
from playground.models.svm.practice import SvmProblems
from playground.models.svm.script import svm_code
from playground.models.svm.settings import SvmMethod, SvmSettings
from playground.models.svm.stopping import HingeStopRule, SvmStopRule
from playground.models.svm.templates import TEMPLATES

SVM = Model(
    key="svm",
    title=phrase("SVM"),
    tip=phrase("The support vector machine finds the boundary with the widest margin."),
    task=Task.CLASSIFY,
    settings=SvmSettings,
    methods=(
        Method(Smo, SvmMethod.SMO, SvmStopRule, SmoNarrator),
        Method(HingeDescent, SvmMethod.HINGE, HingeStopRule, HingeNarrator),
        Method(ExactSvm, SvmMethod.EXACT, SvmStopRule, SvmNarrator),
    ),
    check=closes_the_gap,
    canvas=SvmLayers,
    diagrams=(SvmCurveDiagram, DualDiagram, HingeLossDiagram),
    script=svm_code,
    templates=TEMPLATES,
    practice=SvmProblems(),
    answers_at_once=True,
)
