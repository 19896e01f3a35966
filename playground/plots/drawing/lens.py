"""From the data's units to pixels and back.

Qt's own transforms lose their digits at extreme zoom, so everything is painted in pixels.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.plots.drawing.geometry import Bounds


@dataclass(frozen=True)
class Lens:
    bounds: Bounds
    box: QRectF

    @cached_property
    def pixels_per_unit(self) -> Floats:
        """Across and up. The second is negative, as pixels count downwards."""
        width, height = self.bounds.size
        return np.array([self.box.width() / width, -self.box.height() / height])

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        return np.array([self.bounds.left, self.bounds.top]), np.array([self.box.x(), self.box.y()])

    def to_pixels(self, xy: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return (xy - self._corners[0]) * self.pixels_per_unit + self._corners[1]

    def to_data(self, pixels: Floats) -> Floats:
        return (pixels - self._corners[1]) / self.pixels_per_unit + self._corners[0]

    def limits(self, margin: float) -> tuple[Floats, Floats]:
        """The lowest and the highest pixel that is in the box or near it."""
        corner = self._corners[1]
        return corner - margin, corner + np.array([self.box.width(), self.box.height()]) + margin
