"""A table as it was read, with every choice about it open to change."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from playground.files import tables
from playground.files.tables import Choices, Kind, Loaded, Role, Table
from playground.files.tables.cells import shortened
from playground.files.tables.loading import class_names
from playground.i18n import tr
from playground.pictures.theme import Theme
from playground.window.controls import label, literal, row
from playground.window.preview_columns import ColumnList
from playground.window.table_dialog import TableDialog


class PreviewDialog(TableDialog):
    def __init__(self, parent: QWidget, source: Path | str, name: str, theme: Theme) -> None:
        super().__init__(parent, source, theme, tr("Open"))
        self.setWindowTitle(tr("Open {name}", name=name))
        self.choices = self.shown = Choices()  # The user's own; and those with the defaults too
        self.add_picker("target", tr("Target"), self._choose_target)
        self.add_picker(
            "regression", tr("Task"), lambda task: self._change(regression=task, positive=None)
        )
        self.add_picker("positive", tr("Positive"), lambda name: self._change(positive=name))
        self.columns = ColumnList(theme)
        self.columns.role_chosen.connect(self._choose_role)
        self.columns.kind_chosen.connect(self._choose_kind)
        self.columns.renamed.connect(self._rename)
        self.all_button = QPushButton(tr("Tick all"), autoDefault=False, flat=True)
        self.none_button = QPushButton(tr("Tick none"), autoDefault=False, flat=True)
        self.all_button.clicked.connect(self._tick_all)
        self.none_button.clicked.connect(lambda: self._change(features=()))
        self.leave_button = QPushButton(autoDefault=False)
        self.leave_button.clicked.connect(self._leave_out_costliest)
        self.side.addLayout(row(label(tr("Features")), None, self.all_button, self.none_button))
        self.side.addWidget(self.columns)
        self.side.addWidget(self.leave_button)
        self.buttons.accepted.connect(self.accept)
        self.read()

    @property
    def loaded(self) -> Loaded | None:
        loaded: Loaded | None = self.outcome.made
        return loaded

    def use_afresh(self) -> None:
        self.choices = Choices()
        self.use_again()

    def use_again(self) -> None:
        self.use(partial(tables.load, choices=self.choices))

    def _change(self, **changes: Any) -> None:
        """The target stays, whatever would now be guessed."""
        self.choices = replace(replace(self.choices, target=self.shown.target), **changes)
        self.shown = replace(self.shown, features=changes.get("features", self.shown.features))
        self.use_again()

    def _choose_target(self, name: str | None) -> None:
        features = tuple(own for own in self.choices.features or () if own != name)
        self._change(target=name, features=features or None, regression=None, positive=None)

    def _features_with(self, name: str, wanted: bool) -> tuple[str, ...]:
        chosen = set(self.shown.features or ()) - {name} | ({name} if wanted else set())
        names = self.outcome.table.names if self.outcome.table else ()
        return tuple(own for own in names if own in chosen)

    def _choose_role(self, name: str, role: Role) -> None:
        if role is Role.TARGET:
            self._choose_target(name)
        else:
            self._change(features=self._features_with(name, role is Role.FEATURE))

    def _choose_kind(self, name: str, kind: Kind) -> None:
        kinds = {**self.choices.kinds, name: kind}
        if name == self.shown.target:
            self._change(kinds=kinds, regression=None, positive=None)
        else:
            stays = name in (self.shown.features or ()) and kind in (Kind.CATEGORY, Kind.DATE)
            self._change(
                kinds=kinds, features=self._features_with(name, stays or kind is Kind.NUMBER)
            )

    def _rename(self, name: str, new: str) -> None:
        self._change(names={**self.choices.names, name: new or name})

    def _tick_all(self) -> None:
        """But for identifiers and free text, which have to be ticked one by one."""
        usable = (Kind.NUMBER, Kind.CATEGORY, Kind.DATE)
        columns = [own for own in self.columns.shown if own.kind in usable and not own.blank]
        self._change(features=tuple(own.name for own in columns if own.name != self.shown.target))

    def _leave_out_costliest(self) -> None:
        if self.loaded and self.loaded.costly:
            self._choose_role(self.loaded.costly[0], Role.UNUSED)

    def show_outcome(self) -> None:
        table, loaded = self.outcome.table, self.loaded
        if loaded:
            self.shown = loaded.choices
            self.notes.setPlainText("\n".join([_summary(loaded), *loaded.notes]))
        else:
            self.shown = tables.proposed(table, self.choices) if table else Choices()
        table = table and tables.revised(table, self.choices)
        self._offer_target(table)
        self.columns.show_columns(table.columns if table else (), self.shown)
        self.grid.show_table(table, self.shown, loaded.dropped if loaded else ())
        self.leave_button.setVisible(bool(loaded and loaded.costly))
        if loaded and loaded.costly:
            name = literal(shortened(loaded.costly[0], 20))
            self.leave_button.setText(tr("Leave out “{name}” for its gaps", name=name))

    def _offer_target(self, table: Table | None) -> None:
        shown = self.shown
        targets = [(None, tr("Choose…"))] if shown.target is None else []
        names = [(name, shown.names.get(name, name)) for name in (table.names if table else ())]
        self.offer("target", [*targets, *names], shown.target, True)
        tasks = [(None, tr("From the file")), (False, tr("Classes")), (True, tr("Regression"))]
        self.offer("regression", tasks, shown.regression, True)

        classes = class_names(table, shown) if table else ()
        options: list[tuple[str | None, str]] = [(name, name) for name in classes]
        if len(classes) > 2:
            options = [(name, tr("{name} against the rest", name=name)) for name in classes]
            options.insert(0, (None, tr("None: keep every class")))
        self.offer("positive", options, shown.positive, len(classes) >= 2)
        pickers = self.pickers["target"], self.pickers["regression"]
        for control in (*pickers, self.all_button, self.none_button):
            control.setEnabled(table is not None)


def _summary(loaded: Loaded) -> str:
    data = loaded.data
    rows, features = f"{len(data):,}", len(data.columns) - bool(loaded.choices.regression)
    if loaded.choices.regression:
        return tr("Rows: {rows}. Features: {features}.", rows=rows, features=features)
    return tr(
        "Rows: {rows}. Features: {features}. Classes: {classes}.",
        rows=rows,
        features=features,
        classes=", ".join(data.classes),
    )
