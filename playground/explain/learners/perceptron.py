"""The perceptron's steps: the test, the update, and the loss over the mistakes."""

from abc import abstractmethod

import numpy as np

from playground.core.learners.mistake_driven import mistake_loss
from playground.core.outcome import Novikoff, Overlap, Status, Stop
from playground.core.settings import KernelKind, Order
from playground.explain import rules
from playground.explain.blocks import Block, Sentence
from playground.explain.expressions import Expr, Num, Square, quantity
from playground.explain.learners.narrator import Narrator, kernel_blocks
from playground.explain.learners.overlap import overlap_blocks
from playground.explain.numbers import number
from playground.explain.working import dot, given, line, plain_sum
from playground.i18n import tr, tr_count


class MistakeNarrator(Narrator):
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
        }[self.settings.order]
        return [*self.start(), *self.loss(), *self.plan(), Sentence(order)]

    def step(self) -> list[Block]:
        (i,) = self.state.points
        return [
            Sentence(self.reason(i)),
            given(("x", self.problem.X[i]), ("y", self.problem.y[i]), ("η", self.settings.rate)),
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
        change = Num(self.settings.rate) * self.problem.y[i]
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


class PrimalNarrator(MistakeNarrator):
    def start(self) -> list[Block]:
        if self.state.w.any():
            text = tr("The perceptron starts from the weights that you set.")
        else:
            text = tr("The perceptron starts with w = 0, so there is no boundary yet.")
        return [
            Sentence(text),
            given(("w", self.state.w), ("b", self.state.b), ("η", self.settings.rate)),
        ]

    def plan(self) -> list[Block]:
        return [
            Sentence(tr("Each step takes one mistake, and corrects w and b.")),
            rules.MISTAKE,
            rules.PERCEPTRON_UPDATE,
        ]

    def update(self, i: int) -> list[Block]:
        x, y, old = self.problem.X[i], self.problem.y[i], self.before
        change = Num(self.settings.rate) * y * quantity(x)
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


class DualNarrator(MistakeNarrator):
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
                f"α_{self.name(i)} ←", Num(old.alpha[i]) + self.settings.rate, self.state.alpha[i]
            ),
            self.new_bias(i),
        ]

    def ending(self) -> list[Block]:
        blocks = [*self.step(), *self.alphas_given(self.state.alpha)]
        if self.learner.kernel.kind is KernelKind.LINEAR:
            blocks += self.weights_from(self.state.alpha, self.learner.function(self.state).w)
        return blocks
