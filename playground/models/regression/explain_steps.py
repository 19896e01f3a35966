"""A step downhill, on any loss: both partial derivatives, the update, and what it did."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Self, TypeVar

from playground.core.arrays import Floats
from playground.explain.blocks import Block, Content, Definition, Sentence
from playground.explain.columns import Room, StepColumns, Symbol
from playground.explain.expressions import Expr, Num, quantity
from playground.explain.narrator import Narrator
from playground.explain.numbers import number
from playground.explain.working import formula, given, line, lines_alike
from playground.i18n import tr
from playground.models.regression.descent import Fit, FitState, GradientDescent

F = TypeVar("F", bound=Fit)
D = TypeVar("D", bound=GradientDescent)


class LossNarrator(Narrator[F, FitState]):
    """For any learner whose steps lower a loss."""

    @abstractmethod
    def loss(self) -> list[Block]:
        """The loss, with this moment's numbers."""

    @abstractmethod
    def step_in_full(self) -> list[Block]: ...

    def effect(self) -> str:
        then, now = self.learner.objective(self.before), self.moment.objective
        old, new = number(then), number(now)
        if old == new:
            return tr("The loss is {new}, and hardly changes.", new=new)
        if now < then:
            return tr("The loss falls from {old} to {new}.", old=old, new=new)
        if self.state.points:
            return tr("The loss of all the points rises from {old} to {new}.", old=old, new=new)
        return tr("The step overshoots: the loss rises from {old} to {new}.", old=old, new=new)

    def progress(self) -> str:
        if self.moment.objective > self.learner.objective(self.before):
            return tr("The loss rose")
        return tr("Going downhill")

    def answer(self) -> list[Block]:
        weights = self.moment.weights
        if weights is None or weights.undecided:
            return []
        return [given(*self.notation.weights(self.state.w, self.state.b))]

    def working(self) -> Content:
        return self.step_in_full if self.moment.begun and not self.moment.stop else self.loss

    def last_step(self) -> Content:
        return self.step_in_full


class SlopeNarrator(LossNarrator[F]):
    """For one whose steps follow from the gradient."""

    @abstractmethod
    def gradient_names(self) -> tuple[str, str]:
        """The formulas of ∂L/∂w and ∂L/∂b."""

    @abstractmethod
    def gradient_sums(self) -> tuple[Expr, Expr]:
        """The same, with this step's numbers."""

    @property
    def slopes_used(self) -> list[Floats | float]:
        """∂L/∂w and, if there is a b apart from w, ∂L/∂b."""
        dw, db = self.state.gradient[:-1], float(self.state.gradient[-1])
        return [value for _, value in self.notation.weights(dw, db)]

    def gradient_lines(self) -> list[Block]:
        slopes = zip(self.gradient_names(), self.gradient_sums(), self.slopes_used, strict=False)
        return [line(*slope) for slope in slopes]


class DownhillNarrator(SlopeNarrator[D]):
    @abstractmethod
    def pull(self) -> str:
        """What moved the fit in this step."""

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("η", tr("The rate: how long a step is, for a given slope."), "eta")
        yield Definition(
            "∂L/∂w", tr("The slope of the loss as w grows. Downhill is the other way."), "gradient"
        )
        if self.notation.b_apart:
            yield Definition("∂L/∂b", tr("The slope of the loss as b grows."), "gradient")

    def update_rule(self) -> Block:
        return formula("w ← w − η·∂L/∂w", *["b ← b − η·∂L/∂b"] * self.notation.b_apart)

    def step(self) -> list[Block]:
        slopes = zip(("∂L/∂w", "∂L/∂b"), self.slopes_used, strict=False)
        # The update shows the slopes too, and a long vector is not worth showing twice.
        update, digits = self.update_lines()
        stated = [given(*slopes, ("η", self.state.rate), digits=digits)] * (len(self.state.w) <= 2)
        return [
            Sentence(self.pull()),
            *stated,
            *update,
            Sentence(self.effect()),
        ]

    def update(self) -> list[Block]:
        return self.update_lines()[0]

    def update_lines(self) -> tuple[list[Block], int]:
        """With the digits of their operands."""
        old, new = (self.notation.weights(state.w, state.b) for state in (self.before, self.state))
        eta = Num(self.state.rate)
        parts = [
            (f"{name} ← {name} − η·∂L/∂{name}", quantity(then) - eta * quantity(slope), now)
            for (name, then), (_, now), slope in zip(old, new, self.slopes_used, strict=True)
        ]
        return lines_alike(*parts)

    def working(self) -> Content:
        if self.moment.stop:
            return self.loss
        if self.moment.begun:
            return self.step_in_full
        start = self.notation.weights(self.state.w, self.state.b)
        return lambda: [given(*start, ("η", self.learner.rate(0))), *self.loss()]

    def step_in_full(self) -> list[Block]:
        return [*self.gradient_lines(), *self.update(), *self.loss()]

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        if self.learner.settings.is_stochastic:
            yield self.used_point_columns(tr("Point"))
        yield StepColumns([Symbol("η")], lambda story: [story.state.rate or None])
        yield from super().step_columns(room)
