"""A table as it was read, with every choice about it open to change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QPlainTextEdit,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from playground.files.errors import FileError
from playground.files.tables import Choices, Loaded, Reading, Table, load, read_table
from playground.i18n import tr
from playground.plots.theme import Theme, faded
from playground.window.background import Threaded
from playground.window.controls import Picker, column, label, row

ROWS, COLUMNS = 30, 60  # Of the preview
ENCODINGS = (
    "utf-8",
    "utf-16",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
    "cp1250",
    "cp1251",
    "cp1252",
)
Check = Qt.CheckState


@dataclass(frozen=True)
class Outcome:
    table: Table | None
    loaded: Loaded | None = None
    error: str = ""


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, source: Path | str, name: str, theme: Theme) -> None:
        """`source` is a file, or pasted text."""
        super().__init__(parent)
        self.setWindowTitle(tr("Open {name}", name=name))
        self.source, self.theme = source, theme
        self.reading, self.choices, self.outcome = Reading(), Choices(), Outcome(None)
        self.form, self.pickers = QFormLayout(), {}
        for field, title in (
            *(("target", tr("Target")), ("regression", tr("Task")), ("positive", tr("Positive"))),
            *(("sheet", tr("Sheet")), ("separator", tr("Separator")), ("header", tr("Header"))),
            *(("decimal", tr("Decimal mark")), ("encoding", tr("Encoding"))),
        ):
            picker = self.pickers[field] = Picker(title)
            picker.setMinimumWidth(theme.pixels(170))
            picker.picked.connect(partial(self._choose, field))
            self.form.addRow(title, picker)
        self.features = QListWidget()
        self.features.setAccessibleName(tr("Features"))
        self.features.setMaximumWidth(theme.pixels(290))
        self.features.itemChanged.connect(self._choose_features)
        self.cells = QTableWidget()
        self.cells.setAccessibleName(tr("The table as read"))
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setTabKeyNavigation(False)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName(tr("Notes"))
        self.notes.setFixedHeight(theme.pixels(90))
        self.error, self.bar = label(role="error"), QProgressBar(textVisible=False)
        Button = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(Button.Open | Button.Cancel)
        self.open_button = buttons.button(Button.Open)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        left, right = column(gap=6), column(self.cells, self.notes, gap=6)
        left.addLayout(self.form)
        left.addLayout(column(label(tr("Features")), self.features, gap=3))
        body = row(left, right, gap=12)
        body.setStretch(1, 1)
        self.setLayout(column(body, self.error, row(self.bar, None, buttons), margin=10, gap=8))
        self.resize(min(theme.pixels(900), parent.width()), min(theme.pixels(540), parent.height()))

        self._done = [0.0]  # The share read so far, which the worker's thread writes
        self.worker, self._ticker = Threaded(self), QTimer(self, interval=50)
        self.worker.done.connect(self._show)
        self._ticker.timeout.connect(lambda: self.bar.setValue(round(100 * self._done[0])))
        self._offer()
        self._work(None)

    def _choose(self, field: str, value: Any) -> None:
        if hasattr(self.reading, field):  # The columns may be others now.
            self.reading, self.choices = replace(self.reading, **{field: value}), Choices()
            self._work(None)
            return
        if field == "target":
            features = tuple(name for name in self.choices.features or () if name != value)
            self.choices = Choices(value, features or None)
        elif field == "regression":
            self.choices = replace(self.choices, regression=value, positive=None)
        else:
            self.choices = replace(self.choices, positive=value)
        self._work(self.outcome.table)

    def _choose_features(self) -> None:
        items = (self.features.item(k) for k in range(self.features.count()))
        names = tuple(item.text() for item in items if item.checkState() == Check.Checked)
        self.choices = replace(self.choices, features=names, target=self.pickers["target"].value)
        self._work(self.outcome.table)

    def _work(self, table: Table | None) -> None:
        self.open_button.setEnabled(False)
        self.bar.setVisible(table is None)
        self._ticker.start()
        report = partial(self._done.__setitem__, 0)
        self.worker.start(partial(_outcome, self.source, self.reading, self.choices, table, report))

    def _show(self, outcome: Outcome) -> None:
        self.outcome, table, loaded = outcome, outcome.table, outcome.loaded
        self._ticker.stop()
        self.bar.hide()
        self.error.setText(outcome.error)
        self.error.setVisible(bool(outcome.error))
        self.open_button.setEnabled(loaded is not None)
        self.open_button.setDefault(True)
        notes = [_summary(loaded), *loaded.notes] if loaded else table.notes if table else ()
        self.notes.setPlainText("\n".join(notes))
        self._offer()
        self._show_features()
        self._show_cells()

    def _offer(self) -> None:
        table, loaded, reading = self.outcome.table, self.outcome.loaded, self.reading
        choices = loaded.choices if loaded else self.choices
        classes = loaded.data.classes if loaded and not choices.regression else ()
        workbook = table is not None and table.sheet is not None

        def offer(field: str, options: Sequence[tuple[Any, str]], value: Any, shown: bool) -> None:
            self.pickers[field].offer(options, value)
            self.form.setRowVisible(self.pickers[field], shown)

        def found(field: str, options: list[tuple[Any, str]], value: Any, shown: bool) -> None:
            """What the file itself suggests, unless the user has chosen."""
            chosen = getattr(reading, field)
            value = value if chosen is None else chosen
            extra = [] if value is None or value in dict(options) else [(value, str(value))]
            offer(field, [(None, tr("From the file")), *extra, *options], value, shown)

        offer("target", _named(table.names if table else ()), choices.target, table is not None)
        tasks = [(False, tr("Classes")), (True, tr("Regression"))]
        offer("regression", tasks, choices.regression, table is not None)
        offer(
            "positive", _named(sorted(classes)), classes[-1] if classes else None, len(classes) == 2
        )
        sheets = table.sheets if table else [name for name, _ in self.pickers["sheet"].options]
        offer("sheet", _named(sheets), table.sheet if table else reading.sheet, len(sheets) > 1)
        separators = [(",", tr("Comma")), (";", tr("Semicolon")), ("\t", tr("Tab"))]
        separators += [(" ", tr("Space")), ("|", "|")]
        found("separator", separators, table and table.separator, not workbook)
        headers = [(True, tr("A row of names")), (False, tr("None"))]
        found("header", headers, table and table.has_header, True)
        found("decimal", [(".", "1.5"), (",", "1,5")], table and table.decimal, True)
        is_file = isinstance(self.source, Path)
        found("encoding", _named(ENCODINGS), table and table.encoding, is_file and not workbook)

    def _show_features(self) -> None:
        table, loaded = self.outcome.table, self.outcome.loaded
        choices = loaded.choices if loaded else self.choices
        names = (
            [c.name for c in table.columns if c.numeric and c.name != choices.target]
            if table
            else []
        )
        self.features.blockSignals(True)
        if names != [self.features.item(k).text() for k in range(self.features.count())]:
            self.features.clear()
            self.features.addItems(names)
        chosen = set(names if choices.features is None else choices.features)
        for k, name in enumerate(names):
            self.features.item(k).setCheckState(
                Check.Checked if name in chosen else Check.Unchecked
            )
        self.features.blockSignals(False)

    def _show_cells(self) -> None:
        """The target is tinted, and the columns that are left out are faint."""
        table, loaded = self.outcome.table, self.outcome.loaded
        columns = list(table.columns) if table else []
        columns = columns if len(columns) <= COLUMNS else [*columns[: COLUMNS - 1], columns[-1]]
        self.cells.clear()
        self.cells.setRowCount(min(table.rows, ROWS) if table else 0)
        self.cells.setColumnCount(len(columns))
        self.cells.setHorizontalHeaderLabels([own.name for own in columns])
        for j, own in enumerate(columns):
            is_target = loaded is not None and own.name == loaded.choices.target
            unused = loaded is not None and own.name not in (loaded.choices.features or ())
            for i, text in enumerate(own.cells[:ROWS]):
                item = QTableWidgetItem(text[:80])
                if is_target:
                    item.setBackground(QColor(faded(self.theme.accent, 0.15)))
                elif unused:
                    item.setForeground(QColor(faded(self.theme.muted, 0.7)))
                self.cells.setItem(i, j, item)
        self.cells.resizeColumnsToContents()


def _named(names: Sequence[str]) -> list[tuple[Any, str]]:
    return [(name, name) for name in names]


def _outcome(
    source: Path | str, reading: Reading, choices: Choices, table: Table | None, report: Any
) -> Outcome:
    try:
        table = table or read_table(source, reading, report)
        return Outcome(table, load(table, choices))
    except FileError as error:
        return Outcome(table, None, str(error))


def _summary(loaded: Loaded) -> str:
    rows, features = f"{len(loaded.data):,}", len(loaded.choices.features or ())
    if loaded.choices.regression:
        return tr("Rows: {rows}. Features: {features}.", rows=rows, features=features)
    return tr(
        "Rows: {rows}. Features: {features}. Classes: {classes}.",
        rows=rows,
        features=features,
        classes=", ".join(loaded.data.classes),
    )
