"""What every learner's narrator can say, and the facts that they all draw on."""

from abc import ABC, abstractmethod

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.frame import Moment
from playground.core.kernels import Kernel
from playground.core.outcome import Stop
from playground.core.problem import Problem
from playground.core.settings import KernelKind
from playground.explain import rules
from playground.explain.blocks import Block, Sentence
from playground.explain.expressions import Expr, Num, quantity
from playground.explain.working import given, line, series, written_terms
from playground.i18n import tr

NAMED = 6  # The most points that a sentence lists


class Narrator(ABC):
    def __init__(self, moment: Moment, document: Document) -> None:
        self.moment, self.document = moment, document
        self.learner, self.state, self.before = moment.learner, moment.state, moment.before
        self.problem: Problem = moment.learner.problem
        self.settings = moment.learner.settings

    @abstractmethod
    def opening(self) -> list[Block]:
        """Where the learner starts, and what it will do."""

    @abstractmethod
    def step(self) -> list[Block]:
        """The working of the step that was just taken."""

    @abstractmethod
    def stop(self, stop: Stop) -> list[Block]:
        """Why the run ended, the evidence, and what to try."""

    @abstractmethod
    def progress(self) -> str:
        """A few words on the step that was just taken."""

    @abstractmethod
    def success(self) -> str:
        """A few words on a run that has converged."""

    def unresolved(self) -> list[Block]:
        """Why rounding errors have kept the answer out of reach, and what to try."""
        return [Sentence(tr("Floating-point numbers are too coarse to reach the answer."))]

    def ending_title(self) -> str:
        return tr("The last step")

    def ending(self) -> list[Block]:
        """The working that follows the reason for a stop."""
        return self.step()

    def name(self, point: int) -> int:
        """A training point's number on the canvas."""
        return int(self.problem.ids[point])

    def names(self, points: Ints) -> str:
        listed = [str(name) for name in self.problem.ids[points[:NAMED]].tolist()]
        return ", ".join(listed + ["…"] * (len(points) > NAMED))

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
        return [given(*((f"α_{self.name(k)}", alpha[k]) for k in first))] if first else []


def kernel_blocks(kernel: Kernel) -> list[Block]:
    """The kernel's formula, and the numbers in it."""
    numbers = {
        KernelKind.LINEAR: (),
        KernelKind.POLY: (("γ", kernel.gamma), ("c", kernel.coef0), ("d", kernel.degree)),
        KernelKind.RBF: (("γ", kernel.gamma),),
    }[kernel.kind]
    return [rules.KERNELS[kernel.kind], *([given(*numbers)] if numbers else [])]
