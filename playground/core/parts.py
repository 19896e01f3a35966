"""From a document to its learners: one for regression, or one for each pair of classes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import Scaling
from playground.core.document import Document
from playground.core.learners.descent import BatchDescent, StochasticDescent
from playground.core.learners.dual_perceptron import DualPerceptron
from playground.core.learners.least_squares import ClosedForm
from playground.core.learners.perceptron import Perceptron, Pocket
from playground.core.learners.svm import ExactSvm, Smo
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.problem import Learner, Problem
from playground.core.settings import Method, Model
from playground.core.timeline import Timeline

MEMORY = 48 << 20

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

Pair = tuple[int, int]  # The negative class, then the positive one


@dataclass(frozen=True, eq=False)
class Calibration:
    """What is worked out from the training rows as a whole. A gesture holds it fixed."""

    scaling: Scaling
    gamma: float

    @classmethod
    def of(cls, X: Floats, standardize: bool) -> Self:
        scaling = Scaling.standard(X) if standardize else Scaling.none(X.shape[1])
        variance = float((np.var(X - X[0], axis=0) / scaling.scale**2).sum())
        return cls(scaling, 1 / variance if variance > 1e-100 else 1.0)


@dataclass(frozen=True, eq=False)
class Part:
    pair: Pair | None
    rows: Ints  # The data's rows that it trains on
    test_rows: Ints
    X: Floats  # The features of all the data's rows, in their own units
    y: Floats  # The targets of all rows; 0 for a class outside the pair
    learner: Learner[Any]
    picks: dict[int, tuple[int, ...]]

    @cached_property
    def timeline(self) -> Timeline[Any]:
        return Timeline(self.learner, self.picks)


def divide(document: Document, fixed: Calibration | None) -> tuple[Calibration, tuple[Part, ...]]:
    """Raises CannotTrain if the document gives nothing to learn from."""
    data = document.data
    training = ~data.held_out
    if not training.any():
        raise CannotTrain(Obstacle.NO_POINTS)
    if not document.features:
        raise CannotTrain(Obstacle.NO_FEATURES)
    X = np.asfortranarray(data.values[:, document.features])

    targets: dict[Pair | None, Floats] = {None: data.values[:, document.axes[1]]}
    if document.classifies:
        present = np.flatnonzero(np.bincount(data.labels[training])).tolist()
        if len(present) < 2:
            raise CannotTrain(Obstacle.ONE_CLASS)
        targets = {
            (a, b): (data.labels == b).astype(float) - (data.labels == a)
            for a, b in combinations(present, 2)
        }

    def columns(rows: Ints) -> Floats:
        return X if len(rows) == len(X) else np.asfortranarray(X[rows])

    standardize = document.preparation.standardize
    calibration = fixed or Calibration.of(columns(np.flatnonzero(training)), standardize)
    parts = []
    for pair, y in targets.items():
        member = np.ones(len(y), bool) if pair is None else y != 0
        rows = np.flatnonzero(member & training)
        problem = Problem(
            calibration.scaling(columns(rows)),
            y[rows],
            data.ids[rows],
            calibration.scaling,
            calibration.gamma,
            MEMORY // len(targets),
        )
        learner = LEARNERS[document.model, document.settings.method](problem, document.settings)
        picks = {
            p.step: p.ids for p in document.picks if (p.model, p.pair) == (document.model, pair)
        }
        parts.append(Part(pair, rows, np.flatnonzero(member & ~training), X, y, learner, picks))
    return calibration, tuple(parts)
