"""What to show on the canvas: the switchable marks, and the pinned results."""

from functools import partial

from PySide6.QtWidgets import QWidget

from playground.core.outcome import Status
from playground.core.scene import MAX_PINS, Pin
from playground.explain.names import run_name
from playground.i18n import tr, translated
from playground.models import MODELS
from playground.pictures.canvas.artist import overlays
from playground.pictures.overlays import every_overlay
from playground.pictures.view_state import ViewState
from playground.window.controls import Caption, close_button, column, label, reveal, row
from playground.window.panels.fields import SwitchField
from playground.window.panels.fold import FoldButton
from playground.window.session import Session


def pin_result(session: Session) -> None:
    frame, pins = session.view_state.frame, session.view.pins
    if frame is None or not frame.has_answer:
        session.told.emit(tr("There is no result to pin yet."))
    elif frame.document.model.stands_in_for:
        session.told.emit(tr("A pin never runs your code, so only built-in results can be pinned."))
    elif len(pins) >= MAX_PINS:
        session.told.emit(tr("Up to {most} results can be pinned. Unpin one first.", most=MAX_PINS))
    else:
        arrived = frame.status is Status.CONVERGED and frame.document.exact is not None
        pin = Pin(frame.document, frame.step, solved=frame.shortcut or arrived)
        session.edit(session.document, tr("Pin this result"), pins=(*pins, pin))


class OverlayPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, theme = session, session.view_state.theme
        self.switches = {
            overlay: SwitchField(translated(overlay.label), translated(overlay.tip))
            for overlay in every_overlay(MODELS.values())
        }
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
        self.fold, switches = FoldButton(tr("Show"), tr("What the canvas draws"), theme), QWidget()
        switches.setLayout(column(*self.switches.values(), gap=theme.pixels(2)))
        self.fold.toggled.connect(switches.setVisible)
        self.setLayout(column(self.fold, switches, *pins, gap=theme.pixels(2)))
        switches.hide()
        self._shown: object = None

    def draw(self, view_state: ViewState) -> None:
        offered, view = overlays(view_state.document), view_state.view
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
                caption.show_text(run_name(view.pins[place].document))

    def _switch(self, overlay: str, on: bool) -> None:
        shown = self.session.view.overlays
        self.session.look(overlays=shown | {overlay} if on else shown - {overlay})

    def _unpin(self, place: int, _: bool = False) -> None:
        pins = self.session.view.pins
        self.session.edit(self.session.document, tr("Unpin"), pins=pins[:place] + pins[place + 1 :])
