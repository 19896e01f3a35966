"""What every tool has to work with."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from playground.core.arrays import Floats
from playground.core.dataset import MAX_MAGNITUDE
from playground.core.document import Document
from playground.pictures.marks import Mark
from playground.plots.canvas import Canvas
from playground.plots.drawing.plot import REACH, Pointer
from playground.window.session import Session


@dataclass
class ToolContext:
    session: Session
    canvas: Canvas
    label: int = 1  # The class that a left click adds
    snap: bool = False

    def tidy(self, xy: Floats, *, snap: bool = True) -> Floats:
        """On the grid if that is asked for; otherwise with no more decimals than a pixel shows."""
        tidy = np.array(xy, float)
        for axis, pixel in enumerate(1 / np.abs(self.canvas.mapping.pixels_per_unit)):
            step = (
                self.grid_step(axis) if snap and self.snap else 10 ** math.floor(math.log10(pixel))
            )
            decimals = -math.floor(math.log10(step) + 1e-9)
            tidy[..., axis] = np.round(np.round(tidy[..., axis] / step) * step, decimals) + 0.0
        return tidy.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)

    def grid_step(self, axis: int) -> float:
        ticks = list(self.canvas.grid[axis])
        step = ticks[1] - ticks[0] if len(ticks) > 1 else self.canvas.mapping.bounds.size[axis] / 4
        return float(f"{step:.1g}")

    def is_near(self, pointer: Pointer, xy: Floats) -> bool:
        away = np.linalg.norm(self.canvas.mapping.to_pixels(xy) - pointer.pixel)
        return bool(away <= REACH * self.canvas.theme.scale)


class Tool:
    """A gesture is one `press`, any number of `drag`s and one `release`."""

    picture: str
    key: str
    cursor = Qt.CursorShape.CrossCursor
    adds_points = False
    places_things = False

    def __init__(self, context: ToolContext) -> None:
        self.context, self.session, self.canvas = context, context.session, context.canvas

    def name(self) -> str:
        raise NotImplementedError

    def tip(self) -> str:
        raise NotImplementedError

    def applies(self, document: Document) -> bool:
        return True

    def hint(self) -> str:
        """What the tool is waiting for, if anything."""
        return ""

    def taken_up(self) -> None:
        """The user has chosen this tool."""

    def grabs(self, pointer: Pointer) -> bool:
        """Whether a press here is on something of this tool's, whichever tool is in hand."""
        return False

    def needs_slice(self, pointer: Pointer) -> bool:
        """Whether a press here would put something at a place among the features."""
        return self.places_things

    def press(self, pointer: Pointer) -> None:
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        """The mouse has moved with its button down."""

    def release(self, pointer: Pointer) -> None:
        """The session makes the gesture one entry in its history after this."""

    def marks(self, pointer: Pointer, *, pressed: bool) -> list[Mark]:
        """What to draw at the mouse."""
        return []
