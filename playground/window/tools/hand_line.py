"""Fit by hand: a line that is dragged by its two handles."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import term_count
from playground.core.declarations import SettingError
from playground.core.scene import HandLine
from playground.explain.names import setting_error
from playground.i18n import tr
from playground.pictures.geometry import distances
from playground.pictures.marks import places
from playground.plots.drawing.plot import REACH, Pointer
from playground.window.session import Session
from playground.window.tools.tool import Tool


def _through(line: HandLine | None, ends: Floats) -> HandLine:
    (x0, y0), (x1, y1) = ends.tolist()
    return HandLine((x0, y0), (x1, y1), line.scale if line else 1.0)


def flip_line(session: Session) -> None:
    if line := session.view.line:
        session.edit(
            session.document, tr("Flip"), line=replace(line, start=line.end, end=line.start)
        )


def start_from_line(session: Session) -> None:
    document, line = session.document, session.view.line
    weights = line.weights(document) if line else None
    if weights is None or (w := document.on_inputs(weights.w)) is None:
        return
    terms = term_count(len(w), document.settings.term_degree)
    w = np.pad(w, (0, terms - len(w)))  # The higher powers start at 0.
    start = tuple(float(f"{value:.10g}") for value in (*w, weights.b))
    try:
        started = document.tuned_to(document.settings.started_at(start))
        session.edit(started, tr("Train from here"), line=None)
    except SettingError as error:
        session.told.emit(setting_error(error))
    else:
        session.player.jump(0)


class LineTool(Tool):
    picture, key = "line", "L"
    places_things = True

    def name(self) -> str:
        return tr("Fit by hand")

    def tip(self) -> str:
        return tr("Drag the line or its handles, and see how well it does.")

    def taken_up(self) -> None:
        if self.session.view.line is None:
            bounds = self.canvas.mapping.bounds
            reach = np.array(
                [bounds.size.min() if self.session.document.classifies else bounds.size[0], 0]
            )
            ends = self.context.tidy(places(bounds.centre - reach / 4, bounds.centre + reach / 4))
            self.session.edit(self.session.document, self.name(), line=_through(None, ends))

    def grabs(self, pointer: Pointer) -> bool:
        line = self.session.view.line
        ends = places(line.start, line.end) if line else ()
        return any(self.context.is_near(pointer, end) for end in ends)

    def press(self, pointer: Pointer) -> None:
        """On the line, it slides. Anywhere else, the nearer handle comes to the mouse."""
        self.taken_up()
        line = self.session.view.line
        assert line is not None
        self._ends, self._grip = places(line.start, line.end), pointer.xy
        a, b = self.canvas.mapping.to_pixels(self._ends)
        off = distances(pointer.pixel, places(a + 100 * (a - b)), places(b + 100 * (b - a)))[0]
        slides = off <= REACH and not self.grabs(pointer)
        self._handle = None if slides else int(distances(pointer.pixel, places(a, b)).argmin())
        if not slides and not self.grabs(pointer):
            self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        ends = self._ends.copy()
        if self._handle is None:
            ends = self.context.tidy(ends + self.context.tidy(pointer.xy - self._grip), snap=False)
        else:
            ends[self._handle] = self.context.tidy(pointer.xy)
        if (ends[0] != ends[1]).any():
            line = _through(self.session.view.line, ends)
            self.session.drag(self.session.document, self.name(), line=line)
