"""Times the glide from one step to the next. Only pictures glide, so nothing waits for it."""

from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from playground.pictures.glide import DURATION, Glide, eased
from playground.pictures.view_state import ViewState
from playground.window.preferences import Preferences

TICK = 16  # Milliseconds
BRIEFEST = 0.08  # Seconds. Steps that come faster than this are motion enough.


class Glider(QObject):
    moved = Signal(object)  # ViewState

    def __init__(self, view_state: ViewState, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._real, self._preferences = view_state, preferences
        self.glide: Glide | None = None
        self._began, self._duration = -DURATION, DURATION
        self._timer = QTimer(self, interval=TICK, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    def follow(self, view_state: ViewState) -> ViewState:
        """What to draw now. A glide begins if this is another step of the same run."""
        origin, frame, self._real = self._real.frame, view_state.frame, view_state
        if not (origin and frame and origin.document is frame.document is view_state.document):
            self._stop()
        elif (origin.step, origin.shortcut) != (frame.step, frame.shortcut):
            now = perf_counter()
            # It is over before the next step is likely to come.
            self._began, self._duration = now, min(DURATION, 0.9 * (now - self._began))
            dragging = bool(QGuiApplication.mouseButtons())
            if self._preferences.now.glide and self._duration > BRIEFEST and not dragging:
                self.glide = Glide(origin, 0.0)
                self._timer.start()
            else:
                self._stop()
        return self._shown()

    def finish(self) -> None:
        if self.glide:
            self._stop()
            self.moved.emit(self._real)

    def tick(self) -> None:
        time = (perf_counter() - self._began) / self._duration
        if self.glide and time < 1:
            self.glide = replace(self.glide, share=eased(time))
            self.moved.emit(self._shown())
        else:
            self.finish()

    def _shown(self) -> ViewState:
        return replace(self._real, glide=self.glide) if self.glide else self._real

    def _stop(self) -> None:
        self.glide = None
        self._timer.stop()
