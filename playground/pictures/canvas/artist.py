"""Puts the canvas's layers in order."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Ints
from playground.core.document import Document
from playground.core.frame import Frame
from playground.explain.numbers import number
from playground.explain.point_columns import axis_titles
from playground.i18n import tr
from playground.pictures.canvas.annotations import hand_marks, pin_marks, probe_marks
from playground.pictures.canvas.classifier import ClassifierLayers
from playground.pictures.canvas.labels import untangled
from playground.pictures.canvas.layers import Layers
from playground.pictures.canvas.plane import Plane
from playground.pictures.canvas.practice import practice_marks
from playground.pictures.canvas.projection import (
    is_projected,
    projection,
    projection_switch,
    projection_title,
)
from playground.pictures.canvas.regressor import RegressorLayers
from playground.pictures.diagram import Fitted
from playground.pictures.emphasis import lit
from playground.pictures.marks import Mark, Picture, Scale, Stroke, Targets, Texts, curves
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.point_marks import point_dots, point_size, tags, thinned, thinning_note
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport


def layers_of(document: Document) -> type[Layers]:
    return document.model.canvas or (ClassifierLayers if document.classifies else RegressorLayers)


def overlays(document: Document) -> tuple[OverlayOption, ...]:
    switch = projection_switch(document)
    return (*([switch] if switch else []), *layers_of(document).overlays(document), Overlay.LEGEND)


class CanvasArtist:
    """It keeps what the next picture is likely to need again."""

    plane: Plane  # Of the last picture
    _slice: Plane

    def __init__(self) -> None:
        self.layers: Layers | None = None
        self._placed: tuple[Document | None, object] = (None, None)
        self._pinned: tuple[object, list[Mark]] = (None, [])
        self._dotted: tuple[object, list[Mark]] = (None, [])

    def picture(self, view_state: ViewState) -> Fitted:
        document = view_state.document
        if self._placed[0] is not document or self._placed[1] != view_state.view.cut:
            self._placed = document, view_state.view.cut
            self._slice = Plane(document, view_state.view.cut)
        across, up = (
            Scale(title, first_day=document.data.first_day(column))
            for title, column in zip(axis_titles(document), document.axes, strict=True)
        )
        if is_projected(view_state):
            self.plane, bounds = projection(view_state, self._slice)
            across = Scale(projection_title(document))
        else:
            self.plane, bounds = self._slice, self._slice.bounds(view_state.view.bounds)
        blank = Picture(bounds, (), across, Scale(names=()) if self.plane.is_line else up)
        equal = self.plane.has_equal_scales(bounds)
        blank = replace(blank, legend=view_state.shows(Overlay.LEGEND), equal_scales=equal)

        def draw(mapping: Viewport) -> Picture:
            return self._picture(view_state, replace(blank, bounds=mapping.bounds), mapping)

        return Fitted(blank, draw)

    def _layers(
        self, view_state: ViewState, frame: Frame | None, mapping: Viewport
    ) -> Layers | None:
        """None for a frame whose columns or task are not those on the canvas."""
        if frame is None or frame.document.data.columns != view_state.document.data.columns:
            return None
        if frame.document.axes != view_state.document.axes:
            return None
        if frame.document.classifies != view_state.document.classifies:
            return None
        return layers_of(frame.document)(view_state, frame, self.plane, mapping)

    def _picture(self, view_state: ViewState, blank: Picture, mapping: Viewport) -> Picture:
        document, view = view_state.document, view_state.view
        data, xy = document.data, self.plane.xy
        layers = self.layers = self._layers(view_state, view_state.frame, mapping)
        many = layers is not None and len(layers.frame.moments) > 1 and not view_state.overview
        pair = view_state.moment.part.pair if many else None
        rows = thinned(data.ids)
        if view.practice:
            self.layers = None  # Whoever asks them about a point would learn the answer.
            marks = [*practice_marks(layers), *self._points(view_state, rows, pair)]
            marks = untangled(marks, xy, point_size(len(xy)), mapping, view_state.theme.scale)
            targets = Targets(data.ids[rows], xy[rows])
            return replace(blank, marks=marks, targets=targets, notes=self._slice_note())

        marks = layers.under() if layers else []
        marks += [] if self.plane.projected else self._comparisons(view_state, mapping)
        marks += self._points(view_state, rows, pair)
        marks += layers.over() if layers else []
        if view.line:
            marks += hand_marks(view_state, view.line, mapping)
        if view.probe:
            marks += probe_marks(view_state, view.probe, layers)
        if layers and layers.frame.has_answer and view_state.symbol:
            meant = lit(layers.meaning(view_state.symbol), view_state.theme)
            said = {text for mark in marks if isinstance(mark, Texts) for text in mark.texts}
            marks += [m for m in meant if not (isinstance(m, Texts) and said >= set(m.texts))]
        marks = untangled(marks, xy, point_size(len(xy)), mapping, view_state.theme.scale)

        notes = [view_state.advice] if view_state.obstacle else []
        notes += [*self._slice_note(), *thinning_note(len(rows), len(data))]
        return replace(
            blank,
            marks=marks,
            targets=Targets(data.ids[rows], xy[rows]),
            notes=[*notes, *(layers.notes if layers else ())],
            title=view_state.of_which_pair() if pair else "",
        )

    def _comparisons(self, view_state: ViewState, mapping: Viewport) -> list[Mark]:
        """The pinned results, which seldom change, and the optimum."""
        document, view = view_state.document, view_state.view
        plane = (view.cut, view.pair, document.axes, document.classifies)
        key = (view_state.pins, mapping, view_state.theme, plane)
        if key != self._pinned[0]:
            pinned = (self._layers(view_state, frame, mapping) for frame in view_state.pins)
            pairs = zip(pinned, view_state.theme.pins, strict=False)
            self._pinned = key, [m for pin, colour in pairs if pin for m in pin_marks(pin, colour)]
        marks = list(self._pinned[1])
        if self.layers and self.layers.shows(Overlay.OPTIMUM):
            best = self._layers(view_state, view_state.best, mapping)
            stroke = Stroke(view_state.theme.best, 2, 6, tr("optimum"))
            marks.append(curves(best.result() if best else [], stroke))
        return marks

    def _points(
        self, view_state: ViewState, rows: Ints, pair: tuple[int, int] | None
    ) -> list[Mark]:
        """The selected points are apart from the rest, which hold still while those are dragged."""
        document, xy, theme = view_state.document, self.plane.xy, view_state.theme
        key = (self.plane, theme, pair, view_state.selected.tobytes())
        if key == self._dotted[0]:
            return self._dotted[1]
        size = point_size(len(xy))
        chosen = np.isin(document.data.ids[rows], view_state.selected)
        marks: list[Mark] = [
            point_dots(document, theme, xy[some], some, size=size, pair=pair, still=still)
            for some, still in ((rows[~chosen], True), (rows[chosen], False))
        ]
        marks += tags(xy, document.data.ids, size, theme)
        self._dotted = key, marks
        return marks

    def _slice_note(self) -> list[str]:
        hidden, columns = self.plane.hidden, self.plane.document.data.columns
        if not hidden or self.plane.projected:
            return []
        values = [f"{columns[c]} = {number(self.plane.origin[c], 3)}" for c in hidden[:3]]
        where = ", ".join([*values, "…"] if len(hidden) > 3 else values)
        return [tr("A slice at {where}. Marks use all features.", where=where)]
