"""The real window, its input, and the clock for a frame.

The clock starts as an input event is sent. It stops when the canvas has painted the answer for the
present document, every other dirty widget is painted, and the display has taken the pixels. Timers
run only while that answer is awaited, so background work that comes after it is not counted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter, process_time

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSettings, Qt
from PySide6.QtGui import QCursor, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.run import END
from playground.core.scene import Scene
from playground.pictures.view_state import ViewState
from playground.window.background import switch_threads_often
from playground.window.main_window import MainWindow
from playground.window.preferences import Preferences

PATIENCE = 4.0  # Seconds to wait for one frame
OPENING = 60.0  # Seconds to wait for a document's first answer
LEFT, MIDDLE, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier
PRESS, MOVE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove
RELEASE = QEvent.Type.MouseButtonRelease


@dataclass(frozen=True)
class Timing:
    first_paint: float  # Milliseconds
    answer: float
    capped: bool
    cpu: float  # The app's own share, which other work on the machine disturbs less


class Stage(QObject):
    def __init__(self) -> None:
        """At double density the window fills a screen of 2880×1800 pixels."""
        switch_threads_often()
        self.app = QApplication(["bench"])
        super().__init__()
        size = (1440, 900) if self.app.devicePixelRatio() == 2 else (1280, 720)
        self.app.setStyle("Fusion")
        store = QSettings("preferences.ini", QSettings.Format.IniFormat)
        self.window = MainWindow(Preferences(store))
        self.session, self.workspace = self.window.session, self.window.workspace
        self.player, self.canvas = self.session.player, self.workspace.canvas
        self.surface: QWidget = self.canvas.viewport()
        self.painted: ViewState | None = None  # What the canvas held when it last painted
        self._paints = 0
        self.surface.installEventFilter(self)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.setGeometry(0, 0, *size)
        QCursor.setPos(size[0] - 1, 0)  # The display's own pointer must not hover over a point.
        self.window.show()
        self.window.activateWindow()
        if not QTest.qWaitForWindowActive(self.window):
            raise TimeoutError("The window did not get the keyboard.")
        self.rest()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self.painted, self._paints = self.canvas.view_state, self._paints + 1
        return False

    # Waiting

    def has_answer(self) -> bool:
        frame = self.session.view_state.frame
        present = frame is not None and frame.document is self.session.document
        return present and not self.player.progress.waiting

    def shows_answer(self) -> bool:
        painted, view_state = self.painted, self.session.view_state
        return (
            self.has_answer()
            and painted is not None
            and all(
                getattr(painted, n) is getattr(view_state, n) for n in ("document", "view", "frame")
            )
        )

    def flush(self) -> None:
        """Paint all that is dirty, but run no timer. Layouts and scenes ask for paints in turn."""
        before = -1
        while before != self._paints:
            before = self._paints
            self.app.sendPostedEvents()
            self.app.sendPostedEvents()
        QCursor.pos()  # A round trip, which the display answers after it has drawn.

    def wait(self, ready: Callable[[], bool], seconds: float) -> bool:
        deadline = perf_counter() + seconds
        while not ready():
            if perf_counter() > deadline:
                return False
            self.app.processEvents()
        return True

    def wait_for_answer(self, seconds: float) -> bool:
        def shown() -> bool:
            if not self.has_answer():
                return False
            self.flush()
            return self.shows_answer()

        return self.wait(shown, seconds)

    def rest(self, seconds: float = 0.25) -> None:
        """Wait for the answer, and give the background work a moment, as a user would."""
        if not self.wait_for_answer(OPENING):
            raise TimeoutError(f"No answer in {OPENING:.0f} s.")
        self.wait(lambda: not self.session.busy, seconds)
        self.app.processEvents()
        self.flush()

    def open(self, document: Document, step: int = END) -> None:
        """At the end, a model that has an exact answer is solved."""
        self.session.open(Scene(document, step, step == END and document.exact is not None))
        self.rest()

    def frame(self, send: Callable[[], object]) -> Timing | None:
        """None for an event that changed nothing, which would be a frame for free."""
        before, step, began = self.session.view_state, self.player.step, perf_counter()
        used = process_time()
        send()
        self.flush()
        first = perf_counter()
        shown = self.shows_answer()
        capped = not shown and not self.wait_for_answer(PATIENCE)
        last = first if shown else perf_counter()
        after, cpu = self.session.view_state, 1000 * (process_time() - used)
        same = after.document is before.document and after.view is before.view
        if same and self.player.step == step:
            return None
        return Timing(1000 * (first - began), 1000 * (last - began), capped, cpu)

    # Input

    def mouse(
        self, kind: QEvent.Type, widget: QWidget, pixel: Floats, button: Qt.MouseButton = LEFT
    ) -> None:
        place = QPointF(*pixel.tolist())
        changed, held = NONE if kind == MOVE else button, NONE if kind == RELEASE else button
        event = QMouseEvent(kind, place, widget.mapToGlobal(place), changed, held, PLAIN)
        self.app.sendEvent(widget, event)

    def wheel(self, notches: int) -> None:
        place, turn = QPointF(*self.middle.tolist()), QPoint(0, 120 * notches)
        far, phase = self.surface.mapToGlobal(place), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(place, far, QPoint(), turn, NONE, PLAIN, phase, False)
        self.app.sendEvent(self.surface, event)

    def key(self, key: Qt.Key) -> None:
        QTest.keyClick(self.canvas, key)

    @property
    def middle(self) -> Floats:
        centre = QRectF(*self.canvas.mapping.box).center()
        return np.array([centre.x(), centre.y()])
