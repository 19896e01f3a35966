"""The Steps view: the textbook's table of a run. A click on a row goes to that step."""

from time import perf_counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLabel, QWidget

from playground.core.frame import Frame, Moment
from playground.core.work import Job
from playground.explain.step_table import StepRows, heading_text, moment_at
from playground.i18n import tr, translated
from playground.pictures.diagram import nothing_yet
from playground.pictures.tabs import StepsTab
from playground.pictures.theme import TEXT_PIXELS, faded
from playground.pictures.view_state import ViewState
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip
from playground.plots.views.panel import LinkedView
from playground.plots.views.text_table import TextTable

WIDTH = 4  # The most weights, or α, to list
SLICE = 0.004  # Seconds for which rows are worked out, between two frames
KEPT = 2_000  # Rows
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class StepsTable(QAbstractTableModel):
    """It ends at the furthest step that has been on show, so it gives no later one away."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.source: StepRows | None = None
        self.furthest: Frame | None = None
        self.texts: dict[int, list[str]] = {}
        self.present = -1

    def follow(self, frame: Frame | None) -> None:
        old = self.furthest
        if not (frame and old and frame.moment.part in [moment.part for moment in old.moments]):
            self.beginResetModel()
            self.source = StepRows(frame, WIDTH) if frame else None
            self.furthest, self.texts = frame, {}
            self.endResetModel()
        elif frame.step > old.step:
            self.beginInsertRows(QModelIndex(), self.row_of(old.step) + 1, self.row_of(frame.step))
            self.furthest = frame
            self.endInsertRows()
        self.present = self.row_of(frame.step) if frame else -1

    def row_of(self, step: int) -> int:
        return step - (self.source.first if self.source else 0)

    def step_in(self, row: int) -> int:
        return row - self.row_of(0)

    def text(self, row: int, column: int) -> str:
        """It is empty until the row has been worked out."""
        return self.texts[row][column] if row in self.texts else ""

    @guarded(0)
    def rowCount(self, parent: Index | None = None) -> int:
        return self.row_of(self.furthest.step) + 1 if self.furthest else 0

    @guarded(0)
    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.source.headings) if self.source else 0

    @guarded()
    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.text(index.row(), index.column()) if role == Role.DisplayRole else None

    @guarded()
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical or self.source is None:
            return None
        heading = self.source.headings[section]
        if role == Role.ToolTipRole:
            notes = (group.note for group in self.source.groups if heading in group.headings)
            return plain_tip(note) if (note := next(notes, "")) else None
        return heading_text(heading) if role == Role.DisplayRole else None


class StepList(TextTable):
    def __init__(self, table: StepsTable, parent: QWidget) -> None:
        super().__init__(translated(StepsTab.title), parent)
        self.table = table
        self.setModel(table)

    def text(self, row: int, column: int) -> str:
        return self.table.text(row, column)

    def row_colour(self, row: int) -> str | None:
        return faded(self.theme.step, 0.3) if row == self.table.present else None


class StepsView(LinkedView):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.table = StepsTable(self)
        self.view = view = StepList(self.table, self)
        view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.horizontalHeader().setSectionsClickable(False)
        view.clicked.connect(self._seek)
        view.activated.connect(self._seek)
        self.note = QLabel(self, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self.cells.addWidget(view, 0, 0)
        self.cells.addWidget(self.note, 0, 0)

        self._row: tuple[int, Job[Moment]] | None = None  # The one being worked out
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._fill)
        view.verticalScrollBar().valueChanged.connect(lambda: self._timer.start())
        view.verticalScrollBar().rangeChanged.connect(lambda: self._timer.start())
        self.table.modelReset.connect(self._start_anew)

    def refresh(self, view_state: ViewState) -> None:
        frame, theme, view = view_state.frame, view_state.theme, self.view
        solved = frame is not None and frame.shortcut
        view.setVisible(frame is not None and not solved)
        self.note.setVisible(view.isHidden())
        hint = tr("This is the exact solver's answer. Step back to see the steps.")
        self.note.setText(hint if solved else nothing_yet())
        view.verticalHeader().setMinimumSectionSize(1)
        view.verticalHeader().setDefaultSectionSize(theme.pixels(TEXT_PIXELS + 7))
        view.theme = theme
        self.table.follow(None if solved else frame)
        view.scrollTo(self.table.index(self.table.present, max(view.columnAt(0), 0)))
        view.viewport().update()
        self._fill()

    def _start_anew(self) -> None:
        self._row = None
        for column in range(self.table.columnCount()):
            self.view.setColumnWidth(column, self.view.horizontalHeader().sectionSizeHint(column))

    def _fill(self) -> None:
        """Work out the rows in sight, a slice at a time: a row may need many steps replayed."""
        table, view, until = self.table, self.view, perf_counter() + SLICE
        if table.source is None or table.furthest is None:
            return
        if len(table.texts) > KEPT:
            table.texts.clear()
        top, count = (
            max(view.rowAt(0), 0),
            self.height() // view.verticalHeader().defaultSectionSize(),
        )
        for row in range(top, min(top + count + 1, table.rowCount())):
            while row not in table.texts:
                if perf_counter() > until:
                    self._timer.start()
                    return
                if self._row is None or self._row[0] != row:
                    self._row = row, Job(moment_at(table.furthest, table.step_in(row)))
                if self._row[1].advance():
                    self._show(row, table.source.texts(table.step_in(row), self._row[1].result))

    def _show(self, row: int, texts: list[str]) -> None:
        """A column widens for its text, and never narrows, so that the table holds still."""
        self.table.texts[row], view = texts, self.view
        for column, text in enumerate(texts):
            width = view.fontMetrics().horizontalAdvance(text + "00")
            if width > view.columnWidth(column):
                view.setColumnWidth(column, width)
        view.viewport().update()

    def _seek(self, index: QModelIndex) -> None:
        self.sought.emit(self.table.step_in(index.row()))

    @guarded()
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._timer.start()
