"""A subgradient step on the hinge loss: which points pull, and by how much."""

from collections.abc import Iterator

import numpy as np

from playground.core.arrays import Ints
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Advice, Block, Content, Definition, Sentence
from playground.explain.classifier import ClassifierNarrator
from playground.explain.expressions import Expr, Num, quantity
from playground.explain.numbers import number
from playground.explain.working import formula, line, plain_sum, series, squares
from playground.i18n import tr, tr_count
from playground.models.regression.descent import FitState
from playground.models.regression.explain_steps import DownhillNarrator
from playground.models.svm.hinge import HingeDescent


class HingeNarrator(ClassifierNarrator[HingeDescent, FitState], DownhillNarrator[HingeDescent]):
    def objective_formula(self) -> str:
        return "L = ½‖w‖² + C·Σ max(0, 1 − y·f)"

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("C", tr("The price of each unit by which a point misses its margin."))

    @property
    def C(self) -> float:
        return self.learner.settings.svm.C

    @property
    def pulling(self) -> Ints:
        return np.flatnonzero(self.learner.loss.slopes(self.before.f, self.problem.y))

    def opening(self) -> list[Block]:
        goal = tr("The goal is a wide margin, with few points short of it, and those not by far.")
        plan = tr("Each step moves the weights a little way downhill on that loss.")
        loss = formula(self.objective_formula())
        return [Sentence(goal), loss, Sentence(plan), self.update_rule()]

    def pull(self) -> str:
        if not len(self.pulling):
            return tr("No point is short of its margin, so w only shrinks, which widens it.")
        return tr_count(
            "{n} point is short of its margin, and pulls on w. Meanwhile w shrinks a little.",
            "{n} points are short of their margins, and pull on w. Meanwhile w shrinks a little.",
            len(self.pulling),
        )

    def gradient_names(self) -> tuple[str, str]:
        return "∂L/∂w = w − C·Σ y·x", "∂L/∂b = −C·Σ y"

    def gradient_sums(self) -> tuple[Expr, Expr]:
        X, y = self.learner.X[self.pulling], self.problem.y[self.pulling]
        pulls = series(len(y), lambda k: Num(y[k]) * quantity(X[k]), lambda k: y[k:] @ X[k:])
        return quantity(self.before.w) - Num(self.C) * pulls, Num(-self.C) * plain_sum(y)

    def loss(self) -> list[Block]:
        slack = 1 - self.problem.y * self.state.f
        total = squares(self.state.w) / 2 + Num(self.C) * plain_sum(slack[slack > 0])
        return [line(self.objective_formula(), total, self.moment.objective)]

    def why(self) -> Content:
        sums = tr(
            "A point with y·f ≥ 1 costs nothing, and has no slope. Each of the others has the "
            "slope −y·x, however far short it is. So the sums are over those points alone."
        )
        corner = tr(
            "The loss has corners, so a step may raise it. The automatic rate decays, so that "
            "the steps settle."
        )
        names = formula(*self.gradient_names())
        return lambda: [formula(self.objective_formula()), Sentence(sums), names, Sentence(corner)]

    def success(self) -> str:
        return tr("Converged: the least loss")

    def stop(self, stop: Stop) -> list[Block]:
        least = number(self.learner.least or 0.0)
        if stop.status is Status.CONVERGED:
            text = tr(
                "The loss is within {share} of the least possible, which is {best}.",
                share=f"{number(100 * self.learner.settings.precision)}%",
                best=least,
            )
            return [Sentence(text)]
        if stop.status is Status.DIVERGED:
            text = tr("At a rate above 2, the step that should shrink w makes it longer.")
            return [
                Sentence(text),
                Sentence(tr("Set a rate below that limit, or leave it automatic.")),
            ]
        text = tr("The steps have not settled. The least possible loss is {best}.", best=least)
        press, add = (
            tr("Press Solve for the exact answer."),
            tr("Add --method exact for the answer."),
        )
        return [Sentence(text), Advice(press, add)]
