"""The keyboard's own cursor, with which every tool works without a mouse."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from playground.core.arrays import Floats
from playground.i18n import tr
from playground.pictures.marks import Dots, Glyph, Mark, Shape, places
from playground.plots.drawing.plot import Pointer
from playground.window.controls import action
from playground.window.tools.edits import moved
from playground.window.tools.tool import ToolContext

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
FINE = 5  # Moves to a cell of the grid, without snapping
PAN = 60  # Pixels


class Keyboard:
    def __init__(self, context: ToolContext, click: Callable[[Pointer], None]) -> None:
        self.context, self.session, self.canvas = context, context.session, context.canvas
        self.click = click
        self.place: Floats | None = None
        canvas, left, right = context.canvas, Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
        commands = [
            action(
                canvas, tr("Click at the cursor"), partial(self._press, left), "Return", "Enter"
            ),
            action(
                canvas, tr("Right-click at the cursor"), partial(self._press, right), "Shift+Return"
            ),
            action(canvas, tr("Previous point"), partial(self._visit, -1), "["),
            action(canvas, tr("Next point"), partial(self._visit, 1), "]"),
        ]
        for key, (across, up) in ARROWS.items():
            nudge = partial(self._nudge, np.array([across, up], float))
            shift = partial(canvas.axes.pan_by, PAN * np.array([-across, up], float))
            name = tr("Move the selected points, or else the cursor")
            commands.append(action(canvas, name, nudge, f"Shift+{key}"))
            commands.append(action(canvas, tr("Move the view"), shift, f"Ctrl+{key}"))
        for command in commands:
            command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def marks(self) -> list[Mark]:
        if self.place is None:
            return []
        theme = self.canvas.theme
        return [Dots(places(self.place), (Glyph(Shape.PLUS, 16, None, theme.accent, 1.5),))]

    def _here(self) -> Floats:
        """The cursor starts in the middle, and comes back there if it is out of sight."""
        bounds = self.canvas.mapping.bounds
        if self.place is None or (np.abs(self.place - bounds.centre) > bounds.size / 2).any():
            return self.context.tidy(bounds.centre)
        return self.place

    def _go(self, place: Floats) -> None:
        self.place = place
        self.canvas.show_cursor(self.marks())

    def _nudge(self, direction: Floats) -> None:
        steps = np.array([self.context.grid_step(axis) for axis in (0, 1)])
        move, selected = (
            direction * steps / (1 if self.context.snap else FINE),
            self.session.view_state.selected,
        )
        if not len(selected):
            self._go(self.context.tidy(self._here() + move))
            return
        xy = self.canvas.plane.xy[self.session.document.data.rows_of(selected)]
        # Adding in binary would leave 0.1 + 0.2 with a tail of digits.
        xy = np.where(direction, np.round(xy + move, 9 - int(np.log10(steps.min()))), xy)
        self.session.edit(moved(self.session, selected, xy), tr("Move points"))
        self._go(xy[0])

    def _visit(self, by: int) -> None:
        data = self.session.document.data
        if len(data):
            rows = data.rows_of(self.session.view_state.selected)
            row = (int(rows[-1]) + by if len(rows) else min(by, 0)) % len(data)
            self.session.select(data.ids[row : row + 1])
            self._go(self.canvas.plane.xy[row].copy())

    def _press(self, button: Qt.MouseButton) -> None:
        place = self._here()
        pixel = self.canvas.mapping.to_pixels(place)
        plain = Qt.KeyboardModifier.NoModifier
        self.click(Pointer(place, pixel, button, plain, self.canvas.id_at(pixel)))
        self._go(place)
