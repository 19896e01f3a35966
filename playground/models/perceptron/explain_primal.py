"""The perceptron's steps as pushes on w, and what the pocket keeps of them."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from playground.core.functions import Weights
from playground.core.outcome import Status
from playground.explain.blocks import Block, Definition, Remark, Sentence
from playground.explain.columns import Indicator, Room, StepColumns
from playground.explain.expressions import Expr, quantity
from playground.explain.numbers import number, vector
from playground.explain.working import formula, given, line
from playground.i18n import tr, tr_count
from playground.models.perceptron.explain import MistakeNarrator
from playground.models.perceptron.perceptron import Best, Perceptron, PerceptronState
from playground.models.perceptron.stopping import best_so_far


class PrimalNarrator(MistakeNarrator[Perceptron, PerceptronState]):
    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        text = tr("The push that a mistake gives w: along x, or against it.")
        yield Definition(f"η·{self.sign}·x", text, "push")

    def plan(self) -> list[Block]:
        if self.state.w.any():
            start = tr("It starts from the weights that you set.")
        else:
            start = tr("It starts with w = 0, so there is no boundary yet.")
        step = tr("Each step takes one point that it gets wrong, and pushes w to suit that point.")
        updates = [f"w ← w + η·{self.sign}·x", *[f"b ← b + η·{self.sign}"] * self.notation.b_apart]
        return [Sentence(tr("{first} {second}", first=start, second=step)), formula(*updates)]

    def remedy(self, i: int) -> str:
        if not self.notation.x(self.problem.X[i]).any():
            return tr("It is at the origin, so it gives w no push.")
        if self.problem.y[i] > 0:
            return tr("Its f must rise, so w is pushed towards it.")
        return tr("Its f must fall, so w is pushed away from it.")

    def output(self, state: PerceptronState, i: int) -> Expr:
        return self.notation.f(state.w, state.b, self.problem.X[i])

    def update(self, i: int, *, in_full: bool) -> list[Block]:
        old, new = (self.notation.w(state.w, state.b) for state in (self.before, self.state))
        x = quantity(self.notation.x(self.problem.X[i]))
        return [
            line(
                f"w ← w + η·{self.sign}·x", self.pushed(quantity(old), i, x, in_full=in_full), new
            ),
            *self.new_bias(i, in_full=in_full),
        ]

    def step(self) -> list[Block]:
        flat = Remark(tr("With w = 0, f is the same everywhere: there is no boundary."))
        return [*super().step(), *[flat] * (not self.state.w.any())]

    def answer(self) -> list[Block]:
        return [given(*self.notation.weights(self.state.w, self.state.b))]

    @property
    def best(self) -> Best:
        best = best_so_far(self.moment)
        assert best is not None
        return best

    def wandering(self) -> list[Block]:
        best = self.best
        text = tr_count(
            "The updates would never end. The best so far, at step {step}, made {n} mistake.",
            "The updates would never end. The best so far, at step {step}, made {n} mistakes.",
            best.mistakes,
            step=f"{best.state.t:,}",
        )
        return [Sentence(text), Sentence(self.advice())]

    def advice(self) -> str:
        return tr("Try the pocket method, the dual method with a kernel, or a soft-margin SVM.")

    def fewest_mistakes(self) -> str:
        return tr(
            "Every line makes at least one mistake. The fewest that the perceptron met is {count}, "
            "which may not be the fewest possible.",
            count=f"{self.best.mistakes:,}",
        )

    def indicators(self) -> Iterator[Indicator]:
        best, end = best_so_far(self.moment), self.moment.part.timeline.stop
        if best and end and end.status is not Status.CONVERGED:
            weights = self.learner.with_weights(best.state.w, best.state.b).weights
            tip = tr(
                "The fewest mistakes so far came at step {step}, with w = {w} and b = {b}.",
                step=f"{best.state.t:,}",
                w=vector(weights.w),
                b=number(weights.b),
            )
            yield Indicator(tr("Best so far"), f"{best.mistakes:,}", tip)


class PocketNarrator(PrimalNarrator):
    def opening(self) -> list[Block]:
        text = tr("The pocket keeps the weights with the fewest mistakes, and answers with those.")
        return [*super().opening(), Sentence(text)]

    def step(self) -> list[Block]:
        best = self.best
        if best.state.t == self.state.t:
            text = tr("That is the fewest mistakes yet, so these weights go in the pocket.")
            return [*super().step(), Remark(text)]
        text = tr_count(
            "The equation is the pocket's, from step {step}, with {n} mistake.",
            "The equation is the pocket's, from step {step}, with {n} mistakes.",
            best.mistakes,
            step=f"{best.state.t:,}",
        )
        return [*super().step(), Remark(text)]

    def answer(self) -> list[Block]:
        return [given(*self.notation.weights(self.best.state.w, self.best.state.b))]

    def advice(self) -> str:
        return tr("That is the pocket's answer. For a curved boundary, try a kernel.")

    def indicators(self) -> Iterator[Indicator]:
        tip = tr("The mistakes of the latest weights. The other readings are the pocket's.")
        yield Indicator(tr("Latest"), f"{np.count_nonzero(self.state.wrong):,}", tip)

    def stepped_weights(self) -> Weights:
        return self.learner.with_weights(self.state.w, self.state.b).weights

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield self.used_point_columns(tr("Point"))
        yield self.test_column()
        yield self.weight_columns(room)
        yield self.mistakes_column()
        note = tr("The answer is the weights with the fewest mistakes so far.")
        yield StepColumns([tr("Fewest so far")], lambda story: [story.best.mistakes], note)
