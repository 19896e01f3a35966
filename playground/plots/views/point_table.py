"""The points as rows of a table: their values, which can be edited, and the model's numbers."""

from dataclasses import replace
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
from playground.explain.columns import PointColumn
from playground.explain.numbers import number
from playground.explain.point_columns import column_names, point_columns
from playground.explain.typed import too_many_points, typed_class, typed_number, typed_row
from playground.i18n import tr
from playground.models import blank_document
from playground.pictures.view_state import ViewState
from playground.plots.guard import guarded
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
        self.document = blank_document()
        self.columns: list[PointColumn] = []
        self.order: Ints = np.zeros(0, np.intp)  # The data's row for each of the table's, from 1
        self._sorting = (0, Qt.SortOrder.AscendingOrder)
        self._typed: dict[int, float] = {}

    @property
    def inputs(self) -> range:
        """The table's columns that can be edited."""
        return range(1, 1 + len(self.document.data.columns) + self.document.classifies)

    def is_class(self, column: int) -> bool:
        return self.document.classifies and column == self.inputs[-1]

    def show(self, view_state: ViewState) -> None:
        document, frame = view_state.document, view_state.frame
        data = document.data
        columns = [PointColumn("#", tr("The point's number"), data.ids.astype(float))]
        names = column_names(document)
        columns += [PointColumn(name, name, data.values[:, j]) for j, name in enumerate(names)]
        if document.classifies:
            labels = data.labels.astype(float)
            columns.append(PointColumn(data.class_column, tr("Class"), labels, data.classes))
        if frame and len(frame.document.data) == len(data):
            columns += point_columns(frame, view_state.view.pair)
        old = self.document
        if not self.columns or (names, document.classifies) != (column_names(old), old.classifies):
            self.beginResetModel()
            self.document, self.columns, self._typed = document, columns, {}
            self._sort()
            self.endResetModel()
            return
        # A reset would close the cell that is being typed in, so the table only grows or shrinks.
        if data.classes != old.data.classes or len(data) < len(old.data):
            self._typed = {}
        renamed = [c.name for c in columns] != [c.name for c in self.columns]
        self._take_columns(columns)
        have, want = len(self.order), len(data)
        if have != want:
            begin = self.beginInsertRows if want > have else self.beginRemoveRows
            begin(ROOT, min(have, want) + 1, max(have, want))
        self.document, self.columns = document, columns
        self._sort()
        if have != want:
            (self.endInsertRows if want > have else self.endRemoveRows)()
        if renamed:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(columns) - 1)

    def _take_columns(self, columns: list[PointColumn]) -> None:
        """As many as those, but empty where they are new, for the rows are still the old ones."""
        have, want = len(self.columns), len(columns)
        if want > have:
            self.beginInsertColumns(ROOT, have, want - 1)
            blank = np.full(len(self.order), np.nan)
            self.columns += [replace(column, values=blank) for column in columns[have:]]
            self.endInsertColumns()
        elif want < have:
            self.beginRemoveColumns(ROOT, want, have - 1)
            del self.columns[want:]
            self.endRemoveColumns()

    def forget_typed(self) -> None:
        """Empty the first row."""
        self._typed = {}
        self.dataChanged.emit(self.index(0, 0), self.index(0, self.inputs[-1]))

    def next_to_type(self, column: int) -> QModelIndex:
        """The first row's next empty cell from this column on, or its first if all are empty."""
        column = column if self._typed else 0
        empty = [k for k in self.inputs if k not in self._typed] or [self.inputs[0]]
        return self.index(0, next((k for k in empty if k >= column), empty[0]))

    @guarded()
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

    @guarded(0)
    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.order) + 1

    @guarded(0)
    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    @guarded(Qt.ItemFlag.NoItemFlags)
    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if index.column() in self.inputs else READ_ONLY

    @guarded()
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (0, 3) or orientation != Qt.Orientation.Horizontal:  # The name, or its tip
            return None
        column = self.columns[section]
        return column.name if role == 0 else plain_tip(column.tip)

    @guarded()
    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self.text(index.row(), index.column())
        if role == Role.EditRole and self.is_class(index.column()):
            return self.text(index.row(), index.column())
        if role == Role.EditRole:
            value = self.value(index.row(), index.column())
            return "" if value != value else repr(value).removesuffix(".0")
        if role == Role.ToolTipRole and index.row() == 0:
            return tr("Fill in this row to add a point.")
        return None

    @guarded(False)
    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, column, data = index.row(), index.column(), self.document.data
        if value == self.data(index, Role.EditRole):
            return False
        try:
            whole = typed_row(value, len(self.inputs)) if (row, column) == (0, 1) else None
            texts = dict(zip(self.inputs, whole, strict=True)) if whole else {column: value}
            entries = {k: self._parsed(k, text) for k, text in texts.items()}
        except ValueError as error:
            self.refused.emit(str(error))
            return False
        entry = entries[column]
        if row == 0:
            self._typed |= entries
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

    def _parsed(self, column: int, text: str) -> float:
        classes = self.document.data.classes
        return typed_class(text, classes) if self.is_class(column) else typed_number(text)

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
