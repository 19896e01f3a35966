"""What regression's narrators share, and the closed form with its sums."""

from playground.core.arrays import Floats
from playground.core.frame import Moment
from playground.core.outcome import Status, Stop
from playground.explain import rules
from playground.explain.blocks import Block, Sentence
from playground.explain.expressions import Expr, Num, Square
from playground.explain.learners.narrator import Narrator
from playground.explain.names import term_names
from playground.explain.working import (
    dot,
    given,
    line,
    plain_sum,
    sample,
    series,
    without_noise,
)
from playground.i18n import tr


def squares(values: Floats) -> Expr:
    return series(
        len(values), lambda k: Square(Num(values[k])), lambda k: float(values[k:] @ values[k:])
    )


def loss_blocks(residuals: Floats, w: Floats, ridge: float, loss: float) -> list[Block]:
    total = squares(residuals)
    if ridge:
        total += Num(ridge) * squares(w)
    rule = rules.RIDGE_LOSS if ridge else rules.SQUARED_LOSS
    return [rule, line("L", total / (Num(2) * len(residuals)), loss)]


def residuals_of(f: Floats, y: Floats) -> Floats:
    """f − y, and exactly 0 where they differ by rounding error alone."""
    residuals = f - y
    residuals[abs(residuals) < 1e-14 * abs(sample(y)).max()] = 0
    return residuals


def shown_loss(moment: Moment) -> float:
    """The loss, and exactly 0 for a fit that misses by rounding error alone."""
    floor = (1e-14 * float(abs(sample(moment.learner.problem.y)).max())) ** 2
    return moment.objective if moment.objective > floor else 0.0


class RegressionNarrator(Narrator):
    def loss(self) -> list[Block]:
        loss, y = shown_loss(self.moment), self.problem.y
        residuals = residuals_of(self.state.f if loss else y, y)
        return loss_blocks(residuals, self.state.w, self.settings.ridge, loss)

    def terms(self) -> list[Block]:
        """What x stands for, if that is more than the columns."""
        if self.settings.degree == 1:
            return []
        names = term_names(self.document)
        listed = ", ".join(names if len(names) <= 5 else (*names[:3], "…", names[-1]))
        return [Sentence(tr("Here x is the list of terms ({terms}).", terms=listed))]

    def success(self) -> str:
        return tr("Converged: the least loss")

    def undetermined(self) -> list[Block]:
        if len(self.state.w) == 1:
            why = tr("Every point has the same x, so all slopes fit equally well.")
            advice = tr("Add a point at another x, or some ridge.")
        else:
            why = tr(
                "Many fits share the least loss: there are too few different points for these "
                "terms, or some terms follow from others."
            )
            advice = tr("Add points, use fewer terms, or add some ridge.")
        return [Sentence(why), Sentence(advice)]


class ClosedFormNarrator(RegressionNarrator):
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
        if stop.status is Status.UNDETERMINED:
            return self.undetermined()
        return [Sentence(tr("No other weights give a lower loss."))]

    def step(self) -> list[Block]:
        if not self.learner.optimum.unique:
            return self.loss()
        X, y = self.learner.X, self.problem.y
        w, b = without_noise(self.state.w, self.state.b, sample(X))
        x_mean, y_mean = X.mean(axis=0), float(y.mean())
        x_mean[abs(x_mean) < 1e-14 * abs(sample(X)).max(axis=0)] = 0
        working = self.one_term(x_mean[0], y_mean, w) if len(w) == 1 else self.many_terms(w)
        intercept = line("b = ȳ − w·x̄", Num(y_mean) - dot(w, x_mean), b)
        return [*working, intercept, *self.loss()]

    def one_term(self, x_mean: float, y_mean: float, w: Floats) -> list[Block]:
        x, y, ridge = self.learner.X[:, 0], self.problem.y, self.settings.ridge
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
        rule = rules.RIDGE_EQUATIONS if self.settings.ridge else rules.NORMAL_EQUATIONS
        return [*self.terms(), Sentence(text), rule, given(("w", w))]
