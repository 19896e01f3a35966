"""Cross-validation: each fold of the training points in turn is kept out, and then predicted."""

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.experiment import EVERY_POINT, Experiment
from playground.core.frame import Frame
from playground.experiments.study import Study, Unsuitable, error_of
from playground.i18n import tr


def deal_folds(labels: Ints, count: int, rng: "np.random.Generator") -> Ints:
    """Each point's fold. Dealt like cards, class after class, so each gets its share of all."""
    if count == len(labels):
        return np.arange(count)
    shuffled = rng.permutation(len(labels))
    folds = np.empty(len(labels), np.intp)
    folds[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % count
    return folds


def fold_count(document: Document, experiment: Experiment) -> int:
    """Raises Unsuitable if there would be an empty fold, or one with nothing left to learn from."""
    labels = document.data.labels[~document.data.held_out]
    count = max(len(labels), 2) if experiment.folds == EVERY_POINT else experiment.folds
    if count > len(labels):
        message = tr(
            "{folds} folds need at least {folds} training points, and there are {points}.",
            folds=count,
            points=len(labels),
        )
        raise Unsuitable(message)
    counts = np.bincount(labels)
    if document.classifies and np.count_nonzero(counts) <= 2 and np.count_nonzero(counts > 1) < 2:
        raise Unsuitable(tr("Validation needs two classes with at least two training points each."))
    return count


class Validation(Study):
    """A training error and a validation error for each of some cases, in each of some rounds.

    The test points take no part.
    """

    def __init__(
        self, document: Document, experiment: Experiment, rounds: int, cases: int, more: int = 0
    ) -> None:
        super().__init__(document, experiment, rounds * cases + more)
        self.rows = np.flatnonzero(~document.data.held_out)
        self.strata = document.data.labels[self.rows] * document.classifies
        self.fold_count = fold_count(document, experiment)
        # Training, then validation. NaN is a run still to come, and ∞ one that gave no answer.
        self._errors = np.full((2, rounds, cases), np.nan)

    def record(self, round_: int, case: int, frame: Frame | None) -> None:
        for test in (False, True):
            error = error_of(frame.scores(test=test)) if frame else np.inf
            self._errors[int(test), round_, case] = error
        self.done += 1

    @property
    def errors(self) -> Floats:
        """(2, cases): the means over the rounds so far. NaN if a round gave no answer."""
        with np.errstate(all="ignore"):
            means = np.nansum(self._errors, axis=1) / (~np.isnan(self._errors)).sum(axis=1)
        return np.where(np.isfinite(means), means, np.nan)

    @property
    def uncertainty(self) -> Floats:
        """The standard error of each case's mean validation error."""
        errors = self._errors[1]
        count = (~np.isnan(errors)).sum(axis=0)
        with np.errstate(all="ignore"):
            squares = np.nansum(np.square(errors - self.errors[1]), axis=0)
            spread: Floats = np.sqrt(squares / (count * (count - 1)))
        return np.where(np.isfinite(spread), spread, 0.0)
