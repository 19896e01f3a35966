"""One control for each kind of setting."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from playground.core.declarations import Choice, Domain, Number, Switch, Vector
from playground.explain.numbers import number
from playground.explain.typed import typed_number
from playground.i18n import tr, translated
from playground.pictures.theme import Theme
from playground.window.controls import Picker, RangeSlider, column, described, label, row

NAME_WIDTH = 80


class Field(QWidget):
    chosen = Signal(object)  # A value
    sliding = Signal(object)  # A value on the way
    settled = Signal()
    refused = Signal(str)

    def show_value(self, value: Any, automatic: float | None = None) -> None:
        raise NotImplementedError

    def lay_out(self, name: str, control: QWidget, theme: Theme, *below: QWidget) -> None:
        caption = label(name)
        caption.setToolTip(control.toolTip())
        caption.setFixedWidth(theme.pixels(NAME_WIDTH))
        self.setLayout(column(row(caption, control), *below, gap=1))


class PickField(Field):
    def __init__(
        self, name: str, tip: str, theme: Theme, options: Sequence[tuple[Any, str]] = ()
    ) -> None:
        super().__init__()
        self.picker, self.options = Picker(name, tip), options
        self.picker.picked.connect(self.chosen)
        self.lay_out(name, self.picker, theme)

    def show_value(self, value: Any, automatic: float | None = None) -> None:
        self.picker.offer(self.options, value)


class SwitchField(Field):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        self.box = described(QCheckBox(name), name, tip)
        self.box.clicked.connect(self._clicked)
        self.setLayout(row(self.box))

    def _clicked(self) -> None:
        self.chosen.emit(self.box.isChecked())

    def show_value(self, value: Any, automatic: float | None = None) -> None:
        self.box.setChecked(value)


class TypedField(Field):
    """Left empty, it stands for the default."""

    def __init__(self, name: str, tip: str, default: Any) -> None:
        super().__init__()
        self.edit, self.default = described(QLineEdit(), name, tip), default
        self.edit.editingFinished.connect(self._typed)
        self._text = ""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def show_text(self, text: str, placeholder: str) -> None:
        if text != self._text or not self.edit.isModified():
            self._text = text
            if text != self.edit.text():
                self.edit.setText(text)
                self.edit.setCursorPosition(0)
        self.edit.setPlaceholderText(placeholder)

    def _typed(self) -> None:
        text = self.edit.text().strip()
        if text == self._text:
            return
        self.edit.setText(self._text)  # If the new value is taken, it comes back to be shown.
        try:
            self.chosen.emit(self.parse(text) if text else self.default)
        except ValueError as error:
            self.refused.emit(str(error))


class NumberField(TypedField):
    def __init__(self, name: str, tip: str, theme: Theme, kind: Number, default: Any) -> None:
        super().__init__(name, tip, default)
        self.kind, self.slider = kind, None
        if kind.slider:
            low, high = kind.slider
            log = not (kind.whole or kind.even) or high > 100
            self.slider = RangeSlider(name, tip, low, high, log=log, step=0.01 if kind.even else 1)
            self.slider.moved.connect(self._slid)
            self.slider.settled.connect(self.settled)
        self.lay_out(name, self.edit, theme, *([self.slider] if self.slider else []))

    def parse(self, text: str) -> float:
        value = typed_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if self.kind.whole and not value.is_integer():
            raise ValueError(tr("“{text}” is not a whole number.", text=text))
        return int(value) if self.kind.whole else value

    def _slid(self, value: float) -> None:
        assert self.slider is not None
        if self.kind.low == 0 and value <= self.slider.low:  # A log scale has no 0 of its own.
            value = 0.0
        self.sliding.emit(round(value) if self.kind.whole else value)

    def show_value(self, value: Any, automatic: float | None = None) -> None:
        hint = tr("auto") if automatic is None else tr("auto: {value}", value=number(automatic, 3))
        self.show_text("" if value is None else number(value, 10), hint if value is None else "")
        shown = automatic if value is None else value
        if self.slider and shown is not None:
            self.slider.show_number(shown)


class VectorField(TypedField):
    def __init__(self, name: str, tip: str, theme: Theme) -> None:
        super().__init__(name, tip, None)
        self.lay_out(name, self.edit, theme)

    def parse(self, text: str) -> tuple[float, ...]:
        """Commas part the numbers, unless semicolons do: then "0,5; 1" has a decimal comma."""
        between = r"[\s;；()]+" if re.search("[;；]", text) else r"[\s,，()]+"
        parts = (part.strip(",") for part in re.split(between, text))
        return tuple(typed_number(part) for part in parts if part)

    def show_value(self, value: Any, automatic: float | None = None) -> None:
        self.show_text(", ".join(number(entry, 10) for entry in value or ()), tr("zeros"))


def field_for(kind: Domain, name: str, tip: str, theme: Theme, default: Any) -> Field:
    match kind:
        case Choice(options):
            return PickField(name, tip, theme, [(o, translated(o.label)) for o in options])
        case Number():
            return NumberField(name, tip, theme, kind, default)
        case Switch():
            return SwitchField(name, tip)
        case Vector():
            return VectorField(name, tip, theme)
