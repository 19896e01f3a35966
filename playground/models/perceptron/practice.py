"""The perceptron by hand: find the next mistake, and make the update."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.outcome import Status
from playground.explain.blocks import Block, Sentence
from playground.explain.narrators import narrator
from playground.explain.numbers import number, vector
from playground.explain.working import formula
from playground.i18n import phrase, tr
from playground.models.perceptron.dual import DualPerceptron, DualPerceptronState
from playground.models.perceptron.explain import MistakeNarrator
from playground.models.perceptron.mistakes import MistakeState
from playground.models.perceptron.perceptron import Perceptron, PerceptronState
from playground.models.perceptron.settings import PerceptronMethod
from playground.pictures.attempt import Attempt
from playground.pictures.point_marks import MOST_NUMBERED
from playground.practice.exercise import AnyExercise, Exercise
from playground.practice.problems import ProblemGenerator, two_classes
from playground.practice.questions import (
    DIGITS,
    Cell,
    NumberQuestion,
    Numbers,
    PointQuestion,
    Points,
    Question,
    Slip,
    slip,
)

FEWEST_UPDATES, MOST_UPDATES = 4, 8
L = TypeVar("L", Perceptron, DualPerceptron)
S = TypeVar("S", bound=MistakeState)


class MistakeExercise(Exercise[L, S]):
    steps = MOST_UPDATES

    @abstractmethod
    def update(self, i: int) -> NumberQuestion: ...

    @property
    def tells_point(self) -> bool:
        """No one could find the next of a random order, or of points that have no numbers."""
        random = self.learner.settings.order is Order.RANDOM
        return random or len(self.problem.y) > MOST_NUMBERED or bool(self.frame.document.picks)

    def task(self) -> str:
        return tr(
            "Train the perceptron on these points. Write down each update, until no mistake is "
            "left or the table is full. Then draw the last boundary on the grid."
        )

    def conventions(self) -> list[Block]:
        return [Sentence(tr("{first} {second}", first=self.mistake(), second=self.order()))]

    def mistake(self) -> str:
        settings = self.learner.settings
        if settings.tie == 0 and not settings.binary_labels:
            return tr("A point is a mistake if y·f ≤ 0, so one on the line is a mistake.")
        if settings.tie == 0:
            return tr(
                "ŷ is 1 if f > 0, and 0 if f < 0. A point on the line is a mistake: ŷ = 1 − y."
            )
        return tr(
            "The prediction ŷ is {high} if f {test} 0, and otherwise {low}. A mistake has ŷ ≠ y.",
            test="≥" if settings.tie > 0 else ">",
            high="1" if settings.binary_labels else "+1",
            low="0" if settings.binary_labels else "−1",
        )

    def order(self) -> str:
        if self.tells_point:
            return tr("You are told which mistake each step takes.")
        if self.learner.settings.order is Order.FIRST:
            return tr("Each step takes the mistake with the lowest number.")
        return tr("Go round the points in order. After an update, go on with the next point.")

    def whereabouts(self) -> list[Block]:
        cyclic = self.learner.settings.order is Order.CYCLIC and not self.tells_point
        last = [self.name(point) for point in self.before.points if cyclic]
        return [Sentence(tr("The last update used point {point}.", point=point)) for point in last]

    def working(self) -> list[Block]:
        """The explanation goes on to list the mistakes that are left, which are the next answer."""
        story, (i,) = narrator(self.moment, self.frame.document), self.after.points
        assert isinstance(story, MistakeNarrator)
        reason = tr("{first} {second}", first=story.reason(i), second=story.remedy(i))
        return self.told(
            lambda: [Sentence(reason), story.point(i), story.test(self.before, i)],
            lambda: story.update(i, in_full=True),
            lambda: [Sentence(story.mistakes_left())] * (not self.after.wrong.any()),
        )

    def chosen(self) -> list[tuple[Cell, int]]:
        return [(tr("Point"), self.name(self.after.points[0]))] * self.tells_point

    def ask(self) -> list[Question]:
        (i,) = self.after.points
        if self.tells_point:
            return [self.update(i)]
        hint = tr(
            "Work out f at each point in turn. {mistake} {order}",
            mistake=self.mistake(),
            order=self.order(),
        )
        slips = [self.wrong_point(k, i) for k in range(len(self.problem.y)) if k != i]
        prompt, answer = tr("Which point is the next mistake?"), frozenset({self.name(i)})
        return [PointQuestion(prompt, hint, tr("Point"), answer, slips), self.update(i)]

    def wrong_point(self, k: int, right: int) -> Slip[Points]:
        """What it means to name point k."""
        f, point, n = self.before.f, self.name(k), len(self.problem.y)
        start = self.before.visits if self.learner.settings.order is Order.CYCLIC else 0
        passed = (k - start) % n > (right - start) % n
        if not self.before.wrong[k] and f[k] == 0:
            key = "tie"
            text = tr(
                "Point {point} is on the line, but here f = 0 counts as its own class.", point=point
            )
        elif not self.before.wrong[k]:
            key = "no mistake"
            text = tr("Point {point} is on its own side: f = {f}.", point=point, f=number(f[k]))
        elif passed and f[right] == 0:
            key = "on the line"
            text = tr("You passed a point on the line. There f = 0, which makes it a mistake.")
        else:
            key = "order"
            text = tr("Point {point} is a mistake, but another one comes first.", point=point)
        return Slip(key, text, lambda chosen: chosen == {point})

    def prompt(self, i: int) -> str:
        return tr("Make the update for point {point}.", point=self.name(i))

    def shared_slips(self, old: Floats, new: Floats) -> Iterator[Slip[Numbers]]:
        """For numbers that end with b or, written as w₀, begin with it."""
        settings = self.learner.settings
        if settings.has_bias:
            place, kept = 0 if settings.bias_is_weight else -1, new.copy()
            kept[place] = old[place]
            yield slip("bias", tr("You left the bias as it was. It is updated too."), kept)
        unscaled = old + (new - old) / settings.rate
        yield slip("rate", tr("You left out the rate η."), unscaled)


class PrimalExercise(MistakeExercise[Perceptron, PerceptronState]):
    title = phrase("The next update")
    methods = (PerceptronMethod.PRIMAL, PerceptronMethod.POCKET)

    @property
    def sign(self) -> str:
        return "(y − ŷ)" if self.learner.settings.binary_labels else "y"

    def rule(self) -> list[Block]:
        updates = [f"w ← w + η·{self.sign}·x", *[f"b ← b + η·{self.sign}"] * self.notation.b_apart]
        return [formula(*self.model(), *updates), *self.conventions()]

    def givens(self) -> list[Block]:
        values = [*self.listed(self.before.w, self.before.b), self.learner.settings.rate]
        return [self.stated([*self.weight_names, "η"], values), *self.whereabouts()]

    def update(self, i: int) -> NumberQuestion:
        old, new = (self.listed(state.w, state.b) for state in (self.before, self.after))
        positive = self.problem.y[i] > 0
        if positive:
            hint = tr("Here {sign} = +1, so η·x is added to w.", sign=self.sign.strip("()"))
            backwards = tr("You subtracted x, but {sign} = +1.", sign=self.sign.strip("()"))
        else:
            hint = tr("Here {sign} = −1, so η·x is taken from w.", sign=self.sign.strip("()"))
            backwards = tr("You added x, but {sign} = −1.", sign=self.sign.strip("()"))
        slips = [
            slip("sign", backwards, old - (new - old)),
            *self.shared_slips(old, new),
            slip("push", tr("That is only the change. Add it to the old weights."), new - old),
        ]
        return NumberQuestion(self.prompt(i), hint, self.weight_names, new, slips, self.line_of)


class DualExercise(MistakeExercise[DualPerceptron, DualPerceptronState]):
    title = phrase("The dual update")
    methods = (PerceptronMethod.DUAL,)
    most_points = 12

    def rule(self) -> list[Block]:
        bias = self.learner.settings.has_bias
        model = "f(x) = Σ α_j·y_j·K(x_j, x)" + " + b" * bias
        updates = formula("α_i ← α_i + η", *["b ← b + η·y_i"] * bias)
        return [formula(model), *self.kernel(), updates, *self.conventions()]

    def givens(self) -> list[Block]:
        settings, alpha = self.learner.settings, self.before.alpha
        names, values = ["b"] * settings.has_bias, [self.before.b] * settings.has_bias
        return [
            formula(f"α = {vector(alpha, DIGITS, most=len(alpha))}"),
            self.stated([*names, "η"], [*values, settings.rate]),
            *self.whereabouts(),
        ]

    def update(self, i: int) -> NumberQuestion:
        names = ["α_i", "b"][: 1 + self.learner.settings.has_bias]
        old, new = (np.array([s.alpha[i], s.b])[: len(names)] for s in (self.before, self.after))
        signed = np.array([old[0] + self.problem.y[i] * self.learner.settings.rate, *new[1:]])
        slips = [
            slip("alpha", tr("α grows by η in either class. The sign is in y."), signed),
            slip("sign", tr("b moves the way of y."), [new[0], *(2 * old - new)[1:]]),
            *self.shared_slips(old, new),
        ]
        hint = tr("Only this point's α changes: it grows by η.")

        def picture(values: Floats) -> Attempt:
            w = self.before.alpha * self.problem.y @ self.problem.X
            w += (values[0] - old[0]) * self.problem.y[i] * self.problem.X[i]
            return Attempt(self.learner.with_weights(w, float(values[1:].sum())))

        linear = self.learner.kernel.kind is KernelKind.LINEAR
        return NumberQuestion(self.prompt(i), hint, names, new, slips, picture if linear else None)


class PerceptronProblems(ProblemGenerator):
    exercises = (PrimalExercise, DualExercise)
    kept = ("method", "order", "rate", "start", "seed")

    def usual(self, document: Document) -> Document:
        """On points that a line separates, the pocket ends as the plain perceptron does."""
        pocket = document.settings.method_key == PerceptronMethod.POCKET
        return document.with_settings(method=PerceptronMethod.PRIMAL) if pocket else document

    def draw(self, document: Document, random: "np.random.Generator") -> Dataset:
        points, labels = two_classes(random, 5, -3, 3, bias=document.settings.has_bias)
        data = Dataset.of(points, labels)
        return replace(data, classes=("0", "1")) if document.settings.binary_labels else data

    def difficulty(self, steps: list[AnyExercise]) -> int | None:
        """The number of updates. They must come from both classes."""
        classes = {step.problem.y[step.after.points[0]] for step in steps}
        solved = steps[-1].moment.status is Status.CONVERGED
        return len(steps) if solved and len(steps) >= FEWEST_UPDATES and len(classes) == 2 else None
