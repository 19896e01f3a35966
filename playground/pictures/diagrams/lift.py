"""The points raised by f(x), so that a bent boundary becomes the edge of a flat plane.

Less its b, f(x) is a point's coordinate along w in the kernel's feature space. Of all that space's
axes, it is the one that decides the class.
"""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.i18n import phrase, tr
from playground.pictures.canvas.field import ScalarField
from playground.pictures.canvas.plane import Plane
from playground.pictures.diagram import Diagram, Size
from playground.pictures.geometry import Bounds
from playground.pictures.marks import (
    Areas,
    Mark,
    Picture,
    Segments,
    Stroke,
    Targets,
    Texts,
    Tint,
    curves,
)
from playground.pictures.point_marks import point_dots, point_size, thinned
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState

MOST_POINTS = 1_000
NODES, EVERY = 33, 4  # Of the surface, and of those, which have a line through them
CEILING = 1.25  # The surface is cut off this far beyond the highest point.


class LiftDiagram(Diagram):
    key, title = "lift", phrase("Lift")
    tip = phrase("Each point raised by f(x), and the flat plane that cuts them. Drag to turn.")
    turns = True
    azimuth, tilt = 0.5, 0.3  # Radians

    @staticmethod
    def applies(document: Document) -> bool:
        return document.classifies and len(document.features) == 2

    def turn(self, pixels: Floats) -> None:
        across, down = pixels / 100
        self.azimuth, self.tilt = (
            self.azimuth + across,
            float(np.clip(self.tilt + down, 0, np.pi / 2)),
        )

    def _project(self, xy: Floats, z: Floats | float) -> Floats:
        """From the cube [−1, 1]³."""
        cos, sin = np.cos(self.azimuth), np.sin(self.azimuth)
        across, depth = xy[..., 0] * cos - xy[..., 1] * sin, xy[..., 0] * sin + xy[..., 1] * cos
        return np.stack([across, depth * np.sin(self.tilt) + z * np.cos(self.tilt)], axis=-1)

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture]:
        assert view_state.frame is not None
        moment, theme, document = view_state.moment, view_state.theme, view_state.frame.document
        plane, member = Plane(document, None), np.flatnonzero(moment.part.y)
        rows = member[thinned(document.data.ids[member], MOST_POINTS)]
        ground = Bounds.around(plane.xy[rows], 0.1)
        height = float(np.abs(moment.outputs[rows]).max()) or 1.0
        xy, z = 2 * (plane.xy[rows] - ground.centre) / ground.size, moment.outputs[rows] / height
        lifted = self._project(xy, z)

        xs, ys = np.linspace(*ground[:2], NODES), np.linspace(*ground[2:], NODES)
        surface = moment.function.on_grid(plane.grid(xs, ys)) / height
        unit = np.linspace(-1, 1, NODES)
        net = self._project(
            np.stack(np.meshgrid(unit, unit), axis=-1),
            np.where(np.abs(surface) <= CEILING, surface, np.nan),
        )
        corners = Bounds(-1, 1, -1, 1).corners
        sheet = self._project(corners[[0, 1, 2, 3, 0]], 0)
        cut = [self._project(line, 0) for line in ScalarField(unit, unit, surface).lines()]
        size = min(point_size(len(rows)), 9)
        below, above = (
            point_dots(document, theme, lifted[side], rows[side], size=size)
            for side in (z < 0, z >= 0)
        )
        names = [document.data.columns[column] for column in document.axes]
        marks: list[Mark] = [
            curves([*net[::EVERY], *net.swapaxes(0, 1)[::EVERY]], Stroke(faded(theme.muted, 0.35))),
            below,
            Areas([sheet], Tint(faded(theme.line, 0.55), tr("the plane f = 0"))),
            curves([sheet], Stroke(theme.muted)),
            curves(cut, Stroke(theme.ink, 1.5)),
            above,
            Texts(self._project(np.array([(0, -1.2), (-1.2, 0)]), 0), names, theme.muted),
        ]
        if len(rows) <= 30:
            marks.insert(0, Segments(self._project(xy, 0), lifted, Stroke(theme.muted, 1, 2)))
        targets = Targets(document.data.ids[rows], lifted)
        picture = Picture(
            Bounds(-1.55, 1.55, -1.5, 1.5),
            marks,
            targets=targets,
            title=view_state.of_which_pair(tr("Height: f(x)")),
        )
        return [picture]
