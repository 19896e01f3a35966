"""The column of settings on the left."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from playground.pictures.view_state import ViewState
from playground.window.controls import column
from playground.window.panels.data import DataPanel
from playground.window.panels.example import ExamplePanel
from playground.window.panels.model import ModelPanel
from playground.window.panels.overlays import OverlayPanel
from playground.window.session import Session

WIDTH = 236


class Sidebar(QScrollArea):
    def __init__(self, session: Session, owner: QWidget) -> None:
        super().__init__(widgetResizable=True)
        theme = session.view_state.theme
        self.model, self.data = ModelPanel(session, owner), DataPanel(session)
        self.example, self.overlays = ExamplePanel(session), OverlayPanel(session)
        inside, parts = QWidget(), (self.model, self.data, self.overlays, self.example, None)
        inside.setLayout(column(*parts, margin=theme.pixels(8), gap=theme.pixels(4)))
        self.setWidget(inside)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(theme.pixels(WIDTH))
        self.example.refresh()

    def draw(self, view_state: ViewState) -> None:
        for panel in (self.model, self.data, self.overlays):
            panel.draw(view_state)
