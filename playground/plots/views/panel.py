"""What every linked view has in common."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from playground.core.document import Document
from playground.i18n import tr
from playground.plots.drawing.geometry import Bounds
from playground.plots.drawing.marks import Picture
from playground.plots.drawing.plot import Plot, Pointer
from playground.plots.sight import Sight

Cell = tuple[int, int, int, int]  # Row, column, and how many of each


class LinkedView(QWidget):
    """Draws the sight that it is handed, and says what the user asks for. It changes nothing."""

    pointed = Signal(object)  # A point's id, or None
    chosen = Signal(object)  # The ids to select
    sought = Signal(int)  # A step
    edited = Signal(object, str)  # A document, and the edit's name
    refused = Signal(str)  # Why something typed was not taken

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.sight: Sight | None = None
        self.cells = QGridLayout(self)
        self.cells.setContentsMargins(0, 0, 0, 0)
        self.cells.setSpacing(0)

    @staticmethod
    def title() -> str:
        raise NotImplementedError

    @staticmethod
    def tip() -> str:
        raise NotImplementedError

    @staticmethod
    def applies(document: Document) -> bool:
        return True

    def draw(self, sight: Sight) -> None:
        old, self.sight = self.sight, sight
        if not sight.same_but_for_lights(old) or (old and old.curve is not sight.curve):
            self.refresh(sight)
        self.light(sight)

    def refresh(self, sight: Sight) -> None:
        raise NotImplementedError

    def light(self, sight: Sight) -> None:
        """Mark the selected points, and the one under the mouse."""

    def can_show(self, sight: Sight) -> bool:
        """The frame may still be that of a document to which this view does not apply."""
        return sight.frame is not None and self.applies(sight.frame.document)


def message(text: str) -> Picture:
    return Picture(Bounds(0, 1, 0, 1), notes=[text], legend=False)


def nothing_yet() -> str:
    return tr("Nothing to show yet.")


class PlotsView(LinkedView):
    """A view that is one or more plots, in up to two rows and two columns."""

    heights = widths = (1, 1)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.plots: list[Plot] = []
        self._arranged: Sequence[Cell] = ()
        self._busy = False

    def arrangement(self, sight: Sight) -> Sequence[Cell]:
        return [(0, 0, 1, 1)]

    def paint_plots(self, sight: Sight) -> None:
        """Hand each plot its picture."""
        raise NotImplementedError

    def clicked(self, pointer: Pointer) -> None:
        point = pointer.point
        self.chosen.emit([] if point is None else [point])

    def dragged(self, pointer: Pointer) -> None:
        """The mouse has moved with a button held."""

    def refresh(self, sight: Sight) -> None:
        ready = self.can_show(sight)
        self._arrange(self.arrangement(sight) if ready else [(0, 0, 1, 1)])
        if ready:
            self.paint_plots(sight)
        else:
            self.plots[0].show_picture(sight.theme, message(nothing_yet()))

    def light(self, sight: Sight) -> None:
        for plot in self.plots:
            plot.light(sight.lit)

    def _arrange(self, cells: Sequence[Cell]) -> None:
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
            self.cells.setRowStretch(k, self.heights[k] * any(cell[0] == k for cell in cells))
            self.cells.setColumnStretch(k, self.widths[k] * any(cell[1] == k for cell in cells))
        self.cells.activate()
        self._busy = False

    def _new_plot(self) -> Plot:
        plot = Plot(self)
        plot.setAccessibleName(self.title())
        plot.pointed.connect(self.pointed)
        plot.pressed.connect(self._pressed)
        plot.moved.connect(self._moved)
        plot.resized.connect(self._resized)
        return plot

    def _pressed(self, pointer: Pointer) -> None:
        if self.sight and self.can_show(self.sight):
            self.clicked(pointer)

    def _moved(self, pointer: Pointer) -> None:
        if pointer.buttons and self.sight and self.can_show(self.sight):
            self.dragged(pointer)

    def _resized(self) -> None:
        if self.sight and not self._busy:
            self.refresh(self.sight)
