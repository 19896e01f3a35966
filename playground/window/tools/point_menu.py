"""The menu that a right click on a point opens."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QWidget, QWidgetAction

from playground.core.dataset import Dataset
from playground.explain.point_columns import field_name
from playground.explain.typed import typed_number
from playground.i18n import tr
from playground.pictures.palette import coloured
from playground.window.controls import described, label, literal
from playground.window.icons import class_icon
from playground.window.session import Session


class PointMenu(QMenu):
    def __init__(self, session: Session, point: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session, document = session, session.document
        data = self.data = document.data
        rows = self.rows = data.rows_of([point])
        self.addAction(self._coordinates(point))
        self.addSeparator()
        theme = coloured(session.view_state.theme, data)
        for k, name in enumerate(data.classes if document.classifies else ()):
            relabel = partial(self._edit, data.relabelled(rows, k), tr("Change class"))
            entry = self.addAction(class_icon(k, theme), literal(name), relabel)
            entry.setEnabled(bool(data.labels[rows[0]] != k))
        self.addSeparator()
        name = tr("Train on it") if data.held_out[rows[0]] else tr("Hold out for testing")
        swapped = replace(data, held_out=data.held_out ^ (data.ids == point))
        self.addAction(name, partial(self._edit, swapped, name))
        self.addAction(tr("Delete"), partial(self._edit, data.without(rows), tr("Delete")))
        session.interrupted.connect(self.close)

    def _coordinates(self, point: int) -> QWidgetAction:
        document, holder = self.session.document, QWidget()
        form = QFormLayout(holder)
        form.addRow(label(tr("Point {id}", id=point), "heading"))
        self.fields: dict[int, QLineEdit] = {}
        for column in dict.fromkeys(document.axes):
            value = np.format_float_positional(self.data.values[self.rows[0], column], trim="-")
            name = field_name(document, column)
            field = self.fields[column] = described(QLineEdit(value), name)
            field.returnPressed.connect(self._move)
            form.addRow(label(name), field)
        entry = QWidgetAction(self)
        entry.setDefaultWidget(holder)
        return entry

    def _move(self) -> None:
        values = self.data.values[self.rows]
        try:
            for column, field in self.fields.items():
                if field.isModified():
                    values[0, column] = typed_number(field.text())
        except ValueError as error:
            self.session.told.emit(str(error))
        else:
            self._edit(self.data.moved(self.rows, values), tr("Move points"))
        self.close()

    def _edit(self, data: Dataset, name: str) -> None:
        self.session.edit(self.session.document.with_data(data), name)
