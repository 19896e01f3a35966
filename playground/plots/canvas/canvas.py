"""The canvas puts its layers in order. What a click does to it is up to the window's tools."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from playground.core.arrays import Ints
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.settings import Model
from playground.explain.numbers import number
from playground.explain.points import axis_titles
from playground.files.scene import Overlay
from playground.i18n import tr
from playground.plots.canvas.annotations import hand_marks, pin_marks, probe_marks
from playground.plots.canvas.classifier import ClassifierLayers
from playground.plots.canvas.layers import Layers
from playground.plots.canvas.perceptron import PerceptronLayers
from playground.plots.canvas.plane import Plane
from playground.plots.canvas.regression import RegressionLayers
from playground.plots.canvas.svm import SvmLayers
from playground.plots.drawing.lens import Lens
from playground.plots.drawing.marks import Mark, Picture, Scale, Stroke, Targets, curves
from playground.plots.drawing.plot import Plot
from playground.plots.points import point_dots, point_size, tags, thinned, thinning_note
from playground.plots.sight import Sight

LAYERS: dict[Model, type[Layers]] = {
    Model.PERCEPTRON: PerceptronLayers,
    Model.REGRESSION: RegressionLayers,
    Model.SVM: SvmLayers,
}


def _layers_of(document: Document) -> type[Layers]:
    return LAYERS.get(document.model, ClassifierLayers)


def overlays(document: Document) -> tuple[Overlay, ...]:
    return (*_layers_of(document).overlays(document), Overlay.LEGEND)


class Canvas(Plot):
    scrolled = Signal(object)  # QWheelEvent
    pinched = Signal(float, object)  # The factor, and the pixel between the fingers

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, legend_rows=2)
        self.setAccessibleName(tr("Canvas"))
        self.sight: Sight | None = None
        self.plane = Plane(Document(), None)
        self.layers: Layers | None = None
        self._cursor: Sequence[Mark] = ()
        self._hint = ""
        self._drawing = self.picture
        self._pinned: tuple[object, list[Mark]] = (None, [])
        self.resized.connect(self._redraw)

    def draw(self, sight: Sight) -> None:
        old, self.sight = self.sight, sight
        if sight.same_but_for_lights(old) and old and np.array_equal(old.selected, sight.selected):
            self._finish()
        else:
            self._redraw()

    def show_cursor(self, marks: Sequence[Mark]) -> None:
        """Marks of the tool in hand, on top of everything."""
        if marks or self._cursor:
            self._cursor = marks
            self._finish()

    def show_hint(self, hint: str) -> None:
        if hint != self._hint:
            self._hint = hint
            self._finish()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scrolled.emit(event)

    def viewportEvent(self, event: QEvent) -> bool:
        zooming = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == zooming:
            pixel = np.array([event.position().x(), event.position().y()])
            self.pinched.emit(max(1 + event.value(), 0.1), pixel)
            return True
        return bool(super().viewportEvent(event))

    def _redraw(self) -> None:
        sight = self.sight
        if sight is None:
            return
        document = sight.document
        if self.plane.document is not document or self.plane.cut != sight.view.cut:
            self.plane = Plane(document, sight.view.cut)
        across, up = (
            Scale(title, first_day=document.data.first_day(column))
            for title, column in zip(axis_titles(document), document.axes, strict=True)
        )
        bounds = self.plane.bounds(sight.view.bounds)
        blank = Picture(bounds, (), across, Scale(names=()) if self.plane.is_line else up)
        blank = replace(blank, legend=sight.shows(Overlay.LEGEND))

        def draw(box: QRectF) -> Picture:
            equal = self.plane.has_equal_scales(bounds)
            shown = bounds.with_equal_scales(box.width(), box.height()) if equal else bounds
            self._drawing = self._picture(sight, replace(blank, bounds=shown), Lens(shown, box))
            return self._drawing

        topic = (document.model, sight.view.overlays, len(sight.pins), sight.frame is None)
        self.compose(sight.theme, draw, blank, topic)
        self._finish()

    def _finish(self) -> None:
        """Add what follows the mouse. It costs next to nothing, unlike the rest."""
        sight, drawing = self.sight, self._drawing
        if sight is None:
            return
        marks = [*drawing.marks, *self._cursor]
        if self.layers and sight.hovered is not None:
            for row in self.layers.data.rows_of([sight.hovered]).tolist():
                marks += self.layers.hovering(row)
        hint = [self._hint] if self._hint and not sight.obstacle else []
        self.picture = replace(drawing, marks=marks, notes=[*hint, *drawing.notes])
        self.lit = sight.lit
        self.viewport().update()

    def _layers(self, sight: Sight, frame: Frame | None, lens: Lens) -> Layers | None:
        """None for a frame whose columns are not those on the canvas."""
        if frame is None or frame.document.data.columns != sight.document.data.columns:
            return None
        if frame.document.axes != sight.document.axes:
            return None
        return _layers_of(frame.document)(sight, frame, self.plane, lens)

    def _picture(self, sight: Sight, blank: Picture, lens: Lens) -> Picture:
        document, view = sight.document, sight.view
        data, xy = document.data, self.plane.xy
        layers = self.layers = self._layers(sight, sight.frame, lens)
        many = layers is not None and len(layers.frame.moments) > 1 and not sight.overview
        pair = sight.moment.part.pair if many else None
        rows = thinned(data.ids)

        marks = layers.under() if layers else []
        marks += self._comparisons(sight, lens)
        marks += self._points(sight, rows, pair)
        marks += layers.over() if layers else []
        if view.line:
            marks += hand_marks(sight, view.line, lens)
        if view.probe:
            marks += probe_marks(sight, view.probe, layers)

        notes = [sight.advice] if sight.obstacle else []
        notes += [*self._slice_note(), *thinning_note(len(rows), len(data))]
        return replace(
            blank,
            marks=marks,
            targets=Targets(data.ids[rows], xy[rows]),
            notes=[*notes, *(layers.notes if layers else ())],
            title=sight.of_which_pair() if pair else "",
        )

    def _comparisons(self, sight: Sight, lens: Lens) -> list[Mark]:
        """The pinned results, which seldom change, and the optimum."""
        document, view = sight.document, sight.view
        key = (sight.pins, lens, sight.theme, view.cut, view.pair, document.axes)
        if key != self._pinned[0]:
            pinned = (self._layers(sight, frame, lens) for frame in sight.pins)
            pairs = zip(pinned, sight.theme.pins, strict=False)
            self._pinned = key, [pin_marks(layers, colour) for layers, colour in pairs if layers]
        marks = list(self._pinned[1])
        if self.layers and self.layers.shows(Overlay.OPTIMUM):
            best = self._layers(sight, sight.best, lens)
            stroke = Stroke(sight.theme.best, 2, 6, tr("optimum"))
            marks.append(curves(best.result() if best else [], stroke))
        return marks

    def _points(self, sight: Sight, rows: Ints, pair: tuple[int, int] | None) -> list[Mark]:
        """The selected points are apart from the rest, which hold still while those are dragged."""
        document, xy, theme = sight.document, self.plane.xy, sight.theme
        size = point_size(len(xy))
        chosen = np.isin(document.data.ids[rows], sight.selected)
        marks: list[Mark] = [
            point_dots(document, theme, xy[some], some, size=size, pair=pair, still=still)
            for some, still in ((rows[~chosen], True), (rows[chosen], False))
        ]
        marks += tags(xy, document.data.ids, size, theme)
        return marks

    def _slice_note(self) -> list[str]:
        hidden, columns = self.plane.hidden, self.plane.document.data.columns
        if not hidden:
            return []
        values = [f"{columns[c]} = {number(self.plane.origin[c], 3)}" for c in hidden[:3]]
        where = ", ".join([*values, "…"] if len(hidden) > 3 else values)
        return [tr("A slice at {where}. Marks use all features.", where=where)]
