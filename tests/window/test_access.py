"""The projector, small screens, text size, and use without a mouse or without eyes."""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from playground.files.examples import example
from playground.window.shortcuts import shortcut_groups

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QSlider)


def in_sight(workspace):
    names = ("left", "toolbar", "canvas", "explanation", "linked", "transport")
    return {name for name in names if getattr(workspace, name).isVisible()}


def controls(app):
    return [
        widget
        for widget in app.workspace.findChildren(QWidget)
        if isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled()
        if not widget.inherits("QHeaderView") and not isinstance(widget.parent(), QTabBar)
    ]


def test_one_key_gives_the_projector_and_esc_leaves_it(app):
    desk = in_sight(app.workspace)
    app.keys("Right", "F5")
    assert app.window.isFullScreen() and not app.window.menuBar().isVisible()
    assert in_sight(app.workspace) == {"canvas", "explanation", "transport"}
    assert app.canvas.theme.scale > 1.1
    app.keys("Right", "T")
    assert (app.frame.step, app.workspace.linked.isVisible()) == (2, True)
    app.keys("Esc")
    assert (app.window.isFullScreen(), in_sight(app.workspace)) == (False, desk)
    assert (app.canvas.theme.scale, app.frame.step) == (1, 2)


def test_the_projector_shows_a_slide_and_follows_the_clicker(app):
    app.menu("The perceptron")
    app.keys("F5", "PgDown", "PgDown")
    assert app.workspace.left.page.toPlainText().startswith("Input, model, output")
    assert in_sight(app.workspace) == {"left", "canvas", "transport"}


def test_a_linked_view_can_be_made_large(app):
    small = app.workspace.linked.size()
    app.keys("W")
    large = app.workspace.linked.size()
    assert large.width() > 1.2 * small.width() and large.height() > 2 * small.height()
    app.keys("Right", "W")
    assert (app.workspace.linked.size(), "Point 1" in app.page) == (small, True)


def test_text_size_and_theme_are_remembered_until_they_are_reset(app, new_app):
    app.keys("Ctrl++")
    app.menu("Dark")
    other = new_app()
    assert (other.canvas.theme.scale, other.canvas.theme.dark) == (1.15, True)
    other.menu("Reset layout and preferences")
    assert (other.canvas.theme.scale, other.canvas.theme.dark) == (1, False)


def test_a_dragged_splitter_is_remembered(app, new_app, qtbot):
    app.workspace.across.moveSplitter(1000, 2)
    qtbot.waitUntil(lambda: bool(app.window.preferences.now.splitters))
    assert new_app().workspace.across.sizes() == app.workspace.across.sizes()


@pytest.mark.parametrize("key", ["three-points", "houses", "iris"])
def test_the_window_fits_a_small_screen(app, key):
    app.open(example(key).scene())
    for _ in ("alone", "with a lesson"):
        app.window.resize(1024, 600)
        app.settle()
        assert (app.window.width(), app.window.height()) == (1024, 600)
        assert min(app.canvas.width(), app.canvas.height()) > 400
        app.keys("Ctrl+M")


@pytest.mark.parametrize("key", ["three-points", "line", "iris"])
def test_every_control_has_a_name_and_is_reached_with_tab(app, key):
    app.open(example(key).scene())
    app.tab("points")
    for _ in ("the settings", "the lesson's editor"):
        wanted, reached = controls(app), set()
        app.canvas.setFocus()
        for _ in range(3 * len(wanted)):
            app.keys("Tab")
            reached.add(QApplication.focusWidget())
        assert [w for w in wanted if not (w.accessibleName() or w.property("text"))] == []
        missed = [w for w in wanted if w not in reached and not w.property("autoExclusive")]
        assert [w.accessibleName() for w in missed] == []
        app.canvas.setFocus()
        app.keys("Ctrl+M")


def test_no_key_has_two_meanings_and_the_sheet_lists_them(app):
    commands = app.workspace.findChildren(type(app.workspace.enlarge))
    keys = [key.toString() for command in commands for key in command.shortcuts()]
    assert len(keys) == len(set(keys))
    groups = shortcut_groups(app.workspace, [app.window.menus.run, app.window.menus.file])
    assert ("Play or pause", "Space") in groups["Train"]
    assert ("Copy the canvas", "Ctrl+C") in groups["File"]
    assert {"F5", "PgDown"} <= {keys for rows in groups.values() for _, keys in rows}


def test_neither_pins_in_the_legend_nor_a_drag_shift_the_view(app):
    app.open(example("five-points").scene())
    app.keys("End")
    top = app.canvas.mapping.box.top
    app.keys("K", "Left", "K", "Left", "K", "End")
    mapping = app.canvas.mapping
    app.drag((3, 3), (3, 1))
    assert (mapping.box.top, app.canvas.mapping) == (top, mapping)
