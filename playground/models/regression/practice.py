"""Least squares by hand: the gradient and the update, and the closed form."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import ClassVar

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.order import Order
from playground.core.work import finish
from playground.explain.blocks import Block, Sentence
from playground.explain.narrators import narrator
from playground.explain.working import formula
from playground.i18n import phrase, tr
from playground.models.regression.descent import FitState
from playground.models.regression.explain_descent import DescentNarrator
from playground.models.regression.least_squares import (
    ClosedForm,
    LeastSquaresDescent,
    LeastSquaresSgd,
)
from playground.models.regression.settings import LossScale, RegressionMethod, RegressionSettings
from playground.pictures.attempt import Attempt
from playground.practice.exercise import AnyExercise, Exercise
from playground.practice.problems import ProblemGenerator, are_decimals, are_fractions, steps_of
from playground.practice.questions import Cell, NumberQuestion, Numbers, Question, Slip, slip

POINTS = 4
MOST_POINTS = 12
# On x from −2 to 4, these are well below the rates that diverge.
RATES = {
    LossScale.HALF_MEAN: 0.1,
    LossScale.MEAN: 0.05,
    LossScale.HALF_SUM: 0.02,
    LossScale.SUM: 0.01,
}
_RESIDUALS = np.array([r for r in product(range(-2, 3), repeat=POINTS) if np.count_nonzero(r) > 2])


class GradientExercise(Exercise[LeastSquaresDescent | LeastSquaresSgd, FitState]):
    title = phrase("A step of descent")
    methods: ClassVar[tuple[str, ...]] = (RegressionMethod.GRADIENT,)
    steps, then_exact, in_fractions = 2, True, False
    most_points: ClassVar[float] = MOST_POINTS

    def task(self) -> str:
        return tr(
            "Fit these points by gradient descent. For each of two steps, write down the gradient "
            "and the new weights."
        )

    @property
    def descent(self) -> DescentNarrator:
        story = narrator(self.moment, self.frame.document)
        assert isinstance(story, DescentNarrator)
        return story

    def rule(self) -> list[Block]:
        story, count = self.descent, 1 + self.notation.b_apart
        return [
            formula(*self.model(), story.objective_formula()),
            formula(*story.gradient_names()[:count]),
            formula(*["w ← w − η·∂L/∂w", "b ← b − η·∂L/∂b"][:count]),
        ]

    def givens(self) -> list[Block]:
        ridge = self.learner.settings.ridge
        names = [*self.weight_names, "η", *["ridge"] * bool(ridge)]
        values = [*self.listed(self.before.w, self.before.b), self.after.rate, ridge]
        return [self.stated(names, values[: len(names)])]

    def reminder(self) -> list[Block]:
        return [formula(self.descent.objective_formula())]

    def chosen(self) -> list[tuple[Cell, int]]:
        return [(tr("Point"), self.name(point)) for point in self.after.points]

    def ask(self) -> list[Question]:
        old, new = (self.listed(state.w, state.b) for state in (self.before, self.after))
        slope = self.listed(self.after.gradient[:-1], self.after.gradient[-1])

        def leads_to(gradient: Floats) -> Attempt:
            return self.line_of(old - self.after.rate * gradient)

        slips = [
            slip("uphill", tr("You went uphill. Subtract η times the gradient."), 2 * old - new),
            slip("rate", tr("You left out the rate η."), old - slope),
            slip("push", tr("That is only the change. Add it to the old weights."), new - old),
            slip(
                "bias",
                tr("You left the bias as it was. It is updated too."),
                self.listed(self.after.w, self.before.b),
            ),
        ]
        return [
            NumberQuestion(
                tr("What is the gradient?"),
                tr("Begin with the error f − y at each point that the step uses."),
                [f"∂L/∂{name}" for name in self.weight_names],
                slope,
                list(self.gradient_slips(slope)),
                leads_to,
            ),
            NumberQuestion(
                tr("Take the step. What are the new weights?"),
                tr("From each weight, take away η times its own slope."),
                self.weight_names,
                new,
                slips,
                self.line_of,
            ),
        ]

    def gradient_slips(self, slope: Floats) -> Iterator[Slip[Numbers]]:
        settings, n = self.learner.settings, len(self.after.points) or len(self.problem.y)
        yield slip("sign", tr("The signs are reversed. The error is f − y, not y − f."), -slope)
        if settings.loss.averaged:
            yield slip("mean", tr("You did not divide by n. This loss is a mean."), slope * n)
        else:
            yield slip("mean", tr("You divided by n, but this loss is a sum."), slope / n)
        if settings.loss.halved:
            yield slip("two", tr("That is twice too much: the ½ in L cancels the 2."), slope * 2)
        else:
            yield slip("two", tr("You left out the 2 that comes from the square."), slope / 2)
        if settings.has_bias:
            text = tr("For w, each error is multiplied by its point's x.")
            yield slip("x", text, np.full(len(slope), self.after.gradient[-1]))


class SgdExercise(GradientExercise):
    title = phrase("A step of SGD")
    methods = (RegressionMethod.SGD,)
    most_points = np.inf

    def obstacle(self) -> str:
        if self.learner.settings.rate is None:
            return tr("The automatic rate of SGD changes at every step. Set a rate first.")
        return super().obstacle()

    def rule(self) -> list[Block]:
        return [*super().rule(), Sentence(tr("Each step uses one point, and you are told which."))]


class ClosedFormExercise(Exercise[ClosedForm, FitState]):
    title = phrase("The closed form")
    methods = (RegressionMethod.EXACT,)
    most_points = MOST_POINTS

    def obstacle(self) -> str:
        if self.learner.settings.is_lasso:
            return tr("There is nothing to practise for this method.")
        return super().obstacle()

    def task(self) -> str:
        return tr("Find the least-squares fit by the closed form, and draw it on the grid.")

    def rule(self) -> list[Block]:
        loss = narrator(self.moment, self.frame.document).objective_formula()
        return [formula(*self.model(), loss), Sentence(self.hint())]

    def hint(self) -> str:
        ridge, slope = self.learner.settings.ridge, self.weight_names[-1 - self.notation.b_apart]
        if len(self.after.w) > 1 or ridge or slope != "w":
            return tr("At the best fit, every slope of L is 0. Solve those equations.")
        if not self.learner.settings.has_bias:
            return tr("Through the origin, the best w is Σxy / Σx².")
        return tr("The best w is Σ(x − x̄)(y − ȳ) / Σ(x − x̄)², and the line passes through (x̄, ȳ).")

    def givens(self) -> list[Block]:
        ridge = self.learner.settings.ridge
        return [self.stated(["ridge"], [ridge])] if ridge else []

    def ask(self) -> list[Question]:
        w, b, x, y = self.after.w, self.after.b, self.learner.X[:, 0], self.problem.y
        slips = []
        if len(w) == 1 and self.learner.settings.has_bias and x.any():
            raw = np.array([x @ y / (x @ x)])
            uncentred = tr("That slope is Σxy / Σx². Take the means from x and y first.")
            slips = [
                slip("centre", uncentred, self.listed(raw, y.mean() - raw[0] * x.mean())),
                slip("centre", uncentred, self.listed(raw, 0.0)),
                slip(
                    "sign",
                    tr("The slope is right. The bias is ȳ minus the slope times x̄, not plus."),
                    self.listed(w, y.mean() + w[0] * x.mean()),
                ),
            ]
        prompt, answer = tr("Which weights give the least loss?"), self.listed(w, b)
        return [NumberQuestion(prompt, self.hint(), self.weight_names, answer, slips, self.line_of)]


class RegressionProblems(ProblemGenerator):
    exercises = (GradientExercise, SgdExercise, ClosedFormExercise)
    kept = ("method", "rate", "ridge", "order", "start", "seed")

    def usual(self, document: Document) -> Document:
        settings = document.settings
        assert isinstance(settings, RegressionSettings)
        if settings.rate is not None or not settings.takes_steps:
            return document
        alone = RATES[LossScale.HALF_MEAN if settings.loss.halved else LossScale.MEAN]
        if settings.is_stochastic:
            return document.tuned_to(replace(settings, rate=alone, order=Order.CYCLIC))
        return document.with_settings(rate=RATES[settings.loss])

    def draw(self, document: Document, random: "np.random.Generator") -> Dataset:
        """Residuals with Σr = 0 and Σx·r = 0 leave the line that they are added to the best."""
        bias = document.settings.has_bias
        while True:
            x = np.sort(random.choice(np.arange(-2, 5), POINTS, replace=False))
            suitable = (_RESIDUALS @ x == 0) & ((_RESIDUALS.sum(axis=1) == 0) | (not bias))
            w, b = random.choice([-2, -1, 1, 2]), random.choice([-3, -2, -1, 1, 2, 3, 4]) * bias
            fits = w * x + b + _RESIDUALS[suitable]
            if len(small := fits[np.abs(fits).max(axis=1) <= 9]):
                break
        y = random.choice(small)
        return Dataset.of(np.column_stack([x, y]), columns=("x", "y"))

    def difficulty(self, steps: list[AnyExercise]) -> int | None:
        """All are alike: four points, short decimals, and no step that changes nothing."""
        first = steps[0]
        exact = first.frame.document.exact
        assert exact is not None
        if not are_fractions(finish(steps_of(exact))[0].numbers(), 20):
            return None
        if not first.learner.settings.takes_steps:
            return POINTS
        states = [first.before, *(step.after for step in steps)]
        moves = all(old.w[0] != new.w[0] for old, new in pairwise(states))
        # Each step multiplies by the rate, so a rate with more decimals gives more of them.
        places = next((k for k in range(1, 5) if are_decimals(np.array([first.after.rate]), k)), 0)
        quarters = first.learner.settings.loss is LossScale.HALF_MEAN  # They add another.
        tidy = all(are_decimals(s.numbers(), max(3, 2 * places + quarters)) for s in steps)
        return POINTS if len(steps) == first.steps and moves and tidy else None
