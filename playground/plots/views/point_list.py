"""The Points view: a table that sorts, edits and lights its rows."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from playground.i18n import translated
from playground.pictures.tabs import PointsTab
from playground.pictures.theme import TEXT_PIXELS, faded
from playground.pictures.view_state import ViewState
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip
from playground.plots.views.panel import LinkedView
from playground.plots.views.point_table import Index, PointTable
from playground.plots.views.text_table import TextTable

Ending = QStyledItemDelegate.EndEditHint
Key = Qt.Key


class CellEditing(QStyledItemDelegate):
    def __init__(self, table: PointTable, view: "PointSheet") -> None:
        super().__init__(view)
        self.table, self.view = table, view

    @guarded()
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, frame=False)
        if self.table.is_class(index.column()):
            editor.setToolTip(plain_tip(", ".join(self.table.document.data.classes)))
        return editor

    @guarded(False)
    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter ends the edit at once, and goes no further. In the first row, so does Tab."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            index = self.view.currentIndex()
            adding = index.row() == 0
            if adding and event.key() == Key.Key_Escape:
                self.closeEditor.emit(editor, Ending.NoHint)
                self.view.start_again()
                return True
            if event.key() in (Key.Key_Return, Key.Key_Enter) or (
                adding and event.key() == Key.Key_Tab
            ):
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, Ending.NoHint)
                if adding:
                    self.view.setCurrentIndex(self.table.next_to_type(index.column()))
                return True
        return super().eventFilter(editor, event)


class PointSheet(TextTable):
    """As in a spreadsheet, typing edits the current cell. Those keys are then no shortcuts."""

    def __init__(self, table: PointTable, parent: QWidget) -> None:
        super().__init__(translated(PointsTab.title), parent)
        self.table = table
        self.lit: set[int] = set()
        self.used: set[int] = set()  # The ids of the points that this step has used
        self.setModel(table)
        self.setItemDelegate(CellEditing(table, self))

    def text(self, row: int, column: int) -> str:
        return self.table.text(row, column)

    def row_colour(self, row: int) -> str | None:
        point = self.table.id_in(row)
        if point is None:
            return self.theme.panel
        if point in self.lit:
            return faded(self.theme.accent, 0.22)
        return faded(self.theme.step, 0.3) if point in self.used else None

    def text_colour(self, column: int) -> str:
        return self.theme.ink if column in self.table.inputs else self.theme.muted

    @guarded(False)
    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent):
            if event.key() == Key.Key_Escape and self.currentIndex().row() == 0:
                self.start_again()
            if self._types(event):
                event.accept()
                return True
        return super().event(event)

    @guarded()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if self._types(event) and index.row() <= 0 and index.column() not in self.table.inputs:
            self.setCurrentIndex(self.table.next_to_type(0))
        super().keyPressEvent(event)

    def start_again(self) -> None:
        """Drop the row that is being typed."""
        self.table.forget_typed()
        self.setCurrentIndex(self.table.next_to_type(0))

    def _types(self, event: QKeyEvent) -> bool:
        text, index = event.text(), self.currentIndex()
        if not text or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if index.row() == 0 and self.table.is_class(index.column()) and text.isalpha():
            return True
        return text in "0123456789+-−.([" and (
            index.row() <= 0 or index.column() in self.table.inputs
        )


class PointsView(LinkedView):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.table = PointTable(self)
        self.table.edited.connect(self.edited)
        self.table.refused.connect(self.refused)
        view = self.view = PointSheet(self.table, self)
        view.cramped.connect(self._widen, Qt.ConnectionType.QueuedConnection)
        self.table.modelReset.connect(self._size_columns)  # After the view has reset its own
        view.setMouseTracking(True)
        view.horizontalHeader().setMinimumSectionSize(20)
        view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        view.setSortingEnabled(True)
        view.entered.connect(self._entered)
        view.clicked.connect(self._clicked)
        view.viewport().installEventFilter(self)
        self.pair = QLabel(self, textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=3)
        self.pair.hide()
        self.cells.addWidget(self.pair)
        self.cells.addWidget(view)

    def refresh(self, view_state: ViewState) -> None:
        restyled = self.view.theme != view_state.theme or not self.view.styleSheet()
        self.view.theme = view_state.theme
        names = [column.name for column in self.table.columns]
        self.table.show(view_state)
        self.pair.setText(view_state.of_which_pair())
        self.pair.setVisible(bool(self.pair.text()))
        if names != [column.name for column in self.table.columns]:
            self._size_columns()
        if restyled:
            self.view.setStyleSheet(f"font-size: {view_state.theme.pixels(TEXT_PIXELS - 1)}px")
            self._size_columns()
        used = (
            view_state.frame.document.data.ids[view_state.moment.used_rows]
            if view_state.frame
            else ()
        )
        self.view.used = set(map(int, used))

    def light(self, view_state: ViewState) -> None:
        self.view.lit = set(view_state.lit.tolist())
        if view_state.hovered is not None and not self.view.underMouse():
            ids = self.table.document.data.ids[self.table.order]
            for row in np.flatnonzero(ids == view_state.hovered).tolist():
                with QSignalBlocker(self.view):  # Or Qt says that another row has been entered.
                    self.view.scrollTo(self.table.index(row + 1, max(self.view.columnAt(0), 0)))
        self.view.viewport().update()

    @guarded(False)
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.pointed.emit(None)
        return False

    def _entered(self, index: QModelIndex) -> None:
        self.pointed.emit(self.table.id_in(index.row()))

    def _clicked(self, index: QModelIndex) -> None:
        point = self.table.id_in(index.row())
        if point is None:
            cell = index if index.column() in self.table.inputs else self.table.next_to_type(0)
            self.view.setCurrentIndex(cell)
            self.view.edit(cell)
        else:
            self.chosen.emit([point])

    def _size_columns(self) -> None:
        """By the first rows. A column widens later if it must, and never narrows."""
        metrics, table = self.view.fontMetrics(), self.table
        self.view.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        rows = range(1, min(table.rowCount(), 12 if len(table.columns) < 50 else 2))
        for k, column in enumerate(table.columns):
            texts = ["00", column.name + " ", *(column.words or (table.text(r, k) for r in rows))]
            self.view.setColumnWidth(k, 0)
            self._widen(k, max(map(metrics.horizontalAdvance, texts)))

    def _widen(self, column: int, text_width: int) -> None:
        width = min(text_width, 16 * self.view.fontMetrics().horizontalAdvance("0")) + 10
        if width > self.view.columnWidth(column):
            self.view.setColumnWidth(column, width)
