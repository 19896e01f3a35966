"""Show every model, view and dialog in Chinese, and look for English that is left on screen."""

import re
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QFontDatabase, QPainter, QPixmapCache, QTextDocumentFragment, QTextLayout
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QTabBar,
    QTableView,
    QWidget,
)

from playground.core.run import END
from playground.core.scene import HandLine, Pin, Scene, View
from playground.files.examples import example
from playground.i18n import language, tr
from playground.models import blank_document
from playground.window import dialogs
from playground.window.language import FONTS, apply_language, first_spoken
from playground.window.preview import PreviewDialog
from playground.window.table_dialog import ENCODINGS
from tests.helpers import all_overlays, configured, five_points, three_points, xor

# What a Chinese textbook leaves in Latin letters too.
SYMBOLS = "Ei Ej xj yj yx max min exp sin coef MSE RMSE cm km"
NAMES = (
    "Hyperplane Playground SVM SMO SGD RBF KKT Gram Novikoff English Python CSV GIF PNG SVG PDF "
    "Adaline Anscombe Edgar Anderson Fisher Simon Haykin scikit-learn make_classification "
    "setosa versicolor virginica"
)
KEYS = "Ctrl Shift Alt Del Esc Home End Backspace PgUp PgDown"
ALLOWED = set(re.findall("[A-Za-z]+", " ".join([SYMBOLS, NAMES, KEYS, *ENCODINGS.values()])))
WORDY = (
    *("text", "title", "windowTitle", "plainText", "placeholderText", "informativeText"),
    *("toolTip", "accessibleName", "accessibleDescription"),
)
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)


@pytest.fixture(autouse=True)
def back_to_english(qapp):
    yield
    apply_language("en")


@pytest.fixture
def chinese(new_app, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("zh_CN"))
    apply_language(None)
    return new_app()


@pytest.fixture
def read(monkeypatch):
    """Gives every text of a window: what its widgets hold, and what they paint for themselves."""
    painted, draw_text = set(), QPainter.drawText

    def note_and_draw(painter, *arguments):
        painted.update(argument for argument in arguments if isinstance(argument, str))
        return draw_text(painter, *arguments)

    def texts_of(window):
        painted.clear()
        with monkeypatch.context() as patch:
            patch.setattr(QPainter, "drawText", note_and_draw)
            QPixmapCache.clear()
            window.grab()
        widgets = [window, *window.findChildren(QWidget)]
        parts = [*widgets, *(action for widget in widgets for action in widget.actions())]
        return painted | {text for part in parts for text in held_by(part) if isinstance(text, str)}

    return texts_of


def held_by(part):
    yield from map(part.property, WORDY)
    if isinstance(part, QTabBar):
        for k in range(part.count()):
            yield from (part.tabText(k), part.tabToolTip(k))
    elif isinstance(part, QComboBox):
        yield from map(part.itemText, range(part.count()))
    elif isinstance(part, QTableView):
        model = part.model()
        for column, role in product(range(model.columnCount()), ROLES):
            yield model.headerData(column, Qt.Orientation.Horizontal, role)
            yield from (model.index(row, column).data(role) for row in range(5))


def english_in(texts):
    plain = (QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts)
    return {text for text in plain if set(re.findall("[A-Za-z]{2,}", text)) - ALLOWED}


def assert_all_chinese(texts):
    left = english_in(texts)
    assert not left, "\n".join(["Still in English:", *sorted(left)])


def read_dialog(read, show):
    """`show` waits for its dialog to close."""
    texts = set()

    def read_and_close():
        dialog = QApplication.activeModalWidget()
        try:
            texts.update(read(dialog))
        finally:
            dialog.close()

    QTimer.singleShot(0, read_and_close)
    show()
    return texts


def qt_word():
    return QApplication.translate("QPlatformTheme", "Cancel")


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (["zh-Hans-CN", "en-US"], "zh_CN"),
        (["zh-SG"], "zh_CN"),
        (["en-GB", "zh-CN"], "en"),
        (["fr-FR", "zh"], "zh_CN"),
        (["fr-FR"], "en"),
        (["C"], "en"),
        ([], "en"),
    ],
)
def test_the_first_of_the_systems_languages_that_we_have_wins(wanted, code):
    assert first_spoken(wanted) == code


def test_a_choice_overrides_the_system_for_our_words_and_for_qts(monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("zh_CN"))
    for choice in (None, "zh_CN", "no such language"):
        apply_language(choice)
        assert (language(), tr("Loss"), qt_word()) == ("zh_CN", "损失", "取消")
    apply_language("en")
    assert (language(), tr("Loss"), qt_word()) == ("en", "Loss", "Cancel")


def test_chinese_is_drawn_with_chinese_strokes(qapp):
    installed = set(FONTS["zh_CN"]) & set(QFontDatabase.families())
    if not installed:
        pytest.skip("No Chinese font is installed.")
    before = qapp.font().family()
    apply_language("zh_CN")
    layout = QTextLayout("直角", qapp.font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    assert layout.glyphRuns()[0].rawFont().familyName() in {*installed, before}
    apply_language("en")
    assert qapp.font().families() == [before]


def test_the_menu_changes_the_language_keeps_the_work_and_is_remembered(app, new_app):
    app.open(three_points("perceptron"), step=END)
    app.menu("简体中文")
    assert (app.status, app.frame.step) == ("已收敛：没有误分类点", 7)
    app.menu("English")
    assert app.status == "Converged: no mistakes"
    app.menu("简体中文")
    apply_language("en")
    assert new_app().window.menuBar().actions()[0].text() == "文件(&F)"


def test_english_is_noticed_wherever_it_is(app, read):
    app.open(five_points("svm"), step=END)
    app.tab("points")
    found = english_in(read(app.window))
    assert {"&File", "Polynomial", "Scores", "boundary", "Support vectors", "on margin"} <= found
    assert any("support vectors, the only points" in text for text in found)


def sample(key, **settings):
    return configured(example(key).scene().document, **settings)


DOCUMENTS = {
    "perceptron": lambda: three_points("perceptron"),
    "dual perceptron": lambda: xor("perceptron", method="dual", kernel="poly", degree=2),
    "pocket": lambda: xor("perceptron", method="pocket"),
    "descent": lambda: sample("line", method="gradient"),
    "diverging SGD": lambda: sample("line", method="sgd", rate=10.0),
    "ridge": lambda: sample("houses", method="exact", ridge=1.0),
    "SMO": lambda: five_points("svm"),
    "no hard margin": lambda: xor("svm", hard_margin=True),
    "three classes": lambda: sample("iris", method="exact", kernel="rbf"),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_no_english_is_left_in_any_model_or_view(chinese, read, name):
    chinese.open(DOCUMENTS[name](), view=View(overlays=all_overlays()))
    texts = read(chinese.window)
    for key in ("Right", "End"):
        chinese.keys(key)
        texts |= read(chinese.window)
    for tab in chinese.tabs:
        chinese.session.look(tab=tab)
        chinese.settle()
        texts |= read(chinese.workspace.linked)
    assert_all_chinese(texts)


@pytest.mark.parametrize("model", ["perceptron", "regression", "svm"])
def test_no_english_is_left_by_the_tools(chinese, read, model):
    document = sample("line") if model == "regression" else five_points(model)
    texts = set()
    for view in (View(probe=(2, 2), pins=(Pin(document, 1),)), View(line=HandLine((0, 1), (3, 2)))):
        chinese.open(document, step=1, view=view)
        texts |= read(chinese.window)
    chinese.open(Scene(replace(blank_document(), model=document.model)))
    assert_all_chinese(texts | read(chinese.window))


def test_no_english_is_left_round_a_lesson(chinese, read):
    chinese.menu("支持向量机：间隔")
    texts = read(chinese.window)
    chinese.keys("Ctrl+M")
    texts |= read(chinese.window)
    chinese.keys("F5")
    assert_all_chinese(texts | read(chinese.window))


def test_no_english_is_left_in_the_dialogs(chinese, read, qtbot, tmp_path):
    window, texts, empty = chinese.window, set(), tmp_path / "空.playground"
    empty.touch()
    for show in (
        lambda: chinese.menu("快捷键"),
        lambda: chinese.menu("关于"),
        lambda: dialogs.ask_to_save(window, "作业"),
        lambda: window.filing.open(empty),
        lambda: dialogs.ask_to_recover(window, "作业", 2),
        lambda: dialogs.ErrorMessage(window, "详情").exec(),
    ):
        texts |= read_dialog(read, show)
    table = "甲,乙,类\n1,2,是\n2,,否\n3,1,否\n"
    preview = PreviewDialog(window, table, "表", chinese.session.view_state.theme)
    qtbot.waitUntil(preview.open_button.isEnabled)
    texts |= read(preview)
    preview.reject()
    assert "“作业”有尚未保存的更改。要保存吗？" in texts
    assert_all_chinese(texts)
