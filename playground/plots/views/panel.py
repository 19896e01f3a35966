"""What every linked view has in common."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from playground.i18n import translated
from playground.pictures.diagram import Diagram, Edit, Fitted, GridCell, Seek, message, nothing_yet
from playground.pictures.tabs import offered_tabs
from playground.pictures.view_state import ViewState
from playground.plots.drawing.plot import Plot, Pointer


class LinkedView(QWidget):
    """Draws the sight that it is handed, and says what the user asks for. It changes nothing."""

    pointed = Signal(object)  # A point's id, or None
    chosen = Signal(object)  # The ids to select
    sought = Signal(int)  # A step
    edited = Signal(object, str)  # A document, and the edit's name
    refused = Signal(str)  # Why something typed was not taken

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.view_state: ViewState | None = None
        self.cells = QGridLayout(self)
        self.cells.setContentsMargins(0, 0, 0, 0)
        self.cells.setSpacing(0)

    def draw(self, view_state: ViewState) -> None:
        old, self.view_state = self.view_state, view_state
        if not view_state.same_but_for_lights(old) or (old and old.curve is not view_state.curve):
            self.refresh(view_state)
        self.light(view_state)

    def refresh(self, view_state: ViewState) -> None:
        raise NotImplementedError

    def light(self, view_state: ViewState) -> None:
        """Mark the selected points, and the one under the mouse."""


class DiagramView(LinkedView):
    def __init__(self, diagram: Diagram, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.diagram = diagram
        self.plots: list[Plot] = []
        self._arranged: Sequence[GridCell] = ()
        self._busy = False
        self._grip = np.zeros(2)

    def can_show(self, view_state: ViewState) -> bool:
        """The frame may still be that of a document to which this view does not apply."""
        documents = (view_state.document, view_state.frame.document) if view_state.frame else ()
        offered = (offered_tabs(document).get(self.diagram.key) for document in documents)
        return bool(documents) and all(tab is type(self.diagram) for tab in offered)

    def refresh(self, view_state: ViewState) -> None:
        if not self.can_show(view_state):
            self._arrange([(0, 0, 1, 1)])
            self.plots[0].show_picture(view_state.theme, message(nothing_yet()))
            return
        self._arrange(self.diagram.arrangement(view_state))
        sizes = [(plot.width(), plot.height()) for plot in self.plots]
        for plot, picture in zip(
            self.plots, self.diagram.pictures(view_state, sizes), strict=False
        ):
            if isinstance(picture, Fitted):
                plot.compose(view_state.theme, picture.draw, picture.blank)
            else:
                plot.show_picture(view_state.theme, picture)

    def light(self, view_state: ViewState) -> None:
        for plot in self.plots:
            plot.light(view_state.lit)

    def _arrange(self, cells: Sequence[GridCell]) -> None:
        if cells == self._arranged:
            return
        self._arranged, self._busy = cells, True
        while len(self.plots) < len(cells):
            self.plots.append(self._new_plot())
        for plot in self.plots:
            self.cells.removeWidget(plot)
            plot.hide()
        for plot, cell in zip(self.plots, cells, strict=False):
            self.cells.addWidget(plot, *cell)
            plot.show()
        for k in (0, 1):
            self.cells.setRowStretch(
                k, self.diagram.heights[k] * any(cell[0] == k for cell in cells)
            )
            self.cells.setColumnStretch(
                k, self.diagram.widths[k] * any(cell[1] == k for cell in cells)
            )
        self.cells.activate()
        self._busy = False

    def _new_plot(self) -> Plot:
        plot = Plot(self)
        plot.setAccessibleName(translated(self.diagram.title))
        plot.pointed.connect(self.pointed)
        plot.pressed.connect(self._pressed)
        plot.moved.connect(self._moved)
        plot.resized.connect(self._resized)
        return plot

    def _pressed(self, pointer: Pointer) -> None:
        self._grip = pointer.pixel
        if self.view_state and self.can_show(self.view_state) and not self.diagram.turns:
            match self.diagram.clicked(self.view_state, pointer.xy):
                case Seek(step):
                    self.sought.emit(step)
                case Edit(document, name):
                    self.edited.emit(document, name)
                case None:
                    self.chosen.emit([] if pointer.point is None else [pointer.point])

    def _moved(self, pointer: Pointer) -> None:
        if not (pointer.buttons and self.view_state and self.can_show(self.view_state)):
            return
        if self.diagram.turns:
            self.diagram.turn(pointer.pixel - self._grip)
            self._grip = pointer.pixel
            self.refresh(self.view_state)
        elif isinstance(request := self.diagram.clicked(self.view_state, pointer.xy), Seek):
            self.sought.emit(request.step)

    def _resized(self) -> None:
        if self.view_state and not self._busy:
            self.refresh(self.view_state)
