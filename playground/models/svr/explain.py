"""Support vector regression in words: the tube, the points that hold it, and a step of SMO."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from playground.core.hand_fit import HandFit
from playground.core.kernels import KernelKind
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Advice, Block, Content, Definition, Sentence
from playground.explain.classifier import kernel_blocks
from playground.explain.columns import PointColumn, Room, StepColumns, Symbol
from playground.explain.expressions import Num, quantity
from playground.explain.names import row_numbers
from playground.explain.numbers import number
from playground.explain.regressor import RegressorNarrator
from playground.explain.rules import KERNEL_FIT
from playground.explain.working import formula, given, line, plain_sum, series, written_terms
from playground.i18n import tr, tr_count
from playground.models.svm.smo import SvmState
from playground.models.svr import rules
from playground.models.svr.svr import Svr, SvrState


class SvrNarrator(RegressorNarrator[Svr, SvmState]):
    """Narrates the exact solver. SMO adds its own steps to this."""

    @staticmethod
    def objective_name() -> str:
        return tr("Dual value")

    def objective_formula(self) -> str:
        return "D = Σα·y − ε·Σ|α| − ½‖w‖²"

    def symbols(self) -> Iterator[Definition]:
        yield from (entry for entry in super().symbols() if entry.symbol != "L")
        yield Definition("ε", tr("How far the tube reaches above and below the fit."), "margin")
        yield Definition("ξ", tr("How far a point lies outside the tube."), "slack")
        yield Definition(
            "α", tr("How hard a point pulls the fit up or, if negative, down."), "alpha"
        )
        yield Definition("C", tr("The hardest that any one point may pull."))
        yield Definition("P", tr("The cost to make least: steepness, plus C times the slack."))
        yield Definition("D", tr("The dual value. It rises to meet P at the answer."))

    def plan(self) -> str:
        return tr("Every α starts at 0. One step goes straight to the α that maximise D.")

    def opening(self) -> list[Block]:
        goal = tr("The goal is a gentle fit, with the points inside a tube around it, or near.")
        return [Sentence(goal), formula("P = ½‖w‖² + C·Σξ"), Sentence(self.plan())]

    def step(self) -> list[Block]:
        return self.answer()

    def progress(self) -> str:
        return tr("Solved in one step")

    def success(self) -> str:
        count = len(self.moment.support_rows)
        return tr_count("Converged: {n} support vector", "Converged: {n} support vectors", count)

    def stop(self, stop: Stop) -> list[Block]:
        if stop.status is not Status.CONVERGED:
            press = tr("Press Solve for the exact answer.")
            advice = Advice(press, tr("Add --method exact for the answer."))
            return [Sentence(tr("Some points still pull too little, or too much.")), advice]
        if not len(self.moment.support_rows):
            return [Sentence(tr("A level tube holds every point, so none needs to pull."))]
        text = tr(
            "Only the points on the tube or outside it hold the fit. Those outside pull with C, "
            "however far off they are."
        )
        return [Sentence(text)]

    def unresolved(self) -> list[Block]:
        return [*super().unresolved(), Sentence(tr("Try standardising, or a smaller C."))]

    def answer(self) -> list[Block]:
        alpha = self.learner.alphas(self.state)
        first = np.flatnonzero(alpha)[: written_terms(int(np.count_nonzero(alpha)))].tolist()
        blocks: list[Block] = [
            given(("P", self.learner.primal(self.state)), ("D", self.moment.objective))
        ]
        if len(first) == np.count_nonzero(alpha) > 0:
            blocks.append(given(*((f"α_{self.name(k)}", alpha[k]) for k in first)))
        return blocks

    def why(self) -> Content:
        cost = tr("A point inside the tube costs nothing. Outside, it costs C for each unit.")
        dual = tr(
            "Each point gets a multiplier α for its two limits. At the least P, w = Σ α·x, and "
            "putting that back leaves a problem in the α alone: maximise D."
        )
        return lambda: [
            Sentence(cost),
            rules.PRIMAL,
            Sentence(dual),
            rules.DUAL,
            rules.LIMITS,
            KERNEL_FIT,
            *kernel_blocks(self.learner.kernel),
        ]

    def working(self) -> Content:
        return self.fit_in_full

    def fit_in_full(self) -> list[Block]:
        learner, state, blocks = self.learner, self.state, list[Block]()
        if learner.kernel.kind is KernelKind.LINEAR and state.alpha.any():
            alpha = learner.alphas(state)
            a, X = alpha[alpha != 0], self.problem.X[alpha != 0]
            terms = series(len(a), lambda k: Num(a[k]) * quantity(X[k]), lambda k: a[k:] @ X[k:])
            blocks.append(line("w = Σ α·x", terms, state.w * learner.unit))
        slack = learner.slack(self.moment.f)
        cost = Num(learner.squared_norm(state)) / 2
        cost += Num(learner.settings.C) * plain_sum(slack[slack > 0])
        b = given(("b", learner.bias(state)))
        return [*blocks, b, line("P = ½‖w‖² + C·Σξ", cost, learner.primal(state))]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        slack = self.learner.slack(fit.f)
        cost = float(fit.w @ fit.w) / 2 + self.learner.settings.C * float(slack.sum())
        text = tr("Your line has a cost P of {cost}.", cost=number(cost))
        return [*super().hand_fit(fit), Sentence(text)]

    def best_possible(self) -> str:
        if self.learner.kernel.kind is not KernelKind.LINEAR or not self.moment.has_answer:
            return super().best_possible()
        return tr("The least possible P is {primal}.", primal=number(self.moment.objective))

    def report_lines(self) -> Iterator[str]:
        ids = self.problem.ids[self.learner.alphas(self.state) != 0]
        yield tr("Support vectors: {count:,}. Rows: {rows}", count=len(ids), rows=row_numbers(ids))

    def point_columns(self) -> Iterator[PointColumn]:
        yield from super().point_columns()
        tip = tr("How hard a point pulls the fit up or, if negative, down.")
        yield PointColumn("α", tip, self.for_every_row(self.learner.alphas(self.state)))
        tip = tr("How far a point lies outside the tube.")
        yield PointColumn("ξ", tip, self.for_every_row(self.learner.slack(self.moment.f)))


class SvrStepNarrator(SvrNarrator):
    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("δ", tr("How much α passes from one point to the other."))
        yield Definition("η", tr("The squared distance between the two points, by the kernel."))

    def plan(self) -> str:
        return tr("Every α starts at 0. Each step moves two of them, to raise the dual value D.")

    def progress(self) -> str:
        i, j = map(self.name, self.state.points)
        return tr("Moved α at points {first} and {second}", first=i, second=j)

    @property
    def transfer(self) -> float:
        """δ, as it was taken."""
        assert isinstance(self.state, SvrState)
        copy = self.state.copies[0]
        return abs(float(self.state.alpha[copy] - self.before.alpha[copy])) * self.learner.unit

    def step(self) -> list[Block]:
        i, j = map(self.name, self.state.points)
        text = tr(
            "Point {i} wants the tube higher, and point {j} wants it lower. So the first pulls up "
            "more, and the second pulls down as much more.",
            i=i,
            j=j,
        )
        return [Sentence(text), *self.update()]

    def update(self) -> list[Block]:
        (i, j), delta = self.state.points, self.transfer
        old, new = self.learner.alphas(self.before), self.learner.alphas(self.state)
        first, second = f"α_{self.name(i)}", f"α_{self.name(j)}"
        return [
            line(f"{first} ← {first} + δ", Num(old[i]) + delta, new[i]),
            line(f"{second} ← {second} − δ", Num(old[j]) - delta, new[j]),
        ]

    def working(self) -> Content:
        return self.step_in_full if self.moment.begun and not self.moment.stop else self.fit_in_full

    def last_step(self) -> Content:
        return self.step_in_full

    def step_in_full(self) -> list[Block]:
        state, learner = self.state, self.learner
        assert isinstance(state, SvrState) and state.move is not None
        f, y, epsilon = learner.outputs(self.before), self.problem.y, learner.settings.epsilon
        blocks: list[Block] = [Sentence(tr("E is how far the tube's edge is above each point."))]
        errors = []
        for k, copy in zip(state.points, state.copies, strict=True):
            upper = copy < len(y)
            edge = Num(f[k]) + epsilon if upper else Num(f[k]) - epsilon
            error = learner.dual.bias(self.before) - self.before.implied_bias[copy]
            errors.append(float(error) * learner.unit if abs(error) > 1e-12 else 0.0)
            name = f"E_{self.name(k)} = f {'+' if upper else '−'} ε − y"
            blocks.append(line(name, edge - y[k], errors[-1]))
        (i, j), eta = map(self.name, state.points), state.move.curvature
        blocks.append(given((f"η = K_{i},{i} + K_{j},{j} − 2K_{i},{j}", eta)))
        wanted = (errors[1] - errors[0]) / eta if eta > 1e-200 else np.inf
        if np.isfinite(wanted):
            blocks.append(
                line(f"δ = (E_{j} − E_{i}) / η", (Num(errors[1]) - errors[0]) / eta, wanted)
            )
        if wanted > self.transfer * (1 + 1e-6):
            blocks.append(Sentence(tr("An α reaches 0 or ±C on the way, which cuts δ short.")))
            blocks.append(given(("δ", self.transfer)))
        return [*blocks, *self.update()]

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        yield self.used_point_columns(Symbol("i"), Symbol("j"))
        yield StepColumns(
            [Symbol("α", "i"), Symbol("α", "j")],
            lambda story: story.learner.alphas(story.state)[list(story.state.points)].tolist(),
        )
        yield from super().step_columns(room)
