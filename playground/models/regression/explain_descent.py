"""A step of descent: both partial derivatives, the update and the loss."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Self

from playground.core.arrays import Floats
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Content, Definition, Sentence
from playground.explain.columns import Room, StepColumns, Symbol
from playground.explain.expressions import Expr, Num, quantity
from playground.explain.numbers import number
from playground.explain.working import formula, given, line, plain_sum, series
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
    def pull(self) -> str:
        """What moved the fit in this step."""

    @abstractmethod
    def gradient_names(self) -> tuple[str, str]:
        """The formulas of ∂L/∂w and ∂L/∂b."""

    @abstractmethod
    def gradient_sums(self) -> tuple[Expr, Expr]:
        """The same, with this step's numbers."""

    @abstractmethod
    def curvature(self) -> str:
        """What λmax is, in the limit on the rate."""

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("η", tr("The rate: how long a step is, for a given slope."), "eta")
        yield Definition(
            "∂L/∂w", tr("The slope of the loss as w grows. Downhill is the other way."), "gradient"
        )
        if self.notation.b_apart:
            yield Definition("∂L/∂b", tr("The slope of the loss as b grows."), "gradient")

    def opening(self) -> list[Block]:
        updates = ["w ← w − η·∂L/∂w", *["b ← b − η·∂L/∂b"] * self.notation.b_apart]
        return [
            Sentence(self.goal()),
            formula(self.objective_formula()),
            Sentence(self.plan()),
            formula(*updates),
            *self.terms(),
        ]

    @property
    def slopes_used(self) -> list[Floats | float]:
        """∂L/∂w and, if there is a b apart from w, ∂L/∂b."""
        dw, db = self.state.gradient[:-1], float(self.state.gradient[-1])
        return [value for _, value in self.notation.weights(dw, db)]

    def step(self) -> list[Block]:
        slopes = zip(("∂L/∂w", "∂L/∂b"), self.slopes_used, strict=False)
        # The update shows the slopes too, and a long vector is not worth showing twice.
        stated = [given(*slopes, ("η", self.state.rate))] if len(self.state.w) <= 2 else []
        return [
            Sentence(self.pull()),
            *stated,
            *self.update(),
            Sentence(self.effect()),
        ]

    def update(self) -> list[Block]:
        old, new = (self.notation.weights(state.w, state.b) for state in (self.before, self.state))
        eta = Num(self.state.rate)
        return [
            line(f"{name} ← {name} − η·∂L/∂{name}", quantity(then) - eta * quantity(slope), now)
            for (name, then), (_, now), slope in zip(old, new, self.slopes_used, strict=True)
        ]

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

    def answer(self) -> list[Block]:
        if self.moment.status is not Status.CONVERGED:
            return []
        return [given(*self.notation.weights(self.state.w, self.state.b)), *self.terms()]

    def why(self) -> Content:
        text = tr("The gradient points uphill, so take a short step the other way.")
        if self.learner.settings.is_stochastic:
            text = tr(
                "The gradient points uphill, so take a short step the other way. SGD uses one "
                "point's term in place of the whole sum: it is cheap, and right on average."
            )
        descent = rules.DESCENT[self.notation.b_apart]
        return lambda: [*self.slopes(), Sentence(text), descent, *self.closed_form()]

    def working(self) -> Content:
        if self.moment.stop:
            return self.loss
        if self.moment.begun:
            return self.step_in_full
        start = self.notation.weights(self.state.w, self.state.b)
        return lambda: [given(*start, ("η", self.learner.rate(0))), *self.loss()]

    def last_step(self) -> Content:
        return self.step_in_full

    def step_in_full(self) -> list[Block]:
        slopes = zip(self.gradient_names(), self.gradient_sums(), self.slopes_used, strict=False)
        return [*self.terms(), *(line(*slope) for slope in slopes), *self.update(), *self.loss()]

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
                "To within the tolerance, the pulls now balance. This is the best fit, "
                "whose loss is {best}.",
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
        return tr("Each step moves the weights a little way downhill on that loss.")

    def pull(self) -> str:
        return tr(
            "Every point pulls the fit towards itself, and the further off it is, the harder. "
            "The fit gives way a little."
        )

    def gradient_names(self) -> tuple[str, str]:
        settings = self.learner.settings
        twice, mean = "" if settings.loss.halved else "2", " / n" * settings.loss.averaged
        total = "(Σ(f − y)·x + ridge·w)" if settings.ridge else "Σ(f − y)·x"
        return f"∂L/∂w = {twice}{total}{mean}", f"∂L/∂b = {twice}Σ(f − y){mean}"

    def gradient_sums(self) -> tuple[Expr, Expr]:
        settings, X = self.learner.settings, self.notation.x(self.learner.X)
        errors, n = self.before.f - self.problem.y, len(X)
        pulls = series(n, lambda k: Num(errors[k]) * quantity(X[k]), lambda k: errors[k:] @ X[k:])
        if settings.ridge:
            pulls += Num(settings.ridge) * quantity(self.before.w)

        def scaled(total: Expr) -> Expr:
            total = total if settings.loss.halved else Num(2) * total
            return total / n if settings.loss.averaged else total

        return scaled(pulls), scaled(plain_sum(errors))

    def curvature(self) -> str:
        return tr("λmax is the curvature of the loss in its steepest direction.")


class StochasticNarrator(DescentNarrator):
    def plan(self) -> str:
        if self.learner.settings.rate:
            return tr("Each step goes a little way downhill on the loss of just one point.")
        return tr("Each step goes downhill on the loss of just one point, at a rate that decays.")

    def pull(self) -> str:
        (i,) = self.state.points
        point, error = self.name(i), self.before.f[i] - self.problem.y[i]
        if error > 0:
            return tr(
                "Point {point} is below the fit, and it alone pulls the fit down.", point=point
            )
        if error < 0:
            return tr("Point {point} is above the fit, and it alone pulls the fit up.", point=point)
        return tr("Point {point} is exactly on the fit, so it does not pull.", point=point)

    def gradient_names(self) -> tuple[str, str]:
        settings = self.learner.settings
        twice = "" if settings.loss.halved else "2"
        term = "((f − y)·x + ridge·w / n)" if settings.ridge else "(f − y)·x"
        return f"∂L/∂w = {twice}{term}", f"∂L/∂b = {twice}(f − y)"

    def gradient_sums(self) -> tuple[Expr, Expr]:
        (i,), old, settings = self.state.points, self.before, self.learner.settings
        x, y = self.learner.X[i], self.problem.y[i]
        pull, error = (Num(old.f[i]) - y) * quantity(self.notation.x(x)), Num(old.f[i]) - y
        if settings.ridge:
            pull += Num(settings.ridge) * quantity(old.w) / len(self.problem.y)
        return (pull, error) if settings.loss.halved else (Num(2) * pull, Num(2) * error)

    def step_in_full(self) -> list[Block]:
        (i,), old = self.state.points, self.before
        x, y = self.learner.X[i], self.problem.y[i]
        return [
            given(("x", self.notation.x(x)), ("y", y)),
            line(f"f = {self.notation.model}", self.notation.f(old.w, old.b, x), old.f[i]),
            *super().step_in_full(),
        ]

    def progress(self) -> str:
        return tr("Learning from point {point}", point=self.name(self.state.points[0]))

    def curvature(self) -> str:
        return tr("For SGD, λmax is the greatest curvature of any one point's loss.")

    def advice(self) -> str:
        if self.learner.settings.rate:
            return tr("At a fixed rate, SGD keeps jittering. The automatic rate decays.")
        return super().advice()
