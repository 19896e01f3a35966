"""What any classifier draws on the canvas: regions, boundary, the arrow w and the mistakes."""

from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.functions import Function, Polynomial, is_hyperplane
from playground.core.kernels import KernelKind
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.canvas.field import ScalarField, voted_fields
from playground.pictures.canvas.layers import Layers
from playground.pictures.geometry import convex_hull
from playground.pictures.marks import (
    Areas,
    Dots,
    Glyph,
    Mark,
    Segments,
    Shape,
    Stroke,
    Texts,
    Tint,
    curves,
    places,
)
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.palette import coloured
from playground.pictures.point_marks import among, mistake_dots
from playground.pictures.theme import faded

ARROW = 52  # Pixels


def is_linear(document: Document) -> bool:
    return document.settings.kernel_kind is KernelKind.LINEAR


def has_geometry(document: Document) -> bool:
    """Whether distances to the boundary can be seen on the canvas."""
    return is_linear(document) and len(document.features) <= 2


class ClassifierLayers(Layers):
    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        return (
            Overlay.REGIONS,
            Overlay.PREVIOUS,
            *((Overlay.ARROW,) if is_linear(document) else ()),
            *((Overlay.DISTANCE,) if has_geometry(document) else ()),
            Overlay.HULLS,
        )

    @cached_property
    def field(self) -> ScalarField:
        return ScalarField.of(self.moment.function, self.plane, *self.mesh)

    @cached_property
    def votes(self) -> dict[int, ScalarField]:
        return voted_fields(self.frame, self.plane, *self.mesh)

    @property
    def one_pair(self) -> bool:
        """Whether there is one boundary to look at."""
        return not self.view_state.overview and self.moment.has_answer

    def under(self) -> list[Mark]:
        marks = self._regions() if self.shows(Overlay.REGIONS) and self.frame.has_answer else []
        overlap = self.moment.overlap is not None and has_geometry(self.frame.document)
        if self.shows(Overlay.HULLS) or overlap:
            marks += self._hulls()
        if self.one_pair:
            if self.shows(Overlay.PREVIOUS):
                marks.append(self.previous())
            marks += self.guides()
        if self.frame.has_answer:
            marks.append(curves(self.result(), Stroke(self.theme.ink, 2.5, label=tr("boundary"))))
            marks += [*self.step_marks(), self._mistakes()]
        return marks

    def over(self) -> list[Mark]:
        marks: list[Mark] = []
        if self.one_pair:
            self.notes += self._missing_boundary()
            marks += self._arrow() if self.shows(Overlay.ARROW) else []
        return marks + self._proof()

    def guides(self) -> list[Mark]:
        """The model's own lines, which lie under the boundary."""
        return []

    def outline(self, function: Function) -> list[Floats]:
        own = function is self.moment.function
        return (self.field if own else ScalarField.of(function, self.plane, *self.mesh)).lines()

    def result(self) -> list[Floats]:
        if self.frame.is_overview(self.view_state.view.pair):
            return [line for field in self.votes.values() for line in field.lines()]
        return super().result()

    def probe_place(self, xy: Floats) -> tuple[Floats, str]:
        features = self.plane.features(places(xy))
        with np.errstate(all="ignore"):
            vote = self.frame.vote(lambda voter: voter.function(features))
        return xy, self.data.classes[vote.winner[0]] if vote.decided[0] else ""

    def hovering(self, row: int) -> list[Mark]:
        if not self.shows(Overlay.DISTANCE) or not self.one_pair or self.step_across is None:
            return []
        f = self.moment.outputs[row]
        start, foot = self.xy[row], self.xy[row] - f * self.step_across
        distance = number(abs(f) / np.linalg.norm(self.hyperplane.w), 3) if self.hyperplane else ""
        return [
            Segments(places(start), places(foot), Stroke(self.theme.accent, 2, 3)),
            Texts(places((start + foot) / 2), [distance], self.theme.accent, (8, 0), backed=True),
        ]

    # The boundary's geometry

    @property
    def hyperplane(self) -> Polynomial | None:
        function = self.moment.function
        return function if isinstance(function, Polynomial) and is_hyperplane(function) else None

    def on_axes(self, values: Floats) -> Floats:
        """Of one number for each feature, those of the canvas's two axes."""
        grid = self.plane.grid(*self.mesh)
        return np.array([0.0 if k is None else values[k] for k in (grid.across, grid.up)])

    @cached_property
    def step_across(self) -> Floats | None:
        """The shortest move, as the learner measures, that raises f by 1."""
        function = self.hyperplane
        if function is None or not function.w @ function.w > 1e-300:
            return None
        w = function.w
        return self.on_axes(w * function.basis.scaling.scale) / float(w @ w)

    def along_boundary(self, share: float) -> Floats | None:
        """A place on the part of a straight boundary that is in sight."""
        lines = self.field.lines()
        return lines[0][0] + share * (lines[0][-1] - lines[0][0]) if lines else None

    def _arrow(self) -> list[Mark]:
        """From the boundary towards the positive side. Its length means nothing."""
        stroke = Stroke(self.theme.ink, 1.5, label=tr("direction of w"), arrow=True)
        tail, weights = self.along_boundary(0.5), self.view_state.weights
        if tail is None or weights is None or not self.on_axes(weights.w).any():
            return [curves([], stroke)]
        direction = self.on_axes(weights.w) / np.abs(self.mapping.pixels_per_unit)
        direction /= np.abs(direction).max()
        direction /= np.linalg.norm(direction)
        head = tail + direction * ARROW * self.theme.scale / np.abs(self.mapping.pixels_per_unit)
        name = Texts(places(head), ["w"], self.theme.ink, tuple(4 * np.round(direction)))
        return [Segments(places(tail), places(head), stroke), name]

    def _missing_boundary(self) -> list[str]:
        function = self.hyperplane
        if function is None or self.field.lines():
            return []
        if function.w.any():
            return [tr("The boundary is out of sight. Zoom out to see it.")]
        if not self.moment.state.t:
            return []
        return [tr("w = 0, so there is no line: f(x) = {b} everywhere.", b=number(function.b))]

    # Regions and points

    def _regions(self) -> list[Mark]:
        def tint(label: int) -> Tint:
            return Tint(faded(coloured(self.theme, self.data).classes[label], 0.13))

        if len(self.frame.moments) > 1 and self.view_state.view.pair is None:
            begun = any(moment.state.t for moment in self.frame.moments)
            return [Areas(f.above(0), tint(k)) for k, f in self.votes.items()] if begun else []
        assert self.moment.part.pair is not None
        negative, positive = self.moment.part.pair
        return [
            Areas(self.field.below(0), tint(negative)),
            Areas(self.field.above(0), tint(positive)),
        ]

    def _mistakes(self) -> Dots:
        """By the full model, wherever the slice is. Before training, by a line drawn by hand."""
        y, f = self.moment.part.y, self.moving_outputs()
        if not self.moment.begun and self.hand_outputs is not None:
            f = self.hand_outputs
        wrong = self.frame.wrong if self.view_state.overview else (y != 0) & (y * f <= 0)
        blank = not self.moment.begun and not f.any()  # All are mistakes, so crosses say nothing.
        rows = self.drawn[:0] if blank else among(wrong, self.drawn)
        return mistake_dots(self.xy[rows], self.size, self.theme)

    def moving_outputs(self) -> Floats:
        return self.moment.outputs

    def _hulls(self) -> list[Mark]:
        marks: list[Mark] = []
        pair = self.moment.part.pair
        for label in range(len(self.data.classes)) if self.view_state.overview else pair or ():
            xy = self.xy[(self.data.labels == label) & ~self.data.held_out]
            corners = xy[convex_hull(xy)]
            ring = np.vstack([corners, corners[:1]])
            colour = coloured(self.theme, self.data).classes[label]
            marks.append(Areas([ring], Tint(faded(colour, 0.16), tr("convex hull"))))
            marks.append(curves([ring], Stroke(colour, 1.5)))
        return marks

    def _proof(self) -> list[Mark]:
        """The point that lies in both hulls."""
        overlap = self.moment.overlap
        if overlap is None or not is_linear(self.frame.document):
            return []
        rows: Ints = self.moment.part.rows[overlap.points]
        shared = overlap.shares @ self.xy[rows] / overlap.shares.sum()
        glyph = Glyph(Shape.STAR, 16, self.theme.wrong, self.theme.paper, 1, tr("in both hulls"))
        return [Dots(places(shared), (glyph,))]
