"""What regression's narrators share, and the closed form with its sums."""

from typing import TypeVar

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Weights
from playground.core.hand_fit import HandFit
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Sentence
from playground.explain.expressions import Num
from playground.explain.names import term_names
from playground.explain.numbers import number
from playground.explain.regressor import RegressorNarrator, residuals_of
from playground.explain.working import dot, given, line, plain_sum, sample, squares
from playground.i18n import tr
from playground.models.regression import rules
from playground.models.regression.dependence import Dependence
from playground.models.regression.descent import FitState
from playground.models.regression.least_squares import ClosedForm, LeastSquares

MOST_RELATIONS, MOST_TERMS = 4, 6  # That a sentence lists


def loss_blocks(residuals: Floats, w: Floats, ridge: float, loss: float) -> list[Block]:
    total = squares(residuals)
    if ridge:
        total += Num(ridge) * squares(w)
    rule = rules.RIDGE_LOSS if ridge else rules.SQUARED_LOSS
    return [rule, line("L", total / (Num(2) * len(residuals)), loss)]


R = TypeVar("R", bound=LeastSquares)


class LeastSquaresNarrator(RegressorNarrator[R, FitState]):
    def objective_formula(self) -> str:
        if self.learner.settings.ridge:
            return f"L = {tr('(Σ(f − y)² + ridge·‖w‖²)')} / 2n"
        return super().objective_formula()

    def hand_fit(self, fit: HandFit) -> list[Block]:
        residuals = residuals_of(fit.f, fit.y)
        loss = self.learner.mean_loss(residuals, np.zeros(len(residuals)), fit.w)
        return [
            Sentence(tr("Your line has a loss of {loss}.", loss=number(loss))),
            *loss_blocks(residuals, fit.w, self.learner.settings.ridge, loss),
        ]

    def best_possible(self) -> str:
        loss, degree = number(self.moment.objective), self.learner.settings.degree
        if degree > 1:
            return tr(
                "The best curve of degree {degree} has a loss of {loss}.", degree=degree, loss=loss
            )
        return tr("The least possible loss is {loss}.", loss=loss)

    def loss(self) -> list[Block]:
        loss, y = self.moment.objective, self.problem.y
        residuals = residuals_of(self.state.f if loss else y, y)
        return loss_blocks(residuals, self.state.w, self.learner.settings.ridge, loss)

    def terms(self) -> list[Block]:
        """What x stands for, if that is more than the columns."""
        if self.learner.settings.degree == 1:
            return []
        names = term_names(self.document)
        listed = ", ".join(names if len(names) <= 5 else (*names[:3], "…", names[-1]))
        return [Sentence(tr("Here x is the list of terms ({terms}).", terms=listed))]

    def unresolved(self) -> list[Block]:
        why = tr(
            "There is a best fit, but floating-point numbers are too coarse to reach it: the terms "
            "differ too little, beside their size."
        )
        advice = tr("Look for a stray value, try standardising, or use fewer terms.")
        return [Sentence(why), Sentence(advice)]

    def success(self) -> str:
        return tr("Converged: the least loss")

    def undetermined(self, found: Dependence) -> list[Block]:
        names = term_names(self.document)
        if len(names) == 1:
            text = tr(
                "Every point has the same {name}, so all slopes fit equally well.", name=names[0]
            )
            return [Sentence(text), Sentence(tr("Add a point at another x, or some ridge."))]
        relations = [_equation(relation, names) for relation in found.relations[:MOST_RELATIONS]]
        open_terms = [names[k] for k in found.terms[:MOST_RELATIONS]]
        more = ["…"] * (len(found.terms) > MOST_RELATIONS)
        why = tr(
            "Many fits share the least loss, because every point has {relations}.",
            relations="; ".join(relations + more),
        )
        rest = tr(
            "The weights given are those of the fit without {names}.",
            names=", ".join(open_terms + more),
        )
        advice = tr("Add points, use fewer terms, or add some ridge.")
        return [Sentence(why), Sentence(rest), Sentence(advice)]


def _equation(relation: Floats, names: tuple[str, ...]) -> str:
    """Such as "total = upper + cellar": each term stands on the side where it is positive."""
    sides = []
    for side in (relation, -relation):
        used = np.flatnonzero(side[:-1] > 0).tolist()
        parts = [f"{number(side[k])}×{names[k]}".removeprefix("1×") for k in used[:MOST_TERMS]]
        parts += ["…"] * (len(used) > MOST_TERMS) + [number(side[-1])] * int(side[-1] > 0)
        sides.append((not used, len(parts), " + ".join(parts) or "0"))
    return " = ".join(text for *_, text in sorted(sides, key=lambda side: side[:2]))


class ClosedFormNarrator(LeastSquaresNarrator[ClosedForm]):
    def opening(self) -> list[Block]:
        text = tr(
            "The closed form takes one step, from f = 0 straight to the weights at which "
            "the loss has no slope."
        )
        return [Sentence(text), *self.terms(), *self.loss()]

    def ending_title(self) -> str:
        return tr("The answer")

    def progress(self) -> str:
        return tr("Solved in one step")

    def stop(self, stop: Stop) -> list[Block]:
        if isinstance(stop.evidence, Dependence):
            return self.undetermined(stop.evidence)
        return [Sentence(tr("No other weights give a lower loss."))]

    def step(self) -> list[Block]:
        if self.learner.optimum.stop.status is not Status.CONVERGED:
            return self.loss()
        X, y = self.learner.X, self.problem.y
        weights = Weights(self.state.w, self.state.b).without_dust(
            abs(sample(X)).max(axis=0), self.learner.output_scale
        )
        w, b = weights.w, weights.b
        x_mean, y_mean = X.mean(axis=0), float(y.mean())
        x_mean[abs(x_mean) < 1e-14 * abs(sample(X)).max(axis=0)] = 0
        working = self.one_term(x_mean[0], y_mean, w) if len(w) == 1 else self.many_terms(w)
        intercept = line("b = ȳ − w·x̄", Num(y_mean) - dot(w, x_mean), b)
        return [*working, intercept, *self.loss()]

    def one_term(self, x_mean: float, y_mean: float, w: Floats) -> list[Block]:
        x, y, ridge = self.learner.X[:, 0], self.problem.y, self.learner.settings.ridge
        dx, dy = x - x_mean, y - y_mean
        Sxy, Sxx = float(dx @ dy) if w[0] else 0.0, float(dx @ dx)
        return [
            Sentence(tr("The best line passes through the centroid (x̄, ȳ).")),
            line("x̄", plain_sum(x) / len(x), x_mean),
            line("ȳ", plain_sum(y) / len(y), y_mean),
            rules.RIDGE_SLOPE if ridge else rules.SLOPE,
            line("S_xy", dot(dx, dy), Sxy),
            line("S_xx", squares(dx), Sxx),
            line("w", Num(Sxy) / (Num(Sxx) + ridge if ridge else Sxx), w),
        ]

    def many_terms(self, w: Floats) -> list[Block]:
        text = tr("With each column of X, and y, less its mean, w solves the normal equations.")
        rule = rules.RIDGE_EQUATIONS if self.learner.settings.ridge else rules.NORMAL_EQUATIONS
        return [*self.terms(), Sentence(text), rule, given(("w", w))]
