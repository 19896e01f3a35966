"""The lasso in words: one term's pull, the price A, and the weights that stay at 0."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from playground.core.hand_fit import HandFit
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Content, Definition, Remark, Sentence
from playground.explain.columns import Room, StepColumns, Symbol
from playground.explain.expressions import Expr, Num
from playground.explain.names import term_names
from playground.explain.numbers import number
from playground.explain.regressor import RegressorNarrator, residuals_of
from playground.explain.working import dot, formula, given, line, plain_sum, squares
from playground.i18n import tr
from playground.models.regression import rules
from playground.models.regression.descent import FitState
from playground.models.regression.explain_steps import LossNarrator
from playground.models.regression.lasso import Lasso, LassoState
from playground.models.regression.settings import LossScale

NAMED = 6  # The most terms that a sentence lists


class LassoNarrator(RegressorNarrator[Lasso, FitState], LossNarrator[Lasso]):
    """Narrates the exact solver. Coordinate descent adds its own steps to this."""

    def objective_formula(self) -> str:
        settings = self.learner.settings
        total = "(Σ(f − y)² + ridge·‖w‖²)" if settings.ridge else "Σ(f − y)²"
        loss, times = f"{total} / 2n + A·Σ|w|", "2" * (not settings.loss.halved)
        times += "n" * (not settings.loss.averaged)
        return f"L = {times}·({loss})" if times else f"L = {loss}"

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("A", tr("The lasso's price for each unit of a weight."))

    def plan(self) -> str:
        return tr("One step goes straight to the weights with the least loss.")

    def opening(self) -> list[Block]:
        goal = tr("The goal is a close fit, but every weight must pay for its size.")
        return [Sentence(goal), formula(self.objective_formula()), Sentence(self.plan())]

    def step(self) -> list[Block]:
        return self.answer()

    def step_in_full(self) -> list[Block]:
        return self.loss()

    def loss(self) -> list[Block]:
        settings, w, n = self.learner.settings, self.state.w, len(self.state.f)
        total = squares(residuals_of(self.state.f, self.problem.y))
        if settings.ridge:
            total += Num(settings.ridge) * squares(w)
        total = total / (Num(2) * n) + Num(settings.lasso) * plain_sum(np.abs(w))
        if settings.loss is not LossScale.HALF_MEAN:
            total = Num(n / settings.divisor(n)) * total
        return [line(self.objective_formula(), total, self.moment.objective)]

    def why(self) -> Content:
        corner = tr(
            "With the other weights held, L is a parabola in this one, plus A·|w|, which has a "
            "corner at 0. The parabola pulls on the weight with ρ, and the corner holds with up "
            "to A."
        )
        ridge = tr("Ridge has no corner, so it shrinks a weight but does not set it to 0.")
        return lambda: [Sentence(corner), rules.SOFT_THRESHOLD, Sentence(ridge)]

    def progress(self) -> str:
        return tr("Solved in one step")

    def success(self) -> str:
        return tr("Converged: the least loss")

    def stop(self, stop: Stop) -> list[Block]:
        if stop.status is not Status.CONVERGED:
            text = tr("Terms that are alike make one weight at a time slow.")
            return [Sentence(text), Sentence(tr("Allow more steps, or use the exact method."))]
        names = term_names(self.document)
        dropped = [names[k] for k in np.flatnonzero(self.state.w == 0)]
        if not dropped:
            return [Sentence(tr("Every term is worth its price A, so the lasso keeps them all."))]
        listed = ", ".join(dropped[:NAMED] + ["…"] * (len(dropped) > NAMED))
        text = tr("Not worth the price A, and so left at exactly 0: {terms}.", terms=listed)
        return [Sentence(text)]

    def unresolved(self) -> list[Block]:
        advice = tr("Look for a stray value, try standardising, or use fewer terms.")
        return [*super().unresolved(), Sentence(advice)]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        loss = number(self.learner.mean_loss(fit.f, fit.y, fit.w))
        return [Sentence(tr("Your line has a loss of {loss}.", loss=loss))]

    def best_possible(self) -> str:
        return tr("The least possible loss is {loss}.", loss=number(self.moment.objective))


class CoordinateNarrator(LassoNarrator):
    @property
    def move(self) -> LassoState:
        assert isinstance(self.state, LassoState)
        return self.state

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("ρ", tr("How hard the points pull on this one weight."), "residual")
        yield Definition("r", tr("What the other terms leave of y."))
        yield Definition("z", tr("This term's spread: its mean square, plus ridge / n."))

    def plan(self) -> str:
        return tr("Each step takes the next weight, and sets it to its best value.")

    def progress(self) -> str:
        return tr("Set the weight of {term}", term=term_names(self.document)[self.move.term])

    def step(self) -> list[Block]:
        term = term_names(self.document)[self.move.term]
        text = tr("The pull on {term} is no stronger than A, so its weight is 0.", term=term)
        if self.state.w[self.move.term]:
            text = tr("The pull on {term} beats A, and the rest of it sets the weight.", term=term)
        numbers = given(("ρ", self.move.pull), ("A", self.learner.settings.lasso))
        return [Sentence(text), numbers, *self.update(), Sentence(self.effect())]

    def update(self) -> list[Block]:
        learner, j, rho = self.learner, self.move.term, self.move.pull
        w, A, name = self.state.w, learner.settings.lasso, f"w_{j + 1}"
        rest: Expr = Num(rho) - A if rho > 0 else Num(rho) + A
        rule = f"{name} ← (ρ {'−' if rho > 0 else '+'} A) / z"
        blocks: list[Block] = [
            line(rule, rest / learner.z[j], w[j]) if w[j] else given((name, 0.0))
        ]
        if learner.settings.bias:
            mean = Num(learner.y_mean) - dot(w, learner.x_mean)
            blocks.append(line("b ← ȳ − w·x̄", mean, self.state.b))
        return blocks

    def step_in_full(self) -> list[Block]:
        learner, j, old = self.learner, self.move.term, self.before
        x, n = learner.centred[:, j], len(old.f)
        r = self.problem.y - old.f + old.w[j] * x
        spread = squares(x) + learner.settings.ridge if learner.settings.ridge else squares(x)
        centred = [Remark(tr("Here x is this one term, less its mean."))] * learner.settings.bias
        return [
            *centred,
            line("ρ = Σ x·r / n", dot(x, r) / n, self.move.pull),
            line("z", spread / n, learner.z[j]),
            *self.update(),
            *self.loss(),
        ]

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield StepColumns(
            [Symbol("j"), Symbol("ρ")],
            lambda story: [story.move.term + 1, story.move.pull] if story.state.t else None,
        )
        yield from super().step_columns(room)
