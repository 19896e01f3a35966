"""The part of the editor that chooses a slide's panes and controls."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from playground.files.lessons import Slide
from playground.files.staging import MAX_CONTROLS, Pane, Staging
from playground.i18n import tr, translated
from playground.window.controls import Picker
from playground.window.panels.fields import SwitchField
from playground.window.teaching.presentation import Presentation
from playground.window.teaching.writing import change_slide


class StagingForm(QWidget):
    def __init__(self, presentation: Presentation) -> None:
        super().__init__()
        self.presentation, self.staging = presentation, Staging()
        self.panes = {pane: Picker(translated(pane.label)) for pane in Pane}
        self.large = Picker(tr("Large pane"), tr("The pane that gets the most room."))
        tip = tr("A setting that the class can change without leaving the slide.")
        self.controls = [Picker(tr("Large control"), tip) for _ in range(MAX_CONTROLS)]
        tip = tr("Otherwise points can be dragged, but a stray click adds none.")
        self.adds_points = SwitchField(tr("A click adds a point"), tip)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for picker in (*self.panes.values(), self.large, *self.controls):
            form.addRow(picker.accessibleName(), picker)
        form.addRow(self.adds_points)

        for pane, picker in self.panes.items():
            picker.picked.connect(partial(self._place, pane))
        self.large.picked.connect(lambda pane: self._change(large=pane))
        for picker in self.controls:
            picker.picked.connect(self._choose_controls)
        self.adds_points.chosen.connect(lambda on: self._change(adds_points=on))

    def show_slide(self, slide: Slide) -> None:
        staging = self.staging = slide.staging
        places = [((False, False), tr("Hidden")), ((True, False), tr("Shown"))]
        places += [((True, True), tr("With the answer"))] if slide.reveal else []
        for pane, picker in self.panes.items():
            shown = pane in staging.panes
            picker.offer(places, (shown, shown and bool(slide.reveal) and pane in staging.held))
        sized = [p for p in Pane if p in staging.panes and p is not Pane.NUMBERS]
        self.large.offer([(pane, translated(pane.label)) for pane in sized], staging.large)
        document = slide.scene.document
        settings = document.settings.in_use() | document.preparation.in_use()
        names = [("", tr("None")), *((n, translated(s.label)) for n, s in settings.items())]
        chosen = (*staging.controls, *[""] * MAX_CONTROLS)
        for picker, name in zip(self.controls, chosen, strict=False):
            picker.offer(names, name if name in settings else "")
        self.adds_points.show_value(staging.adds_points)

    def _place(self, pane: Pane, place: tuple[bool, bool]) -> None:
        staging = self.staging.with_pane(pane, shown=place[0], held=place[1])
        if staging.large not in staging.panes:
            staging = replace(staging, large=next((p for p in Pane if p in staging.panes), pane))
        change_slide(self.presentation, staging=staging)

    def _choose_controls(self) -> None:
        self._change(controls=tuple(dict.fromkeys(p.value for p in self.controls if p.value)))

    def _change(self, **changes: Any) -> None:
        change_slide(self.presentation, staging=replace(self.staging, **changes))
