"""From a document to its learners: one for regression, or one for each pair of classes."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from typing import Any, Self

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, take_rows
from playground.core.basis import Scaling, variances
from playground.core.document import Document
from playground.core.learners.checks import closes_the_gap, has_zero_gradient, makes_no_mistake
from playground.core.learners.descent import BatchDescent, StochasticDescent
from playground.core.learners.dual_perceptron import DualPerceptron
from playground.core.learners.least_squares import ClosedForm
from playground.core.learners.perceptron import Perceptron, Pocket
from playground.core.learners.svm import ExactSvm, Smo
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.problem import Answer, Learner, Problem
from playground.core.settings import Method, Model
from playground.core.timeline import Timeline
from playground.core.work import Work

MEMORY = 48 << 20
CHECKED_IN_GESTURE = 1_000  # Points. With more, the check waits until the mouse is let go.

LEARNERS: dict[tuple[Model, Method], Callable[[Problem, Any], Learner[Any]]] = {
    (Model.PERCEPTRON, Method.PRIMAL): Perceptron,
    (Model.PERCEPTRON, Method.DUAL): DualPerceptron,
    (Model.PERCEPTRON, Method.POCKET): Pocket,
    (Model.REGRESSION, Method.GRADIENT): BatchDescent,
    (Model.REGRESSION, Method.SGD): StochasticDescent,
    (Model.REGRESSION, Method.EXACT): ClosedForm,
    (Model.SVM, Method.SMO): Smo,
    (Model.SVM, Method.EXACT): ExactSvm,
}

CHECKS: dict[Model, Callable[[Problem, Any, Answer], Work[bool]]] = {
    Model.PERCEPTRON: makes_no_mistake,
    Model.REGRESSION: has_zero_gradient,
    Model.SVM: closes_the_gap,
}

Pair = tuple[int, int]  # The negative class, then the positive one


@dataclass(frozen=True, eq=False)
class Calibration:
    """What is worked out from the training rows as a whole. A gesture holds it fixed."""

    scaling: Scaling
    gamma: float
    standardized: bool

    @classmethod
    def of(cls, X: Floats, standardize: bool) -> Self:
        scaling = Scaling.standard(X) if standardize else Scaling.none(X.shape[1])
        variance = float((variances(X) / scaling.scale**2).sum())
        return cls(scaling, 1 / variance if variance > 1e-100 else 1.0, standardize)


class Part:
    """One learner and its share of the data. With many classes, most are not needed at once."""

    def __init__(
        self,
        document: Document,
        X: Floats,
        calibration: Calibration,
        pair: Pair | None,
        memory: int,
        in_gesture: bool,
    ) -> None:
        self.pair, self.calibration = pair, calibration
        self.X = X  # The features of all the data's rows, in their own units
        self._document, self._memory, self._in_gesture = document, memory, in_gesture

    @cached_property
    def y(self) -> Floats:
        """The targets of all rows; 0 for a class outside the pair."""
        data = self._document.data
        if self.pair is None:
            return data.values[:, self._document.axes[1]]
        signs = np.zeros(len(data.classes))
        signs[list(self.pair)] = -1, 1
        return signs[data.labels]

    @cached_property
    def rows(self) -> Ints:
        """The data's rows that it trains on."""
        return self._rows_among(~self._document.data.held_out)

    @cached_property
    def test_rows(self) -> Ints:
        return self._rows_among(self._document.data.held_out)

    def _rows_among(self, some: Mask) -> Ints:
        return np.flatnonzero(some if self.pair is None else some & (self.y != 0))

    @cached_property
    def learner(self) -> Learner[Any]:
        document = self._document
        make = LEARNERS[document.model, document.settings.method]
        scaling, gamma, rows = self.calibration.scaling, self.calibration.gamma, self.rows
        raw, ids = take_rows(self.X, rows), document.data.ids[rows]
        problem = Problem(self.scaled(raw), self.y[rows], ids, raw, scaling, gamma, self._memory)
        return make(problem, document.settings)

    @cached_property
    def reach(self) -> Floats:
        """The largest size of each feature among the training points, in the data's own units."""
        raw = self.learner.problem.raw
        reach: Floats = np.maximum(raw.max(axis=0), -raw.min(axis=0))
        return reach

    def scaled(self, X: Floats) -> Floats:
        """As the learner sees them. Without standardising, a large table needs no copy."""
        return self.calibration.scaling(X) if self.calibration.standardized else X

    @property
    def picks(self) -> dict[int, tuple[int, ...]]:
        mine = (self._document.model, self.pair)
        return {p.step: p.ids for p in self._document.picks if (p.model, p.pair) == mine}

    @cached_property
    def timeline(self) -> Timeline[Any]:
        if self._in_gesture and len(self.rows) > CHECKED_IN_GESTURE:
            return Timeline(self.learner, self.picks, None)
        check = partial(CHECKS[self._document.model], self.learner.problem, self._document.settings)
        return Timeline(self.learner, self.picks, check)

    def moved_since(self, old: "Part") -> Ints | None:
        """The rows that have moved, if nothing else differs between the two documents."""
        new, then = self._document, old._document
        unchanged = (
            new.classifies
            and self.calibration is old.calibration
            and replace(new, data=then.data) == then
            and replace(new.data, values=then.data.values) == then.data
            and self.X.shape == old.X.shape
        )
        return np.flatnonzero((self.X != old.X).any(axis=1)) if unchanged else None

    def taking_over(self, old: "Part") -> "Part":
        """This part, with all the work of an older one that has the very same training points."""
        heir = copy(old)
        heir.X, heir._document = self.X, self._document
        return heir


def divide(document: Document, fixed: Calibration | None) -> tuple[Calibration, tuple[Part, ...]]:
    """Raises CannotTrain if the document gives nothing to learn from."""
    data = document.data
    training = np.flatnonzero(~data.held_out)
    if not len(training):
        raise CannotTrain(Obstacle.NO_POINTS)
    if not document.features:
        raise CannotTrain(Obstacle.NO_FEATURES)
    X = np.asfortranarray(data.values[:, document.features])

    pairs: list[Pair | None] = [None]
    if document.classifies:
        pairs = list(combinations(document.trained_classes(), 2))
        if not pairs:
            raise CannotTrain(Obstacle.ONE_CLASS)

    calibration = fixed or Calibration.of(take_rows(X, training), document.standardizes)
    parts = tuple(
        Part(document, X, calibration, pair, MEMORY // len(pairs), fixed is not None)
        for pair in pairs
    )
    # Meet any obstacle now. Every learner is asked about every row, so the first can check for all.
    parts[0].learner.check(parts[0].scaled(X))
    return calibration, parts
