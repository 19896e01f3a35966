"""The few questions that have to be asked."""

from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from playground.i18n import tr

Button = QMessageBox.StandardButton


class Answer(Enum):
    SAVE = auto()
    DISCARD = auto()
    CANCEL = auto()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: Button) -> Button:
    box = QMessageBox(icon, tr("Hyperplane Playground"), text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def report(parent: QWidget, message: str) -> None:
    _box(parent, QMessageBox.Icon.Warning, message, Button.Ok)


def ask_to_save(parent: QWidget, name: str) -> Answer:
    text = tr("“{name}” has changes that are not saved. Save them?", name=name)
    answer = _box(
        parent, QMessageBox.Icon.Question, text, Button.Save | Button.Discard | Button.Cancel
    )
    return {Button.Save: Answer.SAVE, Button.Discard: Answer.DISCARD}.get(answer, Answer.CANCEL)


def file_to_open(parent: QWidget, folder: Path, kinds: list[str]) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), str(folder), ";;".join(kinds))
    return Path(name) if name else None


def file_to_save(parent: QWidget, suggestion: Path, kinds: dict[str, str]) -> Path | None:
    """`kinds` gives each suffix its name. A name typed without one gets the chosen kind's."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, tr("Save"), str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.selectFile(suggestion.name)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
