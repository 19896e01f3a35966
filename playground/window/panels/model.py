"""The choice of model, and that model's settings."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from playground.core.document import Document
from playground.core.learners.descent import Descending
from playground.core.settings import Model
from playground.explain.names import model_name, model_tip
from playground.i18n import tr
from playground.plots.sight import Sight
from playground.window.controls import Policy, action, button, column, reveal, row
from playground.window.panels.form import Form
from playground.window.session import Session


class ModelPanel(QWidget):
    def __init__(self, session: Session, owner: QWidget) -> None:
        super().__init__()
        self.session, theme = session, session.sight.theme
        self.forms: dict[Model, Form] = {}
        self.choices, self.buttons, group = {}, {}, QActionGroup(self)
        for key, model in enumerate(Model, 1):
            choose, name = partial(self._choose, model), model_name(model)
            choice = action(owner, name, choose, f"Ctrl+{key}", tip=model_tip(model), checked=False)
            self.choices[model] = group.addAction(choice)
            made = self.buttons[model] = button(choice, theme)
            made.setProperty("role", "model")
            made.setSizePolicy(Policy.Expanding, Policy.Fixed)
            made.setMinimumWidth(made.fontMetrics().horizontalAdvance(name) + theme.pixels(10))
        self.column = column(row(*self.buttons.values()), gap=theme.pixels(10))
        self.setLayout(self.column)

    def draw(self, sight: Sight) -> None:
        document = sight.document
        self.choices[document.model].setChecked(True)
        if document.model not in self.forms:
            form = Form(self.session, type(document.settings), Document.with_settings)
            self.forms[document.model] = form
            self.column.addWidget(form)
        for model, form in self.forms.items():
            reveal(form, model is document.model)
        self.forms[document.model].show_settings(document.settings, _automatic(sight))

    def _choose(self, model: Model) -> None:
        self.session.edit(replace(self.session.document, model=model), tr("Model"))


def _automatic(sight: Sight) -> dict[str, float]:
    if sight.frame is None or sight.frame.document.model is not sight.document.model:
        return {}
    learner = sight.moment.learner
    if isinstance(learner, Descending):
        return {"rate": learner.rate(0), "tolerance": learner.settings.precision}
    return {"gamma": learner.problem.default_gamma} if sight.document.classifies else {}
