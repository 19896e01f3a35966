"""Regression's working, told of two classes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.core.hand_fit import HandFit
from playground.explain.blocks import Block, Definition, Sentence
from playground.explain.classifier import ClassifierNarrator
from playground.explain.columns import PointColumn
from playground.explain.numbers import number
from playground.i18n import tr
from playground.models.regression import explain_descent
from playground.models.regression.explain import LeastSquaresNarrator
from playground.models.regression.explain_exact import ClosedFormNarrator


class OfClasses(LeastSquaresNarrator[Any]):
    @property
    def classifier(self) -> ClassifierNarrator[Any, Any]:
        return ClassifierNarrator(self.moment, self.document)

    def goal(self) -> str:
        return tr("The goal is an f that is as near as it can be to each point's y, −1 or +1.")

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("f", tr("The model's output at a point. Its sign gives the class."), "f")
        yield Definition("y", tr("A point's class: −1 or +1."), "y")
        yield Definition("f − y", tr("The error: how far f is above the point's y."))

    def answer(self) -> list[Block]:
        """It names the point that is punished most for being right."""
        margins = self.problem.y * self.state.f
        far = int(margins.argmax())
        if margins[far] < 1.2:
            return super().answer()
        text = tr(
            "Point {point} is right, with y·f = {margin}. But least squares wants y·f = 1, so it "
            "counts as an error, and pulls on the boundary.",
            point=self.name(far),
            margin=number(margins[far], 3),
        )
        return [*super().answer(), Sentence(text)]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        return [self.classifier.hand_fit(fit)[0], *super().hand_fit(fit)]

    def point_columns(self) -> Iterator[PointColumn]:
        yield from self.classifier.point_columns()
        y = self.moment.part.y
        errors = np.where(y != 0, self.moment.outputs - y, np.nan)
        yield PointColumn("f − y", tr("The error: how far f is above the point's y."), errors)


class ExactNarrator(OfClasses, ClosedFormNarrator):
    pass


class ClassBatchNarrator(OfClasses, explain_descent.BatchNarrator):
    def pull(self) -> str:
        return tr("Every point pulls f towards its own y, even one that is on the right side.")


class AdalineNarrator(OfClasses, explain_descent.StochasticNarrator):
    def pull(self) -> str:
        (i,) = self.state.points
        point, margin = self.name(i), self.problem.y[i] * self.before.f[i]
        if margin <= 0:
            return tr("Point {point} is a mistake, so it pulls f towards its own y.", point=point)
        return tr(
            "Point {point} is on the right side. The perceptron would pass it by, but Adaline "
            "still pulls f towards its y.",
            point=point,
        )
