"""The core's one QObject. It gives a player its timers, and emits each step as signals.

All work is done on the caller's thread, between its events. With nothing to do, no timer runs.
"""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from playground.core.curve import Curve
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.outcome import CannotTrain
from playground.core.parts import Pair
from playground.core.player import Player, Progress

TICK = 16  # Milliseconds between frames when playing fast


class Trainer(QObject):
    stepped = Signal(object)  # Frame
    weights_changed = Signal(object)  # Weights of the watched pair, or None
    support_vectors_changed = Signal(object)  # The ids of its points with α > 0
    blocked = Signal(object)  # CannotTrain
    curve_changed = Signal(object)  # Curve, or None
    progressed = Signal(object)  # Progress

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.player = Player(self, document)
        self.pair: Pair | None = None  # The pair of classes to watch; None is the one in training
        self._worker = QTimer(self, interval=0)
        self._worker.timeout.connect(lambda: self.player.work())
        self._clock = QTimer(self, interval=self._interval(), timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)

    def watch(self, pair: Pair | None) -> None:
        self.pair = pair
        if self.player.frame:
            self._emit_model(self.player.frame)

    def want_curve(self, wanted: bool) -> None:
        self.player.want_curve(wanted)
        self._set_timers()

    def set_speed(self, speed: float) -> None:
        self.player.speed = speed
        self._clock.setInterval(self._interval())

    # What the player reports

    def on_frame(self, frame: Frame) -> None:
        self.stepped.emit(frame)
        self._emit_model(frame)

    def on_obstacle(self, obstacle: CannotTrain) -> None:
        self.blocked.emit(obstacle)

    def on_curve(self, curve: Curve | None) -> None:
        self.curve_changed.emit(curve)

    def on_progress(self, progress: Progress) -> None:
        self._set_timers()
        self.progressed.emit(progress)

    def _emit_model(self, frame: Frame) -> None:
        self.weights_changed.emit(frame.of_pair(self.pair).weights)
        self.support_vectors_changed.emit(frame.support_ids(self.pair))

    def _interval(self) -> int:
        return max(TICK, round(1000 / self.player.speed))

    def _tick(self) -> None:
        self.player.tick()
        self._set_timers()

    def _set_timers(self) -> None:
        progress = self.player.progress
        for timer, needed in (self._worker, progress.working), (self._clock, progress.playing):
            if not needed:
                timer.stop()
            elif not timer.isActive():
                timer.start()
