"""What can be said of any regressor."""

from collections.abc import Iterator

from playground.core.arrays import Floats
from playground.core.hand_fit import HandFit
from playground.core.learner import S
from playground.core.scores import FitScores
from playground.core.stopping import L
from playground.explain.blocks import Block, Definition, Sentence
from playground.explain.columns import PointColumn
from playground.explain.narrator import Narrator
from playground.explain.numbers import number
from playground.explain.working import sample
from playground.i18n import tr


class RegressorNarrator(Narrator[L, S]):
    def objective_formula(self) -> str:
        return "L = Σ(f − y)² / 2n"

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("y", tr("A point's target: the number to predict."), "y")
        yield Definition("f − y", tr("The error: how far the fit is above a point."), "residual")
        yield Definition("n", tr("The number of training points."))

    def hand_fit(self, fit: HandFit) -> list[Block]:
        mse = FitScores.of(fit.y, fit.f).mse
        return [Sentence(tr("Your line has a mean squared error of {mse}.", mse=number(mse)))]

    def best_possible(self) -> str:
        mse = FitScores.of(self.problem.y, self.moment.f).mse
        return tr("Training ends with a mean squared error of {mse}.", mse=number(mse))

    def point_columns(self) -> Iterator[PointColumn]:
        tip = tr("The residual: how far the fit is above this point.")
        yield PointColumn("f − y", tip, residuals_of(self.moment.outputs, self.moment.part.y))


def residuals_of(f: Floats, y: Floats) -> Floats:
    """f − y, and exactly 0 where they differ by rounding error alone."""
    residuals = f - y
    residuals[abs(residuals) < 1e-14 * abs(sample(y)).max()] = 0
    return residuals
