"""The points raised by f(x), so that a bent boundary becomes the edge of a flat plane.

Less its b, f(x) is a point's coordinate along w in the kernel's feature space. Of all that space's
axes, it is the one that decides the class. With just three terms in use, the space itself is shown.
"""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.explain.names import term_names
from playground.i18n import phrase, tr
from playground.pictures.canvas.field import ScalarField
from playground.pictures.canvas.plane import Plane
from playground.pictures.diagram import Diagram, Size
from playground.pictures.geometry import Bounds, cut_polygon, span_of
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


_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in combinations(_CORNERS, 2) if np.count_nonzero(a != b) == 1])


def has_three_terms(document: Document) -> bool:
    flat = document.settings.kernel_kind is KernelKind.LINEAR
    return flat and document.feature_map is not None and document.input_count == 3


class LiftDiagram(Diagram):
    key, title = "lift", phrase("Lift")
    tip = phrase("Each point raised by f(x), and the flat plane that cuts them. Drag to turn.")
    turns = True
    azimuth, tilt = 0.5, 0.3  # Radians

    @staticmethod
    def applies(document: Document) -> bool:
        return document.classifies and (len(document.features) == 2 or has_three_terms(document))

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
        if has_three_terms(document):
            return [self._feature_space(view_state, document, rows)]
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

    def _feature_space(self, view_state: ViewState, document: Document, rows: Ints) -> Picture:
        """Each point at φ(x), in a box, and the plane that is the boundary there."""
        moment, theme = view_state.moment, view_state.theme
        terms = document.inputs(moment.part.X[rows])
        low, high = np.array([span_of(column, 0.04) for column in terms.T]).T
        centre, half = (low + high) / 2, (high - low) / 2

        def project(places: Floats) -> Floats:
            return self._project(places[..., :2], places[..., 2])

        level, section = document.settings.boundary_level, np.zeros((0, 3))
        if moment.has_answer:
            function = moment.learner.function(moment.state)
            f = function(centre + np.vstack([np.zeros(3), np.diag(half)])) - level
            section = _section(f[1:] - f[0], float(f[0]))
        sheet, lifted = project(section), project((terms - centre) / half)
        size, positive = min(point_size(len(rows)), 9), moment.outputs[rows] > level
        lower, upper = (
            point_dots(document, theme, lifted[side], rows[side], size=size)
            for side in (~positive, positive)
        )
        ends = project(np.array([(0, -1.25, -1), (-1.25, 0, -1), (-1, 1, 1.12)]))
        marks: list[Mark] = [
            curves(list(project(_EDGES)), Stroke(faded(theme.muted, 0.4))),
            Areas([sheet] * bool(len(sheet)), Tint(faded(theme.accent, 0.18), tr("boundary"))),
            curves([np.vstack([sheet, sheet[:1]])], Stroke(theme.ink, 1.5)),
            lower,
            upper,
            Texts(ends, term_names(document), theme.muted),
        ]
        return Picture(
            Bounds(-1.7, 1.7, -1.75, 1.75),
            marks,
            targets=Targets(document.data.ids[rows], lifted),
            title=view_state.of_which_pair(tr("The points at φ(x)")),
        )


def _section(w: Floats, b: float) -> Floats:
    """The corners of the polygon in which the plane w·z + b = 0 cuts the cube [−1, 1]³."""
    k = int(np.abs(w).argmax())
    if not abs(b) < np.abs(w).sum():
        return np.zeros((0, 3))
    ring = np.insert(Bounds(-1, 1, -1, 1).corners.astype(float), k, 0.0, axis=1)
    ring[:, k] = -(ring @ w + b) / w[k]
    for side in (1, -1):
        ring = cut_polygon(ring, 1 - side * ring[:, k])
    return ring
