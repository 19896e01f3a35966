"""A step of descent: both partial derivatives, the update and the loss."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Self

from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Rule, Sentence
from playground.explain.columns import Room, StepColumns, Symbol
from playground.explain.expressions import Num, quantity
from playground.explain.numbers import number
from playground.explain.working import dot, given, line, plain_sum, series
from playground.i18n import tr
from playground.models.regression import rules
from playground.models.regression.dependence import Dependence
from playground.models.regression.explain import LeastSquaresNarrator
from playground.models.regression.least_squares import LeastSquaresDescent, LeastSquaresSgd
from playground.models.regression.stopping import DescentEnd


class DescentNarrator(LeastSquaresNarrator[LeastSquaresDescent | LeastSquaresSgd]):
    @abstractmethod
    def plan(self) -> str: ...

    @abstractmethod
    def gradient_rule(self) -> Rule: ...

    @abstractmethod
    def gradient(self) -> list[Block]:
        """What the step used, and the derivatives that came of it."""

    @abstractmethod
    def curvature(self) -> str:
        """What λmax is, in the limit on the rate."""

    def opening(self) -> list[Block]:
        return [
            Sentence(self.plan()),
            given(("w", self.state.w), ("b", self.state.b), ("η", self.learner.rate(0))),
            *self.terms(),
            self.gradient_rule(),
            rules.DESCENT,
            *self.loss(),
        ]

    def step(self) -> list[Block]:
        old, new, eta = self.before, self.state, Num(self.state.rate)
        return [
            *self.gradient(),
            rules.DESCENT,
            line("w ←", quantity(old.w) - eta * quantity(new.gradient[:-1]), new.w),
            line("b ←", Num(old.b) - eta * new.gradient[-1], new.b),
            *self.loss(),
            *self.terms(),
        ]

    def progress(self) -> str:
        if self.moment.objective > self.learner.objective(self.before):
            return tr("The loss rose")
        return tr("Going downhill")

    def stop(self, stop: Stop) -> list[Block]:
        facts = stop.evidence
        if isinstance(facts, Dependence):
            return self.undetermined(facts)
        assert isinstance(facts, DescentEnd)
        if stop.status is Status.DIVERGED:
            text = tr(
                "The steps overshoot, and the loss grows. The rate η = {rate} is above its limit.",
                rate=number(facts.rate),
            )
            advice = tr("Set a rate below that limit, or leave it automatic.")
            limit = line("2/λ_max", Num(2) / (2 / facts.rate_limit), facts.rate_limit)
            return [Sentence(text), limit, Sentence(self.curvature()), Sentence(advice)]
        best = number(facts.best_loss)
        if stop.status is Status.CONVERGED:
            text = tr(
                "The fit agrees with the closed form's, to within the tolerance. "
                "The least possible loss is {best}.",
                best=best,
            )
            return [Sentence(text)]
        text = tr(
            "The loss is still {excess} above the least possible, which is {best}.",
            excess=number(facts.excess),
            best=best,
        )
        return [Sentence(text), Sentence(self.advice())]

    def advice(self) -> str:
        if not self.document.standardizes and self.document.unlike_scales is None:
            return tr("Try standardising, which rounds a long, flat valley, or allow more steps.")
        return tr("Allow more steps, or use the exact method.")

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        if self.learner.settings.is_stochastic:
            yield self.used_point_columns(tr("Point"))
        yield StepColumns([Symbol("η")], lambda story: [story.state.rate or None])
        yield from super().step_columns(room)


class BatchNarrator(DescentNarrator):
    def plan(self) -> str:
        return tr("Each step will move w and b downhill on the loss of all the points.")

    def gradient_rule(self) -> Rule:
        return rules.RIDGE_GRADIENT if self.learner.settings.ridge else rules.GRADIENT

    def gradient(self) -> list[Block]:
        X, residuals, ridge = (
            self.learner.X,
            self.before.f - self.problem.y,
            self.learner.settings.ridge,
        )
        n, gradient = len(X), self.state.gradient
        pulls = series(
            n, lambda k: Num(residuals[k]) * quantity(X[k]), lambda k: residuals[k:] @ X[k:]
        )
        if ridge:
            pulls += Num(ridge) * quantity(self.before.w)
        return [
            Sentence(tr("Every point pulls on the fit by its error f − y.")),
            self.gradient_rule(),
            line("∂L/∂w", pulls / n, gradient[:-1]),
            line("∂L/∂b", plain_sum(residuals) / n, gradient[-1]),
        ]

    def curvature(self) -> str:
        return tr("λmax is the curvature of the loss in its steepest direction.")


class StochasticNarrator(DescentNarrator):
    def plan(self) -> str:
        if self.learner.settings.rate:
            return tr("Each step will move w and b downhill on the loss of one point.")
        return tr("Each step will go downhill on the loss of one point, at a rate that decays.")

    def gradient_rule(self) -> Rule:
        return rules.RIDGE_POINT_GRADIENT if self.learner.settings.ridge else rules.POINT_GRADIENT

    def gradient(self) -> list[Block]:
        (i,), old, gradient = self.state.points, self.before, self.state.gradient
        x, y = self.learner.X[i], self.problem.y[i]
        pull = Num(gradient[-1]) * quantity(x)
        if self.learner.settings.ridge:
            pull += Num(self.learner.settings.ridge) * quantity(old.w) / len(self.problem.y)
        return [
            Sentence(tr("Point {point} alone pulls on the fit.", point=self.name(i))),
            self.gradient_rule(),
            line("∂L/∂b", dot(old.w, x) + old.b - y, gradient[-1]),
            line("∂L/∂w", pull, gradient[:-1]),
        ]

    def progress(self) -> str:
        return tr("Learning from point {point}", point=self.name(self.state.points[0]))

    def curvature(self) -> str:
        return tr("For SGD, λmax is the greatest curvature of any one point's loss.")

    def advice(self) -> str:
        if self.learner.settings.rate:
            return tr("At a fixed rate, SGD keeps jittering. The automatic rate decays.")
        return super().advice()
