"""What every model's drawing on the canvas has in common."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.functions import Function
from playground.files.scene import Overlay
from playground.i18n import tr
from playground.plots.canvas.field import mesh
from playground.plots.canvas.plane import Plane
from playground.plots.drawing.lens import Lens
from playground.plots.drawing.marks import Mark, Segments, Stroke, curves
from playground.plots.points import point_size, step_dots, thinned
from playground.plots.sight import Sight
from playground.plots.theme import faded


class Layers(ABC):
    """Turns one frame into marks that go under the points, and marks that go over them."""

    def __init__(self, sight: Sight, frame: Frame, plane: Plane, lens: Lens) -> None:
        self.sight, self.frame, self.theme, self.lens = sight, frame, sight.theme, lens
        self.moment = frame.of_pair(sight.view.pair)
        self.data = frame.document.data
        self.plane = plane if frame.document is plane.document else Plane(frame.document, plane.cut)
        # While the frame lags behind a drag, its marks keep up with the points.
        self.xy = (plane if plane.document.data.ids is self.data.ids else self.plane).xy
        self.drawn = thinned(self.data.ids)
        self.size = point_size(len(self.data))
        self.mesh = mesh(lens.bounds, lens.box.width() / lens.box.height())
        self.notes: list[str] = []

    @classmethod
    @abstractmethod
    def overlays(cls, document: Document) -> tuple[Overlay, ...]:
        """Those that can be switched on for this document."""

    @abstractmethod
    def under(self) -> list[Mark]: ...

    def over(self) -> list[Mark]:
        return []

    @abstractmethod
    def outline(self, function: Function) -> list[Floats]:
        """A function's boundary, or its graph."""

    def result(self) -> list[Floats]:
        """The frame in lines alone, for a pinned result or the optimum."""
        return self.outline(self.moment.function) if self.moment.has_answer else []

    def hovering(self, row: int) -> list[Mark]:
        """What to add while the mouse is on a point."""
        return []

    @abstractmethod
    def probe_place(self, xy: Floats) -> tuple[Floats, str]:
        """Where the unlabelled point is drawn, and its prediction in a word."""

    def shows(self, overlay: Overlay) -> bool:
        return self.sight.shows(overlay) and overlay in self._overlays

    @cached_property
    def _overlays(self) -> tuple[Overlay, ...]:
        return self.overlays(self.frame.document)

    @cached_property
    def training(self) -> tuple[Ints, Ints]:
        """The training points that are drawn: as the learner counts them, and as rows."""
        rows = self.moment.part.rows
        points = thinned(self.data.ids[rows], len(self.drawn) * len(rows) // len(self.data))
        return points, rows[points]

    @cached_property
    def hand_outputs(self) -> Floats | None:
        """f(x) for every row by the line drawn by hand, if there is one."""
        line = self.sight.view.line
        weights = line.weights(self.frame.document) if line else None
        with np.errstate(all="ignore"):
            return None if weights is None else self.moment.part.X @ weights.w + weights.b

    def previous(self) -> Segments:
        """Where the line was before this step."""
        moment = self.moment
        stepped = moment.before is not None and moment.stop is None and not self.frame.shortcut
        lines = self.outline(self.moving_function(moment.before)) if stepped else []
        return curves(lines, Stroke(faded(self.theme.muted, 0.6), 1.5, 4, tr("before")))

    def moving_function(self, state: object) -> Function:
        """The function that the steps change."""
        function: Function = self.moment.learner.function(state)
        return function

    def step_marks(self) -> list[Mark]:
        rows = np.zeros(0, np.intp) if self.sight.overview else self.moment.used_rows
        return [step_dots(self.xy[rows], self.size, self.theme)]
