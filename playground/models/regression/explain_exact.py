"""The closed form, with its sums."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Weights
from playground.core.outcome import Status, Stop
from playground.core.rounding import zeroed
from playground.explain.blocks import Block, Content, Definition, Sentence, Working
from playground.explain.equation import signed_sum
from playground.explain.expressions import Num
from playground.explain.numbers import number
from playground.explain.working import (
    DIGITS,
    dot,
    formula,
    given,
    line,
    plain_sum,
    sample,
    squares,
    symbols,
)
from playground.i18n import tr
from playground.models.regression import rules
from playground.models.regression.dependence import Dependence
from playground.models.regression.explain import LeastSquaresNarrator, undetermined
from playground.models.regression.least_squares import ClosedForm

MOST_EQUATIONS = 3  # That are written out


class ClosedFormNarrator(LeastSquaresNarrator[ClosedForm]):
    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        if self.notation.b_apart:
            yield Definition("x̄", tr("The mean of x."), "x")
            yield Definition("ȳ", tr("The mean of y."), "y")
        if self.is_simple_line:
            yield Definition("S_xy", tr("How x and y vary together: Σ(x − x̄)(y − ȳ)."))
            yield Definition("S_xx", tr("How x varies: Σ(x − x̄)²."))

    @property
    def is_simple_line(self) -> bool:
        return len(self.state.w) == 1 and self.notation.b_apart

    def opening(self) -> list[Block]:
        text = tr("There is a formula for it, so one step goes straight to the answer.")
        return [
            Sentence(self.goal()),
            formula(self.objective_formula()),
            Sentence(text),
            *self.terms(),
        ]

    def progress(self) -> str:
        return tr("Solved in one step")

    def stop(self, stop: Stop) -> list[Block]:
        if isinstance(stop.evidence, Dependence):
            return undetermined(stop.evidence, self.document)
        return [Sentence(tr("No other weights give a lower loss."))]

    def why(self) -> Content:
        return lambda: [*self.slopes(), *self.closed_form()]

    def working(self) -> Content:
        if self.moment.status is not Status.CONVERGED:
            return self.loss
        return lambda: [*self.sums(), *self.solution(), *self.loss()]

    def step(self) -> list[Block]:
        return self.answer()

    def answer(self) -> list[Block]:
        if self.learner.optimum.stop.status is not Status.CONVERGED:
            return []
        centroid = Sentence(tr("The best line passes through the centroid (x̄, ȳ)."))
        if self.is_simple_line:
            return [centroid, *self.solution()]
        return [*self.terms(), given(*self.notation.weights(self.weights.w, self.weights.b))]

    @cached_property
    def weights(self) -> Weights:
        reach = abs(sample(self.learner.X)).max(axis=0)
        return Weights(self.state.w, self.state.b).without_dust(reach, self.learner.output_scale)

    @cached_property
    def means(self) -> tuple[Floats, float]:
        X = self.learner.X
        x_mean = X.mean(axis=0)
        x_mean[abs(x_mean) < 1e-14 * abs(sample(X)).max(axis=0)] = 0
        return x_mean, float(self.problem.y.mean())

    def deviations(self) -> tuple[Floats, Floats, float, float]:
        """For a simple line: x − x̄, y − ȳ, Sxy and Sxx."""
        dx, dy = self.learner.X[:, 0] - self.means[0][0], self.problem.y - self.means[1]
        return dx, dy, float(dx @ dy) if self.weights.w[0] else 0.0, float(dx @ dx)

    def sums(self) -> list[Block]:
        ridge = bool(self.learner.settings.ridge)
        if not self.is_simple_line:
            return [*self.terms(), *self.normal_equations()]
        x, y, (dx, dy, Sxy, Sxx) = self.learner.X[:, 0], self.problem.y, self.deviations()
        return [
            line("x̄", plain_sum(x) / len(x), self.means[0]),
            line("ȳ", plain_sum(y) / len(y), self.means[1]),
            rules.SLOPE[ridge],
            line("S_xy", dot(dx, dy), Sxy),
            line("S_xx", squares(dx), Sxx),
        ]

    def normal_equations(self) -> list[Block]:
        settings, X, y = self.learner.settings, self.learner.X, self.problem.y
        text = tr("With the points' x as the rows of X, w solves the normal equations.")
        if self.notation.b_apart:
            text = tr("With each column of X, and y, less its mean, w solves the normal equations.")
        blocks: list[Block] = [Sentence(text), rules.NORMAL_EQUATIONS[bool(settings.ridge)]]
        if X.shape[1] + settings.bias_is_weight > MOST_EQUATIONS:
            return blocks
        X, y = (
            (X - self.means[0], y - self.means[1])
            if self.notation.b_apart
            else (self.notation.x(X), y)
        )
        A = np.column_stack([X, y])
        rows = zeroed(X.T @ A, abs(X.T) @ abs(A)) + settings.ridge * np.eye(X.shape[1], A.shape[1])
        names = [symbols(f"w_{k + (not settings.bias_is_weight)}") for k in range(len(rows))]
        for *left, right in rows.tolist():
            terms = [(value, name) for value, name in zip(left, names, strict=True) if value]
            blocks.append(Working(f"{signed_sum(terms, 0, DIGITS, 100)} = {number(right)}"))
        return blocks

    def solution(self) -> list[Block]:
        w, b, ridge = self.weights.w, self.weights.b, self.learner.settings.ridge
        slope = given(("w", self.notation.w(w, b)))
        if not self.notation.b_apart:
            return [slope]
        if self.is_simple_line:
            *_, Sxy, Sxx = self.deviations()
            name = "w = S_xy / (S_xx + ridge)" if ridge else "w = S_xy / S_xx"
            slope = line(name, Num(Sxy) / (Num(Sxx) + ridge if ridge else Sxx), w)
        return [slope, line("b = ȳ − w·x̄", Num(self.means[1]) - dot(w, self.means[0]), b)]
