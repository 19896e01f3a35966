"""The perceptron's weight space, sliced at the present b. Each point allows a half-plane of it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.learner import Problem, State
from playground.core.outcome import Status
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.models.perceptron.perceptron import PerceptronState
from playground.pictures.diagram import Diagram, Fitted, Size, path_marks
from playground.pictures.diagrams.pinned_paths import pinned_paths
from playground.pictures.geometry import Bounds, convex_hull, cut_polygon
from playground.pictures.marks import Areas, Mark, Picture, Scale, Segments, Stroke, Targets, Tint
from playground.pictures.palette import coloured
from playground.pictures.point_marks import thinned
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport

EVERY_LINE = 16  # With more points, only each class's hull is drawn: the rest follow from it.
MOST_TARGETS = 500


class HalfPlanesDiagram(Diagram):
    glides = True
    needs_curve = True  # The pinned runs come with it.
    key, title = "weights", phrase("Weights")
    tip = phrase(
        "Training as a walk among all possible weights. "
        "Each point is a line, shaded on its good side."
    )

    @staticmethod
    def applies(document: Document) -> bool:
        plain = len(document.features) == 2 and document.feature_map is None
        return plain and document.settings.can_be_started

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Fitted]:
        return [_half_planes(view_state)]


def _path(states: Iterable[State]) -> Floats:
    return np.array([state.w for state in states if isinstance(state, PerceptronState)])


@lru_cache(maxsize=1)
def _worth_showing(problem: Problem) -> tuple[Ints, Ints]:
    """The points whose lines are drawn, and those that can be pointed at."""
    points = np.arange(len(problem.y))
    if len(points) > EVERY_LINE:
        sides = (np.flatnonzero(problem.y == side) for side in (-1, 1))
        points = np.concatenate([side[convex_hull(problem.X[side])] for side in sides])
    return points, thinned(problem.ids, MOST_TARGETS)


def _half_planes(view_state: ViewState) -> Fitted:
    moment, theme = view_state.moment, view_state.theme
    assert isinstance(moment.state, PerceptronState)
    problem, b = moment.learner.problem, moment.state.b
    outermost, sample = _worth_showing(problem)
    points = np.union1d(outermost, np.array(moment.state.points, np.intp))
    X, y = problem.X[points], problem.y[points]

    # The whole run sets the range, so that it holds still from step to step.
    known = [moment.state, *moment.part.timeline.checkpoints.values()]
    pinned, paths = pinned_paths(view_state, lambda pin: _path(pin.trail()))
    reach = 1.25 * float(np.abs(np.vstack([_path(known), *paths])).max()) or 1.0
    wanted = Bounds.centred(np.zeros(2), np.full(2, 2 * reach))
    across = Scale(tr("w₁, in the slice at b = {b}", b=number(b)))
    blank = Picture(wanted, (), across, Scale("w₂"), equal_scales=True)

    def draw(mapping: Viewport) -> Picture:
        bounds, box = mapping.bounds, mapping.box
        region, length = solutions(bounds.corners, X, y, b), 2 * float(np.abs(bounds).max())
        a, z, normal = _lines(X, b, length)
        inward = normal * y[:, None] * bounds.size[0] * 3 * theme.scale / box.width
        marks: list[Mark] = [Areas([region], Tint(faded(theme.best, 0.4), tr("solves all")))]
        for label, side in zip(moment.part.pair or (), (-1, 1), strict=True):
            own, colour = y == side, coloured(theme, view_state.document.data).classes[label]
            shade = Stroke(faded(colour, 0.14), 6)
            marks.append(Segments((a + inward)[own], (z + inward)[own], shade))
            marks.append(Segments(a[own], z[own], Stroke(colour, 1)))
        used = np.isin(points, moment.state.points)
        glow = Stroke(faded(theme.step, 0.6), 4, label=tr("this step"))
        marks.append(Segments(a[used], z[used], glow))
        marks += pinned + path_marks(_path(moment.trail()), theme, view_state.stepped)
        known = np.union1d(points, sample)
        targets = Targets(problem.ids[known], *_lines(problem.X[known], b, length)[:2])
        notes = [] if len(region) else [_why_empty(view_state, X, y, b, reach)]
        return Picture(
            bounds, marks, blank.across, blank.up, targets, notes, view_state.of_which_pair()
        )

    return Fitted(blank, draw)


def _lines(X: Floats, b: float, length: float) -> tuple[Floats, Floats, Floats]:
    """The two ends of each line w·x + b = 0, and its normal. The point x = 0 has no line: NaN."""
    with np.errstate(all="ignore"):
        size = np.linalg.norm(X, axis=1)[:, None]
        normal = X / size
        foot, along = -b * normal / size, normal[:, ::-1] * [-length, length]
        return foot - along, foot + along, normal


def solutions(region: Floats, X: Floats, y: Floats, b: float) -> Floats:
    """The corners of the part of a region of (w₁, w₂) that gets every point right."""
    for x, side in zip(X, y, strict=True):
        heights = side * (region @ x + b)
        if not len(region) or heights.max() <= 1e-9 * (np.abs(region) @ np.abs(x)).max():
            return region[:0]
        if heights.min() < 0:
            region = cut_polygon(region, heights)
    return region


def _why_empty(view_state: ViewState, X: Floats, y: Floats, b: float, reach: float) -> str:
    stop = view_state.moment.part.timeline.stop
    if stop and stop.status is Status.INSEPARABLE:
        return tr("Nothing solves all, at any b: no line separates the classes.")
    if len(solutions(Bounds(-1, 1, -1, 1).corners * reach * 1e6, X, y, b)):
        return tr("What solves all lies outside this picture.")
    return tr("Nothing solves all at this b, so b must change too.")
