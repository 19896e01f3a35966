"""The perceptron's steps: the test, the update, and the loss over the mistakes."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Self, TypeVar

import numpy as np

from playground.core.functions import Polynomial, Weights
from playground.core.hand_fit import HandFit
from playground.core.learner import mistake_loss
from playground.core.order import Order
from playground.core.outcome import Overlap, Status, Stop
from playground.explain.blocks import Block, Sentence
from playground.explain.classifier import ClassifierNarrator, kernel_blocks
from playground.explain.columns import Indicator, PointColumn, Room, StepColumns
from playground.explain.expressions import Expr, Num, Square, quantity
from playground.explain.numbers import number, vector
from playground.explain.overlap import overlap_blocks
from playground.explain.working import dot, given, line, plain_sum
from playground.i18n import tr, tr_count
from playground.models.perceptron import rules
from playground.models.perceptron.dual import DualPerceptron, DualPerceptronState
from playground.models.perceptron.perceptron import MistakeState, Perceptron, PerceptronState
from playground.models.perceptron.stopping import Novikoff

P = TypeVar("P", bound=Perceptron | DualPerceptron)
M = TypeVar("M", bound=MistakeState)


class MistakeNarrator(ClassifierNarrator[P, M]):
    @abstractmethod
    def start(self) -> list[Block]: ...

    @abstractmethod
    def plan(self) -> list[Block]: ...

    @abstractmethod
    def update(self, i: int) -> list[Block]:
        """The test that found point i wrong, and the update that followed."""

    def opening(self) -> list[Block]:
        order = {
            Order.CYCLIC: tr("It goes round the points in turn, until no mistake is left."),
            Order.FIRST: tr("It always takes the first mistake, until none is left."),
            Order.RANDOM: tr("It visits the points in random order, until no mistake is left."),
        }[self.learner.settings.order]
        return [*self.start(), *self.loss(), *self.plan(), Sentence(order)]

    def step(self) -> list[Block]:
        (i,) = self.state.points
        return [
            Sentence(self.reason(i)),
            given(
                ("x", self.problem.X[i]),
                ("y", self.problem.y[i]),
                ("η", self.learner.settings.rate),
            ),
            *self.update(i),
            *self.loss(),
        ]

    def reason(self, i: int) -> str:
        point = self.name(i)
        if self.moment.picked:
            return tr("You chose the mistake at point {point}.", point=point)
        if self.before.f[i] == 0:
            return tr("Point {point} had f(x) = 0, which counts as a mistake.", point=point)
        return tr("Point {point} was on the wrong side.", point=point)

    def test(self, i: int, f: Expr) -> Block:
        y = self.problem.y[i]
        return line("y·f", Num(y) * f, y * self.before.f[i], " ≤ 0")

    def new_bias(self, i: int) -> Block:
        change = Num(self.learner.settings.rate) * self.problem.y[i]
        return line("b ←", Num(self.before.b) + change, self.state.b)

    def loss(self) -> list[Block]:
        wrong, y, f = np.flatnonzero(self.state.wrong), self.problem.y, self.state.f
        if not len(wrong):
            return [Sentence(tr("No mistake is left, so the loss L is 0."))]
        text = tr_count(
            "That leaves {n} mistake: point {points}.",
            "That leaves {n} mistakes: points {points}.",
            len(wrong),
            points=self.names(wrong),
        )
        terms = plain_sum(np.abs(f[wrong]))
        return [Sentence(text), line("L = −Σ y·f", terms, mistake_loss(y, f))]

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
        evidence = stop.evidence
        if isinstance(evidence, Overlap):
            return [*overlap_blocks(self, evidence), *self.wandering()]
        bound = self.novikoff(evidence) if isinstance(evidence, Novikoff) else []
        if stop.status is Status.CONVERGED:
            text = tr_count(
                "After {n} update, every point has y·f(x) > 0.",
                "After {n} updates, every point has y·f(x) > 0.",
                self.state.t,
            )
            return [Sentence(text), *bound]
        if bound:
            text = tr(
                "Mistakes are left, but the classes are separable: more steps would end them."
            )
        else:
            text = tr("Mistakes are left, and it is not known whether more steps would end them.")
        return [Sentence(text), *bound, Sentence(tr("Raise the step limit, or try standardising."))]

    def novikoff(self, facts: Novikoff) -> list[Block]:
        text = tr(
            "Novikoff's bound allows at most {bound} updates from a start at zero. Over the "
            "vectors (x, 1), R is the greatest length and γ the widest margin.",
            bound=number(np.floor(facts.bound * (1 + 1e-6))),  # γ comes from a numerical solver.
        )
        ratio = Square(Num(facts.radius) / facts.margin)
        return [Sentence(text), line("(R/γ)²", ratio, facts.bound)]

    def wandering(self) -> list[Block]:
        return [Sentence(tr("The updates would never end. Try the SVM with a soft margin."))]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        count, *margins = super().hand_fit(fit)
        terms = plain_sum(np.abs(fit.f[fit.margins <= 0]))
        return [count, line("L = −Σ y·f", terms, mistake_loss(fit.y, fit.f)), *margins]

    def best_possible(self) -> str:
        if not self.linear:
            return super().best_possible()
        if self.moment.status is Status.CONVERGED:
            return tr("The best possible is no mistakes: the perceptron finds such a line.")
        if self.moment.status is not Status.INSEPARABLE:
            return tr(
                "The perceptron stopped at its step limit, without finding the best possible."
            )
        return self.fewest_mistakes()

    def fewest_mistakes(self) -> str:
        return tr("The classes overlap, so every line makes at least one mistake.")

    def point_columns(self) -> Iterator[PointColumn]:
        yield from super().point_columns()
        updates = self.for_every_row(self.moment.part.timeline.updates(self.state.t))
        yield PointColumn(tr("Updates"), tr("How many steps have used this point so far."), updates)

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield self.used_point_columns(tr("Point"))
        if self.moment.alphas is not None:
            yield self.alpha_columns(room, "")
        yield from super().step_columns(room)
        yield self.mistakes_column()

    def mistakes_column(self) -> StepColumns[Self]:
        return StepColumns([tr("Mistakes")], lambda story: [int(story.state.wrong.sum())])


class PrimalNarrator(MistakeNarrator[Perceptron, PerceptronState]):
    def start(self) -> list[Block]:
        if self.state.w.any():
            text = tr("The perceptron starts from the weights that you set.")
        else:
            text = tr("The perceptron starts with w = 0, so there is no boundary yet.")
        return [
            Sentence(text),
            given(("w", self.state.w), ("b", self.state.b), ("η", self.learner.settings.rate)),
        ]

    def plan(self) -> list[Block]:
        return [
            Sentence(tr("Each step takes one mistake, and corrects w and b.")),
            rules.MISTAKE,
            rules.PERCEPTRON_UPDATE,
        ]

    def update(self, i: int) -> list[Block]:
        x, y, old = self.problem.X[i], self.problem.y[i], self.before
        change = Num(self.learner.settings.rate) * y * quantity(x)
        blocks = [
            rules.MISTAKE,
            self.test(i, dot(old.w, x) + old.b),
            rules.PERCEPTRON_UPDATE,
            line("w ←", quantity(old.w) + change, self.state.w),
            self.new_bias(i),
        ]
        if not self.state.w.any():
            blocks.append(
                Sentence(tr("With w = 0, f is the same everywhere: there is no boundary."))
            )
        return blocks

    def wandering(self) -> list[Block]:
        best = self.state.best
        text = tr_count(
            "The updates would never end. The best so far, at step {step}, made {n} mistake.",
            "The updates would never end. The best so far, at step {step}, made {n} mistakes.",
            best.mistakes,
            step=f"{best.t:,}",
        )
        return [Sentence(text), Sentence(self.advice())]

    def advice(self) -> str:
        return tr("Try the pocket method, the dual method with a kernel, or a soft-margin SVM.")

    def fewest_mistakes(self) -> str:
        return tr(
            "Every line makes at least one mistake. The fewest that the perceptron met is {count}, "
            "which may not be the fewest possible.",
            count=f"{self.state.best.mistakes:,}",
        )

    def indicators(self) -> Iterator[Indicator]:
        best, end = self.state.best, self.moment.part.timeline.stop
        if end and end.status is not Status.CONVERGED:
            weights = self.learner.with_weights(best.w, best.b).weights
            tip = tr(
                "The fewest mistakes so far came at step {step}, with w = {w} and b = {b}.",
                step=f"{best.t:,}",
                w=vector(weights.w),
                b=number(weights.b),
            )
            yield Indicator(tr("Best so far"), f"{best.mistakes:,}", tip)


class PocketNarrator(PrimalNarrator):
    def opening(self) -> list[Block]:
        text = tr("The pocket keeps the weights with the fewest mistakes, and answers with those.")
        return [*super().opening(), Sentence(text)]

    def step(self) -> list[Block]:
        best = self.state.best
        if best.t == self.state.t:
            text = tr("That is the fewest mistakes yet, so these weights go in the pocket.")
            return [*super().step(), Sentence(text)]
        text = tr_count(
            "The pocket keeps the weights of step {step}, with {n} mistake.",
            "The pocket keeps the weights of step {step}, with {n} mistakes.",
            best.mistakes,
            step=f"{best.t:,}",
        )
        return [*super().step(), Sentence(text), given(("w", best.w), ("b", best.b))]

    def advice(self) -> str:
        return tr("That is the pocket's answer. For a curved boundary, try a kernel.")

    def indicators(self) -> Iterator[Indicator]:
        tip = tr("The mistakes of the latest weights. The other readings are the pocket's.")
        yield Indicator(tr("Latest"), f"{np.count_nonzero(self.state.wrong):,}", tip)

    def stepped_weights(self) -> Weights:
        return self.learner.with_weights(self.state.w, self.state.b).weights

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield self.used_point_columns(tr("Point"))
        yield self.weight_columns(room)
        yield self.mistakes_column()
        note = tr("The answer is the weights with the fewest mistakes so far.")
        yield StepColumns([tr("Fewest so far")], lambda story: [story.state.best.mistakes], note)


class DualNarrator(MistakeNarrator[DualPerceptron, DualPerceptronState]):
    def start(self) -> list[Block]:
        return [
            Sentence(tr("The dual form keeps an α for each point instead of w. All start at 0.")),
        ]

    def plan(self) -> list[Block]:
        return [
            Sentence(tr("Each step takes one mistake, and raises its α.")),
            rules.DUAL_MISTAKE,
            rules.DUAL_UPDATE,
            *kernel_blocks(self.learner.kernel),
        ]

    def update(self, i: int) -> list[Block]:
        old = self.before
        return [
            rules.DUAL_MISTAKE,
            self.test(i, self.kernel_sum(old.alpha, i, old.sums[i]) + old.b),
            rules.DUAL_UPDATE,
            line(
                f"α_{self.name(i)} ←",
                Num(old.alpha[i]) + self.learner.settings.rate,
                self.state.alpha[i],
            ),
            self.new_bias(i),
        ]

    def ending(self) -> list[Block]:
        blocks = [*self.step(), *self.alphas_given(self.state.alpha)]
        if isinstance(function := self.moment.function, Polynomial):
            blocks += self.weights_from(self.state.alpha, function.w)
        return blocks
