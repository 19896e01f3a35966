"""An experiment at work, and the runs that it is made of."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from playground.core.arrays import Ints
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.experiment import Experiment
from playground.core.frame import Frame
from playground.core.outcome import CannotTrain, Status
from playground.core.run import END, Run
from playground.core.scores import ClassScores, Scores
from playground.core.work import Work
from playground.i18n import tr

MOST_RUNS = 200_000


class Unsuitable(ValueError):
    """The experiment cannot be made on this document. The message says why."""


class Study(ABC):
    """It fills in its results as it goes, so they can be drawn at any time."""

    def __init__(self, document: Document, experiment: Experiment, runs: int) -> None:
        if runs > MOST_RUNS:
            message = tr(
                "That needs {runs:,} runs, and the limit is {limit:,}.", runs=runs, limit=MOST_RUNS
            )
            raise Unsuitable(message)
        self.document, self.experiment, self.runs = document, experiment, runs
        self.done = 0
        self.endings: Counter[Status] = Counter()
        self.untrainable = 0  # Runs that could not even start
        self.obstacle: CannotTrain | None = None  # Why the last of those could not

    @property
    def finished(self) -> bool:
        return self.done == self.runs

    @abstractmethod
    def work(self) -> Work[None]: ...

    def answer(
        self, document: Document, near: Frame | None = None, *, appraised: bool = False
    ) -> Work[Frame | None]:
        """The end of a document's run, or None if it gives no answer that can be scored."""
        try:
            run = Run(document, appraised=appraised)
        except CannotTrain as obstacle:
            self.untrainable, self.obstacle = self.untrainable + 1, obstacle
            yield
            return None
        if near is not None:
            yield from run.start_near(near)
        frame = yield from run.reach(END)
        assert frame.status is not None
        self.endings[frame.status] += 1
        answered = all(moment.has_answer for moment in frame.moments)
        return frame if answered and frame.status is not Status.DIVERGED else None


def quickest(document: Document, varied: Collection[str] = ()) -> Document:
    """With the exact method, unless a setting that only the steps use is changed or varied."""
    exact = document.exact
    if exact is None:
        return replace(document, picks=())
    settings, usual = document.settings, document.model.defaults
    of_steps = settings.in_use().keys() - exact.settings.in_use().keys()
    matter = any(n in varied or getattr(settings, n) != getattr(usual, n) for n in of_steps)
    return replace(document, picks=()) if matter else exact


def on_rows(document: Document, rows: Ints, tested: int = 0) -> Document:
    """The document on these rows alone, of which the last `tested` are held out.

    Whether to standardise stays as it was. The scaling itself comes from the new training rows.
    """
    data = document.data
    some = Dataset.of(
        data.values[rows], data.labels[rows], columns=data.columns, classes=data.classes
    )
    some.held_out[len(rows) - tested :] = True
    return on_data(document, some)


def on_data(document: Document, data: Dataset) -> Document:
    preparation = document.preparation
    if preparation.standardize is None:
        preparation = replace(preparation, standardize=document.standardizes)
    return replace(document, data=data, preparation=preparation, picks=())


def error_of(scores: Scores | None) -> float:
    """The share of mistakes, or the mean squared error."""
    assert scores is not None
    return scores.mistakes / scores.total if isinstance(scores, ClassScores) else scores.mse
