"""Finds a moment's narrator: its method's own, or else that of its task."""

from playground.core.document import Document
from playground.core.frame import Moment
from playground.core.learner import Learner, State
from playground.explain.classifier import ClassifierNarrator
from playground.explain.narrator import Narrator
from playground.explain.regressor import RegressorNarrator


def narrator(moment: Moment, document: Document) -> Narrator[Learner[State], State]:
    default = ClassifierNarrator if document.classifies else RegressorNarrator
    return (moment.part.method.narrator or default)(moment, document)
