"""The preview's list of columns: each one's name, kind and role, which the user can change."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableWidget, QTableWidgetItem

from playground.files.tables import Choices, Kind, Role
from playground.files.tables.cells import as_name
from playground.files.tables.table import Column
from playground.i18n import tr
from playground.pictures.theme import Theme
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip

NAME, KIND, ROLE = range(3)
Flag, Check = Qt.ItemFlag, Qt.CheckState
PLAIN = Flag.ItemIsEnabled | Flag.ItemIsSelectable


def titles() -> dict[Kind | Role, str]:
    return {
        Kind.NUMBER: tr("Number"),
        Kind.CATEGORY: tr("Category"),
        Kind.DATE: tr("Date"),
        Kind.IDENTIFIER: tr("Identifier"),
        Kind.TEXT: tr("Free text"),
        Role.FEATURE: tr("Feature"),
        Role.TARGET: tr("Target"),
        Role.UNUSED: tr("Unused"),
    }


class ColumnList(QTableWidget):
    """A tick makes a feature, a double click renames, and a kind or a role opens its menu."""

    # Each starts with the column's name in the file.
    renamed = Signal(str, str)
    kind_chosen = Signal(str, object)
    role_chosen = Signal(str, object)

    def __init__(self, theme: Theme) -> None:
        super().__init__(0, 3)
        self.theme, self.choices = theme, Choices()
        self.shown: tuple[Column, ...] = ()
        self._rows: list[tuple[str, Kind, Role]] = []
        self.menu = QMenu(self)
        self.setAccessibleName(tr("Columns"))
        self.setHorizontalHeaderLabels([tr("Column"), tr("Kind"), tr("Role")])
        if header := self.horizontalHeaderItem(NAME):
            header.setToolTip(plain_tip(tr("Double-click a name to change it.")))
        self.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.setColumnWidth(KIND, theme.pixels(92))
        self.setColumnWidth(ROLE, theme.pixels(80))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.pixels(24))
        self.setFixedWidth(theme.pixels(350))
        self.setMinimumHeight(theme.pixels(60))
        # In the dark theme, an empty box would not be seen.
        self.setStyleSheet(f"QTableView::indicator:unchecked {{ border: 1px solid {theme.muted} }}")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.itemChanged.connect(self._edited)
        self.cellClicked.connect(self._open_menu)

    def show_columns(self, columns: tuple[Column, ...], choices: Choices) -> None:
        """Only the rows that have changed are made anew, since there may be a thousand."""
        roles = dict.fromkeys(choices.features or (), Role.FEATURE)
        rows = []
        for own in columns:
            role = Role.TARGET if own.name == choices.target else roles.get(own.name, Role.UNUSED)
            kind = own.kind
            if role is Role.TARGET and choices.regression is not None and kind is not Kind.DATE:
                kind = Kind.NUMBER if choices.regression else Kind.CATEGORY
            rows.append((choices.names.get(own.name, own.name), kind, role))
        old, self._rows, self.shown, words = self._rows, rows, columns, titles()
        with QSignalBlocker(self):
            self.setRowCount(len(rows))
            for place, (name, kind, role) in enumerate(rows):
                if old[place : place + 1] != [rows[place]]:
                    self._fill(place, [name, f"{words[kind]} ▾", f"{words[role]} ▾"], role)

    def _fill(self, place: int, texts: list[str], role: Role) -> None:
        items = [QTableWidgetItem(text) for text in texts]
        for item in items:
            item.setFlags(PLAIN)
            item.setForeground(QColor(self.theme.muted if role is Role.UNUSED else self.theme.ink))
        items[NAME].setFlags(PLAIN | Flag.ItemIsEditable | Flag.ItemIsUserCheckable)
        if role is Role.TARGET:  # It stays until another column is chosen in its place.
            items[ROLE].setText(titles()[role])
            items[ROLE].setForeground(QColor(self.theme.accent))
            items[NAME].setFlags(PLAIN | Flag.ItemIsEditable)
        items[NAME].setCheckState(Check.Checked if role is Role.FEATURE else Check.Unchecked)
        for part, item in enumerate(items):
            self.setItem(place, part, item)

    def _edited(self, item: QTableWidgetItem) -> None:
        place, ticked = item.row(), item.checkState() == Check.Checked
        name, kind, role = self._rows[place]
        if item.text() != name:
            self._rows[place] = item.text(), kind, role
            self.renamed.emit(self.shown[place].name, as_name(item.text()))
        else:
            role = Role.FEATURE if ticked else Role.UNUSED
            self._rows[place] = "", kind, role  # Whatever comes of it, the row is made anew.
            self.role_chosen.emit(self.shown[place].name, role)

    def _open_menu(self, place: int, part: int) -> None:
        _, kind, role = self._rows[place]
        if part == NAME or (part == ROLE and role is Role.TARGET):
            return
        name, words = self.shown[place].name, titles()
        signal = self.kind_chosen if part == KIND else self.role_chosen
        self.menu.clear()
        options: list[Kind | Role] = [*Kind] if part == KIND else [*Role]
        for option in options:
            entry = self.menu.addAction(words[option])
            entry.setCheckable(True)
            entry.setChecked(option in (kind, role))
            entry.triggered.connect(lambda _=False, option=option: signal.emit(name, option))
        corner = self.visualRect(self.model().index(place, part)).bottomLeft()
        self.menu.popup(self.viewport().mapToGlobal(corner))

    @guarded()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentColumn() in (KIND, ROLE):
            self._open_menu(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)
