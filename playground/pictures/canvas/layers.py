"""What every model's drawing on the canvas has in common."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.functions import Function, KernelSum
from playground.core.learner import State
from playground.i18n import tr
from playground.pictures.canvas.field import mesh
from playground.pictures.canvas.plane import Plane
from playground.pictures.glide import Blend, gliding, gliding_function
from playground.pictures.marks import Dots, Glyph, Mark, Segments, Shape, Stroke, curves
from playground.pictures.overlays import OverlayOption
from playground.pictures.point_marks import point_size, step_dots, thinned
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport


class Layers(ABC):
    """Turns one frame into marks that go under the points, and marks that go over them.

    Whatever is drawn from `function` and `outputs` glides from step to step.
    """

    own_overlays: tuple[OverlayOption, ...] = ()  # Those that the model declares

    def __init__(
        self, view_state: ViewState, frame: Frame, plane: Plane, mapping: Viewport
    ) -> None:
        self.view_state, self.frame, self.theme, self.mapping = (
            view_state,
            frame,
            view_state.theme,
            mapping,
        )
        self.moment = frame.of_pair(view_state.view.pair)
        self.data = frame.document.data
        self.glide = view_state.glide if frame is view_state.frame else None
        self.function = gliding_function(self.glide, self.moment)
        if frame.document is plane.document:
            self.plane = plane
        else:
            self.plane = Plane(frame.document, plane.cut, self.outputs if plane.projected else None)
        # While the frame lags behind a drag, its marks keep up with the points.
        self.xy = (plane if plane.document.data.ids is self.data.ids else self.plane).xy
        self.drawn = thinned(self.data.ids)
        self.size = point_size(len(self.data))
        self.mesh = mesh(mapping.bounds, mapping.box.width / mapping.box.height)
        self.notes: list[str] = []

    @classmethod
    @abstractmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        """Those that can be switched on for this document."""

    @abstractmethod
    def under(self) -> list[Mark]: ...

    def over(self) -> list[Mark]:
        return []

    @abstractmethod
    def outline(self, function: Function | Blend) -> list[Floats]:
        """A function's boundary, or its graph."""

    def result(self) -> list[Floats]:
        """The frame in lines alone, for a pinned result or the optimum."""
        return self.outline(self.function) if self.moment.has_answer else []

    def when_pinned(self, colour: str) -> list[Mark]:
        """What a pinned result keeps beside its lines: a ring on each support vector."""
        if not self.moment.learner.has_margins or not self.frame.has_answer:
            return []
        ids = self.frame.support_ids(self.view_state.view.pair)
        rows = self.drawn[np.isin(self.data.ids[self.drawn], ids)]
        # Each pin's rings have a size of their own, so that a point can wear several.
        size = 1.5 * self.size + 8 + 4 * self.theme.pins.index(colour)
        return [Dots(self.plane.xy[rows], (Glyph(Shape.CIRCLE, size, None, faded(colour, 0.7)),))]

    def hovering(self, row: int) -> list[Mark]:
        """What to add while the mouse is on a point."""
        return []

    def meaning(self, symbol: str) -> list[Mark]:
        """What a symbol of the explanation stands for. These marks are lit."""
        rows = self.moment.used_rows
        match symbol:
            case "f":
                return [curves(self.result(), Stroke(self.theme.ink, 2.5))]
            case "x" | "y":
                return [self.dots(rows if len(rows) else self.training[1])]
            case "i":
                return [self.dots(rows[:1])]
            case "j":
                return [self.dots(rows[1:2])]
            case "alpha":
                return [self.dots(self.moment.support_rows)]
        return []

    def dots(self, rows: Ints) -> Dots:
        return Dots(self.xy[rows], (Glyph(Shape.CIRCLE, self.size),))

    def state_of(self, row: int) -> list[str]:
        """What the model makes of a point, in a few words."""
        return []

    @abstractmethod
    def probe_place(self, xy: Floats) -> tuple[Floats, str]:
        """Where the unlabelled point is drawn, and its prediction in a word."""

    def shows(self, overlay: OverlayOption) -> bool:
        return self.view_state.shows(overlay) and overlay in self._overlays

    @cached_property
    def _overlays(self) -> tuple[OverlayOption, ...]:
        return self.overlays(self.frame.document)

    @cached_property
    def outputs(self) -> Floats:
        """f(x) for every row."""
        return gliding(self.glide, self.moment, lambda moment: moment.outputs)

    @cached_property
    def training(self) -> tuple[Ints, Ints]:
        """The training points that are drawn: as the learner counts them, and as rows."""
        rows = self.moment.part.rows
        points = thinned(self.data.ids[rows], len(self.drawn) * len(rows) // len(self.data))
        return points, rows[points]

    @cached_property
    def hand_outputs(self) -> Floats | None:
        """f(x) for every row by the line drawn by hand, if there is one."""
        line = self.view_state.view.line
        weights = line.weights(self.frame.document) if line else None
        with np.errstate(all="ignore"):
            return None if weights is None else self.moment.part.X @ weights.w + weights.b

    def previous(self) -> Segments:
        """Where the line was before this step."""
        moment = self.moment
        before = None if moment.stop or self.frame.shortcut else moment.before
        lines = self.elsewhere(self._before) if before else []
        return curves(lines, Stroke(faded(self.theme.muted, 0.33), 2.5, label=tr("before")))

    @property
    def _before(self) -> Function:
        """In a glide it is the start's own function, whose values on the canvas are known."""
        start, before = self.glide and self.glide.start_of(self.moment), self.moment.before
        assert before is not None
        if start and start.state.t == before.t and isinstance(start.function, KernelSum):
            return start.function
        return self.moving_function(before)

    def elsewhere(self, function: Function | Blend) -> list[Floats]:
        """The outline of a function other than the model's. A projection has no place for it."""
        return [] if self.plane.projected else self.outline(function)

    def moving_function(self, state: State) -> Function:
        """The function that the steps change."""
        return self.moment.part.function(state)

    def step_marks(self) -> list[Mark]:
        rows = np.zeros(0, np.intp) if self.view_state.overview else self.moment.used_rows
        return [step_dots(self.xy[rows], self.size, self.theme)]
