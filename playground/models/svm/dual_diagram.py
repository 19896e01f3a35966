"""The SVM's dual problem: every α, the box of this step's pair, and the closing gap."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.curve import Curve
from playground.core.document import Document
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.models.svm.picture import svm_of
from playground.models.svm.smo import SvmState
from playground.pictures.diagram import Diagram, GridCell, Size, message
from playground.pictures.diagrams.curve import (
    Chart,
    Charter,
    CurveDiagram,
    chart_picture,
    mistakes_chart,
)
from playground.pictures.geometry import Bounds, round_step
from playground.pictures.marks import (
    Boxes,
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Segments,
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
    heights, needs_curve = (4, 5), True

    key, title = "dual", phrase("Dual")
    tip = phrase("Each point's α, the move of this step's pair, and the primal and dual values.")

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        return [(0, 0, 1, 2), (1, 0, 1, 1), (1, 1, 1, 1)]

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture]:
        return (
            alpha_bars(view_state),
            pair_box(view_state),
            chart_picture(gap_chart, view_state, named=True),
        )


class SvmCurveDiagram(CurveDiagram):
    def charts(self, document: Document) -> tuple[Charter, ...]:
        return gap_chart, mistakes_chart


def gap_chart(curve: Curve, objective: str, theme: Theme) -> Chart:
    series = [
        (curve.primal, Stroke(theme.hand, 1.5, 4, tr("primal"))),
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
    points, title = np.arange(len(alpha)), tr("α of each point")
    if len(alpha) > EVERY_BAR:
        points = np.flatnonzero(alpha)
        title = tr("α, largest first; the other {count} are 0", count=len(alpha) - len(points))
        points = points[np.argsort(-alpha[points], kind="stable")]
        points = points[:: len(points) // MOST_BARS + 1]
    x, heights = np.arange(len(points), dtype=float), alpha[points]
    highest = float(heights.max(initial=0))
    top = C if C <= 20 * highest or (np.isfinite(C) and not highest) else round_step(highest or 1)
    half = 0.4 if len(points) <= 60 else 0.5

    def bars(chosen: Mask, tops: Floats | float, tint: Tint) -> Boxes:
        low = np.column_stack([x - half, 0 * x])
        return Boxes(low[chosen], np.column_stack([x + half, 0 * x + tops])[chosen], tint)

    marks: list[Mark] = [
        bars(np.isin(points, moment.state.points), top * 1.2, Tint(faded(theme.step, 0.35)))
    ]
    for label, side in zip(moment.part.pair or (), (-1, 1), strict=True):
        colour = coloured(theme, view_state.document.data).classes[label]
        marks.append(bars(problem.y[points] == side, heights, Tint(colour)))
    left, right = -0.6, max(len(points), 1) - 0.4
    if np.isfinite(C):
        name = f"C = {number(C)}" + ("" if top == C else " ↑")
        marks.append(curves([places((left, C), (right, C))], Stroke(theme.ink, 1.5, 5, name)))
    if len(points) <= 8:
        texts = [number(height, 3) for height in heights]
        marks.append(Texts(np.column_stack([x, heights]), texts, theme.ink, (0, 1), backed=True))
    ids = problem.ids[points]
    names = tuple(zip(x.tolist(), map(str, ids), strict=True)) if len(x) <= EVERY_BAR else ()
    targets = Targets(ids, np.column_stack([x, 0 * x]), np.column_stack([x, 0 * x + top]))
    bounds = Bounds(left, right, 0, top * 1.28)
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
    reach = float(max(old.max(), new.max()))
    side = C if C <= 8 * reach else 2 * reach

    def on_line(second: float) -> tuple[float, float]:
        second = float(np.clip(second, -3 * side, 4 * side))
        return old[0] + slope * (second - old[1]), second

    wanted = on_line(move.unclipped)
    corner = min(C, 10 * side)
    marks: list[Mark] = [
        Boxes(places((0, 0)), places((corner, corner)), Tint(faded(theme.accent, 0.12))),
        curves([places(on_line(move.low), on_line(move.high))], Stroke(theme.accent, 2)),
        curves([places(new, wanted)], Stroke(theme.wrong, 1.5, 3)),
        Dots(places(wanted), (Glyph(Shape.CIRCLE, 8, None, theme.wrong, 1.5, tr("unclipped")),)),
        Dots(places(old), (Glyph(Shape.CIRCLE, 6, theme.ink),)),
        Segments(places(old), places(new), Stroke(theme.ink, 2, label=tr("move"), arrow=True)),
    ]
    ends = ((0.0, "0"), (side, "C" if side == C else number(side, 2)))
    across, up = (Scale("α" + str(k).translate(SUBSCRIPTS), ends) for k in problem.ids[pair])
    low, high = -0.15 * side, 1.15 * side
    low, high = max(min(low, min(wanted) + low), -side), min(max(high, max(wanted) - low), 2 * side)
    return Picture(Bounds(low, high, low, high), marks, across, up)
