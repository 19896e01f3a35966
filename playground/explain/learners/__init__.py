"""Each learner's narrator: what it says at the start, at a step and at a stop."""

from typing import Any

from playground.core.document import Document
from playground.core.frame import Moment
from playground.core.learners.descent import BatchDescent, StochasticDescent
from playground.core.learners.dual_perceptron import DualPerceptron
from playground.core.learners.least_squares import ClosedForm
from playground.core.learners.perceptron import Perceptron, Pocket
from playground.core.learners.svm import ExactSvm, Smo
from playground.core.problem import Learner
from playground.explain.learners.descent import BatchNarrator, StochasticNarrator
from playground.explain.learners.least_squares import ClosedFormNarrator
from playground.explain.learners.narrator import Narrator
from playground.explain.learners.perceptron import DualNarrator, PocketNarrator, PrimalNarrator
from playground.explain.learners.smo import SmoNarrator
from playground.explain.learners.svm import SvmNarrator

NARRATORS: dict[type[Learner[Any]], type[Narrator]] = {
    Perceptron: PrimalNarrator,
    Pocket: PocketNarrator,
    DualPerceptron: DualNarrator,
    BatchDescent: BatchNarrator,
    StochasticDescent: StochasticNarrator,
    ClosedForm: ClosedFormNarrator,
    Smo: SmoNarrator,
    ExactSvm: SvmNarrator,
}


def narrator(moment: Moment, document: Document) -> Narrator:
    return NARRATORS[type(moment.learner)](moment, document)
