"""A grid with the points on it, for paper: black on white, in millimetres from its lower left."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.explain.numbers import number
from playground.explain.point_columns import axis_titles
from playground.i18n import tr
from playground.pictures.geometry import clip_segments, round_step
from playground.pictures.point_marks import MOST_NUMBERED
from playground.practice.exercise import AnyExercise

SIDE, KEY_SIDE = 72.0, 54.0  # The grid's longer side, on a sheet and in its key
MOST_CELLS = 14
CORNER = np.array([16.0, 10.0])  # Leaves room for the ticks' numbers
LEGEND_WIDTH = 50.0
CORNERS = (3, 24, 4, 5, 6)  # Of each class's shape. The later classes have them in grey.


@dataclass(frozen=True, eq=False)
class Outline:
    xy: Floats
    width: float = 0.25
    grey: float = 0.0  # 0 is black, and 1 is white.
    dashed: bool = False
    fill: float | None = None  # A grey. It closes the outline.


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    side: Literal["left", "right", "above", "below"]  # Of that place


@dataclass
class Figure:
    size: Floats
    outlines: list[Outline] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


_DASH = np.array([[-3.0, 0], [3, 0]])  # A line as the legend shows it
EARLIER, ANSWER, MARGIN = (
    Outline(_DASH, grey=0.55),
    Outline(_DASH, 0.5),
    Outline(_DASH, dashed=True),
)


def points_figure(document: Document) -> Figure:
    return _Grid(document, SIDE).with_points()


def answer_figure(earlier: list[AnyExercise], answer: AnyExercise) -> Figure:
    """The line after each earlier step in grey, and the answer in black. They must be straight."""
    grid = _Grid(answer.frame.document, KEY_SIDE)
    for step in earlier:
        grid.add_line(step, 0, EARLIER)
    grid.add_line(answer, 0, ANSWER)
    legend = [(EARLIER, tr("earlier steps"))] * bool(earlier) + [(ANSWER, tr("the answer"))]
    if answer.learner.has_margins:
        ring = Outline(_polygon(np.zeros(2), 24, 2.3), fill=1)
        for level in (-1, 1):
            grid.add_line(answer, level, MARGIN)
        for place in grid.placed(grid.xy[answer.moment.support_rows]):
            grid.figure.outlines.append(replace(ring, xy=ring.xy + place))
        legend += [(MARGIN, "f = ±1"), (ring, "α > 0")]
    figure = grid.with_points()
    for sample, text in legend:
        grid.add_to_legend(sample, text)
    return figure


def _polygon(centre: Floats, corners: int, radius: float) -> Floats:
    angles = np.arange(corners) * 2 * np.pi / corners
    return np.asarray(centre + radius * np.column_stack([np.sin(angles), np.cos(angles)]))


def _shape(label: int, centre: Floats) -> Outline:
    corners = CORNERS[label % len(CORNERS)]
    fill = 0.6 if label >= len(CORNERS) else 1 - label % 2
    return Outline(_polygon(centre, corners, 1.1 if corners > 6 else 1.5), fill=fill)


class _Grid:
    def __init__(self, document: Document, side: float) -> None:
        self.document, data = document, document.data
        self.rows = np.flatnonzero(~data.held_out)
        self.xy = data.values[:, document.axes] * [1, document.axes[0] != document.axes[1]]
        low, high = self.xy[self.rows].min(axis=0), self.xy[self.rows].max(axis=0)
        near = np.maximum(low, -high) <= high - low  # The origin is shown if it is near.
        low, high = np.where(near, np.minimum(low, 0), low), np.where(near, high.clip(0), high)
        spans = np.maximum(high - low, 1e-6 * np.abs(high))
        whole = not (self.xy % 1).any()
        least = np.maximum(np.where(spans > 0, spans, 1) / (MOST_CELLS - 3), whole)
        alike = document.classifies and least.max() <= 4 * least.min()  # Angles are then kept.
        self.step = np.array([round_step(least.max() if alike else x) for x in least])
        self.low = (np.floor(low / self.step) - 1) * self.step
        self.cells = np.ceil(high / self.step) + 1 - np.round(self.low / self.step)
        cell = side / (self.cells.max() if alike else self.cells)
        self.scale, self.size = cell / self.step, cell * self.cells
        self.figure = Figure(CORNER + self.size + [LEGEND_WIDTH, 7])
        self._entries = 0
        for axis in (0, 1):
            self._rule(axis)

    def placed(self, xy: Floats) -> Floats:
        return np.asarray(CORNER + (xy - self.low) * self.scale)

    def _rule(self, axis: int) -> None:
        values = self.low[axis] + self.step[axis] * np.arange(self.cells[axis] + 1)
        counts = np.round(values / self.step[axis])
        texts = [number(count * self.step[axis], 10) for count in counts]
        room = 2.0 * max(map(len, texts)) + 1 if axis == 0 else 4
        every = math.ceil(room * self.cells[axis] / self.size[axis])
        for k, (count, text) in enumerate(zip(counts, texts, strict=True)):
            ends = np.array([CORNER, CORNER + self.size])
            ends[:, axis] = CORNER[axis] + k * self.size[axis] / self.cells[axis]
            line = Outline(ends, 0.12, 0.7) if count else Outline(ends, 0.25, 0.25)
            self.figure.outlines.insert(0 if count else len(self.figure.outlines), line)
            if count % every == 0:
                x, y = ends[0]
                self.figure.labels.append(Label(x, y, text, "left" if axis else "below"))
        title, (x, y) = axis_titles(self.document)[axis], CORNER + self.size * [1 - axis, axis]
        self.figure.labels.append(
            Label(x, y + 1.5, title, "above") if axis else Label(x + 2, y, title, "right")
        )

    def add_line(self, step: AnyExercise, level: float, style: Outline) -> None:
        """Where f has this level, or else the graph of f."""
        weights = step.moment.weights
        assert weights is not None
        w, b = weights.w, weights.b
        normal = w if self.document.classifies else np.array([w[0], -1])
        if not normal.any():
            return
        nearest = normal * (level - b) / (normal @ normal)
        along = 1e3 * np.array([normal[1], -normal[0]]) / np.linalg.norm(normal)
        tail, head = (self.placed(nearest + side * along)[None] for side in (-1, 1))
        for start, end in zip(*clip_segments(tail, head, CORNER, CORNER + self.size), strict=True):
            self.figure.outlines.append(replace(style, xy=np.array([start, end])))

    def with_points(self) -> Figure:
        data, classifies = self.document.data, self.document.classifies
        numbers: dict[tuple[float, float], list[str]] = {}
        for row in self.rows:
            place = self.placed(self.xy[row])
            self.figure.outlines.append(_shape(data.labels[row] if classifies else 1, place))
            numbers.setdefault((place[0], place[1]), []).append(str(data.ids[row]))
        for (x, y), ids in numbers.items() if len(self.rows) <= MOST_NUMBERED else ():
            self.figure.labels.append(Label(x + 1.2, y + 2.7, ", ".join(ids), "right"))
        for label in self.document.trained_classes()[::-1]:
            self.add_to_legend(_shape(label, np.zeros(2)), data.classes[label])
        return self.figure

    def add_to_legend(self, sample: Outline, text: str) -> None:
        place = CORNER + self.size + [9, -3 - 5 * self._entries]
        self._entries += 1
        self.figure.outlines.append(replace(sample, xy=sample.xy + place))
        self.figure.labels.append(Label(place[0] + 4, place[1], text, "right"))
