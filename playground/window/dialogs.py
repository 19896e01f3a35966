"""The few questions that have to be asked."""

from enum import Enum, auto
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from playground.i18n import tr, tr_count
from playground.window.unsaved import stamp_of

T = TypeVar("T")
Button = QMessageBox.StandardButton
Role = QMessageBox.ButtonRole
Icon = QMessageBox.Icon


class SaveAnswer(Enum):
    SAVE = auto()
    DISCARD = auto()
    CANCEL = auto()


class Offer(Enum):
    RECOVER = auto()
    DISCARD = auto()
    NOT_NOW = auto()


class ConflictAnswer(Enum):
    SAVE_AS = auto()
    REPLACE = auto()
    CANCEL = auto()


class _Box(QMessageBox):
    def __init__(self, parent: QWidget, icon: Icon, text: str) -> None:
        super().__init__(icon, tr("Hyperplane Playground"), text, Button.NoButton, parent)
        self.setTextFormat(Qt.TextFormat.PlainText)

    def ask(self, *choices: tuple[T, str, Role], cautious: bool = False) -> T:
        """Enter takes the first choice, and Esc the last. If `cautious`, both take the last."""
        buttons = [self.addButton(text, role) for _, text, role in choices]
        self.setDefaultButton(buttons[-1 if cautious else 0])
        self.setEscapeButton(buttons[-1])
        self.exec()
        clicked = next((k for k, b in enumerate(buttons) if b is self.clickedButton()), -1)
        self.deleteLater()
        return choices[clicked][0]


def report(parent: QWidget, message: str) -> None:
    _Box(parent, Icon.Warning, message).ask((None, tr("OK"), Role.AcceptRole))


def notify(parent: QWidget, message: str) -> None:
    """Like `report`, for news from the background: the caller does not wait."""
    box = _Box(parent, Icon.Warning, message)
    box.addButton(tr("OK"), Role.AcceptRole)
    box.finished.connect(box.deleteLater)
    box.open()


def ask_to_save(parent: QWidget, name: str) -> SaveAnswer:
    text = tr("“{name}” has changes that are not saved. Save them?", name=name)
    return _Box(parent, Icon.Question, text).ask(
        (SaveAnswer.SAVE, tr("Save"), Role.AcceptRole),
        (SaveAnswer.DISCARD, tr("Discard"), Role.DestructiveRole),
        (SaveAnswer.CANCEL, tr("Cancel"), Role.RejectRole),
    )


def ask_about_changed_file(parent: QWidget, name: str) -> ConflictAnswer:
    text = tr(
        "Another window or program has changed “{name}” since you opened or saved it here. "
        "Replacing it loses those changes.",
        name=name,
    )
    return _Box(parent, Icon.Warning, text).ask(
        (ConflictAnswer.SAVE_AS, tr("Save as…"), Role.AcceptRole),
        (ConflictAnswer.REPLACE, tr("Replace"), Role.DestructiveRole),
        (ConflictAnswer.CANCEL, tr("Cancel"), Role.RejectRole),
    )


def ask_to_replace(parent: QWidget, name: str) -> bool:
    text = tr("“{name}” exists already. Replace it?", name=name)
    return _Box(parent, Icon.Warning, text).ask(
        (True, tr("Replace"), Role.DestructiveRole),
        (False, tr("Choose another name"), Role.RejectRole),
        cautious=True,
    )


def ask_to_store(parent: QWidget, slides: list[int]) -> SaveAnswer:
    text = tr_count(
        "You have changed the canvas of slide {slides}. Store the changes in that slide?",
        "You have changed the canvas of slides {slides}. Store the changes in those slides?",
        len(slides),
        slides=", ".join(str(index + 1) for index in slides),
    )
    return _Box(parent, Icon.Question, text).ask(
        (SaveAnswer.SAVE, tr("Store"), Role.AcceptRole),
        (SaveAnswer.DISCARD, tr("Discard"), Role.DestructiveRole),
        (SaveAnswer.CANCEL, tr("Cancel"), Role.RejectRole),
    )


def ask_to_recover(parent: QWidget, work: str, waiting: int) -> Offer:
    parts = [tr("The playground stopped before this work was saved:"), work]
    if waiting:
        parts.append(
            tr_count(
                "{n} older piece of work is waiting too. It is offered next, or, if you recover "
                "this one, at the next start.",
                "{n} older pieces of work are waiting too. They are offered next, or, if you "
                "recover this one, at the next start.",
                waiting,
            )
        )
    return _Box(parent, Icon.Question, "\n\n".join(parts)).ask(
        (Offer.RECOVER, tr("Recover"), Role.AcceptRole),
        (Offer.DISCARD, tr("Discard"), Role.DestructiveRole),
        (Offer.NOT_NOW, tr("Not now"), Role.RejectRole),
    )


class ErrorMessage(_Box):
    def __init__(self, parent: QWidget, details: str) -> None:
        text = tr(
            "Something went wrong inside the playground, so training is paused. Your work is still "
            "open, and you can save it. If you report this fault, please include the details."
        )
        super().__init__(parent, Icon.Critical, text)
        self.setOption(QMessageBox.Option.DontUseNativeDialog)  # A Mac's own has no details.
        self.setDetailedText(details)
        copy = self.addButton(tr("Copy details"), Role.ActionRole)
        copy.clicked.disconnect()  # Or else it would close the message, as every button does.
        copy.clicked.connect(lambda: QApplication.clipboard().setText(self.detailedText()))
        close = self.addButton(tr("Close"), Role.RejectRole)
        self.setDefaultButton(close)
        self.setEscapeButton(close)
        self.finished.connect(self.deleteLater)

    def add(self, *details: str) -> None:
        self.setDetailedText("\n\n".join([self.detailedText(), *details]))


def file_to_open(parent: QWidget, folder: Path, kinds: list[str]) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), str(folder), ";;".join(kinds))
    return Path(name) if name else None


def file_to_save(parent: QWidget, suggestion: Path, kinds: dict[str, str]) -> Path | None:
    """`kinds` gives each suffix its name. A name typed without one gets the chosen kind's.

    The suffix is added here: GTK's dialog would have Qt add it after asking about the bare name.
    """
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, tr("Save"), str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    # GTK's dialog leaves the name's suffix as it is when another kind is chosen.
    dialog.selectFile(suggestion.name if len(kinds) == 1 else suggestion.stem)
    path = None
    while path is None and dialog.exec():
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() not in kinds:
            suffix = filters.get(dialog.selectedNameFilter(), next(iter(kinds)))
            path = path.with_name(path.name + suffix)
            if stamp_of(path) and not ask_to_replace(parent, path.name):
                path = None
    dialog.deleteLater()
    return path
