"""What every linked view has in common."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from playground.i18n import tr, translated
from playground.pictures.diagram import Diagram, Edit, Fitted, GridCell, Seek, message, nothing_yet
from playground.pictures.geometry import Bounds
from playground.pictures.tabs import offered_tabs
from playground.pictures.view_state import ViewState
from playground.plots.drawing.plot import Plot, Pointer

TOP_RIGHT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight


class LinkedView(QWidget):
    """Draws the state that it is handed, and says what the user asks for. It changes nothing."""

    pointed = Signal(object)  # A point's id, or None
    chosen = Signal(object)  # The ids to select
    sought = Signal(int)  # A step
    edited = Signal(object, str)  # A document, and the edit's name
    previewed = Signal(object)  # The document that is pointed at, or None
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

    def reset_zoom(self) -> None:
        """Show the whole picture again."""


class DiagramView(LinkedView):
    def __init__(self, diagram: Diagram, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.diagram = diagram
        self.plots: list[Plot] = []
        self._arranged: Sequence[GridCell] = ()
        self._busy = False
        self._grip = np.zeros(2)
        # Where the user has zoomed to. A key says what a plot shows, so a zoom suits its units.
        self.zooms: dict[object, Bounds] = {}
        self._zoom_keys: dict[Plot, object] = {}
        self.reset = QToolButton(self)
        self.reset.setText(tr("Reset zoom"))
        self.reset.setProperty("role", "framed")
        self.reset.clicked.connect(self.reset_zoom)
        self.cells.addWidget(self.reset, 0, 0, 1, 2, TOP_RIGHT)

    def can_show(self, view_state: ViewState) -> bool:
        """The frame may still be that of a document to which this view does not apply."""
        documents = (view_state.document, view_state.frame.document) if view_state.frame else ()
        offered = (offered_tabs(d, view_state.view).get(self.diagram.key) for d in documents)
        return bool(documents) and all(tab is type(self.diagram) for tab in offered)

    def refresh(self, view_state: ViewState) -> None:
        ready, document = self.can_show(view_state), view_state.document
        self._arrange(self.diagram.arrangement(view_state) if ready else [(0, 0, 1, 1)])
        sizes = [(plot.width(), plot.height()) for plot in self.plots]
        pictures = self.diagram.pictures(view_state, sizes) if ready else [message(nothing_yet())]
        self._zoom_keys = {}
        for k, (plot, picture) in enumerate(zip(self.plots, pictures, strict=False)):
            fitted = Fitted.of(picture)
            blank = fitted.blank
            if blank.marks or blank.across:  # A message has neither, and cannot be zoomed.
                log = [scale and (scale.log or scale.log1p) for scale in (blank.across, blank.up)]
                key = self._zoom_keys[plot] = (k, document.model.key, document.features, *log)
                if key in self.zooms:
                    fitted = replace(fitted, blank=replace(blank, bounds=self.zooms[key]))
            plot.show_picture(plot.fit(view_state.theme, fitted))
        self.reset.setVisible(any(key in self.zooms for key in self._zoom_keys.values()))

    def reset_zoom(self) -> None:
        self.zooms = {}
        self._redraw()

    def _zoom(self, plot: Plot, bounds: Bounds) -> None:
        if plot in self._zoom_keys:
            self.zooms[self._zoom_keys[plot]] = bounds
        self._redraw()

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
        plot.left.connect(lambda: self.previewed.emit(None))
        plot.resized.connect(self._redraw)
        plot.axes.navigated.connect(partial(self._zoom, plot))
        plot.stackUnder(self.reset)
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
        if not (self.view_state and self.can_show(self.view_state)):
            return
        if not pointer.buttons:
            self.previewed.emit(self.diagram.pointed(self.view_state, pointer.xy))
        elif self.diagram.turns:
            self.diagram.turn(pointer.pixel - self._grip)
            self._grip = pointer.pixel
            self.refresh(self.view_state)
        elif isinstance(request := self.diagram.clicked(self.view_state, pointer.xy), Seek):
            self.sought.emit(request.step)

    def _redraw(self) -> None:
        if self.view_state and not self._busy:
            self.refresh(self.view_state)
