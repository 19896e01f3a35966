"""The preview's grid. It holds the whole table, and asks only for the cells in sight."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from playground.files.tables import Choices, Kind, Table
from playground.files.tables.cells import is_missing_number
from playground.files.tables.table import Column
from playground.i18n import tr
from playground.pictures.theme import Theme, faded
from playground.plots.guard import guarded

Index = QModelIndex | QPersistentModelIndex
Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
TEXT, INK, FILL, PLACE = (
    int(role)
    for role in (Role.DisplayRole, Role.ForegroundRole, Role.BackgroundRole, Role.TextAlignmentRole)
)
RIGHT = Align.AlignRight | Align.AlignVCenter
LONGEST, WIDEST, MEASURED = 80, 220, 30  # Characters of a cell; pixels of a column; its first rows
ROOT = QModelIndex()


class PreviewCells(QAbstractTableModel):
    """The target is tinted, what is left out is faint, and a word among numbers is red."""

    def __init__(self, view: QTableView, theme: Theme) -> None:
        super().__init__(view)
        self.theme = theme
        self.columns: tuple[Column, ...] = ()
        self.names: Mapping[str, str] = {}  # Of the columns that were renamed
        self.target: str | None = None
        self.used: set[str | None] = set()
        self.dropped: set[int] = set()  # Counted from 1

    @guarded(0)
    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    @guarded(0)
    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    @guarded()
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role != TEXT:
            return None
        if orientation is Qt.Orientation.Vertical:
            return str(section + 1)
        name = self.columns[section].name if section < len(self.columns) else ""
        return self.names.get(name, name)[:LONGEST]

    @guarded()
    def data(self, index: Index, role: int = TEXT) -> Any:
        if role not in (TEXT, INK, FILL, PLACE):
            return None
        row, column = index.row(), self.columns[index.column()]
        if role == TEXT:
            return column.cells[row][:LONGEST]
        if role == PLACE:
            return RIGHT
        if role == FILL:
            return QColor(faded(self.theme.accent, 0.15)) if column.name == self.target else None
        if column.name not in self.used or row + 1 in self.dropped:
            return QColor(faded(self.theme.muted, 0.7))
        no_number = column.values is not None and np.isnan(column.values[row])
        stray = (
            no_number and column.kind is Kind.NUMBER and not is_missing_number(column.cells[row])
        )
        return QColor(self.theme.wrong) if stray else None


class PreviewGrid(QTableView):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self.cells = theme, PreviewCells(self, theme)
        self.setModel(self.cells)
        self.setAccessibleName(tr("The table as read"))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.pixels(24))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
            header.setDefaultAlignment(RIGHT)

    def show_table(self, table: Table | None, choices: Choices, dropped: tuple[int, ...]) -> None:
        cells, columns = self.cells, table.columns if table else ()
        cells.target, cells.dropped = choices.target, set(dropped)
        cells.used = {choices.target, *(choices.features or ())}
        if choices.target is None:  # Any of them may yet be chosen.
            cells.used |= {column.name for column in columns if column.values is None}
        is_new = len(columns) != len(cells.columns) or any(
            new.cells is not old.cells for new, old in zip(columns, cells.columns, strict=True)
        )
        renamed, cells.names = cells.names != choices.names, choices.names
        if is_new:
            cells.beginResetModel()
        cells.columns = columns
        if is_new:
            cells.endResetModel()
        if is_new or renamed:
            self._fit_columns()
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def point_at(self, row: int, column: str) -> None:
        index = self.cells.index(row, [own.name for own in self.cells.columns].index(column))
        self.scrollTo(index, self.ScrollHint.PositionAtCenter)

    def _fit_columns(self) -> None:
        """Qt's own way takes a second for 1,000 columns."""
        width, pixels = self.fontMetrics().horizontalAdvance, self.theme.pixels
        for k, column in enumerate(self.cells.columns):
            name = self.cells.names.get(column.name, column.name)
            longest = max(column.cells[:MEASURED], key=len)
            needed = max(width(text[:LONGEST]) for text in (name, longest))
            self.setColumnWidth(k, min(needed + pixels(20), pixels(WIDEST)))
