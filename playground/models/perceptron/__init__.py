"""The perceptron. Start reading at perceptron.py."""

from playground.core.model import Method, Model, Task
from playground.i18n import phrase
from playground.models.perceptron.dual import DualPerceptron
from playground.models.perceptron.explain_dual import DualNarrator
from playground.models.perceptron.explain_primal import PocketNarrator, PrimalNarrator
from playground.models.perceptron.half_planes import HalfPlanesDiagram
from playground.models.perceptron.loss_diagram import PerceptronLossDiagram
from playground.models.perceptron.perceptron import Perceptron, Pocket
from playground.models.perceptron.picture import PerceptronLayers
from playground.models.perceptron.practice import PerceptronProblems
from playground.models.perceptron.script import perceptron_code
from playground.models.perceptron.settings import PerceptronMethod, PerceptronSettings
from playground.models.perceptron.stopping import MistakeStopRule, makes_no_mistake
from playground.models.perceptron.templates import TEMPLATES

PERCEPTRON = Model(
    key="perceptron",
    title=phrase("Perceptron"),
    tip=phrase("Finds a boundary between the classes, one mistake at a time."),
    task=Task.CLASSIFY,
    settings=PerceptronSettings,
    methods=(
        Method(Perceptron, PerceptronMethod.PRIMAL, MistakeStopRule, PrimalNarrator),
        Method(DualPerceptron, PerceptronMethod.DUAL, MistakeStopRule, DualNarrator),
        Method(Pocket, PerceptronMethod.POCKET, MistakeStopRule, PocketNarrator),
    ),
    check=makes_no_mistake,
    canvas=PerceptronLayers,
    diagrams=(HalfPlanesDiagram, PerceptronLossDiagram),
    script=perceptron_code,
    templates=TEMPLATES,
    practice=PerceptronProblems(),
)
