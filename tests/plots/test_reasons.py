"""The marks that say why a step was taken, against maths that is worked out here. No Qt."""

from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from playground.core.run import END, Run
from playground.core.scene import Pin, Scene, View
from playground.core.work import finish
from playground.files.examples import example, examples, first_scene
from playground.models import MODELS
from playground.pictures.canvas.artist import CanvasArtist
from playground.pictures.canvas.labels import label_box
from playground.pictures.diagram import Fitted
from playground.pictures.glide import Glide
from playground.pictures.legend import legend_entries
from playground.pictures.marks import Areas, Dots, Segments, Texts
from playground.pictures.theme import LIGHT
from playground.pictures.view_state import view_state_of
from playground.pictures.viewport import Box, Viewport
from tests.driver import dots, ends, marks, texts
from tests.helpers import blobs, every_method, labelled, moments, regression, tab_of, three_points

BOX = Box(0, 0, 570, 510)
X, LABELS = blobs(4, n=12, gap=2.5)
Y = 2 * LABELS - 1
TIMES, HEIGHTS = np.array([0.0, 1, 2, 4, 7]), np.array([1.0, 3, 2, 6, 5])


def drawn(document, step, *, share=None, symbol="", tab=None, **view):
    """With a share, it is that far on its way from the step before."""
    scene = Scene(document, step, view=View(**view))
    state = replace(finish(view_state_of(scene, LIGHT, with_curve=bool(tab))), symbol=symbol)
    if share is not None:
        run = Run(document)
        frame, origin = finish(run.reach(step)), finish(run.reach(step - 1))
        state = replace(state, frame=frame, glide=Glide(origin, share))
    if tab:
        picture = tab_of(document, tab)().pictures(state, [(400, 300)] * 3)[0]
    else:
        picture = CanvasArtist().picture(state)
    if isinstance(picture, Fitted):
        bounds, pixels = picture.blank.bounds, np.array(BOX[2:])
        if picture.blank.equal_scales:  # As a plot's ViewBox would widen them
            bounds = bounds.centred(bounds.centre, (bounds.size / pixels).max() * pixels)
        picture = picture.draw(Viewport(bounds, BOX))
    return SimpleNamespace(picture=picture, state=state)


def arrows(plot, colour):
    found = (m for m in plot.picture.marks if isinstance(m, Segments) and m.style.arrow)
    return np.array([(m.a[0], m.b[0]) for m in found if m.style.colour == colour and len(m.a)])


def triangle(plot):
    return [arrows(plot, colour)[0] for colour in (LIGHT.muted, LIGHT.push, LIGHT.ink)]


def legend(plot):
    return [style.label for style in legend_entries(plot.picture)]


class TestPerceptron:
    @pytest.mark.parametrize("method", ["primal", "dual"])
    def test_the_arrows_are_w_and_the_push_head_to_tail_at_true_length(self, method):
        plot = drawn(first_scene().document.with_settings(method=method), 3)
        old, push, new = triangle(plot)  # The point (−4, 1), of class −1, pushes w = (−1, 2).
        assert old == approx(np.array([(0, 0), (-1, 2)]))
        assert push == approx(np.array([(-1, 2), (3, 1)]))
        assert new == approx(np.array([(0, 0), (3, 1)]))
        assert plot.picture.notes == []

    @pytest.mark.parametrize("rate", [0.01, 50])
    def test_arrows_that_do_not_fit_are_scaled_together_and_it_is_said(self, rate):
        plot = drawn(first_scene().document.with_settings(rate=rate), 3)
        factor = float(plot.picture.notes[0].split(" at ")[1].split()[0])
        old, push, new = triangle(plot)
        assert np.array([old[1], push[0]]) == approx(factor * rate * np.array([(-1, 2)] * 2))
        assert np.array([new[1], push[1]]) == approx(factor * rate * np.array([(3, 1)] * 2))
        assert 0.8 < np.abs(new[1]).max() < plot.picture.bounds.right

    def test_the_push_is_named_in_the_course_s_notation(self):
        document = first_scene().document
        assert "ηyx" in texts(drawn(document, 3))
        assert "η(y − ŷ)x" in texts(drawn(document.with_settings(label_notation="binary"), 3))

    def test_arrows_along_one_line_are_set_apart_and_keep_their_lengths(self):
        old, push, new = triangle(drawn(three_points("perceptron"), 2))
        assert np.diff([old, push, new], axis=1)[:, 0] == approx(
            np.array([(3, 3), (-1, -1), (2, 2)])
        )
        assert old[0][0] != new[0][0]

    def test_away_from_the_origin_they_start_in_sight_and_it_is_said(self):
        plot = drawn(first_scene().document, 3, bounds=(5, 25, 5, 25))
        assert triangle(plot)[0] == approx(np.array([(15, 15), (14, 17)]))
        assert any("origin is out of sight" in note for note in plot.picture.notes)


class TestGlide:
    def test_part_of_the_way_is_that_part_of_the_update(self):
        plot = drawn(first_scene().document, 3, share=0.25)
        w, b = np.array([-1, 2]) + 0.25 * np.array([4, -1]), -0.25
        assert ends(plot, "boundary") @ w + b == approx(0, abs=1e-9)
        assert triangle(plot)[2][1] == approx(w)
        data = first_scene().document.data
        wrong = (2 * data.labels - 1) * (data.values @ w + b) < 0
        assert dots(plot, "mistake") == sorted(map(tuple, data.values[wrong]))

    def test_a_kernel_s_boundary_is_where_the_mean_of_the_two_functions_is_zero(self):
        document = labelled(X, LABELS, method="smo", kernel="rbf", gamma=0.5)
        before, after = (moment.function for moment in moments(document)[1:3])
        line = ends(drawn(document, 3, share=0.5), "boundary")
        assert len(line) > 20
        assert before(line) + after(line) == approx(0, abs=0.02)

    @pytest.mark.parametrize(("key", "method"), every_method())
    def test_every_model_glides_from_one_step_s_line_to_the_next(self, key, method):
        document = labelled(X, LABELS, key)
        document = document.with_settings(method=method) if method else document
        step, label = min(len(moments(document)), 2), "boundary" if document.classifies else "fit"
        for share, still in ((0.0, step - 1), (1.0, step)):
            wanted = ends(drawn(document, still), label)
            assert ends(drawn(document, step, share=share), label) == approx(wanted)


class TestDescent:
    DOCUMENT = regression(TIMES, HEIGHTS, method="gradient", rate=0.02)

    def test_the_pulls_start_on_the_old_line_and_add_up_to_the_step(self):
        old, new = (moment.weights for moment in moments(self.DOCUMENT)[:2])
        (pulls,) = marks(drawn(self.DOCUMENT, 2), "pull")
        assert pulls.a == approx(np.column_stack([TIMES, old.w * TIMES + old.b]))
        pull = 2 * (pulls.b - pulls.a)[:, 1]
        assert (new.w[0] - old.w[0], new.b - old.b) == approx(
            (0.02 * (pull * TIMES).mean(), 0.02 * pull.mean())
        )

    def test_in_stochastic_descent_one_point_pulls(self):
        plot = drawn(self.DOCUMENT.with_settings(method="sgd"), 3)
        assert marks(plot, "pull")[0].a[:, 0].tolist() == [dots(plot, "this step")[0][0]]

    @pytest.mark.parametrize("step", [1, 30])
    def test_the_arrow_on_the_contours_is_the_step_times_what_its_label_says(self, step):
        plot = drawn(self.DOCUMENT, step, tab="weights")
        ((tail, head),), A = arrows(plot, LIGHT.push), np.column_stack([TIMES, TIMES**0])
        factor = float(texts(plot)[0].partition("×")[2] or 1)
        assert head - tail == approx(-0.02 * factor * A.T @ (A @ tail - HEIGHTS) / 5)


class TestSvm:
    DOCUMENT = labelled(X, LABELS, method="smo", C=0.3)

    def test_the_street_runs_from_minus_one_to_one_and_its_edges_are_named(self):
        plot = drawn(self.DOCUMENT, END)
        w, b = plot.state.weights.w, plot.state.weights.b
        (street,) = marks(plot, "street")
        f = np.vstack(street.rings) @ w + b
        assert isinstance(street, Areas) and (f.min(), f.max()) == approx((-1, 1))
        named = {m.texts[0]: m.xy[0] @ w + b for m in plot.picture.marks if isinstance(m, Texts)}
        assert (named["f = +1"], named["f = −1"]) == approx((1, -1))

    def test_the_goal_is_stated_first(self):
        assert "widest street" in drawn(self.DOCUMENT, 0).picture.notes[0]

    def test_the_pair_is_named_and_its_discs_grow_with_alpha(self):
        plot, moment = drawn(self.DOCUMENT, 3), moments(self.DOCUMENT)[2]
        pair = list(moment.state.points)
        old, new = moment.before.alpha[pair], moment.state.alpha[pair]
        for name, xy, change in zip("ij", X[pair], new - old, strict=True):
            labels = (m for m in plot.picture.marks if isinstance(m, Texts))
            (label,) = [m for m in labels if m.texts[0].startswith(name)]
            said = label.texts[0].split("α")[1].replace("−", "-").replace(" ", "")
            assert (label.xy[0], float(said)) == (approx(xy), approx(change, rel=0.01))
        areas = np.array([glyph.size**2 for glyph in marks(plot, "this step")[0].glyphs])
        assert (areas - 18**2) / (50**2 - 18**2) == approx(new / max(*old, *new))


class TestManyFeatures:
    def test_along_w_every_point_is_on_its_true_side(self):
        table, labels = blobs(1, n=40, d=5, gap=2)
        plot = drawn(labelled(table, labels), END)
        f = table @ plot.state.weights.w + plot.state.weights.b
        assert plot.picture.targets.a == approx(np.column_stack([f, table[:, 1]]))
        assert ends(plot, "boundary")[:, 0] == approx(0)
        assert set(ends(plot, "margins")[:, 0].round(9)) == {-1, 1}
        assert sorted(x for x, _ in dots(plot, "mistake")) == approx(sorted(f[(f > 0) != labels]))

    def test_along_w_a_pocket_s_crosses_are_those_on_the_wrong_side(self):
        plot = drawn(example("twenty-features").scene().document, 5)
        f, labels = plot.picture.targets.a[:, 0], plot.state.document.data.labels
        assert [x for x, _ in dots(plot, "mistake")] == sorted(f[(f > 0) != labels])

    def test_regression_shows_fitted_against_actual(self):
        table = np.random.default_rng(0).normal(size=(20, 4))
        plot = drawn(regression(table[:, :3], table[:, 3], method="exact"), END)
        A = np.column_stack([table[:, :3], np.ones(20)])
        fitted = A @ np.linalg.lstsq(A, table[:, 3])[0]
        assert plot.picture.targets.a == approx(np.column_stack([fitted, table[:, 3]]))
        assert np.diff(ends(plot, "fitted = actual")) == approx(0)


class TestLegibility:
    def test_in_a_crowd_marks_are_light_and_the_boundary_is_on_top(self):
        plot = drawn(labelled(*blobs(0, n=3_000, gap=1), method="exact"), END)
        order, (crosses,) = plot.picture.marks, marks(plot, "mistake")
        last_dots = max(k for k, mark in enumerate(order) if isinstance(mark, Dots))
        assert order.index(marks(plot, "boundary")[0]) > last_dots
        assert int(crosses.glyphs[0].edge[1:3], 16) < 128

    def test_no_two_labels_meet(self):
        document = labelled(*blobs(0, n=25, gap=0.5), "perceptron", max_steps=60)
        view = {"overlays": View.overlays | {"counts"}, "bounds": (-8, 8, -8, 8)}
        picture = drawn(document, 40, **view).picture
        place = Viewport(picture.bounds, BOX).to_pixels
        labels = [mark for mark in picture.marks if isinstance(mark, Texts)]
        boxes = [label_box(place(m.xy[0]), m.texts[0], m.offset, 1) for m in labels]
        assert len(boxes) > 15
        for a, b in combinations(boxes, 2):
            assert (a[:2] >= b[2:]).any() or (b[:2] >= a[2:]).any()

    def test_the_legend_lists_only_what_is_drawn(self):
        assert legend(drawn(three_points("perceptron"), 0)) == ["c0", "c1"]
        solved = legend(drawn(three_points("svm", C=100), END))
        assert "free support vector" in solved
        assert not {"mistake", "support vector at C", "before", "this step"} & set(solved)

    def test_a_classifier_s_pin_is_hidden_in_regression(self):
        document = three_points("svm")
        pins = (Pin(document, END),)
        assert any("SVM" in label for label in legend(drawn(document, 0, pins=pins)))
        fit = document.with_model(MODELS["regression"])
        assert not any("SVM" in label for label in legend(drawn(fit, 0, pins=pins)))

    @pytest.mark.parametrize("key", [entry.key for entry in examples()])
    def test_an_example_s_first_lines_are_in_sight(self, key):
        scene = example(key).scene()
        for step in (1, 2, 3):
            notes = drawn(scene.document, step, bounds=scene.view.bounds).picture.notes
            assert not any("boundary is out of sight" in note for note in notes)


def test_a_long_run_has_a_log_axis_on_which_a_click_finds_its_step():
    document = regression(TIMES, HEIGHTS, method="gradient", rate=0.001, max_steps=1_000)
    plot = drawn(document, 100, tab="curve")
    place = {text: x for x, text in plot.picture.across.names}
    assert place["1,000"] - place["100"] == approx(1, abs=0.01)
    assert plot.picture.marks[-1].a[0, 0] == place["100"]
    assert tab_of(document, "curve")().clicked(plot.state, np.array([place["10"], 0])).step == 10


@pytest.mark.parametrize(
    ("document", "symbols"),
    [
        (first_scene().document, "w b x y f eta push gradient i"),
        (TestDescent.DOCUMENT, "w b x y f eta gradient residual"),
        (TestSvm.DOCUMENT, "w b x y f eta alpha i j margin slack"),
    ],
)
def test_each_symbol_lights_something(document, symbols):
    plain = drawn(document, 3)
    for symbol in symbols.split():
        lit = drawn(document, 3, symbol=symbol).picture.marks
        shapes = [m for m in lit if not isinstance(m, Texts)]
        added = shapes[sum(not isinstance(m, Texts) for m in plain.picture.marks) :]
        assert any(len(m.xy if isinstance(m, Dots) else m.a) for m in added), symbol


def test_b_is_lit_as_the_boundary_s_distance_from_the_origin():
    plot = drawn(first_scene().document, 3, symbol="b")
    (line,) = [
        m
        for m in plot.picture.marks
        if getattr(m, "style", None) and m.style.colour == LIGHT.accent
    ]
    assert (line.a[0], line.b[0]) == (approx([0, 0]), approx([0.3, 0.1]))  # 3x₁ + x₂ − 1 = 0
