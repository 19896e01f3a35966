"""The linked views follow the timeline, and light each other's points."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRegularExpression, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

from playground.core.run import END
from playground.files.examples import example
from playground.pictures.marks import Boxes
from tests.driver import LEFT, dots, ends, marks, texts
from tests.helpers import configured, five_points, regression, three_points, xor


@pytest.mark.parametrize(
    ("document", "tabs"),
    [
        (three_points("perceptron"), "curve steps weights loss points lift outputs scores"),
        (
            three_points("perceptron", method="dual"),
            "curve steps loss gram points lift outputs scores",
        ),
        (five_points("svm"), "curve steps dual loss gram points lift outputs scores"),
        (regression([0, 1], [1, 2]), "curve steps weights points outputs scores"),
        (example("iris").scene().document, "curve steps dual loss points outputs bars scores"),
    ],
)
def test_only_the_views_that_apply_are_offered_and_all_their_tabs_fit(app, document, tabs):
    app.open(document, step=1)
    linked = app.workspace.linked
    assert app.tabs == tabs.split()
    assert linked.tabs.sizeHint().width() <= linked.width()
    for tab in app.tabs:
        assert app.tab(tab).view_state is app.session.view_state


def test_a_hidden_view_computes_nothing(app):
    lift = app.tab("lift")
    app.tab("scores")
    app.click((0, 5))
    assert lift.view_state.document is not app.document
    assert len(app.session.view_state.curve.steps) == 8


def test_the_curve_is_the_textbooks_loss(app):
    app.open(three_points("perceptron"))
    mistakes, loss = (plot.picture.marks[0] for plot in app.tab("curve").plots)
    assert loss.b[:, 1].tolist() == [7, 4, 1, 4, 5, 2, 0]
    assert mistakes.a[0].tolist() == [0, 3]


def test_curves_show_training_and_test_together(app):
    app.open(example("twenty-features").scene())
    plot = app.tab("curve").plots[0]
    app.keys("End")
    assert ends(plot, "test")[-1, 1] == approx(100 - 100 * app.frame.scores(test=True).accuracy)
    assert ends(plot, "training")[-1, 1] == approx(100 - 100 * app.frame.scores().accuracy)


@pytest.mark.parametrize("tab", ["dual", "gram", "lift", "outputs"])
def test_pointing_at_a_point_lights_it_both_ways(app, tab):
    app.open(five_points("svm"), step=END)
    plot = app.tab(tab).plots[0]
    app.move((3, 3))
    assert plot.lit.tolist() == [3]
    targets = plot.picture.targets
    app.move(targets.a[3] if targets.b is None else (targets.a[3] + targets.b[3]) / 2, plot)
    assert app.canvas.lit.tolist() == [4]


def test_the_gram_matrix_lights_the_row_in_use(app):
    app.open(three_points("perceptron", method="dual"), step=2)
    plot = app.tab("gram").plots[0]
    assert texts(plot) == ["18", "21", "6", "21", "25", "7", "6", "7", "2"]
    assert set(marks(plot, "this step")[0].a[:, 1]) == {-2.5}


def test_the_dual_view_shows_alphas_the_clipped_move_and_the_closing_gap(app):
    app.open(five_points("svm", C=0.5), step=1)
    bars, box, gap = app.tab("dual").plots
    assert texts(bars) == ["C = 0.5", "i: 0.5", "j: 0.5", "", "0", "0", "", "0"]
    assert ends(box, "move").tolist() == [[0, 0], [0.5, 0.5]]
    assert dots(box, "unclipped") == [(1, 1)]
    primal, dual = ends(gap, "primal")[:, 1], ends(gap, "dual")[:, 1]
    assert (primal >= dual - 1e-9).all()
    assert primal[-1] == approx(dual[-1], abs=1e-5)


def test_the_valley_rounds_when_standardised_and_a_click_sets_the_start(app):
    app.open(regression([0, 2, 4, 6], [1, 2, 2, 4]))
    plot = app.tab("weights").plots[0]

    def roundness():
        radii = np.linalg.norm(
            marks(plot, "equal loss")[0].a[:72] - dots(plot, "optimum")[0], axis=1
        )
        return radii.min() / radii.max()

    assert dots(plot, "optimum") == [approx((0.45, 0.9))]
    assert roundness() < 0.2
    app.press(app.field("standardize").box)
    assert roundness() == approx(1)
    app.click((2, 1), plot=plot)
    assert dots(plot, "now") == [approx((2, 1), abs=0.03)]
    assert app.document.settings.start == approx((2 / 5**0.5, 1 - 6 / 5**0.5), abs=0.06)


def test_the_perceptron_walks_into_the_region_that_solves_all(app):
    app.open(three_points("perceptron"), step=1)
    plot = app.tab("weights").plots[0]
    assert "b must change" in plot.picture.notes[0]
    app.keys("End")
    (region,) = marks(plot, "solves all")[0].rings
    assert "b = −3" in plot.picture.across.title
    assert (np.array([[3, 3], [4, 3], [-1, -1]]) @ region.mean(axis=0) > [3, 3, -3]).all()
    assert dots(plot, "now") == [(1, 1)]
    app.open(xor("perceptron"), step=END, view=app.session.view)
    assert "at any b" in plot.picture.notes[0]


def test_the_lift_turns_and_edge_on_a_flat_plane_parts_xor(app):
    app.open(xor("svm", kernel="poly", degree=2, gamma=1.0), step=END)
    plot = app.tab("lift").plots[0]
    before = dots(plot, "c1")
    app.drag((0, 0), (0.5, 1.4), plot=plot)
    assert dots(plot, "c1") != before
    assert marks(plot, "the plane f = 0")[0].rings[0][:, 1] == approx(0)
    assert [y for _, y in dots(plot, "c1") + dots(plot, "c0")] == approx([1, 1, -1, -1], abs=1e-4)


def test_bars_are_the_weights_in_the_files_units(app):
    app.open(configured(example("houses").scene().document, standardize=True), step=END)
    own, scaled = app.tab("bars").plots
    tips = np.vstack([mark.b for mark in own.picture.marks if isinstance(mark, Boxes)])
    data = app.document.data
    A = np.column_stack([data.values[:, :-1], np.ones(len(data))])[~data.held_out]
    w = np.linalg.lstsq(A, data.values[~data.held_out, -1])[0][:-1]
    assert tips[np.argsort(-tips[:, 1]), 0] == approx(w, rel=1e-4)
    assert [name for _, name in own.picture.up.names] == list(data.columns[:-1])
    assert scaled.isVisible()


def test_a_click_on_the_confusion_matrix_lights_its_points(app):
    document = example("iris").scene().document
    names = ("<b>", "a&b", "=1+1")
    app.open(document.with_data(replace(document.data, classes=names)), step=END)
    browser = app.tab("scores").browser
    assert all(name in browser.toPlainText() for name in (*names, "99.3% (149 of 150)"))
    cursor = browser.document().find(QRegularExpression(r"(?<![\d.=+])1(?![\d.+])"))
    cursor.setPosition(cursor.selectionStart())
    QTest.mouseClick(
        browser.viewport(), LEFT, pos=browser.cursorRect(cursor).center() + QPoint(3, 0)
    )
    assert app.canvas.lit.tolist() == [84]


class TestPointsTable:
    @staticmethod
    def column(view, name):
        k = [column.name for column in view.table.columns].index(name)
        return [view.table.text(row, k) for row in range(1, view.table.rowCount())]

    @staticmethod
    def enter(app, view, row, column, text):
        view.view.setFocus()
        view.view.setCurrentIndex(view.table.index(row, column))
        app.keys("F2")
        editor = QApplication.activePopupWidget() or view.view
        QTest.keyClicks(editor.focusWidget(), text)
        QTest.keyClick(editor.focusWidget(), Qt.Key.Key_Return)
        app.settle()

    def test_it_shows_the_five_points_and_sorts(self, app):
        app.open(five_points("svm", C=np.inf), step=END, solved=True)
        view = app.tab("points")
        assert self.column(view, "α") == ["0.5", "0", "2", "0", "2.5"]
        header = view.view.horizontalHeader()
        place = QPoint(header.sectionViewportPosition(1) + 10, 5)
        QTest.mouseClick(header.viewport(), LEFT, pos=place)
        assert self.column(view, "#") == ["1", "2", "4", "3", "5"]

    def test_a_cell_is_edited_and_a_point_is_typed_in(self, app):
        app.open(three_points("perceptron"))
        view = app.tab("points")
        self.enter(app, view, 2, 1, "-4.5")
        assert dots(app.canvas, "c1") == [(-4.5, 3), (3, 3)]
        self.enter(app, view, 2, 1, "four")
        assert "not a number" in app.canvas.picture.notes[0]
        for column, text in ((1, "2"), (2, "0.25"), (3, "c0")):
            self.enter(app, view, 0, column, text)
        assert dots(app.canvas, "c0") == [(1, 1), (2, 0.25)]
        assert len(app.session.history.done) == 2


def test_the_table_s_own_scrolling_points_at_nothing(app):
    app.open(example("overlap").scene())
    view, last = app.tab("points").view, int(app.document.data.ids[-1])
    QCursor.setPos(view.mapToGlobal(view.rect().center()))
    app.settle()
    view.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)  # As while a button is held
    app.session.hover(last)
    hovered = app.session.view_state.hovered
    QCursor.setPos(0, 0)
    assert view.verticalScrollBar().value() > 0
    assert hovered == last
