"""A form that follows from a class of declared settings."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from playground.core.declarations import SettingError, declared
from playground.core.document import Document
from playground.core.settings import ModelSettings
from playground.explain.names import setting_error
from playground.i18n import tr, translated
from playground.window.controls import column, label, reveal
from playground.window.experiments.starting import SweepButton
from playground.window.panels.fields import Field, NumberField, field_for
from playground.window.panels.fold import FoldButton
from playground.window.session import Session


class Form(QWidget):
    def __init__(
        self,
        session: Session,
        kind: type,
        change: Callable[..., Document],
        fold: FoldButton | None = None,
    ) -> None:
        """`change(document, name=value)` gives the document with that setting.

        Given a `fold`, all the settings go under it.
        """
        super().__init__()
        self.session, self.change, self.settings = session, change, declared(kind)
        theme, defaults = session.view_state.theme, kind()
        self.fields: dict[str, Field] = {}
        self.error = label(role="error")
        self.more = fold or FoldButton(tr("More"), tr("The rarer settings"), theme)
        tip = tr("Where courses differ: make the rules and the notation those of yours.")
        self.conventions = FoldButton(tr("Conventions"), tip, theme)
        # The button that each setting is folded under, if any
        self.folds = {
            name: self.conventions if setting.convention else self.more
            for name, setting in self.settings.items()
            if setting.convention or setting.rare or fold
        }
        self._shown: tuple[Any, ...] = (defaults, {}, ())

        for name, setting in self.settings.items():
            title, tip = translated(setting.label), translated(setting.tip)
            field = field_for(setting.domain, title, tip, theme, getattr(defaults, name))
            field.chosen.connect(partial(self._set, name, session.edit))
            field.sliding.connect(partial(self._set, name, self._slide))
            field.settled.connect(session.commit)
            field.refused.connect(self._refuse)
            if isinstance(field, NumberField) and issubclass(kind, ModelSettings):
                SweepButton(session, name, field, field.edit)
            self.fields[name] = field
        parts: list[QWidget] = [f for name, f in self.fields.items() if name not in self.folds]
        for button in (self.more, self.conventions):
            button.toggled.connect(self._refresh)
            parts += [button, *(self.fields[n] for n, own in self.folds.items() if own is button)]
        self.setLayout(column(*parts, self.error, gap=theme.pixels(5)))
        self.error.hide()
        self._refresh()

    def show_settings(
        self, settings: Any, automatic: dict[str, float], hidden: Collection[str] = ()
    ) -> None:
        """`automatic` holds the values in use for settings that are left to the data."""
        if (settings, automatic, hidden) != self._shown:
            self._shown = (settings, automatic, hidden)
            self._refresh()

    def _refresh(self) -> None:
        """A setting that has been changed is never folded away."""
        settings, automatic, hidden = self._shown
        defaults, needed = type(settings)(), set()
        for name, setting in self.settings.items():
            value, fold = getattr(settings, name), self.folds.get(name)
            applies = setting.applies(settings) and name not in hidden
            in_sight = fold is None or fold.isChecked() or value != getattr(defaults, name)
            needed |= {fold} if applies else set()
            reveal(self.fields[name], applies and in_sight)
            self.fields[name].show_value(value, automatic.get(name))
        for button in (self.more, self.conventions):
            reveal(button, button in needed)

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
