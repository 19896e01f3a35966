"""The dialog that sets homework for the present model, in the present conventions."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QSpinBox,
    QWidget,
)

from playground.core.document import Document
from playground.explain.names import summary
from playground.files.errors import FileError
from playground.files.exports.homework import check_folder
from playground.i18n import tr, translated
from playground.practice.exercise import exercise_kind, exercises_of
from playground.practice.problems import MOST_VARIANTS, USUAL_VARIANTS, NoProblem, template
from playground.window import dialogs
from playground.window.controls import Picker
from playground.window.filing import Filing

SEEDS = 1_000_000


@dataclass(frozen=True)
class Assignment:
    pattern: Document
    count: int
    seed: int
    folder: Path


class HomeworkDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        """Raises NoProblem."""
        super().__init__(parent)
        self.setWindowTitle(tr("Homework"))
        self.document, pattern = document.built_in, template(document)
        self.kinds = Picker(tr("Exercise"))
        offered = [(kind, translated(kind.title)) for kind in exercises_of(pattern)]
        self.kinds.offer(offered, exercise_kind(pattern))
        self.count = QSpinBox(minimum=1, maximum=MOST_VARIANTS, value=USUAL_VARIANTS)
        self.seed = QSpinBox(maximum=SEEDS, value=secrets.randbelow(SEEDS))
        self.settings = QLabel(summary(pattern), wordWrap=True)
        self.kinds.picked.connect(lambda: self.settings.setText(summary(self.pattern)))
        about = tr("Each student gets a sheet with points of their own. You get one key to all.")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(tr("Choose a folder…"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(QLabel(about, wordWrap=True))
        form.addRow(tr("Exercise"), self.kinds)
        form.addRow(tr("Settings"), self.settings)
        form.addRow(tr("Sheets"), self.count)
        form.addRow(tr("Seed"), self.seed)
        form.addRow(buttons)
        self.seed.setToolTip(tr("The same seed gives the same sheets."))

    @property
    def pattern(self) -> Document:
        return template(self.document.with_settings(method=self.kinds.value.methods[0]))


def ask_for_homework(filing: Filing) -> Assignment | None:
    """None if it is called off, or cannot be set."""
    window = filing.window
    try:
        dialog = HomeworkDialog(window, filing.session.document)
        agreed = dialog.exec()
        pattern, count, seed = dialog.pattern, dialog.count.value(), dialog.seed.value()
        dialog.deleteLater()
        if not (chosen := agreed and choose_folder(window, filing.folder)):
            return None
        check_folder(chosen, count)
    except (NoProblem, FileError) as error:
        dialogs.report(window, str(error))
        return None
    if (chosen / "key.pdf").exists() and not dialogs.ask_to_replace(window, "key.pdf"):
        return None
    return Assignment(pattern, count, seed, chosen)


def choose_folder(parent: QWidget, start: Path) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, tr("Homework"), str(start))
    return Path(chosen) if chosen else None
