"""A step of SMO: the pair, its errors, the curvature, the limits, the new α and the new b."""

import math
from collections.abc import Iterator
from typing import Self

from playground.explain.blocks import Block, Content, Definition, Remark, Sentence
from playground.explain.columns import Room, StepColumns, Symbol
from playground.explain.expressions import Expr, Num, larger, smaller
from playground.explain.numbers import number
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

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        for letter in "ij":
            yield Definition(letter, tr("One of the two points that the step uses."), letter)
        yield Definition("E", tr("A point's error, f − y."), "f")
        yield Definition("η", tr("How sharply D curves as the pair's α move. It is not a rate."))
        yield Definition(
            "L", tr("The lowest that the α of point j may go. It is not the loss."), "j"
        )
        yield Definition("H", tr("The highest that the α of point j may go."), "j")

    def plan(self) -> str:
        return tr("Each step of SMO improves two of them.")

    def progress(self) -> str:
        i, j = map(self.name, self.state.points)
        return tr("Moved α at points {first} and {second}", first=i, second=j)

    def step(self) -> list[Block]:
        i, j = self.state.points
        (Ei, Ej), _ = self.errors()
        old, new = self.before.alpha, self.state.alpha
        change = abs(new[i] - old[i])
        balance = Num(old[i]) + change if new[i] > old[i] else Num(old[i]) - change
        if self.limit == "L":
            remark = tr("Here η is a curvature, not a rate, and L is a lower limit, not the loss.")
        elif self.limit == "H":
            remark = tr("Here η is a curvature, not a rate, and H is an upper limit.")
        else:
            remark = tr("Here η is a curvature, not a rate.")
        pair = ("i", self.name(i)), ("j", self.name(j))
        return [
            Sentence(self.reason(i, j)),
            given(*pair, ("E_i − E_j", on_margin_scale(Ei - Ej)), ("η", self.pair_move.curvature)),
            *self.move(j, Num(on_margin_scale(Ei - Ej)), "α_j", " α_j + y_j·(E_i − E_j) / η"),
            line("α_i ←", balance, new[i]),
            Remark(remark),
        ]

    def reason(self, i: int, j: int) -> str:
        """What the two points' margins say, which is the way that their α must move."""
        gains = [self.state.alpha[k] > self.before.alpha[k] for k in (i, j)]
        first, second = self.name(i), self.name(j)
        if self.problem.y[i] == self.problem.y[j]:
            more, less = (first, second) if gains[0] else (second, first)
            text = tr(
                "Point {more} reaches further towards the other class than point {less} does, "
                "so it takes over some of that point's weight α.",
                more=more,
                less=less,
            )
        elif any(gains):
            text = tr(
                "The street does not fit between points {first} and {second}, "
                "so both gain weight α, and push on it harder.",
                first=first,
                second=second,
            )
        else:
            text = tr(
                "The street has room to spare between points {first} and {second}, "
                "so both lose weight α, and push on it less.",
                first=first,
                second=second,
            )
        if self.moment.picked:
            return tr("{first} {second}", first=tr("You chose this pair."), second=text)
        return text

    def why(self) -> Content:
        pairs = tr(
            "Σ α·y must stay 0, so no α can move alone: SMO moves two. Along that line D is a "
            "parabola of curvature η, and the step goes to its top, or to a limit on the way."
        )
        dual = super().why()
        return lambda: [*dual(), Sentence(pairs), rules.SMO_MOVE, rules.SMO_BALANCE]

    def working(self) -> Content | None:
        if self.moment.stop or not self.moment.begun:
            return super().working()
        return lambda: [*self.pair_step(), *self.answer_in_full()]

    def last_step(self) -> Content:
        return lambda: [Sentence(self.reason(*self.state.points)), *self.pair_step()]

    def pair_step(self) -> list[Block]:
        (i, j), y = self.state.points, self.problem.y
        old, new = self.before.alpha, self.state.alpha
        errors, error_lines = self.errors()
        choice = tr(
            "At the optimum, one b suits every point. Now point {i} needs b ≥ {floor}, and point "
            "{j} needs b ≤ {ceiling}, so their α must move. No point needs a higher b than {i}, "
            "and none of its partners promises more than {j}.",
            i=self.name(i),
            j=self.name(j),
            floor=number(self.before.implied_bias[i]),
            ceiling=number(self.before.implied_bias[j]),
        )
        limits = tr(
            "Both α must stay within their bounds, so the second is kept from L to H. "
            "This L is not the loss."
        )
        balance = Num(old[i]) + Num(y[i]) * y[j] * (Num(old[j]) - new[j])
        return [
            *[Sentence(choice)] * (not self.moment.picked),
            rules.SMO_MOVE,
            *error_lines,
            self.curvature(i, j),
            Sentence(limits),
            *self.limits(i, j),
            *self.move(j, Num(errors[0]) - errors[1], f"α_{self.name(j)}"),
            Sentence(tr("The first α follows, to keep Σ α·y = 0.")),
            rules.SMO_BALANCE,
            line(f"α_{self.name(i)} ←", balance, new[i]),
        ]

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

    @property
    def limit(self) -> str:
        """The limit that stopped the move, if one did."""
        move = self.pair_move
        return "L" if move.unclipped < move.low else "H" if move.unclipped > move.high else ""

    def move(self, j: int, difference: Expr, name: str, rule: str = "") -> list[Block]:
        move, limit = self.pair_move, self.limit
        top: Block = Sentence(tr("With no curvature η, D rises all the way to a limit."))
        if move.curvature > 0:
            change = Num(self.problem.y[j]) * difference / move.curvature
            unclipped = Num(self.before.alpha[j]) + change
            top = line(f"{name} ←{rule}", unclipped, move.unclipped, _BEYOND[limit])
        return [top, given((f"{name} ← {limit}", self.state.alpha[j]))] if limit else [top]
