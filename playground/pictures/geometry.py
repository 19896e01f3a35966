"""Rectangles, segments and polygons in the plane."""

import math
from typing import NamedTuple, Self

import numpy as np

from playground.core.arrays import Floats, Ints

FINEST = 1e-13  # The least span of a view, as a share of its distance from 0
SMALLEST, LARGEST = 1e-100, 1e120


class Bounds(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: Floats, padding: float = 0.08) -> Self:
        return cls(*span_of(xy[:, 0], padding), *span_of(xy[:, 1], padding))

    @classmethod
    def centred(cls, centre: Floats, size: Floats) -> Self:
        size = np.clip(size, np.maximum(FINEST * np.abs(centre), SMALLEST), LARGEST)
        centre = np.clip(centre, -LARGEST, LARGEST)
        (left, bottom), (right, top) = (centre - size / 2).tolist(), (centre + size / 2).tolist()
        return cls(left, right, bottom, top)

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def size(self) -> Floats:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def corners(self) -> Floats:
        left, right, bottom, top = self
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])

    def can_become(self, other: "Bounds") -> bool:
        """A zoom stops where floating-point numbers could show no more."""
        least = np.minimum(np.maximum(FINEST * np.abs(other.centre), SMALLEST), 0.99 * self.size)
        most = np.maximum(LARGEST, 1.01 * self.size)
        return bool(((least <= other.size) & (other.size <= most)).all())


def span_of(values: Floats, padding: float = 0.08) -> tuple[float, float]:
    """A range that holds the finite values, and is never empty."""
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    size = max(abs(low), abs(high))
    if high - low <= max(FINEST * size, SMALLEST):
        return low - max(1, size * 1e-6), high + max(1, size * 1e-6)
    return low - padding * (high - low), high + padding * (high - low)


def round_step(least: float) -> float:
    """The first of …, 1, 2, 5, 10, … that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(k * power for k in (1, 2, 5, 10, 20) if k * power >= least)


def clip_segments(a: Floats, b: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """The parts of the finite segments that lie in a rectangle (Liang and Barsky)."""
    if not len(a) or ((a >= low) & (a <= high) & (b >= low) & (b <= high)).all():
        return a, b
    with np.errstate(all="ignore"):
        along = b - a
        along[along == 0] = 1e-300
        first, second = (low - a) / along, (high - a) / along
        enter = np.maximum(np.minimum(first, second).max(axis=1), 0)
        leave = np.minimum(np.maximum(first, second).min(axis=1), 1)
        kept = (enter <= leave) & np.isfinite(along).all(axis=1)
        a, along = a[kept], along[kept]
        start, end = a + enter[kept, None] * along, a + leave[kept, None] * along
    return np.clip(start, low, high), np.clip(end, low, high)


def dashes(a: Floats, b: Floats, dash: float) -> tuple[Floats, Floats]:
    """Cut segments into dashes, with the pattern running on from each one to the next."""
    lengths = np.hypot(*(b - a).T)
    a, b, lengths = a[lengths > 0], b[lengths > 0], lengths[lengths > 0]
    ends = np.append(0, np.cumsum(lengths))
    period = 1.7 * dash
    starts = np.arange(0, ends[-1], period)
    cuts = np.sort(np.concatenate([ends, starts, np.minimum(starts + dash, ends[-1])]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    on = (middles % period < dash) & (np.diff(cuts) > 1e-6)
    k = np.searchsorted(ends, middles[on]) - 1
    unit = (b - a)[k] / lengths[k, None]
    return (
        a[k] + unit * (cuts[:-1][on] - ends[k])[:, None],
        a[k] + unit * (cuts[1:][on] - ends[k])[:, None],
    )


def cut_polygon(ring: Floats, heights: Floats) -> Floats:
    """The part of a polygon where a linear function, given at its corners, is not negative."""
    following, next_heights = np.roll(ring, -1, axis=0), np.roll(heights, -1)
    crosses = (heights < 0) != (next_heights < 0)
    share = heights / np.where(crosses, heights - next_heights, 1)
    both = np.stack([ring, ring + (share * crosses)[:, None] * (following - ring)], axis=1)
    cut: Floats = both[np.column_stack([heights >= 0, crosses])]
    return cut


def clip_polygon(ring: Floats, low: Floats, high: Floats) -> Floats:
    for axis in (0, 1):
        ring = cut_polygon(ring, ring[:, axis] - low[axis])
        ring = cut_polygon(ring, high[axis] - ring[:, axis])
    return ring


def convex_hull(xy: Floats) -> Ints:
    """The points at the hull's corners, in order (quickhull)."""
    x, y = np.ascontiguousarray(xy.T)

    def beyond(first: int, last: int, points: Ints) -> list[int]:
        left = (y[points] - y[first]) * (x[last] - x[first])
        right = (x[points] - x[first]) * (y[last] - y[first])
        heights = left - right
        outside = heights > 1e-12 * (np.abs(left) + np.abs(right))
        if not outside.any():
            return [first]
        farthest, points = int(points[heights.argmax()]), points[outside]
        points = points[points != farthest]
        return beyond(first, farthest, points) + beyond(farthest, last, points)

    everything = np.arange(len(xy))
    if len(xy) < 3:
        return everything
    spread = x if np.ptp(x) > 0 else y
    first, last = int(spread.argmin()), int(spread.argmax())
    return np.array(beyond(first, last, everything) + beyond(last, first, everything))


def distances(point: Floats, a: Floats, b: Floats | None = None) -> Floats:
    """From a point to places, or to segments. What is not finite is infinitely far."""
    with np.errstate(all="ignore"):
        offsets = point - a
        if b is not None:
            along = b - a
            share = (offsets * along).sum(axis=1) / (np.square(along).sum(axis=1) + 1e-300)
            offsets -= np.clip(share, 0, 1)[:, None] * along
        lengths: Floats = np.sqrt(offsets[:, 0] ** 2 + offsets[:, 1] ** 2)
    return np.where(np.isnan(lengths), np.inf, lengths)
