"""The pinned results, each on a canvas of its own, with its own points."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from playground.core.declarations import declared
from playground.core.document import Document
from playground.core.frame import Frame
from playground.explain.names import summary
from playground.explain.numbers import number
from playground.explain.readout import score_line
from playground.i18n import translated
from playground.pictures.overlays import Overlay
from playground.pictures.view_state import ViewState
from playground.plots.canvas import Canvas
from playground.plots.guard import guarded
from playground.window.controls import column, label


def alone(frame: Frame, view_state: ViewState) -> ViewState:
    """A pinned result as the only thing on a canvas, within the same bounds as the others."""
    overlays = view_state.view.overlays - {Overlay.LEGEND, Overlay.PREVIOUS, Overlay.ARROW}
    view = replace(view_state.view, overlays=overlays, pins=(), line=None, probe=None, pair=None)
    weights, support = frame.of_pair(None).weights, frame.support_ids(None)
    return ViewState(frame.document, view, view_state.theme, frame, weights, support)


def caption(frame: Frame, among: tuple[Frame, ...]) -> str:
    """What sets it apart from the others, and its scores."""
    return "\n".join(filter(None, (_difference(frame.document, among), score_line(frame))))


def _difference(document: Document, among: tuple[Frame, ...]) -> str:
    others, own = [frame.document for frame in among], document.settings
    if any(other.model is not document.model for other in others):
        return translated(document.model.title)
    values = {
        translated(declared(own)[name].label): getattr(own, name)
        for name in own.in_use()
        if any(getattr(other.settings, name) != getattr(own, name) for other in others)
    }
    if len(values) == 1 and isinstance(value := next(iter(values.values())), float | int):
        return f"{next(iter(values))} = {number(value)}"
    return summary(document) if values else ""


class SideBySide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.cells: list[tuple[QWidget, QLabel, Canvas]] = []
        self._view_state: ViewState | None = None

    def draw(self, view_state: ViewState) -> None:
        self._view_state, pins = view_state, view_state.pins
        if not self.isVisible():
            return
        while len(self.cells) < len(pins):
            self._add_cell()
        for k, (cell, title, canvas) in enumerate(self.cells):
            cell.setVisible(k < len(pins))
            if k < len(pins):
                title.setText(caption(pins[k], pins))
                canvas.draw(alone(pins[k], view_state))
        for k in (0, 1):
            self.grid.setColumnStretch(k, len(pins) > k)
            self.grid.setRowStretch(k, len(pins) > 2 * k)

    def _add_cell(self) -> None:
        cell, title, canvas = QWidget(), label(), Canvas()
        title.setWordWrap(True)
        title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(title, canvas)
        layout.setStretchFactor(canvas, 1)
        cell.setLayout(layout)
        self.grid.addWidget(cell, *divmod(len(self.cells), 2))
        self.cells.append((cell, title, canvas))

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        if self._view_state:
            self.draw(self._view_state)
