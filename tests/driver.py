"""Drives the real main window with clicks and keys, and reads what its plots hold."""

from itertools import product

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from playground.core.scene import Scene
from playground.pictures.marks import Dots, Texts

LEFT, RIGHT, MIDDLE = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.RightButton,
    Qt.MouseButton.MiddleButton,
)
PLAIN = Qt.KeyboardModifier.NoModifier
NO_BUTTON = Qt.MouseButton.NoButton


def marks(plot, label):
    """The marks that the legend calls `label`."""
    found = []
    for mark in plot.picture.marks:
        styles = () if isinstance(mark, Texts) else getattr(mark, "glyphs", None) or [mark.style]
        found += [mark] if label in [style.label for style in styles] else []
    return found


def dots(plot, label):
    """The places of the dots that the legend calls `label`, sorted."""
    found = []
    for mark in marks(plot, label):
        assert isinstance(mark, Dots)
        which = np.zeros(len(mark.xy), int) if mark.which is None else mark.which
        found += [
            tuple(xy) for xy, k in zip(mark.xy, which, strict=True) if mark.glyphs[k].label == label
        ]
    return sorted(found)


def ends(plot, label):
    """The ends of the segments that the legend calls `label`."""
    return np.vstack([np.vstack([mark.a, mark.b]) for mark in marks(plot, label)])


def texts(plot):
    return [t for mark in plot.picture.marks if isinstance(mark, Texts) for t in mark.texts]


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.session = window, qtbot, window.session
        self._held = NO_BUTTON

    workspace = property(lambda self: self.window.workspace)
    canvas = property(lambda self: self.workspace.canvas)
    document = property(lambda self: self.session.document)
    frame = property(lambda self: self.session.view_state.frame)
    page = property(lambda self: self.workspace.explanation.page.toPlainText())
    tabs = property(lambda self: [tab.key for tab in self.workspace.linked.offered])
    status = property(lambda self: self.workspace.transport.status.text)

    @property
    def readout(self):
        return {reading.label: reading.value for reading in self.workspace.readout.readings}

    def settle(self):
        """Until all work is done, and painted."""
        QApplication.processEvents()
        while self.session.busy:
            QApplication.processEvents()
        self.workspace.glider.finish()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def open(self, document, **scene):
        self.session.open(document if isinstance(document, Scene) else Scene(document, **scene))
        self.settle()

    def keys(self, *keys):
        """Such as "Right" or "Ctrl+Z". They go to the widget that has the keyboard."""
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type_in(self, edit, text):
        edit.setFocus()
        edit.selectAll()
        self.keys("Backspace")
        QTest.keyClicks(edit, text)
        self.keys("Return")

    def press(self, widget):
        QTest.mouseClick(widget, LEFT, PLAIN, QPoint(8, widget.height() // 2))
        self.settle()

    def pick(self, picker, name):
        """Open the list with a click, and choose from it."""
        QTest.mouseClick(picker, LEFT)
        index = picker.findText(name)
        assert index >= 0, [picker.itemText(k) for k in range(picker.count())]
        picker.view().setCurrentIndex(picker.model().index(index, 0))
        QTest.keyClick(picker.view(), Qt.Key.Key_Return)
        picker.window().activateWindow()  # With no window manager, the list keeps the keyboard.
        self.settle()

    def menu(self, text):
        """Choose the entry with this text, in whichever menu it is."""
        entries = {a for m in self.window.findChildren(QMenu) for a in m.actions()}
        (entry,) = [entry for entry in entries if entry.text() == text]
        assert entry.isEnabled()
        entry.trigger()
        self.settle()

    def field(self, name):
        sidebar = self.workspace.sidebar
        form = sidebar.model.forms[self.document.model.built_in]
        form = form if name in form.fields else sidebar.data.form
        if form is sidebar.data.form or form.settings[name].convention:
            self.unfold(form.folds[name])
        return form.fields[name]

    def unfold(self, button):
        if not button.isChecked():
            self.press(button)

    def show(self, overlay):
        self.unfold(self.workspace.sidebar.overlays.fold)
        self.press(self.workspace.sidebar.overlays.switches[overlay].box)

    def tab(self, tab):
        """Click a linked view's tab, and return that view."""
        linked = self.workspace.linked
        place = linked.tabs.tabRect(self.tabs.index(tab)).center()
        QTest.mouseClick(linked.tabs, LEFT, PLAIN, place)
        self.settle()
        return linked.pages.currentWidget()

    # The mouse, at places in a plot's own units

    def _mouse(self, act, plot, xy, *buttons):
        plot = plot or self.canvas
        x, y = plot.mapping.to_pixels(np.array(xy, float))
        act(plot.viewport(), *buttons, QPoint(round(x), round(y)))

    def down(self, xy, button=LEFT, modifiers=PLAIN, plot=None):
        self._held = button
        self._mouse(QTest.mousePress, plot, xy, button, modifiers)

    def move(self, xy, plot=None):
        plot = plot or self.canvas
        x, y = plot.mapping.to_pixels(np.array(xy, float))
        place = QPoint(round(x), round(y))
        event = QMouseEvent(
            QEvent.Type.MouseMove, place, plot.mapToGlobal(place), NO_BUTTON, self._held, PLAIN
        )
        QApplication.sendEvent(plot.viewport(), event)

    def up(self, xy, button=LEFT, plot=None):
        self._held = NO_BUTTON
        self._mouse(QTest.mouseRelease, plot, xy, button, PLAIN)

    def click(self, xy, button=LEFT, modifiers=PLAIN, plot=None):
        self.down(xy, button, modifiers, plot)
        self.up(xy, button, plot)
        self.settle()

    def add_points(self, count):
        """Clicks on empty places near the top of the canvas."""
        left, right, bottom, top = self.canvas.mapping.bounds
        wanted = len(self.document.data) + count
        for down, across in product(np.linspace(0.03, 0.97, 15), repeat=2):
            xy = left + across * (right - left), top + down * (bottom - top)
            if len(self.document.data) == wanted:
                return
            if self.canvas.id_at(self.canvas.mapping.to_pixels(np.array(xy))) is None:
                self.click(xy)

    def drag(self, start, end, button=LEFT, plot=None):
        self.down(start, button, plot=plot)
        for xy in np.linspace(start, end, 4)[1:]:
            self.move(xy, plot)
            QApplication.processEvents()
        self.up(end, button, plot)
        self.settle()
