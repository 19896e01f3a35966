"""What any classifier draws on the canvas: regions, boundary, street, w and the mistakes."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.document import Document
from playground.core.frame import Moment
from playground.core.functions import Function, Polynomial, is_hyperplane
from playground.core.kernels import KernelKind
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.canvas.field import ScalarField, voted_fields
from playground.pictures.canvas.labels import clear_place
from playground.pictures.canvas.layers import Layers
from playground.pictures.emphasis import arrow, name_beside
from playground.pictures.geometry import Bounds, clip_segments, convex_hull
from playground.pictures.glide import Blend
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
from playground.pictures.point_marks import FEW_MISTAKES, among, mistake_dots
from playground.pictures.theme import faded

PLACES_TRIED = 30  # For the name of a margin
ARROW = 52  # Pixels


def is_linear(document: Document) -> bool:
    return document.settings.kernel_kind is KernelKind.LINEAR and document.feature_map is None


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
        """f, less its value on the boundary."""
        return self._field_of(self.function)

    def _field_of(self, function: Function | Blend) -> ScalarField:
        field = ScalarField.of(function, self.plane, *self.mesh)
        return replace(field, z=field.z - self.level) if self.level else field

    @property
    def level(self) -> float:
        return self.frame.document.settings.boundary_level

    @cached_property
    def votes(self) -> dict[int, ScalarField]:
        return voted_fields(self.frame, self.glide, self.plane, *self.mesh)

    @property
    def one_pair(self) -> bool:
        """Whether there is one boundary to look at."""
        return not self.view_state.overview and self.moment.has_answer

    def under(self) -> list[Mark]:
        marks = self.regions() if self.shows(Overlay.REGIONS) and self.frame.has_answer else []
        overlap = self.moment.overlap is not None and has_geometry(self.frame.document)
        if self.shows(Overlay.HULLS) or overlap:
            marks += self._hulls()
        if self.one_pair:
            marks += self._street() if self.moment.learner.has_margins else []
            marks += [self.previous()] if self.shows(Overlay.PREVIOUS) else []
            marks += self.guides()
        if self.frame.has_answer:
            marks += [] if self._crowded else self._boundary()
            marks += [*self.step_marks(), self._mistakes]
        return marks

    def over(self) -> list[Mark]:
        marks = self.point_marks() if self.frame.has_answer else []
        if self.frame.has_answer and self._crowded:
            street = self.one_pair and self.moment.learner.has_margins
            marks += [*([self._edges()] if street else []), *self._boundary()]
        marks += self._rare_mistakes() if self.frame.has_answer else []
        if self.one_pair:
            self.notes += self._missing_boundary()
            marks += self.arrows() if self.shows(Overlay.ARROW) else []
            if (probe := self.view_state.view.probe) and self.shows(Overlay.DISTANCE):
                (f,) = self.moment.function(self.plane.features(places(probe)))
                marks += self._distance(np.array(probe), f)
        return marks + self._proof()

    def when_pinned(self, colour: str) -> list[Mark]:
        marks = super().when_pinned(colour)
        if marks and not self.frame.is_overview(self.view_state.view.pair):
            marks.append(replace(self._edges(), style=Stroke(colour, 1, 5)))
        return marks

    def guides(self) -> list[Mark]:
        """The model's own lines, which lie under the boundary."""
        return []

    def point_marks(self) -> list[Mark]:
        """The model's own marks on the points."""
        return []

    def outline(self, function: Function | Blend) -> list[Floats]:
        own = function is self.function
        return (self.field if own else self._field_of(function)).lines()

    def meaning(self, symbol: str) -> list[Mark]:
        match symbol if self.one_pair else "":
            case "w":
                return self._direction()
            case "b":
                return self._offset()
            case "margin":
                return [self._edges()] if self.moment.learner.has_margins else []
            case "gradient" | "residual":
                return [self.dots(among(self.wrong(self.moment), self.drawn))]
        return super().meaning(symbol)

    def state_of(self, row: int) -> list[str]:
        if self.view_state.overview:
            wrong = self.frame.wrong[row]
        elif self.moment.part.y[row]:
            wrong = self.wrong(self.moment)[row]
        else:
            return []
        return [tr("mistake") if wrong else tr("on the right side")]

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
        return self._distance(self.xy[row], self.moment.outputs[row]) if self.one_pair else []

    def _distance(self, start: Floats, f: float) -> list[Mark]:
        if not self.shows(Overlay.DISTANCE) or self.step_across is None:
            return []
        f -= self.level
        foot = start - f * self.step_across
        distance = number(abs(f) / np.linalg.norm(self.hyperplane.w), 3) if self.hyperplane else ""
        return [
            Segments(places(start), places(foot), Stroke(self.theme.accent, 2, 3)),
            Texts(places((start + foot) / 2), [distance], self.theme.accent, (8, 0), backed=True),
        ]

    # The boundary's geometry

    @property
    def hyperplane(self) -> Polynomial | None:
        function = self.function
        return function if isinstance(function, Polynomial) and is_hyperplane(function) else None

    def on_axes(self, values: Floats) -> Floats:
        """Of one number for each feature, those of the canvas's two axes."""
        grid = self.plane.grid(*self.mesh)
        return np.array([0.0 if k is None else values[k] for k in (grid.across, grid.up)])

    @cached_property
    def step_across(self) -> Floats | None:
        """The shortest move, as the learner measures, that raises f by 1."""
        function = self.hyperplane
        if function is None or self.plane.projected or not function.w @ function.w > 1e-300:
            return None
        w = function.w
        return self.on_axes(w * function.basis.scaling.scale) / float(w @ w)

    def along_boundary(self, share: float) -> Floats | None:
        """A place on the part of a straight boundary that is in sight."""
        lines = self.field.lines()
        return lines[0][0] + share * (lines[0][-1] - lines[0][0]) if lines else None

    def arrows(self) -> list[Mark]:
        return self._direction()

    def _direction(self) -> list[Mark]:
        """w, from the boundary towards the positive side. Its length means nothing."""
        tail, function = self.along_boundary(0.5), self.hyperplane
        if tail is None or function is None or not is_linear(self.frame.document):
            return []
        w = np.array([1.0, 0]) if self.plane.projected else self.on_axes(function.weights.w)
        if not w.any():
            return []
        per_unit = np.abs(self.mapping.pixels_per_unit)
        direction = w / per_unit / np.abs(w / per_unit).max()
        reach = direction / np.linalg.norm(direction) * ARROW * self.theme.scale / per_unit
        return [
            arrow(tail, tail + reach, Stroke(self.theme.ink, 1.5, label=tr("direction of w"))),
            name_beside(tail + reach, reach, "w", self.theme.ink, self.mapping, 4),
        ]

    def _offset(self) -> list[Mark]:
        """b says how far the boundary is from the origin."""
        function, step = self.hyperplane, self.step_across
        if function is None or step is None or not has_geometry(self.frame.document):
            return super().meaning("f")
        origin, colour = self.on_axes(function.basis.scaling.shift), self.theme.accent
        foot = origin - function.b * step
        return [
            curves([places(origin, foot)], Stroke(colour, 2)),
            Dots(places(origin), (Glyph(Shape.CIRCLE, 8),)),
            Texts(places((origin + foot) / 2), ["|b|/‖w‖"], colour, (12, 0), backed=True),
        ]

    @property
    def _crowded(self) -> bool:
        """Whether the points would bury a boundary that lay under them."""
        return self.size <= 6

    def _boundary(self) -> list[Mark]:
        line = curves(self.result(), Stroke(self.theme.ink, 2.5, label=tr("boundary")))
        rim = replace(line, style=Stroke(self.theme.paper, 5.5))
        return [rim, line] if self._crowded else [line]

    def _edges(self) -> Segments:
        lines = [*self.field.lines(-1), *self.field.lines(1)]
        return curves(lines, Stroke(self.theme.muted, 1.2, 6, tr("margins")))

    def _street(self) -> list[Mark]:
        """The band from f = −1 to f = +1."""
        if not self.moment.begun and not self.outputs.any():
            if self.shows(Overlay.ARROW):  # With the arrows off, nothing says where a run heads.
                self.notes.append(tr("The goal: the widest street between the classes."))
            return []
        tint = Tint(faded(self.theme.tinted(self.theme.muted, 0.11), 0.7), tr("street"))
        marks: list[Mark] = [Areas(self.field.between(-1, 1), tint)]
        marks += [] if self._crowded else [self._edges()]
        for level, name in ((1, "f = +1"), (-1, "f = −1")):
            if len(place := self._place_for(name, self.field.lines(level))):
                marks.append(Texts(place, [name], self.theme.muted, (0, 0), True, True))
        return marks

    def _place_for(self, name: str, lines: list[Floats]) -> Floats:
        """High on these lines, well inside the canvas and off the points. There may be none."""
        inner = Bounds.centred(self.mapping.bounds.centre, 0.88 * self.mapping.bounds.size).corners
        whole = curves(lines, Stroke(""))
        a, b = clip_segments(whole.a, whole.b, inner[0], inner[2])
        xy = np.linspace(a, b, 2 + PLACES_TRIED // (len(a) + 1)).reshape(-1, 2)
        xy = xy[np.argsort(-xy[:, 1])[:: 1 + len(xy) // PLACES_TRIED]]
        ringed = 1.5 * self.size + 6
        return clear_place(xy, name, self.xy[self.drawn], ringed, self.mapping, self.theme.scale)

    def _missing_boundary(self) -> list[str]:
        function = self.hyperplane
        if function is None or self.field.lines() or self.glide:
            return []
        if function.w.any():
            return [tr("The boundary is out of sight. Zoom out to see it.")]
        if not self.moment.state.t:
            return []
        return [tr("w = 0, so there is no line: f(x) = {b} everywhere.", b=number(function.b))]

    # Regions and points

    def regions(self) -> list[Mark]:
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

    def _rare_mistakes(self) -> list[Mark]:
        """A few among many points are ringed, on top, so that they can be found."""
        xy = self._mistakes.xy
        if len(xy) > FEW_MISTAKES or len(self.data) <= 100:
            return []
        return [Dots(xy, (Glyph(Shape.CIRCLE, 30, None, self.theme.wrong, 2.5),))]

    @cached_property
    def _mistakes(self) -> Dots:
        """By the full model, wherever the slice is. Before training, by a line drawn by hand."""
        moment, y = self.moment, self.moment.part.y
        wrong = self.frame.wrong if self.view_state.overview else self.wrong(moment)
        if not moment.begun and self.hand_outputs is not None:
            wrong = (y != 0) & self.frame.document.settings.mistakes(y, self.hand_outputs)
        elif not moment.begun and not moment.outputs.any():
            wrong = np.zeros_like(wrong)  # With no line yet, crosses would say nothing.
        elif self.glide and not self.view_state.overview:  # A cross changes as the line passes it.
            start = self.glide.start_of(moment)
            passed = np.sign(self.outputs - self.level) == np.sign(moment.outputs - self.level)
            crossed = among(np.where(passed, wrong, self.wrong(start)), self.drawn)
            # Their style and their place in the legend are those of the step, and hold still.
            final = mistake_dots(self.xy[among(wrong, self.drawn)], self.size, self.theme)
            return replace(final, xy=self.xy[crossed], key=final.glyphs if len(final.xy) else ())
        return mistake_dots(self.xy[among(wrong, self.drawn)], self.size, self.theme)

    def wrong(self, moment: Moment) -> Mask:
        """Which rows are mistakes of the line that the steps move."""
        y = moment.part.y
        wrong: Mask = (y != 0) & self.frame.document.settings.mistakes(y, moment.outputs)
        return wrong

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
