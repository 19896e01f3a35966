"""A step of SMO: the pair, its errors, the curvature, the limits, the new α and the new b."""

import math
from collections.abc import Iterator
from typing import Self

from playground.explain.blocks import Block, Heading, Sentence
from playground.explain.columns import Room, StepColumns, Symbol
from playground.explain.expressions import Expr, Num, larger, smaller
from playground.explain.working import dot, given, line
from playground.i18n import tr
from playground.models.svm import rules
from playground.models.svm.explain import SvmNarrator, on_margin_scale
from playground.models.svm.smo import PairMove

_BEYOND = {"": "", "L": " &lt; <i>L</i>", "H": " &gt; <i>H</i>"}


class SmoNarrator(SvmNarrator):
    @property
    def pair_move(self) -> PairMove:
        assert self.state.move is not None
        return self.state.move

    def step_columns(self, room: Room) -> Iterator[StepColumns[Self]]:
        def limits(story: Self) -> list[float] | None:
            move = story.state.move
            return None if move is None else [float(move.low), float(move.high)]

        yield self.used_point_columns(Symbol("i"), Symbol("j"))
        note = tr(
            "Each step moves the α of points i and j. That of j is clipped to lie from L to H."
        )
        yield StepColumns([Symbol("L"), Symbol("H")], limits, note)
        yield self.alpha_columns(room, "i", "j")
        yield from super().step_columns(room)

    def plan(self) -> str:
        return tr("Every α starts at 0. Each step moves two of them, to raise the dual value D.")

    def progress(self) -> str:
        i, j = map(self.name, self.state.points)
        return tr("Moved α at points {first} and {second}", first=i, second=j)

    def step(self) -> list[Block]:
        weights = [given(("w = Σ α·y·x", self.w))] if self.linear else []
        return [*self.pair_step(), *weights, *self.bias()]

    def ending(self) -> list[Block]:
        return [*super().ending(), Heading(tr("The last step")), *self.pair_step()]

    def pair_step(self) -> list[Block]:
        i, j = self.state.points
        errors, error_lines = self.errors()
        return [
            Sentence(self.reason(i, j)),
            rules.SMO_MOVE,
            *error_lines,
            self.curvature(i, j),
            *self.limits(i, j),
            *self.move(i, j, Num(errors[0]) - errors[1]),
        ]

    def reason(self, i: int, j: int) -> str:
        pair = {"i": self.name(i), "j": self.name(j)}
        if self.moment.picked:
            return tr("You chose the pair i = {i} and j = {j}.", **pair)
        return tr(
            "KKT fails: point i = {i} needs the highest b. Of those that need less, "
            "j = {j} promises most gain.",
            **pair,
        )

    def errors(self) -> tuple[list[float], list[Block]]:
        """E = f(x) − y for both points, before the step."""
        old = self.before
        centred_b = self.learner.dual.bias(old)
        b = on_margin_scale(centred_b - self.learner.offset(old))
        w = self.w_of(old) if self.linear else None
        errors: list[float] = []
        lines: list[Block] = []
        for k in self.state.points:
            E, y = on_margin_scale(centred_b - old.implied_bias[k]), self.problem.y[k]
            f = Num(on_margin_scale(E + y)) if w is None else dot(w, self.problem.X[k]) + b
            errors.append(E)
            lines.append(line(f"E_{self.name(k)}", f - y, E))
        return errors, lines

    def curvature(self, i: int, j: int) -> Block:
        X, p, q = self.problem.X[[i, j]], self.name(i), self.name(j)
        K = self.learner.kernel(X, X)
        working = Num(K[0, 0]) + K[1, 1] - Num(2) * K[0, 1]
        return line(f"η = K_{p},{p} + K_{q},{q} − 2K_{p},{q}", working, self.pair_move.curvature)

    def limits(self, i: int, j: int) -> list[Block]:
        """L and H: how far αⱼ can go before either α leaves [0, C]."""
        move, C = self.pair_move, self.learner.settings.bound
        ai, aj = self.before.alpha[i], self.before.alpha[j]
        a_i, a_j = f"α_{self.name(i)}", f"α_{self.name(j)}"
        if self.problem.y[i] != self.problem.y[j]:
            low = line(f"L = max(0, {a_j} − {a_i})", larger(0, Num(aj) - ai), move.low)
            if math.isinf(C):
                return [low, given(("H", move.high))]
            return [
                low,
                line(f"H = min(C, C + {a_j} − {a_i})", smaller(C, Num(C) + aj - ai), move.high),
            ]
        if math.isinf(C):
            return [given(("L", move.low)), line(f"H = {a_i} + {a_j}", Num(ai) + aj, move.high)]
        return [
            line(f"L = max(0, {a_i} + {a_j} − C)", larger(0, Num(ai) + aj - C), move.low),
            line(f"H = min(C, {a_i} + {a_j})", smaller(C, Num(ai) + aj), move.high),
        ]

    def move(self, i: int, j: int, difference: Expr) -> list[Block]:
        move, y, old, new = self.pair_move, self.problem.y, self.before.alpha, self.state.alpha
        a_i, a_j = f"α_{self.name(i)}", f"α_{self.name(j)}"
        limit = "L" if move.unclipped < move.low else "H" if move.unclipped > move.high else ""
        blocks: list[Block] = []
        if move.curvature > 0:
            unclipped = Num(old[j]) + Num(y[j]) * difference / move.curvature
            blocks.append(line(f"{a_j} ←", unclipped, move.unclipped, _BEYOND[limit]))
        else:
            blocks.append(Sentence(tr("With no curvature η, D rises all the way to a limit.")))
        if limit:
            blocks.append(given((f"{a_j} ← {limit}", new[j])))
        balance = Num(old[i]) + Num(y[i]) * y[j] * (Num(old[j]) - new[j])
        return [*blocks, rules.SMO_BALANCE, line(f"{a_i} ←", balance, new[i])]
