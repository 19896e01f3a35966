"""How the data is prepared, and which part of it the canvas shows."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
from PySide6.QtWidgets import QWidget

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.settings import Preparation
from playground.explain.names import pair_name
from playground.explain.numbers import number
from playground.explain.scales import scaling_note
from playground.i18n import tr
from playground.pictures.canvas.plane import Plane
from playground.pictures.view_state import ViewState
from playground.window.controls import Caption, Slider, column, label, reveal, row
from playground.window.panels.fields import PickField
from playground.window.panels.fold import FoldButton
from playground.window.panels.form import Form
from playground.window.panels.terms import TermsPanel
from playground.window.session import Session

STOPS = 200  # Of the slider that moves the slice


class DataPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, theme = session, session.view_state.theme
        self.axes = (
            PickField(tr("Across"), tr("The column on the horizontal axis."), theme),
            PickField(
                tr("Up"), tr("The column on the vertical axis. Regression predicts it."), theme
            ),
        )
        for axis, field in enumerate(self.axes):
            field.chosen.connect(partial(self._set_axis, axis))
        fold = FoldButton(
            tr("Data"), tr("Standardise the features, add terms, or hold points out."), theme
        )
        self.form = Form(session, Preparation, Document.prepared, fold)
        self.terms = TermsPanel(session)
        fold.toggled.connect(self._draw_terms)
        self.scaling_note = label()
        self.scaling_note.setWordWrap(True)
        self.pair = PickField(tr("Pair"), tr("The two classes whose training is shown."), theme)
        self.pair.chosen.connect(lambda pair: session.look(pair=pair))

        tip = tr("The canvas cuts through the other features. Choose one, and slide the cut.")
        self.hidden, self.cut = (
            PickField(tr("Slice at"), tip, theme),
            Slider(tr("Slice at"), tip, STOPS),
        )
        self.cut_value, self.cut_row = Caption(theme.ink), QWidget()
        self.cut_value.setFixedWidth(theme.pixels(52))
        self.cut_row.setLayout(column(self.hidden, row(self.cut, self.cut_value, gap=8), gap=1))
        self.hidden.chosen.connect(lambda _: self._show_cut(session.view_state))
        self.cut.slid.connect(self._slide)
        parts = (self.form, self.terms, self.scaling_note, *self.axes, self.cut_row, self.pair)
        self.setLayout(column(*parts, gap=theme.pixels(5)))

    def draw(self, view_state: ViewState) -> None:
        document = view_state.document
        data, many = document.data, len(document.data.columns) > 2
        hidden = ["terms", *["all_features"] * (not many)]
        hidden += ["expand"] * (document.settings.term_degree > 1)
        self.form.show_settings(document.preparation_in_force, {}, hidden)
        self._draw_terms()
        self.scaling_note.setText("".join(scaling_note(document)))
        reveal(self.scaling_note, bool(self.scaling_note.text()))
        for field, chosen in zip(self.axes, document.axes, strict=True):
            reveal(field, many)
            if many:
                field.picker.offer(list(enumerate(data.columns)), chosen)
        self._show_cut(view_state)

        present = document.trained_classes() if len(data.classes) > 2 else []
        reveal(self.pair, len(present) > 2)
        if len(present) > 2:
            pairs = [(pair, pair_name(data, pair)) for pair in combinations(present, 2)]
            self.pair.picker.offer([(None, tr("All, in turn")), *pairs], view_state.view.pair)

    def _draw_terms(self) -> None:
        self.terms.draw(self.session.view_state, self.form.more.isChecked())

    def _show_cut(self, view_state: ViewState) -> None:
        plane, picker = Plane(view_state.document, view_state.view.cut), self.hidden.picker
        reveal(self.cut_row, bool(plane.hidden))
        if plane.hidden:
            chosen = picker.value if picker.value in plane.hidden else plane.hidden[0]
            picker.offer([(c, view_state.document.data.columns[c]) for c in plane.hidden], chosen)
            self.cut.show_value(int(np.abs(self._stops() - plane.origin[chosen]).argmin()))
            self.cut_value.show_text(number(plane.origin[chosen], 3))

    def _stops(self) -> Floats:
        values = self.session.document.data.values[:, self.hidden.picker.value]
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
        return np.linspace(low, high, STOPS + 1)

    def _slide(self, position: int) -> None:
        cut = Plane(self.session.document, self.session.view.cut).origin.copy()
        cut[self.hidden.picker.value] = self._stops()[position]
        self.session.look(cut=tuple(cut.tolist()))

    def _set_axis(self, axis: int, chosen: int) -> None:
        """Choosing the other axis's column swaps the two."""
        old = self.session.document
        if chosen == old.axes[axis]:
            return
        axes = list(old.axes[::-1] if chosen in old.axes else old.axes)
        axes[axis] = chosen
        document = replace(old, axes=(axes[0], axes[1]))
        bounds = Plane(document, None).fitted()
        self.session.edit(document, tr("Axes"), bounds=bounds, line=None, probe=None)
