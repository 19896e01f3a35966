"""A user who does anything at any time. It finds the menus and controls for itself."""

import random
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QSlider,
    QSplitter,
    QTabBar,
    QTableView,
)

from playground.core.dataset import Dataset
from playground.core.declarations import Choice, Number, Switch, declared
from playground.core.document import Document
from playground.core.scene import Scene, View
from playground.files.examples import examples
from playground.models import MODELS
from playground.models.perceptron import PERCEPTRON
from playground.models.svm import SVM
from playground.pictures.overlays import every_overlay
from playground.plots.drawing.plot import Plot
from tests.driver import LEFT, MIDDLE, NO_BUTTON, PLAIN, RIGHT
from tests.helpers import tab_keys

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
TRANSPORT = "Right Right Right Left Space Home End End S S Up Down"
COMMANDS = (
    "Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+1 Ctrl+2 Ctrl+3 T T Shift+T K F G R Del Esc Ctrl+A [ ] "
    "Return Shift+Return Shift+Left Shift+Up Ctrl+Right 1 2 3 4 PgDown PgUp Tab"
)
TOOLS = "P P P V B E H L Q N N"
TYPED = [
    *("0", "1", "2", "-1", "0.5", "15", "90%", "1e-9", "1e9", "1e-30", "1e30", "1e12", "1e400"),
    *("1, -1, 0.5", "1e30, 1e30", "1/3", "", "<b>x", "1e100"),
]
SCALES = (1e-9, 1e-3, 1, 1, 1e6, 1e12)
# Each action's share of the whole
WEIGHTS = {
    **{"press": 14, "move": 14, "release": 8, "tool": 6, "transport": 14, "command": 12},
    **{"button": 6, "pick": 5, "slide": 4, "type": 3, "tab": 3, "poke": 3, "cell": 1, "menu": 4},
    **{"zoom": 2, "resize": 0.7, "split": 0.5, "example": 1, "extreme": 2, "end": 5, "tick": 4},
}


class Monkey:
    def __init__(self, app, seed):
        self.app, self.random = app, random.Random(seed)
        self.held = None  # The widget on which a button is down, and that button
        self.place = QPoint()

    def act(self):
        """Does one thing, without waiting for the work that follows, and says what."""
        (name,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        self.doing = name
        if not self.app.window.isActiveWindow():  # No window manager hands the keyboard back.
            self.app.window.activateWindow()
            QApplication.processEvents()
        return f"{name} {getattr(self, name)()}"

    def _one(self, kind, wanted=lambda widget: True):
        found = self.app.workspace.findChildren(kind)
        found = [w for w in found if w.isVisible() and w.isEnabled() and wanted(w)]
        return self.random.choice(found) if found else None

    def _spot(self, widget, beyond=0):
        sides = widget.width(), widget.height()
        return QPoint(*(self.random.randint(1 - beyond, max(side, 1) + beyond) for side in sides))

    # The mouse. Anything else may happen between a press and its release.

    def _down(self, widget, place, button=LEFT, modifiers=PLAIN):
        self.release()
        self.held, self.place = (widget, button, self.app.workspace), place
        self._send(QEvent.Type.MouseButtonPress, widget, button, button, modifiers)

    def _send(self, kind, widget, button, buttons, modifiers=PLAIN):
        on_screen = widget.mapToGlobal(self.place)
        QApplication.sendEvent(
            widget, QMouseEvent(kind, self.place, on_screen, button, buttons, modifiers)
        )

    def _holding(self):
        if self.held and self.held[2] is not self.app.workspace:
            self.held = None  # The widget went with the theme.
        return self.held

    def _spot_on(self, plot):
        """Often that of a point."""
        targets = plot.picture.targets
        if targets is not None and len(targets.a) and self.random.random() < 0.5:
            x, y = plot.mapping.to_pixels(targets.a[self.random.randrange(len(targets.a))])
            if QRectF(*plot.mapping.box).contains(x, y):
                return QPoint(round(x), round(y))
        return self._spot(plot)

    def press(self):
        canvas = self.app.canvas
        button = self.random.choice([LEFT] * 6 + [RIGHT] * 3 + [MIDDLE])
        modifiers = self.random.choice([PLAIN] * 10 + [SHIFT, CONTROL])
        canvas.setFocus()
        self._down(canvas.viewport(), self._spot_on(canvas), button, modifiers)
        return self.app.workspace.toolbar.tool.picture, self.place.toTuple(), button.name

    def move(self):
        if held := self._holding():
            widget, button, _ = held
            self.place += (self._spot(widget, beyond=200) - self.place) * self.random.random() / 3
        else:
            widget, button = self.app.canvas.viewport(), NO_BUTTON
            self.place = self._spot_on(self.app.canvas)
        self._send(QEvent.Type.MouseMove, widget, NO_BUTTON, button)
        return self.place.toTuple()

    def release(self):
        held, self.held = self._holding(), None
        if held:
            self._send(QEvent.Type.MouseButtonRelease, held[0], held[1], NO_BUTTON)

    def poke(self):
        if plot := self._one(Plot, lambda plot: plot is not self.app.canvas):
            self._down(plot.viewport(), self._spot_on(plot))

    def slide(self):
        if slider := self._one(QSlider):
            self._down(slider, self._spot(slider, beyond=20))
            return slider.accessibleName(), slider.value()

    def zoom(self):
        """Up to 24 decades in or out."""
        place = QPointF(self._spot_on(self.app.canvas))
        turn, turns = self.random.choice([120, -120, 1200, -1200]), self.random.choice([1, 1, 30])
        wheel = QPoint(), QPoint(0, turn), NO_BUTTON, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        for _ in range(turns):
            QApplication.sendEvent(self.app.canvas.viewport(), QWheelEvent(place, place, *wheel))
        return turn * turns

    # Keys and controls

    def _key(self, choices):
        key = self.random.choice(choices.split())
        self.app.canvas.setFocus()
        pressed = QKeySequence(key)[0]
        QTest.keyClick(self.app.canvas, pressed.key(), pressed.keyboardModifiers())
        return key

    def tool(self):
        return self._key(TOOLS)

    def transport(self):
        return self._key(TRANSPORT)

    def command(self):
        return self._key(COMMANDS)

    def tick(self):
        """Time passes: work goes on, and play takes its next step."""
        clock = self.app.session.trainer._clock
        for _ in range(self.random.randint(1, 3)):
            QApplication.processEvents()
            if clock.isActive():
                clock.timeout.emit()

    def button(self):
        if button := self._one(QAbstractButton):
            name = button.text() or button.accessibleName()
            button.click()
            return name

    def pick(self):
        if picker := self._one(QComboBox, QComboBox.count):
            picker.setCurrentIndex(self.random.randrange(picker.count()))
            what = picker.accessibleName(), picker.currentText()
            picker.activated.emit(picker.currentIndex())
            return what

    def type(self):
        if edit := self._one(QLineEdit):
            name, text = edit.accessibleName(), self.random.choice(TYPED)
            edit.setFocus()
            edit.selectAll()
            edit.insert(text)
            QTest.keyClick(edit, Qt.Key.Key_Return)
            return name, text

    def tab(self):
        if tabs := self._one(QTabBar):
            tabs.setCurrentIndex(self.random.randrange(tabs.count()))
            return tabs.tabText(tabs.currentIndex())

    def cell(self):
        if view := self._one(QTableView):
            table, text = view.model(), self.random.choice(TYPED)
            row, column = map(self.random.randrange, (table.rowCount(), table.columnCount()))
            if table.is_class(column):  # Its editor is a list.
                text = str(self.random.randrange(len(self.app.document.data.classes)))
            if table.flags(table.index(row, column)) & Qt.ItemFlag.ItemIsEditable:
                table.setData(table.index(row, column), text)
            else:
                view.sortByColumn(column, self.random.choice(list(Qt.SortOrder)))
            return row, column, text

    def menu(self):
        """Any entry but Quit."""
        entry = self.random.choice(self.app.window.menuBar().actions())
        while entry and (menu := QMenu.menuInAction(entry)):
            menu.aboutToShow.emit()
            entries = [a for a in menu.actions() if a.isEnabled() and not a.isSeparator()]
            entry = self.random.choice(entries) if entries else None
        if entry and entry.shortcut() != QKeySequence("Ctrl+Q"):
            name = entry.text()
            entry.trigger()
            return name

    def resize(self):
        size = self.random.randint(300, 1500), self.random.randint(200, 900)
        self.app.window.resize(*size)
        return size

    def split(self):
        if splitter := self._one(QSplitter):
            sizes = [self.random.choice([0, 50, 300, 300, 600]) for _ in range(splitter.count())]
            splitter.setSizes(sizes)
            return sizes

    # Whole scenes, and extremes

    def example(self):
        chosen = self.random.choice(examples())
        self.app.window.filing.open_example(chosen)
        return chosen.key

    def extreme(self):
        """A few points, of any size and far from anywhere, some or all of them alike."""
        choose, rng = self.random.choice, np.random.default_rng(self.random.randrange(2**32))
        n, d, classes = choose([1, 2, 3, 6, 6, 20]), choose([1, 2, 2, 2, 3]), choose([2, 2, 2, 3])
        scales = [choose(SCALES)] * d if choose([True, False]) else rng.choice((0, *SCALES), d)
        values = rng.normal(size=(n, d)).round(choose([0, 3])) * scales
        values = values * choose([0, 1, 1, 1, 1]) + choose([0, 0, 0, 2000, 1e12])
        data = Dataset.of(
            values, rng.integers(classes, size=n), columns="abc"[:d], classes="PQR"[:classes]
        )
        model = choose(list(MODELS.values())) if d > 1 else choose([PERCEPTRON, SVM])
        old, fresh = self.app.document, Document.of(data, model)
        document = replace(fresh, tuned=old.tuned)
        for name, setting in declared(document.settings).items():
            if isinstance(setting.domain, Choice):
                document = document.with_settings(**{name: choose(setting.domain.options)})
        overlays = frozenset(
            overlay for overlay in every_overlay(MODELS.values()) if choose([True, True, False])
        )
        view = View(overlays=overlays, tab=choose(tab_keys()))
        if self.app.window.filing.may_replace():
            self.app.session.open(Scene(document, choose([1, 5, -1, -1]), view=view))
        return model.key, data.values.tolist(), data.labels.tolist()

    def end(self):
        """A setting goes to an end of its range."""
        document = self.app.document
        name, setting = self.random.choice(list(declared(document.settings).items()))
        match setting.domain:
            case Number(low, high):
                value = self.random.choice([low, high, getattr(type(document.settings)(), name)])
            case Choice(options):
                value = self.random.choice(options)
            case Switch():
                value = not getattr(document.settings, name)
            case _:
                value = None
        self.app.session.edit(document.with_settings(**{name: value}), name)
        return name, value
