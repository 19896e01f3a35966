"""A function's values over the canvas, and the lines and regions that they make."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from contourpy import contour_generator

from playground.core.arrays import Floats
from playground.core.frame import Frame
from playground.core.functions import Function, is_hyperplane
from playground.pictures.canvas.plane import Plane
from playground.pictures.geometry import Bounds
from playground.pictures.glide import Blend, Glide, gliding_function, mixed

CELLS = 150  # Along the canvas's longer side
NEAR = 2.0  # Cells
HUGE = 1e200


def mesh(bounds: Bounds, aspect: float, cells: int = CELLS) -> tuple[Floats, Floats]:
    """Lines across and up, that reach a little past the bounds so that regions have no rim."""
    left, right, bottom, top = Bounds.centred(bounds.centre, bounds.size * 1.02)
    columns, rows = (max(round(cells * min(share, 1)), 2) for share in (aspect, 1 / aspect))
    return np.linspace(left, right, columns), np.linspace(bottom, top, rows)


@dataclass(frozen=True, eq=False)
class ScalarField:
    xs: Floats
    ys: Floats
    z: Floats  # (len(ys), len(xs))
    _traced: dict[float, list[Floats]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, function: Function | Blend, plane: Plane, xs: Floats, ys: Floats) -> Self:
        if plane.projected:  # Across is f itself.
            return cls(xs[[0, -1]], ys[[0, -1]], np.tile(xs[[0, -1]], (2, 1)))
        if is_straight(function):  # Its four corners say it all.
            xs, ys = xs[[0, -1]], ys[[0, -1]]
        return cls(xs, ys, _values(function, plane, xs, ys))

    @cached_property
    def _contours(self) -> Any:
        return contour_generator(
            self.xs, self.ys, self.z, line_type="Separate", fill_type="ChunkCombinedOffset"
        )

    def lines(self, level: float = 0.0) -> list[Floats]:
        """A picture asks for a level several times: to draw it, to label it and to look for it."""
        if level not in self._traced:
            self._traced[level] = self._contours.lines(level)
        return list(self._traced[level])

    def above(self, level: float) -> list[Floats]:
        return self.between(level, 2 * HUGE)

    def below(self, level: float) -> list[Floats]:
        return self.between(-2 * HUGE, level - 1e-300)  # Where f is 0, it takes no side.

    def between(self, low: float, high: float) -> list[Floats]:
        (points,), (offsets,) = self._contours.filled(low, high)
        return [] if points is None else np.split(points, offsets[1:-1])


def is_straight(function: Function | Blend) -> bool:
    if isinstance(function, Blend):
        return is_hyperplane(function.before) and is_hyperplane(function.after)
    return is_hyperplane(function)


def _values(function: Function | Blend, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    if isinstance(function, Blend):
        before, after = (_values(end, plane, xs, ys) for end in (function.before, function.after))
        return mixed(before, after, function.share)
    known = plane.fields.get(function)
    if known and np.array_equal(known[0], xs) and np.array_equal(known[1], ys):
        return known[2]
    with np.errstate(all="ignore"):  # Far enough out, a polynomial overflows.
        grid = plane.grid(xs, ys)
        if len(xs) == len(ys) == 2:
            z = function(grid.points(xs[[0, 1, 0, 1]], ys[[0, 0, 1, 1]])).reshape(2, 2)
        else:
            z = function.on_grid(grid)
    z = z if np.abs(z).max() <= HUGE else np.clip(np.nan_to_num(z), -HUGE, HUGE)
    plane.fields[function] = xs, ys, z
    return z


def voted_fields(
    frame: Frame, glide: Glide | None, plane: Plane, xs: Floats, ys: Floats
) -> dict[int, ScalarField]:
    """For each class that wins somewhere: a field that is positive in its region.

    Its size is the distance to the nearest pair's boundary, so that the borders have no steps.
    """
    values = {m: _values(gliding_function(glide, m), plane, xs, ys) for m in frame.voters}
    nearest = np.full((len(ys), len(xs)), NEAR)
    for z in values.values():
        change = sum(np.abs(slope) for slope in np.gradient(z))  # From one cell to the next
        with np.errstate(all="ignore"):
            nearest = np.fmin(nearest, np.abs(z - frame.document.settings.boundary_level) / change)
    winners, nearest = frame.vote(values.__getitem__).winner, np.maximum(nearest, 1e-9)
    return {
        label: ScalarField(xs, ys, np.where(winners == label, nearest, -nearest))
        for label in np.flatnonzero(np.bincount(winners.ravel())).tolist()
    }
