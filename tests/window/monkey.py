"""A user who does anything at any time. It finds the menus and controls for itself."""

import random
import re
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialogButtonBox,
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
from playground.files.lessons import shipped_lessons
from playground.files.staging import Pane, Staging
from playground.models import MODELS
from playground.models.perceptron import PERCEPTRON
from playground.models.svm import SVM
from playground.pictures.overlays import every_overlay
from playground.plots.drawing.plot import Plot
from playground.plots.views.point_list import PointSheet
from playground.practice.questions import PointQuestion
from playground.window.experiments.starting import ExperimentMenu
from playground.window.panels.rich_text import Page
from playground.window.panels.terms import TermsPanel
from playground.window.preferences import Appearance
from playground.window.teaching.writing import change_slide
from playground.window.tools.point_menu import PointMenu
from tests.driver import LEFT, MIDDLE, NO_BUTTON, PLAIN, RIGHT
from tests.helpers import tab_keys
from tests.window.monkey_choices import (
    COMMANDS,
    OWN_ENDINGS,
    SCALES,
    TOOLS,
    TRANSPORT,
    TYPED,
    WEIGHTS,
)

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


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

    def _one(self, kind, wanted=lambda widget: True, within=None):
        found = (within or self.app.workspace).findChildren(kind)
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
        """Up to 24 decades in or out, on the canvas or in a linked view."""
        plot = self._one(Plot) or self.app.canvas
        place = QPointF(self._spot_on(plot))
        turn, turns = self.random.choice([120, -120, 1200, -1200]), self.random.choice([1, 1, 30])
        wheel = QPoint(), QPoint(0, turn), NO_BUTTON, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        for _ in range(turns):
            QApplication.sendEvent(plot.viewport(), QWheelEvent(place, place, *wheel))
        return turn * turns

    def hover(self):
        """Over a linked view, where a sweep shows the run under the mouse."""
        if not self._holding() and (plot := self._one(Plot)):
            self.place = self._spot_on(plot)
            self._send(QEvent.Type.MouseMove, plot.viewport(), NO_BUTTON, NO_BUTTON)

    def row(self):
        """In any table. Among the steps, that goes to the step."""
        if view := self._one(QTableView):
            self._down(view.viewport(), self._spot(view.viewport()))
            self.release()

    def link(self):
        """A fold or a symbol of the working."""
        page = self._one(Page)
        if links := page and re.findall(r'href="([^"]+)"', page.toHtml()):
            link = self.random.choice(links)
            self.random.choice([page.anchorClicked, page.highlighted]).emit(QUrl(link))
            return link

    def point_menu(self):
        """It opens on a point. Other things may happen before it is used."""
        menu = self._one(PointMenu)
        if menu is None:
            self._down(self.app.canvas.viewport(), self._spot_on(self.app.canvas), RIGHT)
            self.release()
            menu = self._one(PointMenu)
        if menu and self.random.random() < 0.4:
            return self.type(menu)
        if menu:
            entry = self.random.choice(menu.actions())
            menu.close()
            entry.trigger()
            return entry.text()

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
            self.app.workspace.glider.tick()

    def button(self):
        if button := self._one(QAbstractButton):
            name = button.text() or button.accessibleName()
            button.click()
            return name

    def pick(self, within=None):
        if picker := self._one(QComboBox, QComboBox.count, within):
            picker.setCurrentIndex(self.random.randrange(picker.count()))
            what = picker.accessibleName(), picker.currentText()
            picker.activated.emit(picker.currentIndex())
            return what

    def type(self, within=None):
        if edit := self._one(QLineEdit, within=within):
            name, text = edit.accessibleName(), self.random.choice(TYPED)
            edit.setFocus()
            edit.selectAll()
            edit.insert(text)
            QTest.keyClick(edit, Qt.Key.Key_Return)
            return name, text

    def go_to(self):
        transport = self.app.workspace.transport
        transport.go_to.trigger()
        return self.type(transport.position)

    def tab(self):
        if tabs := self._one(QTabBar):
            tabs.setCurrentIndex(self.random.randrange(tabs.count()))
            return tabs.tabText(tabs.currentIndex())

    def cell(self):
        if view := self._one(PointSheet):
            table, text = view.model(), self.random.choice(TYPED)
            row, column = map(self.random.randrange, (table.rowCount(), table.columnCount()))
            if table.is_class(column):  # Its editor is a list.
                text = str(self.random.randrange(len(self.app.document.data.classes)))
            if table.flags(table.index(row, column)) & Qt.ItemFlag.ItemIsEditable:
                table.setData(table.index(row, column), text)
            else:
                view.sortByColumn(column, self.random.choice(list(Qt.SortOrder)))
            return row, column, text

    def menu(self, start=None):
        """Any entry but Quit."""
        entry = start or self.random.choice(self.app.window.menuBar().actions())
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

    def classes(self):
        self.app.window.menus.classes.trigger()

    def fill_in(self, dialog):
        """Stands in for a dialog's `exec`, and gives its answer."""
        dialog.show()
        for _ in range(self.random.randint(1, 3)):
            self.pick(dialog)
            if edit := self._one(QLineEdit, within=dialog):
                edit.setText(self.random.choice(TYPED))
        dialog.hide()
        return all(b.isEnabled() for b in dialog.findChild(QDialogButtonBox).buttons())

    def restyle(self):
        """The whole workspace is made anew, whatever is going on in it."""
        name, values = self.random.choice(
            [("language", ["en", "zh_CN"]), ("appearance", [Appearance.LIGHT, Appearance.DARK])]
        )
        preferences = self.app.window.preferences
        preferences.set(**{name: values[getattr(preferences.now, name) == values[0]]})
        return name

    # Experiments, practice, lessons and a student's code

    def experiment(self):
        if self.random.random() < 0.5:
            return self.menu(self.app.workspace.findChild(ExperimentMenu).menuAction())
        linked = self.app.workspace.linked
        return self.pick(linked), self.type(linked)

    def practise(self):
        self.app.workspace.practise.trigger()
        if self.app.workspace.practising and self.random.random() < 0.5:
            self.app.workspace.questions.another.click()

    def answer(self):
        """As often right as wrong."""
        panel, now = self.app.workspace.questions, self.app.window.practice.round
        if not (now and (question := now.question)):
            return panel.isVisible() and (panel.next if now else panel.another).click()
        if isinstance(question, PointQuestion):
            texts = [", ".join(map(str, question.answer))]
        else:
            texts = list(map(repr, question.answer.tolist()))
        if self.random.random() < 0.5:
            texts[self.random.randrange(len(texts))] = self.random.choice(TYPED)
        for box, text in zip(panel.boxes, texts, strict=False):
            box.setText(text)
        panel.check.click()
        return texts

    def lesson(self):
        presentation, chosen = self.app.window.presentation, self.random.choice(shipped_lessons())
        self.app.window.filing.open(chosen.path)
        if presentation.on_slide:
            presentation.go(self.random.randrange(len(presentation.lesson.slides)))
        return chosen.key, presentation.index

    def turn(self):
        """To another slide, or one of the controls under it."""
        if self.random.random() < 0.5:
            return self._key("PgDown PgDown PgUp")
        return self.pick(self.app.workspace.board), self.type(self.app.workspace.board)

    def stage(self):
        presentation, sample = self.app.window.presentation, self.random.sample
        if presentation.on_slide:
            panes, held = (frozenset(sample(list(Pane), self.random.randint(0, n))) for n in (5, 2))
            names = [
                *declared(self.app.document.settings),
                *declared(self.app.document.preparation),
            ]
            large, controls = self.random.choice(list(Pane)), tuple(sample(names, 2))
            staging = Staging(panes, held & panes, large, controls, self.random.random() < 0.5)
            change_slide(presentation, staging=staging)
            return staging

    def own(self):
        """Begins or ends a student's learner, or saves its file with or without a fault."""
        code = self.app.session.code
        if code and self.random.random() < 0.6:
            self.app.window.own_learner.run(self.rewritten(code.path))
            return code.path.read_text()[-60:]
        (menu,) = [a for a in self.app.window.menus.run.actions() if "Python" in _entries(a)]
        return self.menu(menu)

    def rewritten(self, path):
        source = self.random.choice(
            self.app.document.model.built_in.templates or PERCEPTRON.templates
        ).source
        path.write_text(source + self.random.choice(OWN_ENDINGS), encoding="utf-8")
        return path

    # Whole scenes, and extremes

    def terms(self):
        """Some of the powers and products, up to a degree."""
        degree = self.random.choice([1, 1, 2, 2, 3, 15])
        self.app.session.edit(self.app.document.prepared(expand=degree), "Terms")
        if switch := self._one(QAbstractButton, within=self.app.workspace.findChild(TermsPanel)):
            switch.click()
        return degree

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


def _entries(action):
    menu = QMenu.menuInAction(action)
    return " ".join(entry.text() for entry in menu.actions()) if menu else ""
