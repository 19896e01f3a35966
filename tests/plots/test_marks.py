"""Each view's marks, against maths that is worked out here from the points and the weights."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from pytest import approx

from playground.core.run import END
from playground.core.scene import Scene, View
from playground.core.work import finish
from playground.pictures.marks import Boxes, Dots
from playground.pictures.theme import LIGHT
from playground.pictures.view_state import view_state_of
from playground.plots.canvas import Canvas
from playground.plots.views import view_for
from tests.driver import dots, ends, marks, texts
from tests.helpers import all_overlays, blobs, labelled, moments, regression, tab_of

X, LABELS = blobs(4, n=12, gap=2.5)
Y = 2 * LABELS - 1
TIMES, HEIGHTS = np.array([0.0, 1, 2, 4, 7]), np.array([1.0, 3, 2, 6, 5])
FIT = np.polyfit(TIMES, HEIGHTS, 1)


@pytest.fixture
def show(qtbot):
    """Draws the canvas, or the linked view of that tab."""
    alive = []

    def show(tab, document, step=END, **view):
        widget = view_for(tab_of(document, tab)) if tab else Canvas()
        qtbot.addWidget(widget)
        alive.append(widget)
        widget.resize(600, 500)
        widget.show()
        scene = Scene(document, step, view=View(**view))
        widget.draw(finish(view_state_of(scene, LIGHT, with_curve=True)))
        return widget

    return show


def svm(**settings):
    return labelled(X, LABELS, method="smo", **settings)


def rbf(A, B, gamma):
    return np.exp(-gamma * ((A[:, None] - B[None]) ** 2).sum(axis=2))


def value_at(scale, ticks, places):
    """As a reader would find it, from the axis."""
    if not scale.log:
        return places
    zero = [place for place, text in ticks.items() if text == "0"]
    return np.where(np.isin(places, zero), 0, 10**places)


def series(plot, label):
    (mark,) = marks(plot, label)
    xy = np.vstack([mark.a, mark.b[-1:]])
    return xy[:, 0], value_at(plot.picture.up, plot.grid[1], xy[:, 1])


class TestCanvas:
    def test_the_svm_s_lines_rings_slack_and_arrow(self, show):
        canvas = show(None, svm(C=0.3), overlays=all_overlays())
        alpha, b = canvas.view_state.moment.state.alpha, canvas.view_state.weights.b
        w = (alpha * Y) @ X
        assert ends(canvas, "boundary") @ w + b == approx(0, abs=1e-9)
        assert set((ends(canvas, "margins") @ w + b).round(9)) == {-1, 1}
        for label, chosen in (
            ("free support vector", (alpha > 0) & (alpha < 0.3)),
            ("support vector at C", alpha == 0.3),
        ):
            assert dots(canvas, label) == sorted(map(tuple, X[chosen])) != []
        (slack,), short = marks(canvas, "slack ξ"), Y * (X @ w + b) < 1 - 1e-6
        assert slack.a == approx(X[short])
        assert slack.b @ w + b == approx(Y[short])
        assert (slack.b - slack.a) @ [w[1], -w[0]] == approx(0, abs=1e-9)
        tail, head = ends(canvas, "direction of w")
        assert (head - tail) / np.linalg.norm(head - tail) == approx(w / np.linalg.norm(w))
        (width,) = marks(canvas, "margin width")
        assert np.linalg.norm(width.b[0] - width.b[1]) == approx(2 / np.linalg.norm(w))

    def test_a_kernel_s_boundary_is_where_its_sum_is_zero(self, show):
        canvas = show(None, svm(kernel="rbf", gamma=0.5))
        moment, line = canvas.view_state.moment, ends(canvas, "boundary")
        f = rbf(line, X, 0.5) @ (moment.state.alpha * Y) + moment.function.b
        assert len(line) > 20
        assert f == approx(0, abs=0.01)

    def test_a_perceptron_step_shows_its_point_the_old_line_and_the_mistakes(self, show):
        document = labelled(X, LABELS, "perceptron")
        old, new = (moment.weights for moment in moments(document)[1:3])
        canvas = show(None, document, 3)
        assert ends(canvas, "before") @ old.w + old.b == approx(0, abs=1e-9)
        assert dots(canvas, "this step") == [approx((new.w - old.w) / (new.b - old.b))]
        assert dots(canvas, "mistake") == sorted(map(tuple, X[Y * (X @ new.w + new.b) <= 0]))

    def test_residuals_reach_the_fit_and_their_squares_are_square(self, show):
        document = regression(TIMES, HEIGHTS, method="exact")
        canvas = show(None, document, overlays=all_overlays())
        x, y = ends(canvas, "fit").T
        assert y == approx(np.polyval(FIT, x))
        (residuals,), (squares,) = marks(canvas, "residual"), marks(canvas, "squared residual")
        assert residuals.a == approx(np.column_stack([TIMES, HEIGHTS]))
        assert residuals.b == approx(np.column_stack([TIMES, np.polyval(FIT, TIMES)]))
        sides = np.abs(canvas.mapping.to_pixels(squares.a) - canvas.mapping.to_pixels(squares.b))
        assert sides[:, 0] == approx(sides[:, 1])
        assert dots(canvas, "centroid") == [approx((TIMES.mean(), HEIGHTS.mean()))]

    @pytest.mark.parametrize("edit", ["moved", "relabelled", "held out", "removed"])
    def test_a_cached_cloud_is_painted_anew_after_an_edit(self, show, edit):
        points, labels = blobs(0, n=1_000)
        points[0] = 6, 6
        document, first = labelled(points, labels, "perceptron", max_steps=5), np.array([0])
        data = {
            "moved": document.data.moved(first, [(-6, 6)]),
            "relabelled": document.data.relabelled(first, 1),
            "held out": replace(document.data, held_out=np.arange(1_000) == 0),
            "removed": document.data.without(first),
        }[edit]
        bounds = (-8, 8, -8, 8)
        canvas = show(None, document, 0, bounds=bounds)
        fresh = show(None, document.with_data(data), 0, bounds=bounds)

        def painted(plot):
            """A layer is cached from its second painting."""
            return [plot.grab(QRectF(*plot.mapping.box).toRect()).toImage() for _ in range(3)][-1]

        before = painted(canvas)
        canvas.draw(fresh.view_state)
        assert before != painted(canvas) == painted(fresh)


class TestWeights:
    @pytest.mark.parametrize("ridge", [0.0, 5.0])
    def test_the_loss_is_the_same_all_round_each_contour(self, show, ridge):
        def loss(places):
            errors = np.outer(places[:, 0], TIMES) + places[:, 1:] - HEIGHTS
            return (errors**2).sum(axis=1) + ridge * places[:, 0] ** 2

        (plot,) = show("weights", regression(TIMES, HEIGHTS, ridge=ridge), 3).plots
        rings = loss(marks(plot, "equal loss")[0].a).reshape(9, -1)
        assert rings == approx(np.broadcast_to(rings[:, :1], rings.shape))
        assert (np.diff([*loss(np.array(dots(plot, "optimum"))), *rings[:, 0]]) > 0).all()

    def test_the_path_is_that_of_gradient_descent(self, show):
        document = regression(TIMES, HEIGHTS, method="gradient", rate=0.02)
        (plot,), A = show("weights", document, 4).plots, np.column_stack([TIMES, TIMES**0])
        path = [np.zeros(2)]
        for _ in range(4):
            path.append(path[-1] - 0.02 * A.T @ (A @ path[-1] - HEIGHTS) / 5)
        assert marks(plot, "path")[0].b == approx(np.array(path[1:]))
        assert (dots(plot, "now"), dots(plot, "optimum")) == ([approx(path[-1])], [approx(FIT)])

    def test_each_point_s_line_is_where_it_lies_on_the_boundary(self, show):
        view = show("weights", labelled(X, LABELS, "perceptron"), 1)
        (plot,), b = view.plots, view.view_state.weights.b
        targets = plot.picture.targets
        assert abs(b) == 1
        for end in (targets.a, targets.b):
            assert (end * X).sum(axis=1) + b == approx(0, abs=1e-9)
        for label, shade in enumerate(plot.picture.marks[1:5:2]):
            own = label == LABELS
            assert (Y[own] * ((shade.a * X[own]).sum(axis=1) + b) > 0).all()


class TestDualAndCurve:
    def test_each_bar_is_its_point_s_alpha_in_its_class_s_colour(self, show):
        view = show("dual", svm(C=0.3))
        alpha, boxes = view.view_state.moment.state.alpha, view.plots[0].picture.marks[:2]
        for label, bars in enumerate(boxes):
            rows = np.flatnonzero(label == LABELS)
            assert bars.style.colour == LIGHT.classes[label]
            assert ((bars.a + bars.b)[:, 0] / 2, bars.b[:, 1]) == (
                approx(rows),
                approx(alpha[rows]),
            )

    def test_the_pair_moves_along_the_line_that_keeps_the_balance(self, show):
        for step, moment in enumerate(moments(svm(C=0.3))[:6], 1):
            box, pair = show("dual", svm(C=0.3), step).plots[1], list(moment.state.points)
            old, new = moment.before.alpha[pair], moment.state.alpha[pair]
            assert ends(box, "move") == approx(np.array([old, new]))
            line = box.picture.marks[1]
            allowed = np.vstack([line.a, line.b])
            assert np.vstack([allowed, *dots(box, "unclipped")]) @ Y[pair] == approx(old @ Y[pair])
            assert ((allowed > -1e-12) & (allowed < 0.3 + 1e-12)).all()

    @pytest.mark.parametrize("C", [0.3, 100.0])
    def test_the_primal_and_the_dual_are_read_off_the_axis_even_at_zero(self, show, C):
        plot, duals, primals = show("curve", svm(C=C, max_steps=15)).plots[0], [], []
        for moment in moments(svm(C=C, max_steps=15)):
            alpha = moment.state.alpha
            w = (alpha * Y) @ X
            duals.append(alpha.sum() - w @ w / 2)
            primals.append(w @ w / 2 + C * np.maximum(1 - Y * (X @ w + moment.weights.b), 0).sum())
        steps, dual = series(plot, "dual")
        assert plot.picture.up.log == (C == 100)
        assert (steps.tolist(), dual) == (list(range(len(duals) + 1)), approx([0, *duals]))
        assert series(plot, "primal")[1][1:] == approx(primals, rel=1e-4)

    def test_regression_s_curve_is_half_the_mean_square_with_a_cursor_at_the_step(self, show):
        document = regression(TIMES, HEIGHTS, method="gradient", max_steps=10)
        (plot,) = show("curve", document, 4).plots
        errors = [m.weights.w * TIMES + m.weights.b - HEIGHTS for m in moments(document)]
        line, *_, cursor = plot.picture.marks
        losses = value_at(plot.picture.up, plot.grid[1], line.b[:, 1])
        assert losses == approx([(error**2).mean() / 2 for error in errors])
        assert cursor.a[0, 0] == cursor.b[0, 0] == 4


def test_the_gram_matrix_holds_the_kernel_s_values(show):
    (plot,) = show("gram", labelled(X[:4], LABELS[:4], kernel="rbf", gamma=0.2)).plots
    assert list(map(float, texts(plot))) == approx(rbf(X[:4], X[:4], 0.2).ravel(), rel=1e-3)


def test_the_lift_raises_each_point_in_proportion_to_f(show):
    view = show("lift", svm(kernel="rbf", gamma=0.5))
    moment, (plot,) = view.view_state.moment, view.plots
    f = rbf(X, X, 0.5) @ (moment.state.alpha * Y) + moment.function.b
    stems = plot.picture.marks[0]
    assert stems.b - stems.a == approx(
        np.outer(f / np.abs(f).max(), [0, np.cos(view.diagram.tilt)])
    )
    view.diagram.azimuth, view.diagram.tilt = 0, np.pi / 2  # From above, it is the canvas.
    view.refresh(view.view_state)
    for seen, true in zip(plot.picture.targets.a.T, X.T, strict=True):
        assert np.corrcoef(seen, true)[0, 1] == approx(1)


def test_outputs_puts_each_point_at_its_f_in_its_class_s_lane(show):
    view = show("outputs", svm())
    weights, (plot,) = view.view_state.weights, view.plots
    f, lane = plot.picture.targets.a.T
    assert (f, np.sign(lane)) == (approx(X @ weights.w + weights.b), approx(Y))
    assert plot.picture.up.names == ((-1, "c0"), (1, "c1"))


def test_outputs_plots_predictions_and_residuals_against_the_target(show):
    plots, f = show("outputs", regression(TIMES, HEIGHTS, method="exact")).plots, FIT[0] * TIMES
    for plot, heights in zip(plots, (f + FIT[1], f + FIT[1] - HEIGHTS), strict=True):
        cloud = [mark for mark in plot.picture.marks if isinstance(mark, Dots)][-1]
        assert cloud.xy == approx(np.column_stack([HEIGHTS, heights]))


def test_bars_are_the_weights_and_those_for_one_standard_deviation(show):
    table = np.random.default_rng(0).normal(size=(20, 3)) * [1, 10, 0.1]
    w = np.array([2, -0.5, 30])
    view = show("bars", regression(table, table @ w, method="exact", standardize=True))
    for plot, wanted in zip(view.plots, (w, w * table.std(axis=0)), strict=True):
        tips = np.vstack([mark.b for mark in plot.picture.marks if isinstance(mark, Boxes)])
        assert tips[np.argsort(-tips[:, 1]), 0] == approx(wanted)


def test_the_table_s_numbers_stay_with_their_points_when_it_is_sorted(show):
    view = show("points", svm(C=0.3))
    table, weights = view.table, view.view_state.weights
    table.sort(1)
    shown = {
        column.name: np.array([table.value(row, k) for row in range(1, 13)])
        for k, column in enumerate(table.columns)
    }
    order = np.argsort(X[:, 0])
    margins = (Y * (X @ weights.w + weights.b))[order]
    assert (shown["#"], shown["y·f"]) == (approx(order + 1), approx(margins))
    assert shown["y·f/‖w‖"] == approx(margins / np.linalg.norm(weights.w))
    assert shown["ξ"] == approx(np.maximum(1 - margins, 0), abs=2e-3)


def test_the_confusion_matrix_has_a_row_for_each_true_class(show):
    document = labelled([[0], [1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 0, 0, 0], C=0.01)
    words = show("scores", document).browser.toPlainText().split()
    start = words.index("c1") + 1
    assert words[start : start + 6] == ["c0", "6", "0", "c1", "1", "0"]
