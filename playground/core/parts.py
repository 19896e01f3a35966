"""From a document to its learners: one for a regression, or one for each pair of classes."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from typing import Self

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, laid_out
from playground.core.basis import Scaling, check_size, check_terms
from playground.core.document import Document
from playground.core.functions import Function
from playground.core.learner import Learner, Problem, State
from playground.core.model import Method
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.scratch import KEPT, Scratch
from playground.core.timeline import Timeline

MEMORY = 48 << 20
CHECKED_IN_GESTURE = 1_000  # Points. With more, the check waits until the mouse is let go.

Pair = tuple[int, int]  # The negative class, then the positive one


@dataclass(frozen=True, eq=False)
class Calibration:
    """What is worked out from the training rows as a whole. A gesture holds it fixed."""

    scaling: Scaling
    gamma: float
    standardized: bool

    @classmethod
    def of(cls, document: Document) -> Self:
        means, variances = document.input_moments
        scaling = Scaling.none(len(means))
        if document.standardizes:
            scaling = Scaling.standard(means, variances)
        if not document.settings.has_bias:  # A shift would move the origin, and bring a bias back.
            scaling = replace(scaling, shift=np.zeros(len(means)))
        variance = float((variances / scaling.scale**2).sum())
        return cls(scaling, 1 / variance if variance > 1e-100 else 1.0, document.standardizes)


class Part:
    """One learner and its share of the data. With many classes, most are not needed at once."""

    def __init__(
        self,
        document: Document,
        X: Floats,
        inputs: Floats,
        scaled_inputs: Floats,
        calibration: Calibration,
        pair: Pair | None,
        among: int,
        in_gesture: bool,
        appraised: bool,
    ) -> None:
        """`among` is the number of parts in the run, which share its memory."""
        self.pair, self.calibration, self._appraised = pair, calibration, appraised
        self.X = X  # The features of all the data's rows, in their own units
        self._inputs, self._scaled_inputs = inputs, scaled_inputs  # φ(x), or else X itself
        self.document, self._among, self._in_gesture = document, among, in_gesture

    @cached_property
    def y(self) -> Floats:
        """The targets of all rows; 0 for a class outside the pair."""
        data = self.document.data
        if self.pair is None:
            return data.values[:, self.document.axes[1]]
        signs = np.zeros(len(data.classes))
        signs[list(self.pair)] = -1, 1
        return signs[data.labels]

    @cached_property
    def rows(self) -> Ints:
        """The data's rows that it trains on."""
        return self._rows_among(~self.document.data.held_out)

    @cached_property
    def test_rows(self) -> Ints:
        return self._rows_among(self.document.data.held_out)

    def _rows_among(self, some: Mask) -> Ints:
        return np.flatnonzero(some if self.pair is None else some & (self.y != 0))

    @cached_property
    def method(self) -> Method:
        return self.document.model.method(self.document.settings)

    @cached_property
    def learner(self) -> Learner[State]:
        document, calibration, rows = self.document, self.calibration, self.rows
        problem = Problem(
            self._inputs,
            self._scaled_inputs,
            rows,
            self.y[rows],
            document.data.ids[rows],
            calibration.scaling,
            document.classifies,
            calibration.gamma,
            MEMORY // self._among,
            Scratch() if self._among > KEPT and self.X.shape[1] > 3 else None,
        )
        return self.method.learner(problem, document.settings)

    def function(self, state: State) -> Function:
        """What the learner has learned, as a function of the features rather than of φ(x)."""
        return self.of_features(self.learner.function(state))

    def of_features(self, function: Function) -> Function:
        phi = self.document.feature_map
        return function if phi is None or function.phi else replace(function, phi=phi)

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
        mine = (self.document.model.key, self.pair)
        return {p.step: p.ids for p in self.document.picks if (p.model, p.pair) == mine}

    @cached_property
    def timeline(self) -> Timeline[State]:
        check = partial(self.document.model.check, self.learner.problem, self.document.settings)
        waits = self._in_gesture and len(self.rows) > CHECKED_IN_GESTURE
        rule = self.method.stop_rule(self.learner)
        return Timeline(rule, self.picks, None if waits else check, self._appraised)

    def moved_since(self, old: "Part") -> Ints | None:
        """The rows that have moved, if nothing else differs between the two documents."""
        new, then = self.document, old.document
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
        heir.X, heir.document = self.X, self.document
        return heir


def divide(
    document: Document, fixed: Calibration | None, appraised: bool = True
) -> tuple[Calibration, tuple[Part, ...]]:
    """Raises CannotTrain if the document gives nothing to learn from."""
    data = document.data
    if data.held_out.all():
        raise CannotTrain(Obstacle.NO_POINTS)
    if not document.features:
        raise CannotTrain(Obstacle.NO_FEATURES)
    whole = document.features == tuple(range(len(data.columns)))  # Then it needs no copy.
    X = laid_out(data.values if whole else data.values[:, document.features])

    pairs: list[Pair | None] = [None]
    if document.classifies:
        pairs = list(combinations(document.trained_classes(), 2))
        if not pairs:
            raise CannotTrain(Obstacle.ONE_CLASS)

    if document.expansion > 1:
        check_terms(X, document.expansion)
        check_size(X, document.expansion)
    calibration, inputs = fixed or Calibration.of(document), laid_out(document.inputs(X))
    scaled = calibration.scaling(inputs)
    parts = tuple(
        Part(
            document, X, inputs, scaled, calibration, pair, len(pairs), fixed is not None, appraised
        )
        for pair in pairs
    )
    # Meet any obstacle now. Every learner is asked about every row, so the first can check for all.
    parts[0].learner.refuse_overflow(scaled)
    return calibration, parts
