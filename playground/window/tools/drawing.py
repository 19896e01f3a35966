"""The tools that add, move, select and erase points."""

import numpy as np
from PySide6.QtCore import Qt

from playground.core.arrays import Floats, Ints
from playground.core.dataset import MAX_ROWS
from playground.explain.typed import too_many_points
from playground.i18n import tr
from playground.pictures.geometry import distances
from playground.pictures.marks import Boxes, Dots, Glyph, Mark, Shape, Tint, places
from playground.pictures.theme import faded
from playground.plots.drawing.plot import Pointer
from playground.window.tools.edits import moved, with_new_class
from playground.window.tools.tool import Tool, ToolContext

SLIP = 3  # Pixels that the mouse may move in what is still a click
RADIUS = 22  # Of the brush and the eraser


def _add(context: ToolContext, xy: Floats, pointer: Pointer, name: str) -> bool:
    """The right button adds the other class."""
    session, data = context.session, context.session.document.data
    if len(data) + len(xy) > MAX_ROWS:
        session.told.emit(too_many_points())
        return False
    label = min(context.label, len(data.classes) - 1)
    if pointer.buttons & Qt.MouseButton.RightButton:
        data = with_new_class(data) if len(data.classes) == 1 else data
        label = (label + 1) % len(data.classes)
    data = data.added(context.canvas.plane.values(xy), label)
    session.drag(session.document.with_data(data), name)
    return True


class Mover(Tool):
    """Drags the selected points by the one that was pressed."""

    def hold(self, pointer: Pointer, point: int) -> None:
        selected = self.session.view_state.selected
        if pointer.modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.session.select(np.setxor1d(selected, [point]))
        elif point not in selected:
            self.session.select([point])
        data, xy = self.session.document.data, self.canvas.plane.xy
        self._ids: Ints = self.session.view_state.selected
        self._anchor = xy[data.rows_of([point])][0]
        self._offsets = xy[data.rows_of(self._ids)] - self._anchor
        self._grip, self._moving = pointer, False

    def carry(self, pointer: Pointer) -> None:
        self._moving |= bool(np.abs(pointer.pixel - self._grip.pixel).max() > SLIP)
        if self._moving and self.canvas.plane.projected:
            self.session.told.emit(
                tr("Here f(x) places the points. Move them in the slice, or in the Points table.")
            )
        elif self._moving and len(self._ids):
            place = self.context.tidy(self._anchor + pointer.xy - self._grip.xy)
            document = moved(self.session, self._ids, place + self._offsets)
            if document is not self.session.document:
                self.session.drag(document, tr("Move points"))


class PointTool(Mover):
    picture, key = "point", "P"
    adds_points = True

    def name(self) -> str:
        return tr("Point")

    def tip(self) -> str:
        return tr(
            "Click to add a point, and right-click for the other class. "
            "Drag a point to move it, or right-click it for a menu."
        )

    def needs_slice(self, pointer: Pointer) -> bool:
        return pointer.point is None

    def press(self, pointer: Pointer) -> None:
        self._ids, self._grip, self._moving = np.zeros(0, np.intp), pointer, False
        self._added = pointer.point is None
        if pointer.point is not None:
            self.hold(pointer, pointer.point)
        elif _add(self.context, places(self.context.tidy(pointer.xy)), pointer, tr("Add a point")):
            self.session.select([])
            self.hold(pointer, int(self.session.document.data.ids[-1]))

    def drag(self, pointer: Pointer) -> None:
        self.carry(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._added or (self._moving and len(self._ids) == 1):
            self.session.select([])


class SelectTool(Mover):
    picture, key, cursor = "select", "V", Qt.CursorShape.ArrowCursor
    _corner: Floats | None = None

    def name(self) -> str:
        return tr("Select")

    def tip(self) -> str:
        return tr("Click a point, or drag a box round several. Shift adds to the selection.")

    def press(self, pointer: Pointer) -> None:
        self._corner = pointer.xy if pointer.point is None else None
        if pointer.point is not None:
            self.hold(pointer, pointer.point)
        elif not pointer.modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.session.select([])

    def drag(self, pointer: Pointer) -> None:
        if self._corner is None:
            self.carry(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._corner is not None:
            low, high = np.sort([self._corner, pointer.xy], axis=0)
            inside = ((self.canvas.plane.xy >= low) & (self.canvas.plane.xy <= high)).all(axis=1)
            ids = self.session.document.data.ids[inside]
            self.session.select(np.append(self.session.view_state.selected, ids))

    def marks(self, pointer: Pointer, *, pressed: bool) -> list[Mark]:
        if not pressed or self._corner is None:
            return []
        tint = Tint(faded(self.canvas.theme.accent, 0.18))
        return [Boxes(places(self._corner), places(pointer.xy), tint)]


class RoundTool(Tool):
    @property
    def radius(self) -> float:
        return RADIUS * self.canvas.theme.scale

    def marks(self, pointer: Pointer, *, pressed: bool) -> list[Mark]:
        ring = Glyph(Shape.CIRCLE, 2 * RADIUS, None, self.canvas.theme.muted)
        return [Dots(places(pointer.xy), (ring,))]


class BrushTool(RoundTool):
    picture, key = "brush", "B"
    adds_points = places_things = True

    def name(self) -> str:
        return tr("Brush")

    def tip(self) -> str:
        return tr("Drag to spray points. The right button sprays the other class.")

    def press(self, pointer: Pointer) -> None:
        self._spray(pointer, 3)

    def drag(self, pointer: Pointer) -> None:
        """By the distance covered, so that a slow hand and a quick one leave the same trail."""
        count = int(np.linalg.norm(pointer.pixel - self._last) / (self.radius / 3))
        if count:
            self._spray(pointer, count, self._last)

    def _spray(self, pointer: Pointer, count: int, start: Floats | None = None) -> None:
        rng = np.random.default_rng(len(self.session.document.data))
        path = np.linspace(pointer.pixel, pointer.pixel if start is None else start, count, False)
        pixels = path + rng.normal(scale=self.radius / 2, size=(count, 2))
        self._last: Floats = pointer.pixel
        xy = self.context.tidy(self.canvas.mapping.to_data(pixels), snap=False)
        _add(self.context, xy, pointer, tr("Brush"))


class EraseTool(RoundTool):
    picture, key = "erase", "E"

    def name(self) -> str:
        return tr("Erase")

    def tip(self) -> str:
        return tr("Click or drag over points to remove them.")

    def press(self, pointer: Pointer) -> None:
        self._last = pointer.pixel
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        pixels = self.canvas.mapping.to_pixels(self.canvas.plane.xy)
        away = distances(pixels, places(self._last), places(pointer.pixel))
        self._last, document = pointer.pixel, self.session.document
        if len(rows := np.flatnonzero(away <= self.radius)):
            self.session.drag(document.with_data(document.data.without(rows)), tr("Erase"))
