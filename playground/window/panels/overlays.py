"""What to show on the canvas: the switchable marks, and the pinned results."""

from functools import partial

from PySide6.QtWidgets import QWidget

from playground.core.outcome import Status
from playground.explain.names import summary
from playground.files.scene import MAX_PINS, Overlay, Pin
from playground.i18n import tr
from playground.plots.canvas.canvas import overlays
from playground.plots.sight import Sight
from playground.window.controls import Caption, close_button, column, label, reveal, row
from playground.window.panels.fields import SwitchField
from playground.window.session import Session


def _words() -> dict[Overlay, tuple[str, str]]:
    return {
        Overlay.REGIONS: (tr("Regions"), tr("Shade each place by the class it would be given.")),
        Overlay.RESIDUALS: (tr("Residuals"), tr("A line from each point to its prediction.")),
        Overlay.SQUARES: (tr("Residual squares"), tr("Their areas add up to the squared error.")),
        Overlay.PREVIOUS: (tr("Previous step"), tr("Where the line was before this step.")),
        Overlay.ARROW: (tr("Arrow w"), tr("w points away from the boundary, to the + side.")),
        Overlay.COUNTS: (tr("Update counts"), tr("How often each point has caused an update.")),
        Overlay.ALPHAS: (tr("α as ring size"), tr("A larger ring has a larger α.")),
        Overlay.SLACK: (tr("Slack"), tr("How far each point falls short of its margin.")),
        Overlay.WIDTH: (tr("Margin width"), tr("The distance between the two margins.")),
        Overlay.HULLS: (tr("Convex hulls"), tr("A line separates the classes if these are apart.")),
        Overlay.OPTIMUM: (tr("Optimum"), tr("The answer that the steps are heading for.")),
        Overlay.DISTANCE: (
            tr("Distance"),
            tr("From the point under the mouse to the boundary."),
        ),
        Overlay.LEGEND: (tr("Legend"), tr("What each mark means.")),
    }


def pin_result(session: Session) -> None:
    frame, pins = session.sight.frame, session.view.pins
    if frame is None or not frame.has_answer:
        session.told.emit(tr("There is no result to pin yet."))
    elif len(pins) >= MAX_PINS:
        session.told.emit(tr("Up to {most} results can be pinned. Unpin one first.", most=MAX_PINS))
    else:
        arrived = frame.status is Status.CONVERGED and frame.document.exact is not None
        pin = Pin(frame.document, frame.step, solved=frame.shortcut or arrived)
        session.edit(session.document, tr("Pin this result"), pins=(*pins, pin))


class OverlayPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, theme = session, session.sight.theme
        self.switches = {overlay: SwitchField(*words) for overlay, words in _words().items()}
        for overlay, switch in self.switches.items():
            switch.chosen.connect(partial(self._switch, overlay))
        self.pin_heading = label(tr("Pinned"), "heading")
        self.pins: list[tuple[QWidget, Caption]] = []
        for place, colour in enumerate(theme.pins):
            unpin = close_button(tr("Unpin"), theme)
            unpin.clicked.connect(partial(self._unpin, place))
            line, caption = QWidget(), Caption(colour)
            line.setLayout(row(caption, unpin))
            self.pins.append((line, caption))
        pins = (self.pin_heading, *(line for line, _ in self.pins))
        parts = (*pins, label(tr("Show"), "heading"), *self.switches.values())
        self.setLayout(column(*parts, gap=theme.pixels(2)))
        self._shown: object = None

    def draw(self, sight: Sight) -> None:
        offered, view = overlays(sight.document), sight.view
        if (offered, view.overlays, view.pins) == self._shown:
            return
        self._shown = (offered, view.overlays, view.pins)
        for overlay, switch in self.switches.items():
            reveal(switch, overlay in offered)
            switch.show_value(overlay in view.overlays)
        reveal(self.pin_heading, bool(view.pins))
        for place, (line, caption) in enumerate(self.pins):
            reveal(line, place < len(view.pins))
            if place < len(view.pins):
                caption.show_text(summary(view.pins[place].document))

    def _switch(self, overlay: Overlay, on: bool) -> None:
        shown = self.session.view.overlays
        self.session.look(overlays=shown | {overlay} if on else shown - {overlay})

    def _unpin(self, place: int, _: bool = False) -> None:
        pins = self.session.view.pins
        self.session.edit(self.session.document, tr("Unpin"), pins=pins[:place] + pins[place + 1 :])
