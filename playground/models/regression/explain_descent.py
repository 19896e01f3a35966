"""A step of descent on the squared error."""

from abc import abstractmethod

from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Content, Sentence
from playground.explain.expressions import Expr, Num, quantity
from playground.explain.numbers import number
from playground.explain.working import formula, given, line, plain_sum, series
from playground.i18n import tr
from playground.models.regression import rules
from playground.models.regression.dependence import Dependence
from playground.models.regression.explain import LeastSquaresNarrator, undetermined
from playground.models.regression.explain_steps import DownhillNarrator
from playground.models.regression.least_squares import LeastSquaresDescent, LeastSquaresSgd
from playground.models.regression.stopping import DescentEnd


class DescentNarrator(
    LeastSquaresNarrator[LeastSquaresDescent | LeastSquaresSgd],
    DownhillNarrator[LeastSquaresDescent | LeastSquaresSgd],
):
    @abstractmethod
    def plan(self) -> str: ...

    @abstractmethod
    def curvature(self) -> str:
        """What λmax is, in the limit on the rate."""

    def opening(self) -> list[Block]:
        return [
            Sentence(self.goal()),
            formula(self.objective_formula()),
            Sentence(self.plan()),
            self.update_rule(),
            *self.terms(),
        ]

    def answer(self) -> list[Block]:
        if self.moment.status is not Status.CONVERGED:
            return []
        return [given(*self.notation.weights(self.state.w, self.state.b)), *self.terms()]

    def step_in_full(self) -> list[Block]:
        return [*self.terms(), *super().step_in_full()]

    def why(self) -> Content:
        text = tr("The gradient points uphill, so take a short step the other way.")
        if self.learner.settings.is_stochastic:
            text = tr(
                "The gradient points uphill, so take a short step the other way. SGD uses one "
                "point's term in place of the whole sum: it is cheap, and right on average."
            )
        descent = rules.DESCENT[self.notation.b_apart]
        return lambda: [*self.slopes(), Sentence(text), descent, *self.closed_form()]

    def stop(self, stop: Stop) -> list[Block]:
        facts = stop.evidence
        if isinstance(facts, Dependence):
            return undetermined(facts, self.document)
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


class BatchNarrator(DescentNarrator):
    def plan(self) -> str:
        return tr("Each step moves the weights a little way downhill on that loss.")

    def pull(self) -> str:
        return tr(
            "Every point pulls the fit towards itself, and the further off it is, the harder. "
            "The fit moves the way that they pull."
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
