"""The points as rows of a table: their values, which can be edited, and the model's numbers."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from playground.core.arrays import Floats, Ints
from playground.core.dataset import MAX_ROWS
from playground.core.document import Document
from playground.explain.numbers import number
from playground.explain.points import Column, point_columns
from playground.explain.typed import too_many_points, typed_number
from playground.i18n import tr
from playground.plots.sight import Sight
from playground.plots.tips import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable


class PointTable(QAbstractTableModel):
    """The first row is blank, for typing a new point. It is added once all its cells are filled."""

    edited = Signal(object, str)  # A document, and the edit's name
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document()
        self.columns: list[Column] = []
        self.order: Ints = np.zeros(0, np.intp)  # The data's row for each of the table's, from 1
        self._sorting = (0, Qt.SortOrder.AscendingOrder)
        self._typed: dict[int, float] = {}

    @property
    def inputs(self) -> range:
        """The table's columns that can be edited."""
        return range(1, 1 + len(self.document.data.columns) + self.document.classifies)

    def is_class(self, column: int) -> bool:
        return self.document.classifies and column == self.inputs[-1]

    def show(self, sight: Sight) -> None:
        document, frame = sight.document, sight.frame
        data = document.data
        columns = [Column("#", tr("The point's number"), data.ids.astype(float))]
        columns += [Column(name, name, data.values[:, j]) for j, name in enumerate(data.columns)]
        if document.classifies:
            labels = data.labels.astype(float)
            columns.append(Column(data.class_column, tr("Class"), labels, data.classes))
        if frame and len(frame.document.data) == len(data):
            columns += point_columns(frame, sight.view.pair)
        names = [column.name for column in columns]
        reshaped = len(data) != len(self.order) or names != [c.name for c in self.columns]
        if reshaped:
            self.beginResetModel()
            self._typed = {}
        self.document, self.columns = document, columns
        self._sort()
        if reshaped:
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorting = (column, order)
        self._sort()
        self.endResetModel()

    def _sort(self) -> None:
        column, order = self._sorting
        if self.columns:
            values: Floats = self.columns[column if column < len(self.columns) else 0].values
            falling = order == Qt.SortOrder.DescendingOrder
            self.order = np.argsort(-values if falling else values, kind="stable")

    def id_in(self, row: int) -> int | None:
        return int(self.document.data.ids[self.order[row - 1]]) if row > 0 else None

    def value(self, row: int, column: int) -> float:
        if row == 0:
            return self._typed.get(column, np.nan)
        return float(self.columns[column].values[self.order[row - 1]])

    def text(self, row: int, column: int) -> str:
        value, words = self.value(row, column), self.columns[column].words
        if value != value:
            return "+" if row == column == 0 else ""
        return words[int(value)] if words else number(value, 6 if column in self.inputs else 4)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.order) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if index.column() in self.inputs else READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (0, 3) or orientation != Qt.Orientation.Horizontal:  # The name, or its tip
            return None
        column = self.columns[section]
        return column.name if role == 0 else plain_tip(column.tip)

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self.text(index.row(), index.column())
        if role == Role.EditRole:
            value = self.value(index.row(), index.column())
            return "" if value != value else repr(value).removesuffix(".0")
        if role == Role.ToolTipRole and index.row() == 0:
            return tr("Fill in this row to add a point.")
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """A class is given by its index."""
        row, column, data = index.row(), index.column(), self.document.data
        if value == self.data(index, Role.EditRole):
            return False
        try:
            entry = typed_number(value)
        except ValueError as error:
            self.refused.emit(str(error))
            return False
        if row == 0:
            self._typed[column] = entry
            self._add()
        elif self.is_class(column):
            data = data.relabelled(self.order[row - 1 : row], int(entry))
            self.edited.emit(self.document.with_data(data), tr("Change class"))
        else:
            values = data.values[self.order[row - 1]].copy()
            values[column - 1] = entry
            data = data.moved(self.order[row - 1 : row], values)
            self.edited.emit(self.document.with_data(data), tr("Move points"))
        return True

    def _add(self) -> None:
        data = self.document.data
        if len(self._typed) < len(self.inputs):
            return
        if len(data) >= MAX_ROWS:
            self.refused.emit(too_many_points())
            return
        entries, self._typed = [self._typed[column] for column in self.inputs], {}
        label = int(entries.pop()) if self.document.classifies else 0
        self.edited.emit(self.document.with_data(data.added(entries, label)), tr("Add a point"))
