"""What the canvas draws in awkward cases."""

import numpy as np
import pytest

from playground.core.run import END
from playground.core.scene import Scene, View
from playground.core.work import finish
from playground.pictures.marks import Dots
from playground.pictures.theme import LIGHT
from playground.pictures.view_state import view_state_of
from playground.plots.canvas import Canvas
from tests.driver import dots, ends, marks
from tests.helpers import (
    all_overlays,
    blobs,
    five_points,
    labelled,
    regression,
    three_points,
    two_classes,
    xor,
)
from tests.plots.reopen import pixels, rgb


@pytest.fixture
def draw(qtbot):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    canvas.resize(500, 400)
    canvas.show()

    def draw(document, step=END, **view):
        canvas.draw(finish(view_state_of(Scene(document, step, view=View(**view)), LIGHT)))
        canvas.painted = pixels(canvas.grab().toImage())
        return canvas

    return draw


def colour_at(canvas, xy):
    x, y = canvas.mapping.to_pixels(np.array(xy, float)).astype(int)
    return canvas.painted[y, x]


def region_at(canvas, xy):
    """The class whose tint is there, or None."""
    tints = np.array([rgb(LIGHT.tinted(colour, 0.13)) for colour in LIGHT.classes])
    away = np.abs(tints - colour_at(canvas, xy)).max(axis=1)
    return away.argmin() if away.min() <= 2 else None


def test_a_vertical_boundary_crosses_the_whole_view(draw):
    canvas = draw(two_classes([(3, 0), (3, 2)], [(1, 0), (1, 2)], C=np.inf))
    (x, y), bounds = ends(canvas, "boundary").T, canvas.mapping.bounds
    assert x == pytest.approx(2)
    assert y.min() <= bounds.bottom < bounds.top <= y.max()
    assert set(ends(canvas, "margins")[:, 0].round(6)) == {1, 3}
    assert tuple(colour_at(canvas, (2, 0.3))) == rgb(LIGHT.ink)
    assert (region_at(canvas, (0.7, 0.3)), region_at(canvas, (3.3, 0.3))) == (0, 1)
    tail, head = ends(canvas, "direction of w")
    assert (head[0] > tail[0], head[1]) == (True, pytest.approx(tail[1]))


def test_with_w_at_zero_there_is_no_line_and_the_canvas_says_so(draw):
    document = three_points("perceptron", order="first")
    canvas = draw(document, 0)
    assert (len(ends(canvas, "boundary")), canvas.picture.notes) == (0, [])
    assert region_at(canvas, (2.2, 2.2)) is None
    canvas = draw(document, 4)
    assert (len(ends(canvas, "boundary")), marks(canvas, "direction of w")) == (0, [])
    assert canvas.picture.notes == ["w = 0, so there is no line: f(x) = −2 everywhere."]
    assert (region_at(canvas, (2.2, 2.2)), dots(canvas, "mistake")) == (0, [(3, 3), (4, 3)])


def test_a_boundary_out_of_sight_is_said_to_be(draw):
    canvas = draw(three_points("svm"), bounds=(50, 60, 50, 60))
    assert "out of sight" in canvas.picture.notes[0]
    assert region_at(canvas, (55.3, 55.3)) == 1


@pytest.mark.parametrize("half", [1e-9, 1e-3, 1e6, 1e100])
def test_the_boundary_stays_true_at_any_zoom(draw, half):
    canvas = draw(three_points("perceptron"), bounds=(1 - half, 1 + half, 2 - half, 2 + half))
    assert ends(canvas, "boundary").sum(axis=1) == pytest.approx(3, abs=half * 1e-4)
    sides = [np.array([1, 2]) + side * half * np.array([0.63, 0.33]) for side in (-1, 1)]
    assert [region_at(canvas, xy) for xy in sides] == [0, 1]


@pytest.mark.parametrize("half", [1e-300, 1e119])
@pytest.mark.parametrize(
    "document",
    [
        xor("svm", kernel="poly", degree=15),
        xor("svm", kernel="rbf"),
        five_points("svm"),
        labelled(*blobs(0, n=12, classes=3), kernel="poly"),
        regression([[0], [1], [2], [3], [4]], [1, 0, 3, 1, 5], degree=4, method="exact"),
    ],
)
def test_every_overlay_can_be_painted_at_the_ends_of_the_zoom(draw, document, half):
    canvas = draw(document, bounds=(-half, half, -half, half), overlays=all_overlays())
    assert np.isfinite(canvas.mapping.pixels_per_unit).all()
    assert all(len(axis) >= 2 for axis in canvas.grid)


def test_a_slice_says_where_it_is_and_marks_mistakes_by_all_features(draw):
    X, labels = blobs(1, n=40, d=5, gap=2)
    cut = (0, 0, 0.5, -0.25, 0.125)
    canvas = draw(labelled(X, labels), cut=cut, overlays=frozenset({"regions"}))
    w, b = canvas.view_state.weights.w, canvas.view_state.weights.b
    assert "x3 = 0.5, x4 = −0.25, x5 = 0.125" in canvas.picture.notes[0]
    line = ends(canvas, "boundary")
    assert len(line)
    assert line @ w[:2] + w[2:] @ cut[2:] + b == pytest.approx(0, abs=1e-9)
    wrong = (X @ w + b > 0) != labels
    assert (wrong != ((X[:, :2] @ w[:2] + w[2:] @ cut[2:] + b > 0) != labels)).any()
    assert dots(canvas, "mistake") == sorted(map(tuple, X[wrong, :2]))


@pytest.mark.parametrize("settings", [{}, {"kernel": "rbf"}])
def test_the_regions_are_those_of_the_vote(draw, settings):
    canvas = draw(labelled(*blobs(3, n=40, gap=4, classes=4), **settings))
    frame, bounds = canvas.view_state.frame, canvas.mapping.bounds
    xy = bounds.centre + bounds.size * np.random.default_rng(0).uniform(-0.48, 0.48, (300, 2))
    voted = frame.predict(xy)
    seen = [(region_at(canvas, place), own) for place, own in zip(xy, voted, strict=True)]
    seen = [pair for pair in seen if pair[0] is not None]  # The rest are under points and lines.
    assert len(seen) > 200
    assert len({own for _, own in seen}) == 4
    assert all(shown == own for shown, own in seen)


def test_voted_borders_lie_on_the_pairs_boundaries_even_beside_a_tie(draw):
    canvas = draw(labelled(*blobs(2, n=60, gap=1, classes=3), "perceptron", max_steps=25))
    line, frame = ends(canvas, "boundary"), canvas.view_state.frame
    away = [np.abs(line @ m.weights.w + m.weights.b) / np.hypot(*m.weights.w) for m in frame.voters]
    in_pixels = np.min(away, axis=0) * canvas.mapping.pixels_per_unit[0]
    assert np.quantile(in_pixels, 0.9) < 0.01


def test_a_hundred_thousand_points_are_thinned_and_the_canvas_says_so(draw):
    canvas = draw(labelled(*blobs(0, n=100_000), "perceptron"), 0)
    (cloud,) = [m for m in canvas.picture.marks if isinstance(m, Dots) and m.still]
    assert len(cloud.xy) == pytest.approx(20_000, rel=0.03)
    assert cloud.which.mean() == pytest.approx(0.5, abs=0.02)  # The rows alternate in class.
    assert f"{len(cloud.xy):,} of the 100,000 points are drawn" in canvas.picture.notes[0]
