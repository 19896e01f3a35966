"""What the dialogs that read a table share: the choices of how to read it, its grid and notes."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QPlainTextEdit,
    QProgressBar,
    QWidget,
)

from playground.files import tables
from playground.files.errors import FileError
from playground.files.tables import CellError, Kind, Reading, Table
from playground.i18n import tr
from playground.pictures.theme import Theme
from playground.window.background import BackgroundTask
from playground.window.controls import Picker, column, label, row
from playground.window.preview_cells import PreviewGrid

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK, GB18030",
    "big5": "Big5",
    "cp932": "Shift JIS (Windows-932)",
    "euc-kr": "EUC-KR",
    **{f"cp{page}": f"Windows-{page}" for page in range(1250, 1259)},
}
Role = QDialogButtonBox.ButtonRole


@dataclass(frozen=True)
class LoadOutcome:
    table: Table | None = None
    sheets: tuple[str, ...] = ()
    made: Any = None  # What the dialog made of the table
    error: FileError | None = None


@dataclass
class LoadAttempt:
    """One try at reading a table and using it, which runs on the worker's thread."""

    share: float = 0.0  # Read so far
    wanted: bool = True

    def run(
        self, source: Path | str, reading: Reading, table: Table | None, use: Callable[[Table], Any]
    ) -> LoadOutcome:
        try:
            table = table or tables.read_table(source, reading, self._report)
        except FileError as error:
            sheets = tables.sheets_in(source) if isinstance(source, Path) else ()
            return LoadOutcome(sheets=sheets, error=error)
        try:
            return LoadOutcome(table, table.sheets, use(table))
        except FileError as error:
            return LoadOutcome(table, table.sheets, error=error)

    def _report(self, share: float) -> None:
        if not self.wanted:
            raise CancelledError
        self.share = share


class TableDialog(QDialog):
    def __init__(self, parent: QWidget, source: Path | str, theme: Theme, verb: str) -> None:
        """`source` is a file, or pasted text. `verb` names the main button."""
        super().__init__(parent)
        self.source, self.theme = source, theme
        self.reading, self.outcome = Reading(), LoadOutcome()
        self.form = QFormLayout()
        self.pickers: dict[str, Picker] = {}
        for key, title in (
            *(("sheet", tr("Sheet")), ("separator", tr("Separator")), ("header", tr("Header"))),
            *(("decimal", tr("Decimal mark")), ("date_order", tr("Date order"))),
            ("encoding", tr("Encoding")),
        ):
            self.add_picker(key, title, partial(self._choose_reading, key))
        self.grid, self.notes = (
            PreviewGrid(theme),
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
        )
        self.notes.setAccessibleName(tr("Notes"))
        self.notes.setFixedHeight(theme.pixels(116))
        self.error, self.bar = label(role="error"), QProgressBar(format=tr("Reading… %p%"))
        self.buttons = QDialogButtonBox()
        self.open_button = self.buttons.addButton(verb, Role.AcceptRole)
        self.cancel_button = self.buttons.addButton(tr("Cancel"), Role.RejectRole)
        self.cancel_button.setAutoDefault(False)
        self.open_button.setDefault(True)
        self.buttons.rejected.connect(self.reject)

        self.side = column(gap=6)
        self.side.addLayout(self.form)
        body = row(self.side, column(self.grid, self.notes, gap=6), gap=12)
        body.setStretch(1, 1)
        foot = row(row(self.bar, self.error), self.buttons, gap=12)
        foot.setStretch(0, 1)
        self.setLayout(column(body, foot, margin=12, gap=10))
        room = parent.size().boundedTo(parent.screen().availableSize()) * 0.94
        self.resize(min(theme.pixels(1120), room.width()), min(theme.pixels(640), room.height()))

        self._attempt = LoadAttempt()
        self.worker, self._ticker = BackgroundTask(self), QTimer(self, interval=50)
        self.worker.done.connect(self._finish)
        self._ticker.timeout.connect(lambda: self.bar.setValue(round(100 * self._attempt.share)))
        self.finished.connect(self._stop)

    def use_afresh(self) -> None:
        """Call `use`, with none of the choices that were about the last reading's columns."""
        raise NotImplementedError

    def show_outcome(self) -> None:
        raise NotImplementedError

    def add_picker(self, key: str, title: str, choose: Callable[[Any], None]) -> None:
        picker = self.pickers[key] = Picker(title)
        picker.setMinimumWidth(self.theme.pixels(160))
        picker.picked.connect(choose)
        self.form.addRow(title, picker)

    def offer(self, key: str, options: Sequence[tuple[Any, str]], value: Any, shown: bool) -> None:
        self.pickers[key].offer(options, value)
        self.form.setRowVisible(self.pickers[key], shown)

    def read(self) -> None:
        """The columns may be others now, so the old ones go at once."""
        self.present(LoadOutcome(sheets=self.outcome.sheets))
        self.use_afresh()
        self.bar.setValue(0)
        self.bar.show()
        self._ticker.start()

    def use(self, use: Callable[[Table], Any]) -> None:
        """On the worker's thread, read the table if that is still to do, and hand it to `use`."""
        self.open_button.setEnabled(False)
        self._attempt.wanted = False
        self._attempt = LoadAttempt()
        run, table = self._attempt.run, self.outcome.table
        self.worker.start_in_thread(partial(run, self.source, self.reading, table, use))

    def _choose_reading(self, key: str, value: Any) -> None:
        self.reading = replace(self.reading, **{key: value})
        if (
            key == "date_order" and self.outcome.table
        ):  # The columns stay, with the choices of them.
            table = replace(self.outcome.table, date_order=value)
            self.outcome = replace(self.outcome, table=table)
            self.use_again()
        else:
            self.read()

    def use_again(self) -> None:
        self.use_afresh()

    def _stop(self) -> None:
        self._attempt.wanted = False
        self.worker.cancel()
        self._ticker.stop()

    def _finish(self, outcome: LoadOutcome) -> None:
        self._ticker.stop()
        self.bar.hide()
        self.present(outcome)

    def present(self, outcome: LoadOutcome) -> None:
        self.outcome = outcome
        self.error.setText(str(outcome.error or ""))
        self.open_button.setEnabled(outcome.made is not None)
        self.notes.setPlainText("\n".join(outcome.table.notes if outcome.table else ()))
        self._offer_reading()
        self.show_outcome()
        if isinstance(outcome.error, CellError):
            self.grid.point_at(outcome.error.row, outcome.error.column)

    def _offer_reading(self) -> None:
        table, sheets = self.outcome.table, self.outcome.sheets

        def offer(key: str, options: dict[Any, str], found: Any, shown: bool) -> None:
            """What was found in the file, unless the user has chosen."""
            chosen = getattr(self.reading, key)
            value = found if chosen is None else chosen
            extra = {} if value is None or value in options else {value: str(value).upper()}
            self.offer(
                key, [*({None: tr("From the file")} | extra | options).items()], value, shown
            )

        sheet = table.sheet if table else self.reading.sheet
        self.offer("sheet", [(name, name) for name in sheets], sheet, len(sheets) > 1)
        is_text = bool(table.separator) if table else not sheets
        separators = {",": tr("Comma"), ";": tr("Semicolon"), "\t": tr("Tab"), " ": tr("Space")}
        offer("separator", separators | {"|": "|"}, table and table.separator, is_text)
        headers = {True: tr("A row of names"), False: tr("None")}
        offer("header", headers, table and table.has_header, is_text or bool(sheets))
        offer("decimal", {".": "1.5", ",": "1,5"}, table and table.decimal, is_text or bool(sheets))
        has_dates = any(own.kind is Kind.DATE for own in table.columns) if table else False
        orders = {"dmy": tr("Day first"), "mdy": tr("Month first")}
        offer("date_order", orders, None, has_dates)
        is_text_file = bool(table.encoding) if table else isinstance(self.source, Path) and is_text
        offer("encoding", ENCODINGS, table and table.encoding, is_text_file)
