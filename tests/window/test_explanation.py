"""The panel that explains: its folds, its symbols, the conventions, and the table of steps."""

import numpy as np
import pytest
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtGui import QTextLayout
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QToolTip,
    QWidget,
)

from playground.core.run import END, Run
from playground.core.work import finish
from playground.explain.steps import explain
from playground.files.examples import examples
from playground.window.language import apply_language
from tests.driver import LEFT, PLAIN
from tests.helpers import blobs, labelled, three_points


@pytest.fixture
def in_language(new_app, monkeypatch):
    def opened(code):
        monkeypatch.setattr(QLocale, "system", lambda: QLocale(code))
        apply_language(None)
        app = new_app()
        assert ("感知机" in app.page) == (code == "zh_CN")
        return app

    font = QApplication.font()
    yield opened
    apply_language("en")
    QApplication.setFont(font)


def place_of(page, text):
    """The middle of the first letter of this text, on the page."""
    cursor = page.document().find(text.replace(" ", "\N{NO-BREAK SPACE}"))
    cursor = page.document().find(text) if cursor.isNull() else cursor
    cursor.setPosition(cursor.selectionStart())
    return page.cursorRect(cursor).center() + QPoint(3, 0)


def click_on(app, text):
    page = app.workspace.explanation.page
    QTest.mouseClick(page.viewport(), LEFT, PLAIN, place_of(page, text))
    app.settle()


def test_a_fold_opens_on_a_click_and_stays_open_from_step_to_step(app):
    app.open(three_points("perceptron"), step=1)
    assert "y·f" not in app.page
    click_on(app, "All the working")
    app.keys("Right")
    assert "(−1)×(3×1 + 3×1 + 1)" in app.page
    click_on(app, "Why this rule")
    assert "gradient" in app.page
    assert "(−1)×(3×1" not in app.page
    click_on(app, "Why this rule")
    assert "gradient" not in app.page


def test_pointing_at_a_symbol_defines_it_and_lights_it(app):
    app.open(three_points("perceptron"), step=2)
    page = app.workspace.explanation.page
    QTest.mouseMove(page.viewport(), place_of(page, "η·y·x"))
    app.settle()
    assert app.session.view_state.symbol == "push"
    assert "The push that a mistake gives w" in QToolTip.text()
    QTest.mouseMove(page.viewport(), place_of(page, "wrong side"))
    app.settle()
    assert app.session.view_state.symbol == ""


def test_a_student_can_choose_the_conventions_of_their_course(app):
    app.open(labelled([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 0, 1], "perceptron"))
    app.pick(app.field("ties").picker, "positive")
    app.canvas.setFocus()
    app.keys("End")
    assert (app.readout["w"], app.readout["b"], app.readout["Mistakes"]) == (
        "(2, 1)",
        "−3",
        "0 of 4",
    )
    app.type_in(app.field("rate").edit, "1/3")
    app.keys("End")
    assert app.readout["w"] == "(2/3, 1/3)"


def test_the_sidebar_starts_with_few_controls(app):
    kinds = QAbstractButton | QAbstractSlider | QComboBox | QLineEdit
    inside = app.workspace.sidebar.widget().findChildren(QWidget)
    shown = [widget for widget in inside if isinstance(widget, kinds) and widget.isVisible()]
    assert len(shown) <= 12


def steps_view(app):
    app.session.look(tab="steps")
    app.settle()
    return app.workspace.linked.pages.currentWidget()


def test_the_steps_view_holds_the_textbooks_table_and_a_click_seeks(app, qtbot):
    app.open(three_points("perceptron"), step=4)
    steps = steps_view(app)
    qtbot.waitUntil(lambda: len(steps.table.texts) == 5)
    assert steps.table.rowCount() == 5
    assert steps.table.texts[2] == ["2", "3", "−7", "2", "2", "0", "4", "1"]
    row = steps.view.visualRect(steps.table.index(1, 2))
    QTest.mouseClick(steps.view.viewport(), LEFT, PLAIN, row.center())
    app.settle()
    assert (app.frame.step, steps.table.present, steps.table.rowCount()) == (1, 1, 5)
    app.open(three_points("perceptron", rate=2.0), step=1)
    assert steps_view(app).table.rowCount() == 2


def test_the_steps_view_runs_on_through_the_pairs_of_classes(app, qtbot):
    app.open(labelled(*blobs(0, 9, gap=6.0, classes=3), "perceptron", max_steps=2))
    app.keys("End")
    table = steps_view(app).table
    qtbot.waitUntil(lambda: len(table.texts) == app.frame.step)
    assert [table.texts[row][0] for row in sorted(table.texts)] == [
        str(k + 1) for k in range(app.frame.step)
    ]
    assert len({texts[1] for texts in table.texts.values()}) == 3


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_step_of_an_example_scrolls_while_folded(in_language, language):
    """Each example as it opens, at its first steps, its last, and others spread between."""
    page, too_long = in_language(language).workspace.explanation.page, []
    for entry in examples():
        run = Run(entry.scene().document)
        length = finish(run.reach(END)).step
        spread = np.linspace(0, length, 12).astype(int).tolist()
        for step in sorted({*range(min(length, 20)), *spread}):
            page.show_blocks(explain(finish(run.frame(step)), None))
            too_long += [] if page.fits() else [(entry.key, step)]
    assert too_long == []


def test_mathematical_signs_keep_the_latin_font_among_chinese(in_language):
    layout = QTextLayout("w宽‖·√", in_language("zh_CN").workspace.explanation.page.font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    fonts = [layout.glyphRuns(k, 1)[0].rawFont() for k in range(5)]
    assert [font.supportsCharacter(ord("宽")) for font in fonts] == [
        False,
        True,
        False,
        False,
        False,
    ]
