"""What regression's narrators share: the loss, its gradient, and where that is zero."""

from typing import TypeVar

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.hand_fit import HandFit
from playground.explain.blocks import Block, Remark, Sentence
from playground.explain.expressions import Num
from playground.explain.names import term_names
from playground.explain.numbers import number
from playground.explain.regressor import RegressorNarrator, residuals_of
from playground.explain.working import line, squares
from playground.i18n import tr
from playground.models.regression import rules
from playground.models.regression.dependence import Dependence
from playground.models.regression.descent import FitState
from playground.models.regression.least_squares import LeastSquares

MOST_RELATIONS, MOST_TERMS = 4, 6  # That a sentence lists


R = TypeVar("R", bound=LeastSquares)


class LeastSquaresNarrator(RegressorNarrator[R, FitState]):
    def objective_formula(self) -> str:
        settings = self.learner.settings
        total = tr("(Σ(f − y)² + ridge·‖w‖²)") if settings.ridge else "Σ(f − y)²"
        divisor = "2" * settings.loss.halved + "n" * settings.loss.averaged
        return f"L = {total} / {divisor}" if divisor else f"L = {total}"

    def goal(self) -> str:
        if self.learner.settings.degree > 1:
            return tr("The goal is the curve whose errors, squared and added up, are least.")
        if self.problem.X.shape[1] > 1:
            return tr("The goal is the flat fit whose errors, squared and added up, are least.")
        return tr("The goal is the line whose errors, squared and added up, are least.")

    def loss_line(self, residuals: Floats, w: Floats, loss: float) -> Block:
        settings, n = self.learner.settings, len(residuals)
        total = squares(residuals)
        if settings.ridge:
            total += Num(settings.ridge) * squares(w)
        if settings.loss.averaged:
            total /= Num(2) * n if settings.loss.halved else n
        elif settings.loss.halved:
            total /= 2
        return line(self.objective_formula(), total, loss)

    def slopes(self) -> list[Block]:
        """The first lines of either derivation: the loss, and its gradient."""
        settings = self.learner.settings
        form = settings.loss, bool(settings.ridge)
        text = tr(
            "With f = {model}, the chain rule gives its gradient: each point adds its error, "
            "times its x.",
            model=self.notation.model,
        )
        return [
            Sentence(tr("Squaring makes every error count, and the large ones most.")),
            rules.LOSS[form],
            Sentence(text),
            rules.SLOPE_IN_W[form],
            *[rules.SLOPE_IN_B[settings.loss]] * self.notation.b_apart,
        ]

    def closed_form(self) -> list[Block]:
        """From a zero gradient to the weights."""
        ridge = bool(self.learner.settings.ridge)
        bottom = Sentence(tr("L is a bowl, so it is least where its gradient is 0."))
        if not self.notation.b_apart:
            text = tr("With the points' x as the rows of X, that gives the normal equations.")
            return [bottom, Sentence(text), rules.NORMAL_EQUATIONS[ridge]]
        errors = tr("∂L/∂b = 0 says that the errors cancel, so the fit passes through the means.")
        blocks: list[Block] = [bottom, Sentence(errors), rules.INTERCEPT]
        if len(self.state.w) == 1:
            text = tr("Put that b into ∂L/∂w = 0, and solve for w.")
            return [*blocks, Sentence(text), rules.SLOPE[ridge]]
        text = tr(
            "Put that b into ∂L/∂w = 0. With each column of X, and y, less its mean, "
            "that gives the normal equations."
        )
        return [*blocks, Sentence(text), rules.NORMAL_EQUATIONS[ridge]]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        residuals = residuals_of(fit.f, fit.y)
        loss = self.learner.mean_loss(residuals, np.zeros(len(residuals)), fit.w)
        return [
            Sentence(tr("Your line has a loss of {loss}.", loss=number(loss))),
            self.loss_line(residuals, fit.w, loss),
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
        return [self.loss_line(residuals, self.state.w, loss)]

    def terms(self) -> list[Block]:
        """What x stands for, if that is more than the columns."""
        if self.learner.settings.degree == 1:
            return []
        names = term_names(self.document)
        listed = ", ".join(names if len(names) <= 5 else (*names[:3], "…", names[-1]))
        return [Remark(tr("Here x is the list of terms ({terms}).", terms=listed))]

    def unresolved(self) -> list[Block]:
        why = tr(
            "There is a best fit, but floating-point numbers are too coarse to reach it: the terms "
            "differ too little, beside their size."
        )
        advice = tr("Look for a stray value, try standardising, or use fewer terms.")
        return [Sentence(why), Sentence(advice)]

    def success(self) -> str:
        return tr("Converged: the least loss")


def undetermined(found: Dependence, document: Document) -> list[Block]:
    names = term_names(document)
    if len(names) == 1:
        text = tr("Every point has the same {name}, so all slopes fit equally well.", name=names[0])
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
