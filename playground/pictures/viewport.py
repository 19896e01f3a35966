"""From the data's units to pixels and back.

Qt's own transforms lose their digits at extreme zoom, so everything is painted in pixels.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.pictures.geometry import Bounds


class Box(NamedTuple):
    """A rectangle of pixels."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Viewport:
    bounds: Bounds
    box: Box

    @cached_property
    def pixels_per_unit(self) -> Floats:
        """Across and up. The second is negative, as pixels count downwards."""
        width, height = self.bounds.size
        return np.array([self.box.width / width, -self.box.height / height])

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        return np.array([self.bounds.left, self.bounds.top]), np.array(self.box[:2])

    def to_pixels(self, xy: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return (xy - self._corners[0]) * self.pixels_per_unit + self._corners[1]

    def to_data(self, pixels: Floats) -> Floats:
        return (pixels - self._corners[1]) / self.pixels_per_unit + self._corners[0]

    def limits(self, margin: float) -> tuple[Floats, Floats]:
        """The lowest and the highest pixel that is in the box or near it."""
        corner = self._corners[1]
        return corner - margin, corner + np.array([self.box.width, self.box.height]) + margin
