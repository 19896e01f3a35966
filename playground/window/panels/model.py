"""The choice of model, and that model's settings."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from playground.core.model import Model
from playground.i18n import tr, translated
from playground.models import MAIN_MODELS, MODELS
from playground.pictures.view_state import ViewState
from playground.window.controls import (
    Caption,
    Picker,
    Policy,
    action,
    button,
    close_button,
    column,
    literal,
    reveal,
    row,
)
from playground.window.panels.form import Form
from playground.window.session import Session
from playground.window.tools.edits import with_settings


class ModelPanel(QWidget):
    def __init__(self, session: Session, owner: QWidget) -> None:
        super().__init__()
        self.session, theme = session, session.view_state.theme
        self.forms: dict[Model, Form] = {}
        self.choices, self.buttons, group = {}, {}, QActionGroup(self)
        for key, model in enumerate(MODELS.values(), 1):
            choose, keys = partial(self._choose, model), [f"Ctrl+{key}"] * (key < 10)
            name, tip = literal(translated(model.title)), translated(model.tip)
            self.choices[model] = group.addAction(
                action(owner, name, choose, *keys, tip=tip, checked=False)
            )
        for model in MAIN_MODELS:
            made = self.buttons[model] = button(self.choices[model], theme)
            made.setProperty("role", "model")
            made.setSizePolicy(Policy.Expanding, Policy.Fixed)
            width = made.fontMetrics().horizontalAdvance(made.text())
            made.setMinimumWidth(width + theme.pixels(10))
        self.more = Picker(tr("More models"), tr("Near relatives of the three main models."))
        self.more.setPlaceholderText(tr("More models"))
        self.more.picked.connect(self._choose)
        self.own, self.own_name = QWidget(), Caption(theme.accent)
        back = close_button(tr("Back to the built-in learner"), theme)
        back.clicked.connect(lambda: session.use_code(None))
        self.own.setLayout(row(self.own_name, back))
        self.column = column(row(*self.buttons.values()), self.more, self.own, gap=theme.pixels(10))
        self.setLayout(self.column)

    def draw(self, view_state: ViewState) -> None:
        document, code = view_state.document.built_in, self.session.code
        reveal(self.own, code is not None)
        self.own_name.show_text(tr("Your code: {name}", name=code.path.name) if code else "")
        self.choices[document.model].setChecked(True)
        others = [
            (model, translated(model.title)) for model in self.choices if model not in MAIN_MODELS
        ]
        self.more.offer(others, document.model)
        reveal(self.more, bool(others))
        if document.model not in self.forms:
            form = Form(self.session, type(document.settings), with_settings)
            self.forms[document.model] = form
            self.column.addWidget(form)
        for model, form in self.forms.items():
            reveal(form, model is document.model)
        self.forms[document.model].show_settings(document.settings, automatic_settings(view_state))

    def _choose(self, model: Model) -> None:
        self.session.edit(self.session.document.with_model(model), tr("Model"))


def automatic_settings(view_state: ViewState) -> dict[str, float]:
    if view_state.frame is None or view_state.frame.document.model is not view_state.document.model:
        return {}
    return view_state.moment.learner.automatic_settings()
