"""A form that follows from a class of declared settings."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from playground.core.declarations import SettingError, declared
from playground.core.document import Document
from playground.explain.names import setting_error
from playground.i18n import tr, translated
from playground.window.controls import column, described, label, reveal
from playground.window.icons import icon
from playground.window.panels.fields import Field, field_for
from playground.window.session import Session


class Form(QWidget):
    def __init__(self, session: Session, kind: type, change: Callable[..., Document]) -> None:
        """`change(document, name=value)` gives the document with that setting."""
        super().__init__()
        self.session, self.change, self.settings = session, change, declared(kind)
        theme, defaults = session.view_state.theme, kind()
        self.fields: dict[str, Field] = {}
        self.error = label(role="error")
        self.more = described(QToolButton(), tr("More"), tr("The rarer settings"))
        self.more.setText(tr("More"))
        self.more.setCheckable(True)
        self.more.setProperty("role", "fold")
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(self._fold)
        self._shown: tuple[Any, ...] = (defaults, {}, ())

        for name, setting in self.settings.items():
            title, tip = translated(setting.label), translated(setting.tip)
            field = field_for(setting.domain, title, tip, theme, getattr(defaults, name))
            field.chosen.connect(partial(self._set, name, session.edit))
            field.sliding.connect(partial(self._set, name, self._slide))
            field.settled.connect(session.commit)
            field.refused.connect(self._refuse)
            self.fields[name] = field
        common, rare = (
            [field for name, field in self.fields.items() if self.settings[name].rare is wanted]
            for wanted in (False, True)
        )
        self.setLayout(column(*common, self.more, *rare, self.error, gap=theme.pixels(5)))
        self.error.hide()
        self._fold()

    def show_settings(
        self, settings: Any, automatic: dict[str, float], hidden: Collection[str] = ()
    ) -> None:
        """`automatic` holds the values in use for settings that are left to the data."""
        if (settings, automatic, hidden) != self._shown:
            self._shown = (settings, automatic, hidden)
            self._refresh()

    def _fold(self) -> None:
        picture = "unfolded" if self.more.isChecked() else "folded"
        self.more.setIcon(icon(picture, self.session.view_state.theme.muted))
        self._refresh()

    def _refresh(self) -> None:
        """A rare setting that has been changed is never folded away."""
        settings, automatic, hidden = self._shown
        defaults, any_rare = type(settings)(), False
        for name, setting in self.settings.items():
            value, applies = (
                getattr(settings, name),
                setting.applies(settings) and name not in hidden,
            )
            folded = setting.rare and value == getattr(defaults, name)
            any_rare |= applies and folded
            reveal(self.fields[name], applies and (not folded or self.more.isChecked()))
            self.fields[name].show_value(value, automatic.get(name))
        reveal(self.more, any_rare)

    def _set(self, name: str, apply: Callable[[Document, str], None], value: Any) -> None:
        try:
            document = self.change(self.session.document, **{name: value})
        except SettingError as error:
            self._refuse(setting_error(error))
            return
        reveal(self.error, False)
        apply(document, translated(self.settings[name].label))

    def _slide(self, document: Document, name: str) -> None:
        """A slider moves on from the value shown, so the units of that value must stay."""
        if self.session.document.standardizes and not document.standardizes:
            document = document.prepared(standardize=True)
        self.session.drag(document, name)

    def _refuse(self, message: str) -> None:
        self.error.setText(message)
        self.error.show()
