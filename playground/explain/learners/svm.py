"""The SVM's answer: w from the α, and b from a free support vector or from its interval."""

from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.learners.smo import SvmState
from playground.core.outcome import Overlap, Status, Stop
from playground.core.settings import KernelKind
from playground.explain import rules
from playground.explain.blocks import Advice, Block, Sentence
from playground.explain.expressions import Num
from playground.explain.learners.narrator import Narrator, kernel_blocks
from playground.explain.learners.overlap import overlap_blocks
from playground.explain.numbers import number
from playground.explain.working import dot, line, sample, without_noise
from playground.i18n import tr, tr_count


def on_margin_scale(value: float) -> float:
    """The margins are at f = ±1. On that scale, anything below 1e-12 is rounding error."""
    return 0.0 if abs(value) < 1e-12 else float(value)


class SvmNarrator(Narrator):
    """Narrates the exact solver. SMO adds its own steps to this."""

    @property
    def linear(self) -> bool:
        return self.learner.kernel.kind is KernelKind.LINEAR

    def ending_title(self) -> str:
        return tr("The answer") if self.moment.status is Status.CONVERGED else tr("So far")

    def plan(self) -> str:
        return tr("Every α starts at 0. One step goes straight to the α that maximise D.")

    def opening(self) -> list[Block]:
        return [
            Sentence(self.plan()),
            rules.SVM_DUAL,
            rules.HARD_LIMITS if self.settings.hard_margin else rules.SOFT_LIMITS,
            *kernel_blocks(self.learner.kernel),
            Sentence(tr("The points that end with α > 0 are the support vectors.")),
        ]

    def step(self) -> list[Block]:
        return self.ending()

    def progress(self) -> str:
        return tr("Solved in one step")

    def success(self) -> str:
        count = int(np.count_nonzero(self.state.alpha > 0))
        return tr_count("Converged: {n} support vector", "Converged: {n} support vectors", count)

    def stop(self, stop: Stop) -> list[Block]:
        if isinstance(stop.evidence, Overlap):
            advice = Advice(
                tr("So no hard margin exists. Switch it off to allow a soft one."),
                tr("So no hard margin exists. Add -C 1 to allow a soft one."),
            )
            return [*overlap_blocks(self, stop.evidence), advice]
        if stop.status is Status.CONVERGED:
            return [Sentence(tr("Every point meets its KKT condition, so these α are optimal."))]
        text = tr(
            "Two points still disagree about b by {gap}, and the tolerance is {tolerance}.",
            gap=number(self.learner.dual.conflict(self.state)[0].size),
            tolerance=number(self.settings.tolerance),
        )
        press, add = (
            tr("Press Solve for the exact answer."),
            tr("Add --method exact for the answer."),
        )
        return [Sentence(text), Advice(press, add)]

    def unresolved(self) -> list[Block]:
        return [
            Sentence(tr("The margin is too small to resolve: rounding errors would swamp it.")),
            Sentence(tr("Try standardising, or a soft margin with a smaller C.")),
        ]

    def ending(self) -> list[Block]:
        alpha = self.state.alpha
        support = np.flatnonzero(alpha > 0)
        text = tr_count(
            "{n} point has α > 0: {points}.",
            "{n} points have α > 0: {points}.",
            len(support),
            points=self.names(support),
        )
        blocks = [Sentence(text), *self.alphas_given(alpha)]
        if self.linear:
            blocks += self.weights_from(alpha, self.w)
        else:
            blocks += [rules.KERNEL_MODEL, *kernel_blocks(self.learner.kernel)]
        return [*blocks, *self.bias(), *self.width()]

    @cached_property
    def w(self) -> Floats:
        return self.w_of(self.state)

    def w_of(self, state: SvmState) -> Floats:
        """For the linear kernel."""
        # f is on the scale of 1 whatever the units are, so that stands in for b.
        return without_noise(state.w, 1.0, sample(self.learner.dual.K.Z))[0]

    def bias(self) -> list[Block]:
        dual, state = self.learner.dual, self.state
        b, k = on_margin_scale(self.moment.function.b), dual.bias_point(state)
        if k is None:
            conflict, offset = dual.conflict(state)[0], self.learner.offset(state)
            low, high = (
                on_margin_scale(end - offset) for end in (conflict.floor, conflict.ceiling)
            )
            text = tr(
                "No α is free, so b is midway between limits from points {first} and {second}.",
                first=self.name(conflict.i),
                second=self.name(conflict.j),
            )
            return [Sentence(text), line("b", (Num(low) + high) / 2, b)]
        x, y = self.problem.X[k], self.problem.y[k]
        if self.linear:
            working = line("b = y − w·x", Num(y) - dot(self.w, x), b)
        else:
            working = line("b = y − Σ α·y·K", Num(y) - self.kernel_sum(state.alpha, k, y - b), b)
        text = tr("Point {point} has a free α, so it is on its margin.", point=self.name(k))
        return [Sentence(text), working]

    def width(self) -> list[Block]:
        width = self.learner.width(self.state)
        if width is None or (self.linear and not self.w.any()):
            return [Sentence(tr("With w = 0, f is the same everywhere: there is no boundary."))]
        if self.linear:
            text = tr("The two margins are 2/‖w‖ apart.")
        else:
            text = tr("In the kernel's feature space, the two margins are 2/‖w‖ apart.")
        return [Sentence(text), line("2/‖w‖", Num(2) / (2 / width), width)]
