"""The rows of a second table, with what the trained model says of each."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from playground.core.frame import Frame
from playground.core.run import END, frame_at
from playground.files import tables
from playground.files.atomic import write_atomically
from playground.files.tables import Choices, Predictions
from playground.i18n import tr
from playground.pictures.theme import Theme
from playground.window import dialogs
from playground.window.background import BackgroundTask
from playground.window.table_dialog import LoadOutcome, TableDialog


class PredictionsDialog(TableDialog):
    def __init__(self, parent: QWidget, source: Path, frame: Frame, theme: Theme) -> None:
        super().__init__(parent, source, theme, tr("Save as CSV…"))
        self.setWindowTitle(tr("Predictions for {name}", name=source.name))
        self.path, self.frame = source, frame
        self.cancel_button.setText(tr("Close"))
        self.side.addStretch(1)
        self.saving = BackgroundTask(self)
        self.saving.done.connect(self.accept)
        self.saving.failed.connect(self.error.setText)
        self.buttons.accepted.connect(self._save)
        self.training = BackgroundTask(self)
        self.training.done.connect(self._trained)
        self.finished.connect(self.training.cancel)
        if frame.status is None:  # The step on screen is only on the way to the answer.
            self.present(LoadOutcome())
            self.notes.setPlainText(tr("Training…"))
            self.training.start(frame_at(frame.document.exact or frame.document, END))
        else:
            self.read()

    def _trained(self, frame: Frame) -> None:
        self.frame = frame
        self.read()

    def use_afresh(self) -> None:
        if self.frame.status is not None:
            self.use(partial(tables.predict_table, self.frame))

    def show_outcome(self) -> None:
        made: Predictions | None = self.outcome.made
        table = made.table if made else self.outcome.table
        names = table.names if table else ()
        skipped = [row for row, value in enumerate(made.values, 1) if value is None] if made else []
        self.grid.show_table(table, Choices(names[-1] if made else None, names), tuple(skipped))
        if made:
            self.grid.point_at(0, names[-1])
            self.notes.setPlainText("\n".join([_summary(made), *made.notes]))

    def _save(self) -> None:
        table = self.outcome.made.table
        suggestion = self.path.with_name(tr("{name} predicted", name=self.path.stem) + ".csv")
        if path := dialogs.file_to_save(self, suggestion, {".csv": tr("Table")}):
            self.saving.start_in_thread(lambda: write_atomically(path, tables.table_csv(table)))


def _summary(made: Predictions) -> str:
    return tr(
        "Rows: {rows:,}. The predictions are those of the fully trained model.",
        rows=len(made.values),
    )
