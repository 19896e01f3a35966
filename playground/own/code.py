"""A student's file, as it was when it was read. Only making an `OwnCode` lets any code run.

A document runs it through a model that has the built-in one's key and settings. Files hold a model
only by its key, so nothing that is saved can lead back to the code.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.model import Method, Model
from playground.core.outcome import Status
from playground.core.parallel import ChildProcess
from playground.core.stopping import is_finite
from playground.core.work import Work
from playground.explain.narrators import narrator
from playground.files.errors import UsageError
from playground.files.saved.envelope import read
from playground.own import harness
from playground.own.explain import OwnClassifierNarrator, OwnNarrator, OwnRegressorNarrator
from playground.own.harness import Failure, Fault, Transcript
from playground.own.learner import OwnLearner, OwnStopRule


class OwnCode:
    def __init__(self, path: Path) -> None:
        """Raises FileError."""
        self.path, self.source = path.absolute(), read(path)
        self.child = ChildProcess()
        self._models: dict[Model, Model] = {}

    def in_charge_of(self, document: Document) -> Document:
        """The document, with this code in place of its model's own learner."""
        built_in = document.model.built_in
        if built_in not in self._models:
            learner = type("OwnLearner", (OwnLearner,), {"code": self, "built_in": built_in})
            teller = OwnClassifierNarrator if document.classifies else OwnRegressorNarrator
            methods = (Method(learner, way.key, OwnStopRule, teller) for way in built_in.methods)
            plain = replace(built_in, check=is_finite, canvas=None, diagrams=(), script=None)
            self._models[built_in] = replace(plain, methods=tuple(methods), stands_in_for=built_in)
        model = self._models[built_in]
        return document if document.model is model else document.with_model(model)

    def run(self, X: Floats, y: Floats, steps: int) -> Work[Transcript]:
        X, patience = np.ascontiguousarray(X), harness.PATIENCE
        task = partial(harness.run_fit, self.path, self.source, X, y, steps, patience)
        # The child interrupts itself, to learn the line. Code that ignores that is killed.
        stretches = yield from self.child.collect(task, patience + harness.LOADING + 1)
        whole = Transcript()
        for stretch in stretches:
            if isinstance(stretch, OSError):
                stuck = isinstance(stretch, TimeoutError)
                whole.failure = Failure(Fault.STUCK if stuck else Fault.DIED)
            else:
                whole.thetas += stretch.thetas
                whole.printed |= stretch.printed
                whole.failure = stretch.failure
        return whole

    def line(self, number: int) -> str:
        lines = self.source.splitlines()[number - 1 : number]
        return b"".join(lines).decode("utf-8-sig", "replace").strip()[:200]


def conclude(frame: Frame) -> None:
    """With no window: pass on what a student's code printed, and raise UsageError if it failed."""
    for moment in frame.moments:
        if isinstance(story := narrator(moment, frame.document), OwnNarrator):
            story.learner.code.child.stop()
            sys.stderr.writelines(story.learner.transcript.printed.values())
            if moment.status is Status.FAILED:
                raise UsageError("\n    ".join(block.text for block in story.failure()))
