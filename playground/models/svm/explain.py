"""The SVM's answer: w from the α, and b from a free support vector or from its interval."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.functions import Weights
from playground.core.gram import FeatureGram
from playground.core.hand_fit import HandFit
from playground.core.outcome import Overlap, Status, Stop
from playground.explain.blocks import Advice, Block, Content, Definition, Fold, Sentence
from playground.explain.classifier import ClassifierNarrator, kernel_blocks
from playground.explain.columns import PointColumn
from playground.explain.expressions import Num, Square
from playground.explain.names import row_numbers
from playground.explain.numbers import number
from playground.explain.overlap import overlap_proof, overlap_sentence
from playground.explain.rules import KERNEL_MODEL
from playground.explain.working import dot, formula, given, line, plain_sum, sample
from playground.i18n import tr, tr_count
from playground.models.svm import rules
from playground.models.svm.explain_dual import derivation
from playground.models.svm.learners import Svm
from playground.models.svm.smo import SvmState


def on_margin_scale(value: float) -> float:
    """The margins are at f = ±1. On that scale, anything below 1e-12 is rounding error."""
    return 0.0 if abs(value) < 1e-12 else float(value)


class SvmNarrator(ClassifierNarrator[Svm, SvmState]):
    """Narrates the exact solver. SMO adds its own steps to this."""

    @staticmethod
    def objective_name() -> str:
        return tr("Dual value")

    def objective_formula(self) -> str:
        return "D = Σα − ½‖w‖²"

    def symbols(self) -> Iterator[Definition]:
        yield from (entry for entry in super().symbols() if entry.symbol != "L")
        yield Definition("α", tr("A point's weight: how hard it pushes on the street."), "alpha")
        yield Definition("2/‖w‖", tr("The width of the street."), "margin")
        yield Definition("D", tr("The dual value. The best α make it as high as it can be."))
        if not self.learner.settings.hard_margin:
            text = tr("The cost of a point in the street, and the most that an α can be.")
            yield Definition("C", text, "slack")

    def plan(self) -> str:
        return tr("One step goes straight to the best weights.")

    def opening(self) -> list[Block]:
        if self.learner.settings.hard_margin:
            goal = tr(
                "The goal is the widest street between the classes, with no point in it. "
                "The boundary runs down its middle."
            )
        else:
            goal = tr(
                "The goal is the widest street between the classes. The boundary runs down its "
                "middle. A point may stand in the street, or beyond it, but at a cost."
            )
        weights = tr(
            "Each point gets a weight α: how hard it pushes on the street. All start at 0."
        )
        return [
            Sentence(goal),
            Sentence(tr("{first} {second}", first=weights, second=self.plan())),
            formula("w = Σ α·y·x" if self.linear else "f(x) = Σ α_j·y_j·K(x_j, x) + b"),
        ]

    def step(self) -> list[Block]:
        return [Sentence(self.support()), *self.answer()]

    def why(self) -> Content:
        return lambda: derivation(self.learner.kernel, hard=self.learner.settings.hard_margin)

    def working(self) -> Content | None:
        return self.answer_in_full if self.moment.begun else None

    def last_step(self) -> Content | None:
        return None

    def proof(self, stop: Stop) -> Fold | None:
        return overlap_proof(self, stop.evidence) if isinstance(stop.evidence, Overlap) else None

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
            return [overlap_sentence(self, stop.evidence), advice]
        if stop.status is Status.CONVERGED:
            best = tr("This street best balances its width against the cost of the points in it.")
            if not (self.state.alpha == self.learner.dual.C).any():
                best = tr("This is the widest street between the classes.")
            return [Sentence(tr("{first} {second}", first=best, second=self.support()))]
        text = tr(
            "Two points still disagree about b by {gap}, and the tolerance is {tolerance}.",
            gap=number(self.learner.dual.conflict(self.state)[0].size),
            tolerance=number(self.learner.settings.tolerance),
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

    def support(self) -> str:
        support = np.flatnonzero(self.state.alpha > 0)
        return tr_count(
            "It rests on {n} support vector, the only point with α > 0: {points}.",
            "It rests on {n} support vectors, the only points with α > 0: {points}.",
            len(support),
            points=self.names(support),
        )

    def answer(self) -> list[Block]:
        return [*self.alphas_given(self.state.alpha), *self.width()]

    def answer_in_full(self) -> list[Block]:
        if self.linear:
            model = self.weights_from(self.state.alpha, self.w)
        else:
            model = [KERNEL_MODEL, *kernel_blocks(self.learner.kernel)]
        return [*model, *self.bias(), *self.dual_value()]

    def dual_value(self) -> list[Block]:
        alpha, squared_norm = self.state.alpha, self.learner.dual.squared_norm(self.state)
        working = plain_sum(alpha[alpha > 0]) - Num(squared_norm) / 2
        value = line(self.objective_formula(), working, self.moment.objective)
        return [given(("‖w‖²", squared_norm)), value]

    @cached_property
    def w(self) -> Floats:
        return self.w_of(self.state)

    def w_of(self, state: SvmState) -> Floats:
        """For the linear kernel."""
        K = self.learner.dual.K
        assert isinstance(K, FeatureGram)
        return Weights(state.w, 0.0).without_dust(abs(sample(K.Z)).max(axis=0), 1.0).w

    def bias(self) -> list[Block]:
        dual, state = self.learner.dual, self.state
        b, k = on_margin_scale(self.moment.function.b), dual.bias_point(state)
        if k is None:
            conflict, offset = dual.conflict(state)[0], self.learner.offset(state)
            low, high = (
                on_margin_scale(end - offset) for end in (conflict.floor, conflict.ceiling)
            )
            text = tr(
                "Every α is at a limit, so no point fixes b. It is put midway between the least "
                "that point {first} allows and the most that point {second} does.",
                first=self.name(conflict.i),
                second=self.name(conflict.j),
            )
            return [Sentence(text), line("b", (Num(low) + high) / 2, b)]
        x, y = self.problem.X[k], self.problem.y[k]
        if self.linear:
            working = line("b = y − w·x", Num(y) - dot(self.w, x), b)
        else:
            working = line("b = y − Σ α·y·K", Num(y) - self.kernel_sum(state.alpha, k, y - b), b)
        text = tr(
            "The α of point {point} is at neither limit, so that point is on its edge, "
            "where f = y.",
            point=self.name(k),
        )
        return [Sentence(text), working]

    def width(self) -> list[Block]:
        width = self.learner.width(self.state)
        if width is None or (self.linear and not self.w.any()):
            return [Sentence(tr("With w = 0, f is the same everywhere: there is no boundary."))]
        if self.linear:
            text = tr("The street's width is 2/‖w‖.")
        else:
            text = tr("In the kernel's feature space, the street's width is 2/‖w‖.")
        return [Sentence(text), line("2/‖w‖", Num(2) / (2 / width), width)]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        blocks, settings = super().hand_fit(fit), self.learner.settings
        if settings.hard_margin:
            return blocks
        slack = np.maximum(1 - fit.margins, 0)
        working = Square(Num(fit.norm)) / 2 + Num(settings.C) * plain_sum(slack[slack > 0])
        primal = float(fit.w @ fit.w) / 2 + settings.C * float(slack.sum())
        return [*blocks, rules.SOFT_PRIMAL, line("P", working, primal)]

    def best_possible(self) -> str:
        if self.moment.status is Status.INSEPARABLE:
            return tr("The classes overlap, so no boundary has a positive margin.")
        if not self.moment.has_answer:
            return tr("The best margin is too small to resolve.")
        if not self.linear:
            return super().best_possible()
        if self.learner.settings.hard_margin and (width := self.learner.width(self.state)):
            return tr("The widest possible geometric margin is {margin}.", margin=number(width / 2))
        # At the optimum the dual value equals P, and has the smaller rounding error at a large C.
        return tr("The least possible P is {primal}.", primal=number(self.moment.objective))

    def score_phrases(self) -> Iterator[str]:
        """The margin is 1/‖w‖: from the boundary to one side."""
        if width := self.learner.width(self.state):
            yield tr("margin {margin}", margin=number(width / 2, 3))
        if count := int(np.count_nonzero(self.state.alpha > 0)):
            yield tr_count("{n} support vector", "{n} support vectors", count)

    def report_lines(self) -> Iterator[str]:
        alpha, settings = self.state.alpha, self.learner.settings
        ids = self.problem.ids[alpha > 0]
        if settings.hard_margin:
            yield tr(
                "Support vectors: {count:,}. Rows: {rows}", count=len(ids), rows=row_numbers(ids)
            )
        else:
            yield tr(
                "Support vectors: {count:,}, {bounded:,} of them at C. Rows: {rows}",
                count=len(ids),
                bounded=int((alpha == settings.C).sum()),
                rows=row_numbers(ids),
            )

    def point_columns(self) -> Iterator[PointColumn]:
        learner, moment = self.learner, self.moment
        yield from super().point_columns()
        slack = 1 - learner.problem.y * moment.f
        slack[slack <= learner.settings.tolerance] = 0  # A point on its margin has none.
        tip = tr("The slack max(0, 1 − y·f): how far this point falls short of its margin.")
        yield PointColumn("ξ", tip, self.for_every_row(slack))
        conditions = tr(
            "Outside: α = 0 and y·f ≥ 1. On margin: 0 < α < C and y·f = 1. "
            "At C: α = C and y·f ≤ 1. Violated: none of these holds yet."
        )
        if learner.settings.hard_margin:
            conditions = tr(
                "Outside: α = 0 and y·f ≥ 1. On margin: α > 0 and y·f = 1. "
                "Violated: neither holds yet."
            )
        yield PointColumn(
            "KKT",
            conditions,
            self.for_every_row(learner.kkt(self.state)),
            (tr("outside"), tr("on margin"), tr("at C"), tr("violated")),  # In the order of Kkt
        )
