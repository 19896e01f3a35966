"""What the perceptron's narrators share: the mistake, the loss, and how a run ends."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Self, TypeVar

import numpy as np

from playground.core.hand_fit import HandFit
from playground.core.learner import mistake_loss
from playground.core.order import Order
from playground.core.outcome import Overlap, Status, Stop
from playground.explain.blocks import Advice, Block, Content, Definition, Fold, Remark, Sentence
from playground.explain.classifier import ClassifierNarrator
from playground.explain.columns import Cell, PointColumn, Room, StepColumns
from playground.explain.expressions import Expr, Num
from playground.explain.numbers import number
from playground.explain.overlap import overlap_sentence
from playground.explain.working import WHOLE_SUM, given, line, plain_sum
from playground.i18n import tr, tr_count
from playground.models.perceptron import rules
from playground.models.perceptron.dual import DualPerceptron
from playground.models.perceptron.explain_stop import evidence
from playground.models.perceptron.mistakes import MistakeState
from playground.models.perceptron.perceptron import Perceptron
from playground.models.perceptron.stopping import Cancellation

P = TypeVar("P", bound=Perceptron | DualPerceptron)
M = TypeVar("M", bound=MistakeState)


class MistakeNarrator(ClassifierNarrator[P, M]):
    @abstractmethod
    def plan(self) -> list[Block]:
        """The start, and the rule in symbols."""

    @abstractmethod
    def remedy(self, i: int) -> str:
        """What the step did about point i."""

    @abstractmethod
    def update(self, i: int, *, in_full: bool) -> list[Block]: ...

    @abstractmethod
    def output(self, state: M, i: int) -> Expr:
        """f at point i."""

    @property
    def binary(self) -> bool:
        return self.learner.settings.binary_labels

    @property
    def sign(self) -> str:
        """What is +1 for a mistake in the positive class, and −1 for one in the negative."""
        return "(y − ŷ)" if self.binary else "y"

    def objective_formula(self) -> str:
        return tr("L = −Σ {sign}·f(x), over the mistakes", sign=self.sign)

    def symbols(self) -> Iterator[Definition]:
        yield from (s for s in super().symbols() if not self.binary or s.symbol != "y·f")
        yield Definition("η", tr("The rate: the size of an update."), "eta")
        if self.binary:
            yield Definition("y", tr("A point's class: 0 or 1."), "y")
            yield Definition("ŷ", tr("The class that the model predicts: 0 or 1."), "f")

    # The start

    def opening(self) -> list[Block]:
        goal = tr("The perceptron looks for a boundary with one class on each side.")
        return [Sentence(goal), *self.plan(), Remark(self.ties())]

    def ties(self) -> str:
        tie = self.learner.settings.tie
        if not tie:
            return tr(
                "A point with f = 0 counts as a mistake. Conventions, on the left, can change that."
            )
        return tr("A point with f = 0 is given the class y = {y}.", y=number(self.notation.y(tie)))

    def order(self) -> str:
        return {
            Order.CYCLIC: tr("It goes round the points in turn, until no mistake is left."),
            Order.FIRST: tr("It always takes the first mistake, until none is left."),
            Order.RANDOM: tr("It visits the points in random order, until no mistake is left."),
        }[self.learner.settings.order]

    # A step

    def step(self) -> list[Block]:
        (i,) = self.state.points
        effect = tr(
            "Its f goes from {old} to {new}.",
            old=number(self.before.f[i]),
            new=number(self.state.f[i]),
        )
        return [
            Sentence(tr("{first} {second}", first=self.reason(i), second=self.remedy(i))),
            self.point(i),
            *self.update(i, in_full=False),
            Sentence(tr("{first} {second}", first=effect, second=self.mistakes_left())),
        ]

    def reason(self, i: int) -> str:
        point = self.name(i)
        if self.moment.picked:
            return tr("You chose the mistake at point {point}.", point=point)
        if self.before.f[i] != 0:
            return tr("Point {point} was on the wrong side.", point=point)
        if self.learner.settings.tie:
            return tr("Point {point} had f = 0, which gave it the wrong class.", point=point)
        return tr("Point {point} had f = 0, which counts as a mistake.", point=point)

    def point(self, i: int) -> Block:
        y = self.notation.y(self.problem.y[i])
        predicted = [("ŷ", 1 - y)] * self.binary
        x, eta = self.notation.x(self.problem.X[i]), self.learner.settings.rate
        return given(("x", x), ("y", y), *predicted, ("η", eta))

    def pushed(self, old: Expr, i: int, x: Expr | None, *, in_full: bool) -> Expr:
        """old + η·y·x, or old + η·y with no x. In brief, y only gives the sign."""
        y, eta = self.problem.y[i], self.learner.settings.rate
        if in_full:
            label = self.notation.y(y)
            size = Num(eta) * (Num(label) - (1 - label) if self.binary else y)
            return old + (size * x if x else size)
        push = Num(eta) if x is None else x if eta == 1 else Num(eta) * x
        return old + push if y > 0 else old - push

    def new_bias(self, i: int, *, in_full: bool) -> list[Block]:
        working = self.pushed(Num(self.before.b), i, None, in_full=in_full)
        return [line(f"b ← b + η·{self.sign}", working, self.state.b)] * self.notation.b_apart

    def mistakes_left(self) -> str:
        wrong = np.flatnonzero(self.state.wrong)
        if not len(wrong):
            return tr("No mistake is left.")
        return tr_count(
            "That leaves {n} mistake: point {points}.",
            "That leaves {n} mistakes: points {points}.",
            len(wrong),
            points=self.names(wrong),
        )

    # Folded away

    def why(self) -> Content:
        return self.derivation

    def derivation(self) -> list[Block]:
        form = self.binary, self.notation.b_apart
        loss = tr(
            "The count of mistakes has no slope to follow. So the loss adds up, over the mistakes, "
            "how far f is on the wrong side of 0."
        )
        step = tr(
            "The gradient points uphill. Take one mistake's part of it, and step the other way."
        )
        gain = tr(
            "Each update moves that point's f towards its own side. It may not get there at once, "
            "and it may upset other points."
        )
        return [
            Sentence(loss),
            rules.LOSS[self.binary],
            Sentence(
                tr(
                    "With f = {model}, its gradient is a sum over the same mistakes.",
                    model=self.notation.model,
                )
            ),
            rules.GRADIENT[form],
            Sentence(step),
            rules.UPDATE[form],
            Sentence(gain),
        ]

    def working(self) -> Content:
        if self.moment.stop:
            return self.closest_points
        if self.moment.begun:
            return self.step_in_full
        return lambda: [Sentence(self.order()), *self.loss()]

    def last_step(self) -> Content:
        return lambda: [Sentence(self.reason(self.state.points[0])), *self.step_in_full()]

    def step_in_full(self) -> list[Block]:
        (i,) = self.state.points
        return [
            self.point(i),
            self.test(self.before, i),
            *self.update(i, in_full=True),
            *self.loss(),
        ]

    def test(self, state: M, i: int, index: str = "") -> Block:
        y, f = self.problem.y[i], state.f[i]
        if self.binary:
            return line(f"f{index}", self.output(state, i), f)
        verdict = (
            " &gt; 0"
            if y * f > 0
            else " ≤ 0"
            if state.wrong[i] and not self.learner.settings.tie
            else ""
        )
        return line(f"y{index}·f{index}", Num(y) * self.output(state, i), y * f, verdict)

    def closest_points(self) -> list[Block]:
        least = np.argsort(self.problem.y * self.state.f, kind="stable")[:WHOLE_SUM]
        return [
            Sentence(tr("The points that do worst after the last step:")),
            *(self.test(self.state, i, f"_{self.name(i)}") for i in least.tolist()),
            *self.loss(),
        ]

    def loss(self) -> list[Block]:
        y, f = self.problem.y, self.state.f
        terms = plain_sum(np.abs(f[self.state.wrong]))
        total = line(f"L = −Σ {self.sign}·f", terms, mistake_loss(y, f))
        return [Sentence(self.mistakes_left()), total]

    # The end

    def progress(self) -> str:
        mistakes = int(np.count_nonzero(self.state.wrong))
        point = self.name(self.state.points[0])
        return tr_count(
            "Point {point}: {n} mistake left",
            "Point {point}: {n} mistakes left",
            mistakes,
            point=point,
        )

    def success(self) -> str:
        return tr("Converged: no mistakes")

    def stop(self, stop: Stop) -> list[Block]:
        if isinstance(stop.evidence, Overlap):
            return [overlap_sentence(self, stop.evidence), *self.wandering()]
        if isinstance(stop.evidence, Cancellation):
            advice = Advice(
                tr("Tick Bias b, under Conventions, to let it move off the origin."),
                tr("Leave out --no-bias to let it move off the origin."),
            )
            return [Sentence(tr("No boundary through the origin separates the classes.")), advice]
        if stop.status is Status.CONVERGED:
            text = tr_count(
                "After {n} update, every point gets its own class.",
                "After {n} updates, every point gets its own class.",
                self.state.t,
            )
            return [Sentence(text)]
        if stop.evidence:
            text = tr(
                "Mistakes are left, but the classes are separable: more steps would end them."
            )
        else:
            text = tr("Mistakes are left, and it is not known whether more steps would end them.")
        return [Sentence(text), Sentence(tr("Raise the step limit, or try standardising."))]

    def proof(self, stop: Stop) -> Fold | None:
        return evidence(self, stop)

    def wandering(self) -> list[Block]:
        return [Sentence(tr("The updates would never end. Try the SVM with a soft margin."))]

    # A line fitted by hand

    def hand_fit(self, fit: HandFit) -> list[Block]:
        count, *margins = super().hand_fit(fit)
        terms = plain_sum(np.abs(fit.f[fit.wrong]))
        return [count, line(f"L = −Σ {self.sign}·f", terms, mistake_loss(fit.y, fit.f)), *margins]

    def best_possible(self) -> str:
        if not self.linear:
            return super().best_possible()
        if self.moment.status is Status.CONVERGED:
            return tr("The best possible is no mistakes: the perceptron finds such a line.")
        if self.moment.status is not Status.INSEPARABLE:
            return tr(
                "The perceptron stopped at its step limit, without finding the best possible."
            )
        if not self.moment.overlap:
            return tr("No boundary through the origin separates the classes.")
        return self.fewest_mistakes()

    def fewest_mistakes(self) -> str:
        return tr("The classes overlap, so every line makes at least one mistake.")

    # Tables

    def point_columns(self) -> Iterator[PointColumn]:
        if self.binary:
            y = self.moment.part.y
            wrong = self.learner.settings.mistakes(y, self.moment.outputs)
            tip = tr("The class less the predicted class. It is 0 if the point is right.")
            yield PointColumn("y − ŷ", tip, np.where(y != 0, y * wrong + 0.0, np.nan))
        else:
            yield from super().point_columns()
        updates = self.for_every_row(self.moment.part.timeline.updates(self.state.t))
        yield PointColumn(tr("Updates"), tr("How many steps have used this point so far."), updates)

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield self.used_point_columns(tr("Point"))
        yield self.test_column()
        if self.moment.alphas is not None:
            yield self.alpha_columns(room, "")
        yield from super().step_columns(room)
        yield self.mistakes_column()

    def test_column(self) -> StepColumns[Self]:
        def cells(story: Self) -> list[Cell]:
            y = story.problem.y
            return [
                float(y[i] * (1 if self.binary else story.before.f[i])) + 0.0
                for i in story.state.points
            ]

        name = "y − ŷ" if self.binary else "y·f"
        note = tr("{name} is that of the step's point, before the update.", name=name)
        return StepColumns([name], cells, note)

    def mistakes_column(self) -> StepColumns[Self]:
        return StepColumns([tr("Mistakes")], lambda story: [int(story.state.wrong.sum())])
