"""A dialog that renames the classes, and gives them other colours."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from playground.core.dataset import Dataset
from playground.files.tables.cells import as_name
from playground.files.tables.classes import label_key
from playground.i18n import tr
from playground.pictures.palette import palette
from playground.pictures.theme import Theme
from playground.window.controls import Picker, column, described, label, row
from playground.window.icons import class_icon
from playground.window.session import Session

Role = QDialogButtonBox.ButtonRole


def colour_names() -> list[str]:
    """In the order of the theme's class colours."""
    return [
        *(tr("Orange"), tr("Blue"), tr("Green"), tr("Pink"), tr("Light blue")),
        *(tr("Red"), tr("Purple"), tr("Olive"), tr("Wine"), tr("Grey")),
    ]


class ClassEditor(QDialog):
    def __init__(self, parent: QWidget, data: Dataset, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Classes"))
        self.data, self.places = data, list(palette(data)[: len(data.classes)])
        self.names = [described(QLineEdit(name), tr("Name")) for name in data.classes]
        self.colours = [Picker(tr("Colour")) for _ in data.classes]
        for own, (name, picker) in enumerate(zip(self.names, self.colours, strict=True)):
            name.textChanged.connect(self._check)
            picker.offer(list(enumerate(colour_names())), self.places[own])
            picker.setMinimumWidth(theme.pixels(140))
            picker.picked.connect(partial(self._recolour, own))
            for place, colour in enumerate(theme.classes):
                one_colour = replace(theme, classes=(colour,) * len(theme.classes))
                picker.setItemIcon(place, class_icon(own, one_colour))
        self.error, buttons = label(role="error"), QDialogButtonBox()
        self.ok_button = buttons.addButton(tr("OK"), Role.AcceptRole)
        buttons.addButton(tr("Cancel"), Role.RejectRole).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        rows = [row(*pair, gap=8) for pair in zip(self.names, self.colours, strict=True)]
        self.setLayout(column(*rows, self.error, buttons, margin=12, gap=8))
        self.setMinimumWidth(theme.pixels(380))

    @property
    def edited(self) -> Dataset:
        """Until the user has chosen a colour, none is stored, and they follow the names."""
        same = tuple(self.places) == palette(self.data)[: len(self.places)]
        colours = self.data.colours if same else tuple(self.places)
        return replace(self.data, classes=self._typed(), colours=colours)

    def _typed(self) -> tuple[str, ...]:
        return tuple(as_name(name.text()) for name in self.names)

    def _check(self) -> None:
        names = self._typed()
        fine = all(names) and len({label_key(name, ".") for name in names}) == len(names)
        self.error.setText("" if fine else tr("Give each class a name of its own."))
        self.ok_button.setEnabled(fine)

    def _recolour(self, own: int, place: int) -> None:
        """A class that has this colour already gets the other's in exchange."""
        if place in self.places:
            other = self.places.index(place)
            self.places[other] = self.places[own]
            self.colours[other].setCurrentIndex(self.places[own])
        self.places[own] = place
        self.colours[own].setCurrentIndex(place)


def edit_classes(parent: QWidget, session: Session) -> None:
    session.commit()
    dialog = ClassEditor(parent, session.document.data, session.view_state.theme)
    if dialog.exec():
        session.edit(session.document.with_data(dialog.edited), tr("Classes"))
    dialog.deleteLater()
