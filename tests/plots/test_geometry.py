import numpy as np
import pytest

from playground.pictures import geometry
from playground.pictures.geometry import Bounds
from playground.pictures.marks import places
from playground.pictures.viewport import Box, Viewport

LOW, HIGH = np.zeros(2), np.full(2, 10.0)


def area(ring):
    x, y = ring.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize(
    ("segment", "kept"),
    [
        ((1, 1, 2, 3), (1, 1, 2, 3)),
        ((-10, 5, 30, 5), (0, 5, 10, 5)),
        ((4, 1e9, 4, -1e9), (4, 10, 4, 0)),
        ((-5, -5, 5, 5), (0, 0, 5, 5)),
        ((-1, 0, -1, 10), ()),
        ((-5, 4, 4, -5), ()),
        ((1, 1, np.nan, 2), ()),
        ((1, 1, np.inf, 2), ()),
    ],
)
def test_a_segment_is_clipped(segment, kept):
    a, b = geometry.clip_segments(places(segment[:2]), places(segment[2:]), LOW, HIGH)
    assert np.hstack([a, b]).ravel() == pytest.approx(kept, abs=1e-6)


def test_a_polygon_is_clipped():
    for corners, left in (([-10, 0, 10, 0, -10, 20], 50), ([-99, -9, 99, -9, 0, 99], 100)):
        assert area(geometry.clip_polygon(places(corners), LOW, HIGH)) == pytest.approx(left)
    assert not len(geometry.clip_polygon(places([11, 0, 12, 0, 12, 5]), LOW, HIGH))


def test_dashes_run_on_round_a_corner():
    a, b = geometry.dashes(places([0, 0, 4, 0, 4, 0]), places([4, 0, 4, 0, 4, 26]), 10)
    assert np.hstack([a, b]).tolist() == [[0, 0, 4, 0], [4, 0, 4, 6], [4, 13, 4, 23]]


@pytest.mark.parametrize("seed", range(10))
def test_the_hull_holds_every_point(seed):
    xy = np.random.default_rng(seed).integers(0, 6, (25, 2)).astype(float)
    corners = xy[geometry.convex_hull(xy)]
    assert len(np.unique(corners, axis=0)) == len(corners) > 2
    for start, (dx, dy) in zip(corners, np.roll(corners, -1, axis=0) - corners, strict=True):
        assert ((xy - start) @ [-dy, dx] <= 0).all()


def test_the_hull_of_a_line_is_its_ends():
    assert sorted(geometry.convex_hull(places([1, 2, 1, 0, 1, 5, 1, 3]))) == [1, 2]


def test_distances_are_to_the_nearest_part_of_a_segment():
    a, b = places([0, 0, 0, 0, 3, 3, np.nan, 0]), places([9, 0, -1, 0, 3, 3, 0, 0])
    assert geometry.distances(np.array([3.0, 4]), a, b).tolist() == [4, 5, 1, np.inf]


@pytest.mark.parametrize("values", [[], [0], [1e100, 1e100], [np.nan, 3], [1e9, 1e9 + 1e-7]])
def test_a_span_is_never_empty(values):
    low, high = geometry.span_of(np.array(values, float))
    assert low < high
    assert all(low < value < high for value in values if np.isfinite(value))


def test_a_place_maps_to_its_pixel_and_back():
    mapping = Viewport(Bounds(0, 8, 0, 4), Box(10, 20, 400, 200))
    assert mapping.to_pixels(np.array([2.0, 3])).tolist() == [110, 70]
    assert mapping.to_data(np.array([110, 70])).tolist() == [2, 3]
