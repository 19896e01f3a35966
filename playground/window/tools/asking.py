"""The tools that ask the learner something: what it would predict, and to take a chosen step."""

import numpy as np
from PySide6.QtCore import Qt

from playground.core.document import Document, Pick
from playground.i18n import tr
from playground.pictures.canvas.annotations import probe_place
from playground.plots.drawing.plot import Pointer
from playground.window.tools.tool import Tool


class ProbeTool(Tool):
    picture, key = "probe", "Q"
    places_things = True

    def name(self) -> str:
        return tr("Predict")

    def tip(self) -> str:
        return tr("Drop a point with no label, and see its prediction worked out.")

    def grabs(self, pointer: Pointer) -> bool:
        probe, layers = self.session.view.probe, self.canvas.layers
        if probe is None:
            return False
        return self.context.is_near(pointer, probe_place(probe, layers)[0])

    def drag(self, pointer: Pointer) -> None:
        probe = tuple(self.context.tidy(pointer.xy).tolist())
        self.session.drag(self.session.document, self.name(), probe=probe)


class ChooseTool(Tool):
    picture, key, cursor = "choose", "N", Qt.CursorShape.PointingHandCursor
    _first: int | None = None  # Of SMO's pair

    def name(self) -> str:
        return tr("Choose the next step")

    def tip(self) -> str:
        return tr("Click the mistake that the perceptron takes next, or the two points for SMO.")

    def applies(self, document: Document) -> bool:
        return document.model.method(document.settings).learner.picks > 0

    def hint(self) -> str:
        waiting = self._first is not None and self._first in self.session.view_state.selected
        document = self.session.document
        pairs = document.model.method(document.settings).learner.picks == 2
        return tr("Now click the second point of the pair.") if waiting and pairs else ""

    def taken_up(self) -> None:
        self._first = None

    def press(self, pointer: Pointer) -> None:
        session, point = self.session, pointer.point
        frame = session.view_state.frame
        first, self._first = self._first, None
        first = first if first is not None and first in session.view_state.selected else None
        session.select([])
        if point is None or frame is None or frame.document is not session.document:
            return
        moment = next((m for m in frame.moments if m.stop is None), None)
        if moment is None or moment.part.pair is None:
            session.told.emit(tr("The run has ended. Go back to choose a step."))
            return
        known = moment.learner.problem.ids
        ids = (point,) if first is None or moment.learner.picks == 1 else (first, point)
        if not np.isin(ids, known).all():
            session.told.emit(tr("That point is not among those in training."))
        elif len(ids) < moment.learner.picks:
            self._first = point
            session.select(ids)
        elif moment.learner.step_with(moment.state, tuple(np.searchsorted(known, ids).tolist())):
            pick = Pick(session.document.model.key, moment.part.pair, moment.state.t + 1, ids)
            session.edit(session.document.with_pick(pick), self.name())
            session.player.jump(frame.step + 1)
        elif len(ids) == 1:
            session.told.emit(
                tr("Point {point} is not a mistake, so it teaches nothing.", point=point)
            )
        else:
            session.told.emit(tr("Those two α cannot improve the dual. Try another pair."))
