"""One step of a run, turned into questions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.kernels import KernelKind
from playground.core.learner import Learner, S
from playground.core.outcome import Status
from playground.explain.blocks import Block, Content, Rule, Working
from playground.explain.narrators import narrator
from playground.explain.notation import Notation
from playground.explain.numbers import fractions, number
from playground.explain.working import formula, suits_fractions, symbols, with_footnote
from playground.i18n import tr
from playground.pictures.attempt import Attempt
from playground.practice.questions import DIGITS, Cell, NumberQuestion, Question

MOST_FEATURES = 4
L = TypeVar("L", bound=Learner[Any])


class Exercise(ABC, Generic[L, S]):
    """Made from the frame after the step, whose state holds the answers."""

    title: ClassVar[str]
    methods: ClassVar[tuple[str, ...]]  # Those that it suits. Choosing it sets the first.
    steps: ClassVar[int] = 1  # The most in a round, or on a sheet
    most_points: ClassVar[float] = np.inf  # That one would work through by hand
    in_fractions: ClassVar[bool] = True  # If the points are small whole numbers
    then_exact: ClassVar[bool] = False  # A sheet goes on to ask for the exact answer.

    def __init__(self, frame: Frame) -> None:
        self.frame, self.moment = frame, frame.moment
        self.learner, self.problem = cast(L, self.moment.learner), self.moment.learner.problem
        self.before, self.after = cast(S, self.moment.before), cast(S, self.moment.state)
        self.notation = Notation(self.learner.settings)

    @abstractmethod
    def task(self) -> str:
        """The problem, as a sheet states it."""

    @abstractmethod
    def rule(self) -> list[Block]:
        """The method with its conventions: all that it takes to get these very answers."""

    @abstractmethod
    def givens(self) -> list[Block]:
        """Where the learner stands before the step."""

    def reminder(self) -> list[Block]:
        """What to keep in sight beside the question, while the rule is folded away."""
        return []

    @abstractmethod
    def ask(self) -> list[Question]:
        """On a sheet they are columns, so they have the same names at every step."""

    @cached_property
    def questions(self) -> list[Question]:
        with self.written():
            return self.ask()

    def written(self) -> AbstractContextManager[None]:
        """Within this, numbers are written as one would work them."""
        return fractions(self.in_fractions and suits_fractions(self.moment))

    def chosen(self) -> list[tuple[Cell, int]]:
        """The points of the step that a student is told, each under its heading."""
        return []

    def obstacle(self) -> str:
        """Why this step cannot be worked by hand, if it cannot."""
        if self.learner.X.shape[1] > MOST_FEATURES:
            return tr("Working by hand takes at most {most} features.", most=MOST_FEATURES)
        if not self.learner.settings.takes_steps and self.moment.status is not Status.CONVERGED:
            return tr("These points have no one answer to find.")
        return ""

    def working(self) -> list[Block]:
        """The step in full, as the explanation tells it."""
        story = narrator(self.moment, self.frame.document)
        in_full = story.last_step() if self.learner.settings.takes_steps else story.working()
        return self.told(in_full or story.step)

    def told(self, *parts: Content) -> list[Block]:
        """Parts of the explanation, without their typeset rules: an exercise states its own."""
        with self.written():
            blocks = [block for part in parts for block in part()]
        return with_footnote([block for block in blocks if not isinstance(block, Rule)])

    def name(self, point: int) -> int:
        """A training point's number on the canvas."""
        return int(self.problem.ids[point])

    def stated(self, names: Sequence[str], values: Floats | Sequence[float]) -> Working:
        """Numbers to work from, with more digits than an answer needs."""
        with self.written():
            pairs = zip(names, values, strict=True)
            return Working(",  ".join(f"{symbols(n)} = {number(x, DIGITS)}" for n, x in pairs))

    def kernel(self) -> list[Block]:
        kernel = self.learner.kernel
        if kernel.kind is KernelKind.LINEAR:
            return [formula("K(x, z) = x·z")]
        if kernel.kind is KernelKind.RBF:
            written = "exp(−γ·‖x − z‖²)"
        else:
            written = f"(γ·x·z + {number(kernel.coef0, DIGITS)})^{kernel.degree}"
        return [formula(f"K(x, z) = {written}", f"γ = {number(kernel.gamma, DIGITS)}")]

    # The weights, in the course's notation

    def model(self) -> list[str]:
        """Its formulas."""
        return [f"f = {self.notation.model}", *["x_0 = 1"] * self.learner.settings.bias_is_weight]

    @cached_property
    def weight_names(self) -> list[str]:
        count, first = self.learner.X.shape[1], self.learner.settings.bias_is_weight
        names = [f"w_{k}" for k in range(0 if first else 1, count + 1)]
        return (names if len(names) > 1 else ["w"]) + ["b"] * self.notation.b_apart

    def listed(self, w: Floats, b: float) -> Floats:
        """In the order of `weight_names`."""
        return cleaned(np.append(self.notation.w(w, b), [b] * self.notation.b_apart))

    def line_of(self, listed: Floats) -> Attempt:
        """The line whose weights are listed so."""
        if self.learner.settings.bias_is_weight:
            w, b = listed[1:], listed[0]
        else:
            w, b = (listed[:-1], listed[-1]) if self.notation.b_apart else (listed, 0.0)
        return Attempt(self.learner.with_weights(w, float(b)), margins=self.learner.has_margins)

    def numbers(self) -> Floats:
        """Every number that is asked for."""
        return np.concatenate([q.answer for q in self.questions if isinstance(q, NumberQuestion)])


AnyExercise = Exercise[Any, Any]


def cleaned(values: Floats) -> Floats:
    """With 0 for mere rounding error, among numbers of a size that one works with by hand."""
    return np.where(np.abs(values) < 1e-12 * np.abs(values).max(initial=1), 0.0, values)


def exercises_of(document: Document) -> tuple[type[AnyExercise], ...]:
    generator = document.model.practice
    return generator.exercises if generator and not document.model.stands_in_for else ()


def exercise_kind(document: Document) -> type[AnyExercise] | None:
    """The one for the document's method."""
    method = document.settings.method_key
    return next((kind for kind in exercises_of(document) if method in kind.methods), None)
