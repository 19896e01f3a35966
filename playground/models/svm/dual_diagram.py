"""The SVM's dual problem: every α, the box of this step's pair, and the closing gap."""

import math
from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.curve import Curve
from playground.core.document import Document
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.models.svm.picture import has_alphas, svm_of
from playground.models.svm.smo import SvmState
from playground.pictures.diagram import Diagram, Fitted, GridCell, Size, message
from playground.pictures.diagrams.curve import (
    Chart,
    Charter,
    CurveDiagram,
    chart_picture,
    mistakes_chart,
    objective_chart,
)
from playground.pictures.emphasis import arrow
from playground.pictures.geometry import Bounds, round_step
from playground.pictures.glide import gliding, mixed
from playground.pictures.marks import (
    Boxes,
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Shape,
    Stroke,
    Targets,
    Texts,
    Tint,
    curves,
    places,
)
from playground.pictures.palette import coloured
from playground.pictures.theme import Theme, faded
from playground.pictures.view_state import ViewState

EVERY_BAR = 16  # With more points, only the support vectors have a bar.
MOST_BARS = 300
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class DualDiagram(Diagram):
    heights, needs_curve = (4, 6), True
    glides = True

    key, title = "dual", phrase("Dual")
    tip = phrase("Each point's α, the move of this step's pair, and the primal and dual values.")

    applies = staticmethod(has_alphas)

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        return [(0, 0, 1, 2), (1, 0, 1, 1), (1, 1, 1, 1)]

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture | Fitted]:
        return (
            alpha_bars(view_state),
            pair_box(view_state),
            chart_picture(gap_chart, view_state, named=True),
        )


class SvmCurveDiagram(CurveDiagram):
    def charts(self, document: Document) -> tuple[Charter, ...]:
        return (gap_chart if has_alphas(document) else objective_chart), mistakes_chart


def gap_chart(curve: Curve, objective: str, theme: Theme) -> Chart:
    series = [
        (curve.primal, Stroke(theme.ink, 1.5, 4, tr("primal"))),
        (
            np.maximum(curve.objective, 0),
            Stroke(theme.accent, 1.5, 0, tr("dual")),
        ),
    ]
    return Chart("", series, may_be_log=True)


def alpha_bars(view_state: ViewState) -> Picture:
    moment, theme = view_state.moment, view_state.theme
    learner, state = svm_of(moment)
    alpha, problem, C = state.alpha, learner.problem, learner.dual.C
    pair = np.array(() if moment.stop else state.points, np.intp)
    points, title = np.arange(len(alpha)), tr("α of each point")
    if len(alpha) > EVERY_BAR:
        points = np.union1d(np.flatnonzero(alpha), pair)
        title = tr("α, largest first; the other {count} are 0", count=len(alpha) - len(points))
        points = points[np.argsort(-alpha[points], kind="stable")]
        points = points[:: len(points) // MOST_BARS + 1]
        points = np.append(points, np.setdiff1d(pair, points))
    x, heights = np.arange(len(points), dtype=float), alpha[points]
    before = moment.before.alpha[pair] if isinstance(moment.before, SvmState) else heights
    highest = float(np.append(heights, before).max(initial=0))
    top = C if C <= 20 * highest or (np.isfinite(C) and not highest) else round_step(highest or 1)
    half = 0.4 if len(points) <= 60 else 0.5

    def bars(chosen: Mask, tops: Floats | float, tint: Tint) -> Boxes:
        low = np.column_stack([x - half, 0 * x])
        return Boxes(low[chosen], np.column_stack([x + half, 0 * x + tops])[chosen], tint)

    marks: list[Mark] = []
    drawn = gliding(view_state.glide, moment, lambda each: svm_of(each)[1].alpha)[points]
    for label, side in zip(moment.part.pair or (), (-1, 1), strict=True):
        colour = coloured(theme, view_state.document.data).classes[label]
        marks.append(bars(problem.y[points] == side, drawn, Tint(colour)))
    left, right = -0.6, (1.16 if np.isfinite(C) else 1) * max(len(points), 1) - 0.4
    if np.isfinite(C):
        name = f"C = {number(C)}" + ("" if top == C else " ↑")
        marks.append(curves([places((left, C), (right, C))], Stroke(theme.ink, 1, 5)))
        marks.append(Texts(places((right, min(C, top))), [name], theme.muted, (-1, 1)))
    texts = [number(height, 3) if len(points) <= 8 else "" for height in heights]
    for name, point in zip("ij", pair.tolist(), strict=False):
        assert isinstance(moment.before, SvmState)
        k = int(np.flatnonzero(points == point)[0])
        old, now = places((k, moment.before.alpha[point]), (k, drawn[k]))
        text, texts[k] = f"{name}: {texts[k]}" if texts[k] else name, ""
        marks.append(arrow(old, now, Stroke(theme.ink, 1.5)))
        marks.append(Texts(places(np.maximum(old, now)), [text], theme.push, (0, 2), backed=True))
    if len(points) <= 8:
        marks.append(Texts(np.column_stack([x, drawn]), texts, theme.ink, (0, 1)))
    ids = problem.ids[points]
    names = tuple(zip(x.tolist(), map(str, ids), strict=True)) if len(x) <= EVERY_BAR else ()
    targets = Targets(ids, np.column_stack([x, 0 * x]), np.column_stack([x, 0 * x + top]))
    bounds = Bounds(left, right, 0, top * 1.4)
    return Picture(
        bounds, marks, Scale(names=names), Scale(), targets, title=view_state.of_which_pair(title)
    )


def pair_box(view_state: ViewState) -> Picture:
    """The two α may only move along one line, and must stay in the box."""
    moment, theme = view_state.moment, view_state.theme
    learner, state = svm_of(moment)
    move, problem, C = state.move, learner.problem, learner.dual.C
    if move is None or not isinstance(moment.before, SvmState):
        return message(tr("Take an SMO step to see its pair move."))
    pair = list(moment.state.points)
    old, new, slope = moment.before.alpha[pair], state.alpha[pair], -problem.y[pair].prod()
    reach = float(np.abs(new - old).max())  # The view closes in on the move, however small.

    def on_line(second: float) -> Floats:
        second = float(np.clip(second, old[1] - 9 * reach, old[1] + 9 * reach))
        return np.array([old[0] + slope * (second - old[1]), second])

    wanted, now = on_line(move.unclipped), mixed(old, new, view_state.stepped)
    shown = places(old, new, old + np.clip(wanted - old, -2 * reach, 2 * reach))
    low, high = shown.min(axis=0), shown.max(axis=0)
    bounds = Bounds.centred((low + high) / 2, 1.8 * (high - low).max() * np.ones(2))
    corner = min(C, float(high.max()) + 9 * reach)
    marks: list[Mark] = [
        Boxes(places((0, 0)), places((corner, corner)), Tint(faded(theme.accent, 0.1))),
        curves([places(on_line(move.low), on_line(move.high))], Stroke(faded(theme.accent, 0.6))),
        Dots(places(old), (Glyph(Shape.CIRCLE, 6, theme.muted),)),
        arrow(old, now, Stroke(theme.push, 2.5, label=tr("move"))),
    ]
    if not move.low <= move.unclipped <= move.high:
        beyond = Glyph(Shape.CIRCLE, 8, None, theme.wrong, 1.5, tr("unclipped"))
        marks += [
            curves([places(new, wanted)], Stroke(theme.wrong, 1.5, 3)),
            Dots(places(wanted), (beyond,)),
            Texts(
                places(shown[-1]),
                [tr("unclipped")],
                theme.wrong,
                (0, 4 * np.sign(wanted - old)[1]),
                True,
            ),
        ]
    digits = min(max(2 + math.ceil(math.log10(float(max(*old, *new)) / reach)), 2), 8)
    across, up = (
        Scale(f"α{str(k).translate(SUBSCRIPTS)}", ((alpha, number(alpha, digits)),))
        for k, alpha in zip(problem.ids[pair], new.tolist(), strict=True)
    )
    return Picture(bounds, marks, across, up, legend=False)
