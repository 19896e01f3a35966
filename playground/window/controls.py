"""Small widgets that the panels share.

A click on a control leaves the keyboard with the canvas, so that the arrow keys go on stepping.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QHideEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLabel,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from playground.pictures.theme import Theme
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip
from playground.window.icons import icon

W = TypeVar("W", bound=QWidget)
Direction = QBoxLayout.Direction
Policy = QSizePolicy.Policy
ELIDE = Qt.TextElideMode.ElideRight
Keys = str | QKeySequence.StandardKey


def described(widget: W, name: str, tip: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(plain_tip(tip or name))
    if not widget.inherits("QLineEdit"):
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def literal(text: str) -> str:
    """For a menu or a button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def action(
    owner: QWidget,
    text: str,
    call: Callable[[], object],
    *keys: Keys,
    tip: str = "",
    checked: bool | None = None,
) -> QAction:
    """Its keys work all over the window while `owner` is visible. `checked` makes it a switch."""
    made = QAction(text, owner, checkable=checked is not None, checked=bool(checked))
    bindings = [
        binding
        for key in keys
        for binding in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    made.setShortcuts(list({b.toString(): b for b in bindings}.values()))
    shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    heading = f"{text} ({shown})" if shown else text
    made.setToolTip(plain_tip(f"{heading}: {tip}" if tip else heading))
    made.triggered.connect(lambda: call())
    owner.addAction(made)
    return made


def button(command: QAction, theme: Theme, picture: str | None = None) -> QToolButton:
    made = QToolButton()
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if picture:
        command.setIcon(icon(picture, theme.ink))
        command.setIconVisibleInMenu(False)
    made.setDefaultAction(command)
    made.setAccessibleName(command.text())
    made.setIconSize(QSize(theme.pixels(20), theme.pixels(20)))
    return made


def close_button(name: str, theme: Theme) -> QToolButton:
    made = described(QToolButton(), name)
    made.setIcon(icon("close", theme.muted))
    return made


def label(text: str = "", role: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=role == "error")
    made.setProperty("role", role)
    return made


def stack(
    direction: Direction, *parts: QWidget | QBoxLayout | None, margin: int = 0, gap: int = 0
) -> QBoxLayout:
    """None is a space that stretches."""
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QBoxLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QBoxLayout | None, margin: int = 0, gap: int = 0) -> QBoxLayout:
    return stack(Direction.LeftToRight, *parts, margin=margin, gap=gap)


def column(*parts: QWidget | QBoxLayout | None, margin: int = 0, gap: int = 0) -> QBoxLayout:
    return stack(Direction.TopToBottom, *parts, margin=margin, gap=gap)


def reveal(widget: QWidget, wanted: bool) -> None:
    if widget.isHidden() == wanted:
        widget.setVisible(wanted)


class Caption(QWidget):
    """A line of plain text that can change with every frame, because no layout depends on it."""

    def __init__(self, colour: str) -> None:
        super().__init__()
        self.text, self.colour = "", colour
        self.setSizePolicy(Policy.Expanding, Policy.Preferred)

    def show_text(self, text: str, colour: str | None = None) -> None:
        if (text, colour or self.colour) != (self.text, self.colour):
            self.text, self.colour = text, colour or self.colour
            self.setAccessibleName(text)
            self.setToolTip(plain_tip(text))
            self.update()

    @guarded()
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self.colour))
            text = self.fontMetrics().elidedText(self.text, ELIDE, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Picker(QComboBox):
    """A list of named values. Only the user's own choice is signalled."""

    picked = Signal(object)

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__()
        described(self, name, tip)
        self.options: Sequence[tuple[Any, str]] = ()
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setMaxVisibleItems(20)
        self.setSizePolicy(Policy.Expanding, Policy.Fixed)
        self.activated.connect(self._activated)

    @property
    def value(self) -> Any:
        return self.options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def offer(self, options: Sequence[tuple[Any, str]], value: Any) -> bool:
        """Say whether the list is new."""
        new = options != self.options
        if new:
            self.options = options
            self.clear()
            self.addItems([name for _, name in options])
            widest = self.view().sizeHintForColumn(0)
            self.view().setMinimumWidth(min(widest + 24, 500))
        self.setCurrentIndex(next((k for k, (v, _) in enumerate(options) if v == value), -1))
        return new

    @guarded()
    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own cuts a long name off in the middle of a letter."""
        option, painter, box = QStyleOptionComboBox(), QStylePainter(self), QStyle.ComplexControl
        self.initStyleOption(option)
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box.CC_ComboBox, option, field, self).width() - 2
        room -= 0 if option.currentIcon.isNull() else option.iconSize.width() + 4
        text = option.currentText or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, ELIDE, room)
        with painter:
            painter.drawComplexControl(box.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _activated(self) -> None:
        self.picked.emit(self.value)


class Slider(QSlider):
    """Goes straight to where it is clicked. Only the user's own moves are signalled."""

    slid = Signal(int)
    settled = Signal()  # At the end of a drag, and after each key

    def __init__(self, name: str, tip: str = "", steps: int = 100) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        described(self, name, tip)
        self.setRange(0, steps)
        self.actionTriggered.connect(self._stepped)
        self.held = False

    def show_value(self, value: int) -> None:
        if not self.held:
            self.setValue(value)

    def _stepped(self) -> None:
        self.slid.emit(self.sliderPosition())
        self.settled.emit()

    @guarded()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.held = True
        self._follow(event, always=True)

    @guarded()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held:
            self._follow(event, always=False)

    @guarded()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.held = False
        self.settled.emit()

    @guarded()
    def hideEvent(self, event: QHideEvent) -> None:
        self.held = False  # A key has changed the model in the middle of a drag.

    def _follow(self, event: QMouseEvent, *, always: bool) -> None:
        handle = 14
        share = (event.position().x() - handle / 2) / max(self.width() - handle, 1)
        value = round(min(max(share, 0), 1) * self.maximum())
        if always or value != self.value():
            self.setValue(value)
            self.slid.emit(value)


class RangeSlider(Slider):
    """Over a range in even steps, or over round numbers on a log scale."""

    moved = Signal(float)

    def __init__(
        self, name: str, tip: str, low: float, high: float, *, log: bool, step: float = 1
    ) -> None:
        steps = round(30 * math.log10(high / low) if log else (high - low) / step)
        super().__init__(name, tip, steps)
        self.low, self.high, self.log, self.step = low, high, log, step
        self.slid.connect(self._slid)

    def show_number(self, value: float) -> None:
        value = min(max(value, self.low), self.high)
        even = (value - self.low) / self.step
        self.show_value(round(30 * math.log10(value / self.low) if self.log else even))

    def _slid(self, position: int) -> None:
        even = round(self.low + position * self.step, 10)
        value = float(f"{self.low * 10 ** (position / 30):.2g}") if self.log else even
        self.moved.emit(value)
