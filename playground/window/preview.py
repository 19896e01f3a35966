"""A table as it was read, with every choice about it open to change."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QWidget,
)

from playground.files import tables
from playground.files.errors import FileError
from playground.files.tables import CellError, Choices, Loaded, Reading, Table
from playground.i18n import tr
from playground.plots.theme import Theme
from playground.window.background import Threaded
from playground.window.controls import Picker, column, label, row
from playground.window.preview_cells import Grid

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK, GB18030",
    "big5": "Big5",
    "shift_jis": "Shift JIS",
    "euc-kr": "EUC-KR",
    **{f"cp{page}": f"Windows-{page}" for page in range(1250, 1259)},
}
Check, Role = Qt.CheckState, QDialogButtonBox.ButtonRole


@dataclass(frozen=True)
class Outcome:
    table: Table | None = None
    sheets: tuple[str, ...] = ()
    choices: Choices = field(default_factory=Choices)  # With the defaults that could be found
    loaded: Loaded | None = None
    error: FileError | None = None


@dataclass
class Attempt:
    """One try at loading, which runs on the worker's thread."""

    share: float = 0.0  # Read so far
    wanted: bool = True

    def run(
        self, source: Path | str, reading: Reading, choices: Choices, table: Table | None
    ) -> Outcome:
        try:
            table = table or tables.read_table(source, reading, self._report)
        except FileError as error:
            sheets = tables.sheets_in(source) if isinstance(source, Path) else ()
            return Outcome(sheets=sheets, error=error)
        try:
            loaded = tables.load(table, choices)
        except FileError as error:
            return Outcome(table, table.sheets, tables.proposed(table, choices), error=error)
        return Outcome(table, table.sheets, loaded.choices, loaded)

    def _report(self, share: float) -> None:
        if not self.wanted:
            raise CancelledError
        self.share = share


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, source: Path | str, name: str, theme: Theme) -> None:
        """`source` is a file, or pasted text."""
        super().__init__(parent)
        self.setWindowTitle(tr("Open {name}", name=name))
        self.source = source
        self.reading, self.choices, self.outcome = Reading(), Choices(), Outcome()
        self.form, self.pickers = QFormLayout(), {}
        for key, title in (
            *(("sheet", tr("Sheet")), ("separator", tr("Separator")), ("header", tr("Header"))),
            *(("decimal", tr("Decimal mark")), ("encoding", tr("Encoding"))),
            *(("target", tr("Target")), ("regression", tr("Task")), ("positive", tr("Positive"))),
        ):
            picker = self.pickers[key] = Picker(title)
            picker.setMinimumWidth(theme.pixels(160))
            picker.picked.connect(partial(self._choose, key))
            self.form.addRow(title, picker)
        self.features = QListWidget()
        self.features.setUniformItemSizes(True)
        self.features.setAccessibleName(tr("Features"))
        self.features.setMaximumWidth(theme.pixels(290))
        self.features.setMinimumHeight(theme.pixels(40))
        self.features.itemChanged.connect(self._choose_features)
        self.all_button = QPushButton(tr("Tick all"), autoDefault=False, flat=True)
        self.none_button = QPushButton(tr("Tick none"), autoDefault=False, flat=True)
        self.all_button.clicked.connect(lambda: self._tick_all(Check.Checked))
        self.none_button.clicked.connect(lambda: self._tick_all(Check.Unchecked))
        self.grid, self.notes = Grid(theme), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName(tr("Notes"))
        self.notes.setFixedHeight(theme.pixels(90))
        self.error, self.bar = label(role="error"), QProgressBar(format=tr("Reading… %p%"))
        buttons = QDialogButtonBox()
        self.open_button = buttons.addButton(tr("Open"), Role.AcceptRole)
        self.cancel_button = buttons.addButton(tr("Cancel"), Role.RejectRole)
        self.cancel_button.setAutoDefault(False)
        self.open_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        left = column(gap=6)
        left.addLayout(self.form)
        left.addLayout(row(label(tr("Features")), None, self.all_button, self.none_button))
        left.addWidget(self.features)
        body = row(left, column(self.grid, self.notes, gap=6), gap=12)
        body.setStretch(1, 1)
        foot = row(row(self.bar, self.error), buttons, gap=12)
        foot.setStretch(0, 1)
        self.setLayout(column(body, foot, margin=12, gap=10))
        room = parent.size().boundedTo(parent.screen().availableSize()) * 0.94
        self.resize(min(theme.pixels(1040), room.width()), min(theme.pixels(580), room.height()))

        self._attempt = Attempt()
        self.worker, self._ticker = Threaded(self), QTimer(self, interval=50)
        self.worker.done.connect(self._finish)
        self._ticker.timeout.connect(lambda: self.bar.setValue(round(100 * self._attempt.share)))
        self.finished.connect(self._stop)
        self._read()

    def _choose(self, key: str, value: Any) -> None:
        if hasattr(self.reading, key):
            self.reading = replace(self.reading, **{key: value})
            self._read()
        elif key == "target":
            features = tuple(name for name in self.choices.features or () if name != value)
            self._load(Choices(value, features or None))
        elif key == "regression":
            self._load(replace(self.choices, regression=value, positive=None))
        else:
            self._load(replace(self.choices, positive=value))

    def _items(self) -> list[QListWidgetItem]:
        return [self.features.item(k) for k in range(self.features.count())]

    def _tick_all(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.features):
            for item in self._items():
                item.setCheckState(state)
        self._choose_features()

    def _choose_features(self) -> None:
        names = tuple(item.text() for item in self._items() if item.checkState() == Check.Checked)
        self._load(replace(self.choices, features=names, target=self.pickers["target"].value))

    def _read(self) -> None:
        """The columns may be others now, so the old ones go at once, with the choices of them."""
        self._show(Outcome(sheets=self.outcome.sheets))
        self._load(Choices())
        self.bar.setValue(0)
        self.bar.show()
        self._ticker.start()

    def _load(self, choices: Choices) -> None:
        self.choices = choices
        self.open_button.setEnabled(False)
        self._attempt.wanted = False
        self._attempt = Attempt()
        run, table = self._attempt.run, self.outcome.table
        self.worker.start(partial(run, self.source, self.reading, choices, table))

    def _stop(self) -> None:
        self._attempt.wanted = False
        self.worker.cancel()
        self._ticker.stop()

    def _finish(self, outcome: Outcome) -> None:
        self._ticker.stop()
        self.bar.hide()
        self._show(outcome)

    def _show(self, outcome: Outcome) -> None:
        self.outcome, table, loaded, error = outcome, outcome.table, outcome.loaded, outcome.error
        self.error.setText(str(error or ""))
        self.open_button.setEnabled(loaded is not None)
        notes = [_summary(loaded), *loaded.notes] if loaded else table.notes if table else ()
        self.notes.setPlainText("\n".join(notes))
        self._offer_reading()
        self._offer_choices()
        self.grid.show_table(table, outcome.choices, loaded.dropped if loaded else ())
        if isinstance(error, CellError):
            self.grid.point_at(error.row, error.column)

    def _offer(self, key: str, options: Sequence[tuple[Any, str]], value: Any, shown: bool) -> None:
        self.pickers[key].offer(options, value)
        self.form.setRowVisible(self.pickers[key], shown)

    def _offer_reading(self) -> None:
        table, sheets = self.outcome.table, self.outcome.sheets

        def offer(key: str, options: dict[Any, str], found: Any, shown: bool) -> None:
            """What was found in the file, unless the user has chosen."""
            chosen = getattr(self.reading, key)
            value = found if chosen is None else chosen
            extra = {} if value is None or value in options else {value: str(value).upper()}
            self._offer(
                key, [*({None: tr("From the file")} | extra | options).items()], value, shown
            )

        sheet = table.sheet if table else self.reading.sheet
        self._offer("sheet", _named(sheets), sheet, len(sheets) > 1)
        separators = {",": tr("Comma"), ";": tr("Semicolon"), "\t": tr("Tab"), " ": tr("Space")}
        offer("separator", separators | {"|": "|"}, table and table.separator, not sheets)
        headers = {True: tr("A row of names"), False: tr("None")}
        offer("header", headers, table and table.has_header, True)
        offer("decimal", {".": "1.5", ",": "1,5"}, table and table.decimal, True)
        is_text_file = isinstance(self.source, Path) and not sheets
        offer("encoding", ENCODINGS, table and table.encoding, is_text_file)

    def _offer_choices(self) -> None:
        table, loaded, choices = self.outcome.table, self.outcome.loaded, self.outcome.choices
        targets = [(None, tr("Choose…"))] if choices.target is None else []
        self._offer("target", targets + _named(table.names if table else ()), choices.target, True)
        tasks = [(None, tr("From the file")), (False, tr("Classes")), (True, tr("Regression"))]
        self._offer("regression", tasks, choices.regression, True)
        classes = loaded.data.classes if loaded and not choices.regression else ()
        self._offer("positive", _named(sorted(classes)), choices.positive, len(classes) == 2)
        pickers = self.pickers["target"], self.pickers["regression"]
        for control in (*pickers, self.all_button, self.none_button):
            control.setEnabled(table is not None)

        columns, chosen = table.columns if table else (), set(choices.features or ())
        names = [own.name for own in columns if own.numeric and own.name != choices.target]
        with QSignalBlocker(self.features):
            if names != [item.text() for item in self._items()]:
                self.features.clear()
                self.features.addItems(names)
            for name, item in zip(names, self._items(), strict=True):
                item.setCheckState(Check.Checked if name in chosen else Check.Unchecked)


def _named(names: Sequence[str]) -> list[tuple[Any, str]]:
    return [(name, name) for name in names]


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
