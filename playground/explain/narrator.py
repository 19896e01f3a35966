"""A narrator puts one moment of a learner into words and numbers. Each part has a default.

A moment is told at three depths. `opening`, `step` and `stop` begin with one everyday sentence,
and go on to the rule with its numbers: all of that must fit the panel. `why`, `working`, `proof`
and `last_step` are folded away, and may be as long as they need.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, Self, TypeVar, cast

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.frame import Moment
from playground.core.functions import Weights
from playground.core.hand_fit import HandFit
from playground.core.kernels import KernelKind
from playground.core.learner import Learner, S
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Content, Definition, Fold, Sentence
from playground.explain.columns import Cell, Indicator, PointColumn, Room, StepColumns, Symbol
from playground.explain.names import row_numbers, term_names
from playground.explain.notation import Notation
from playground.explain.working import given
from playground.i18n import tr, translated

NAMED = 6  # The most points that a sentence lists

L = TypeVar("L", bound=Learner[Any])


class Narrator(ABC, Generic[L, S]):
    def __init__(self, moment: Moment, document: Document) -> None:
        """The model pairs each learner with its narrator, so the moment's are of these kinds."""
        self.moment, self.document, self.problem = moment, document, moment.learner.problem
        self.learner, self.state = cast(L, moment.learner), cast(S, moment.state)

    @property
    def before(self) -> S:
        """The state before this step."""
        assert self.moment.before is not None
        return cast(S, self.moment.before)

    @property
    def notation(self) -> Notation:
        return Notation(self.learner.settings)

    # The objective

    @staticmethod
    def objective_name() -> str:
        return tr("Loss")

    @abstractmethod
    def objective_formula(self) -> str:
        """In plain text, as books differ on it."""

    # In sight

    def opening(self) -> list[Block]:
        """Where the learner starts, and what it will do."""
        tip = translated(self.document.model.tip)
        return [*([Sentence(tip)] if tip else []), *self.standing()]

    def step(self) -> list[Block]:
        """The step that was just taken: one sentence, then the rule with its numbers."""
        return [Sentence(self.progress()), *self.standing()]

    def standing(self) -> list[Block]:
        weights = self.moment.weights
        listed = [given(*self.notation.weights(weights.listed, weights.b))] if weights else []
        return [*listed, given(("L", self.moment.objective))]

    def stop(self, stop: Stop) -> list[Block]:
        """Why the run ended, and what to try."""
        if stop.status is Status.CONVERGED:
            return [Sentence(tr("The learner has no step left to take."))]
        if stop.status is Status.DIVERGED:
            return [Sentence(tr("The next step would make f too large to work with."))]
        return [Sentence(tr("The learner would go on, but the run has reached its limit."))]

    def unresolved(self) -> list[Block]:
        """Why rounding errors have kept the answer out of reach, and what to try."""
        return [Sentence(tr("Floating-point numbers are too coarse to reach the answer."))]

    def progress(self) -> str:
        """A few words on the step that was just taken."""
        if len(self.state.points) == 1:
            return tr("Learning from point {point}", point=self.name(self.state.points[0]))
        return tr("Step {step}", step=f"{self.state.t:,}")

    def success(self) -> str:
        """A few words on a run that has converged."""
        return tr("Converged")

    def answer(self) -> list[Block]:
        """At the end of a run, the few numbers that follow the reason for the stop."""
        return []

    # Folded away. A model that has nothing to say leaves these as None, and gets no such fold.

    def why(self) -> Content | None:
        """Where the rule comes from, in a few lines."""
        return None

    def working(self) -> Content | None:
        """All the arithmetic of the start, of this step or, at the end, of the answer."""
        return None

    def last_step(self) -> Content | None:
        return self.step

    def proof(self, stop: Stop) -> Fold | None:
        """The evidence for the reason that `stop` gives."""
        return None

    def symbols(self) -> Iterator[Definition]:
        """What the symbols in the lines of working mean. A later one replaces an earlier one."""
        settings = self.learner.settings
        names = self.document.feature_names
        listed = ", ".join([*names[:NAMED], *["…"] * (len(names) > NAMED)])
        yield Definition("x", tr("A point's features: ({names}).", names=listed), "x")
        yield Definition("f", tr("The model's output at a point."), "f")
        yield Definition("w", tr("The weights, one for each feature."), "w")
        if settings.bias_is_weight:
            yield Definition("x", tr("A point's features, after an x₀ that is always 1."), "x")
            yield Definition("w", tr("The weights. The first, w₀, is the bias."), "w")
        elif settings.has_bias:
            yield Definition("b", tr("The bias. It shifts the line without turning it."), "b")
        yield Definition("L", tr("The loss: how badly the model does. Lower is better."))

    def prediction(self, f: float) -> list[Block]:
        """What else follows from f at a new point."""
        return []

    # A line fitted by hand

    @abstractmethod
    def hand_fit(self, fit: HandFit) -> list[Block]:
        """How well the user's own line does."""

    @abstractmethod
    def best_possible(self) -> str:
        """This moment, the end of its run, as the mark for that line to beat."""

    # Numbers

    def indicators(self) -> Iterator[Indicator]:
        """What the readout adds to the weights, the objective and the scores."""
        yield from ()

    def score_phrases(self) -> Iterator[str]:
        """What a pinned result's label adds to its score."""
        yield from ()

    def report_lines(self) -> Iterator[str]:
        """What the command's report adds to the weights and the objective."""
        yield from ()

    @abstractmethod
    def point_columns(self) -> Iterator[PointColumn]:
        """After f(x). The same at every step of a run, so that the table keeps its shape."""

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield self.weight_columns(room)
        yield self.objective_column()

    def stepped_weights(self) -> Weights | None:
        """The weights that the steps move, in the data's own units."""
        return self.moment.weights

    def weight_columns(self, room: Room) -> StepColumns[Self]:
        settings = self.learner.settings
        first = settings.bias_is_weight
        bias: list[str | Symbol] = [Symbol("w", "0") if first else Symbol("b")]
        bias *= settings.has_bias
        if self.learner.kernel.kind is not KernelKind.LINEAR:
            return StepColumns(bias, lambda story: [story.moment.bias] * len(bias))
        names = term_names(self.document)
        listed = len(names) <= room.width

        def cells(story: Self) -> list[Cell] | None:
            weights = story.stepped_weights()
            if weights is None:
                return None
            w = weights.listed if listed else np.hypot.reduce(weights.w, keepdims=True)
            return [weights.b, *w.tolist()] if first else w.tolist() + [weights.b] * len(bias)

        symbols: list[str | Symbol] = [Symbol("w", str(k + 1)) for k in range(len(names))]
        note = tr("The weights belong to: {names}.", names=", ".join(["x₀ = 1"] * first + [*names]))
        if not listed:
            symbols = [Symbol("‖w‖")]
            note = tr(
                "The {count} weights are too many to list, so ‖w‖ is shown.", count=len(names)
            )
        return StepColumns(bias + symbols if first else symbols + bias, cells, note)

    def objective_column(self) -> StepColumns[Self]:
        name, note = self.objective_name(), self.objective_formula()
        return StepColumns([name], lambda story: [story.moment.objective], note)

    def used_point_columns(self, *headings: str | Symbol) -> StepColumns[Self]:
        return StepColumns(list(headings), lambda story: list(map(story.name, story.state.points)))

    # Points

    def name(self, point: int) -> int:
        """A training point's number on the canvas."""
        return int(self.problem.ids[point])

    def names(self, points: Ints) -> str:
        listed, more = row_numbers(self.problem.ids[points[:NAMED]]), len(points) - NAMED
        return tr("{points} and {count:,} more", points=listed, count=more) if more > 0 else listed

    def for_every_row(self, values: Floats | Ints) -> Floats:
        """The training points' values, and NaN for the data's other rows."""
        everyone = np.full(len(self.moment.part.y), np.nan)
        everyone[self.moment.part.rows] = values
        return everyone
