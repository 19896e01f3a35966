"""What can be said of any classifier."""

import math
from collections.abc import Iterator
from typing import Self

import numpy as np

from playground.core.arrays import Floats
from playground.core.hand_fit import HandFit
from playground.core.kernels import Kernel, KernelKind
from playground.core.learner import S
from playground.core.stopping import L
from playground.explain import rules
from playground.explain.blocks import Block, Definition, Remark, Sentence, Working
from playground.explain.columns import Cell, PointColumn, Room, StepColumns, Symbol
from playground.explain.expressions import Expr, Num, quantity, root
from playground.explain.narrator import Narrator
from playground.explain.working import dot, given, line, series, squares, written_terms
from playground.i18n import tr, tr_count


class ClassifierNarrator(Narrator[L, S]):
    def objective_formula(self) -> str:
        return tr("L = −Σ y·f(x), over the mistakes")

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("f", tr("The model's output at a point. Its sign gives the class."), "f")
        yield Definition("y", tr("A point's class: −1 or +1."), "y")
        yield Definition("y·f", tr("Positive if the point is on its own side."), "f")
        if self.moment.alphas is not None:
            yield Definition("α", tr("A point's weight: how much it counts in f."), "alpha")
            yield Definition("K", tr("The kernel: how alike two points are."))

    @property
    def linear(self) -> bool:
        return self.learner.kernel.kind is KernelKind.LINEAR

    @property
    def mistakes(self) -> int:
        return int(np.count_nonzero(self.learner.mistakes(self.state)))

    def hand_fit(self, fit: HandFit) -> list[Block]:
        text = tr_count(
            "Your line makes {n} mistake.", "Your line makes {n} mistakes.", fit.mistakes
        )
        return [Sentence(text), *self._least_margin(fit)]

    def _least_margin(self, fit: HandFit) -> list[Block]:
        if fit.norm == 0:
            return []
        worst = int(fit.margins.argmin())
        functional, x = float(fit.margins[worst]), self.problem.X[worst]
        text = tr(
            "Point {point} has the least margin. Scaling (w, b) changes the functional margin y·f, "
            "but not the geometric one.",
            point=self.problem.ids[worst],
        )
        signs = Remark(tr("In a margin, y stands for −1 or +1."))
        return [
            Sentence(text),
            *[signs] * self.learner.settings.binary_labels,
            line("y·f", Num(fit.y[worst]) * (dot(fit.w, x) + fit.b), functional),
            line("‖w‖", root(squares(fit.w)), fit.norm),
            line("y·f / ‖w‖", Num(functional) / fit.norm, functional / fit.norm),
        ]

    def best_possible(self) -> str:
        if not self.linear:
            return tr_count(
                "The kernel's curved boundary makes {n} mistake. Its margin is not comparable.",
                "The kernel's curved boundary makes {n} mistakes. Its margin is not comparable.",
                self.mistakes,
            )
        return tr_count(
            "Training ends with {n} mistake.", "Training ends with {n} mistakes.", self.mistakes
        )

    def point_columns(self) -> Iterator[PointColumn]:
        moment, y = self.moment, self.moment.part.y
        functional = np.where(y != 0, y * moment.outputs, np.nan)
        tip = tr("The functional margin. It is positive on the right side.")
        yield PointColumn("y·f", tip, functional)
        tip = tr(
            "The geometric margin: the signed distance from the boundary. It is in the data's "
            "own units or, with a kernel, in its feature space."
        )
        yield PointColumn("y·f/‖w‖", tip, functional / (self._norm() or np.nan))
        if moment.alphas is not None:
            tip = tr("How much this point counts in f.")
            yield PointColumn("α", tip, self.for_every_row(moment.alphas))

    def _norm(self) -> float:
        """‖w‖. With a kernel, ‖w‖² = Σ α·y·(f − b)."""
        moment = self.moment
        if moment.weights is not None:
            return float(np.linalg.norm(moment.weights.w))
        if moment.alphas is None:
            return 0.0
        coefficients = moment.alphas * self.problem.y
        return math.sqrt(max(float(coefficients @ (moment.f - moment.function.b)), 0.0))

    # For a learner that keeps an α for each point

    def alpha_columns(self, room: Room, *stepped: str) -> StepColumns[Self]:
        """Every α of a small set. Of a larger one, those of the points that the step used."""
        every = not room.many_pairs and len(self.problem.ids) <= room.width

        def cells(story: Self) -> list[Cell]:
            alpha = story.moment.alphas
            assert alpha is not None
            return list((alpha if every else alpha[list(story.state.points)]).tolist())

        indices = map(str, self.problem.ids) if every else stepped
        return StepColumns([Symbol("α", index) for index in indices], cells)

    def kernel_sum(self, alpha: Floats, i: int, total: float) -> Expr:
        """Σ α·y·K(x, xᵢ), which the learner found to be `total`."""
        X, y, support = self.problem.X, self.problem.y, np.flatnonzero(alpha > 0)
        first = support[: written_terms(len(support))]
        a, signs = alpha[first], y[first]
        K = self.learner.kernel(X[i : i + 1], X[first])[0]
        return series(
            len(support),
            lambda k: Num(a[k]) * signs[k] * K[k],
            lambda _: total - float(a * signs @ K),
        )

    def weights_from(self, alpha: Floats, w: Floats) -> list[Block]:
        """w = Σ α·y·x."""
        X, y, support = self.problem.X, self.problem.y, np.flatnonzero(alpha > 0)
        terms = series(
            len(support),
            lambda k: Num(alpha[support[k]]) * y[support[k]] * quantity(X[support[k]]),
            lambda k: w - (alpha[support[:k]] * y[support[:k]]) @ X[support[:k]],
        )
        return [rules.W_FROM_ALPHAS, line("w", terms, w)]

    def alphas_given(self, alpha: Floats) -> list[Block]:
        """The α that `kernel_sum` and `weights_from` write out."""
        support = np.flatnonzero(alpha > 0)
        first = support[: written_terms(len(support))].tolist()
        more = ",  …" * (len(first) < len(support))
        listed = given(*((f"α_{self.name(k)}", alpha[k]) for k in first))
        return [Working(listed.html + more)] if first else []


def kernel_blocks(kernel: Kernel) -> list[Block]:
    """The kernel's formula, and the numbers in it."""
    numbers = {
        KernelKind.LINEAR: (),
        KernelKind.POLY: (("γ", kernel.gamma), ("c", kernel.coef0), ("d", kernel.degree)),
        KernelKind.RBF: (("γ", kernel.gamma),),
    }[kernel.kind]
    return [rules.KERNELS[kernel.kind], *([given(*numbers)] if numbers else [])]
