"""The size and the noise of a generated example."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from playground.core.dataset import MAX_ROWS
from playground.core.declarations import Number
from playground.explain.numbers import number
from playground.files.errors import FileError
from playground.files.examples import Example, example
from playground.i18n import tr
from playground.window.controls import Caption, Slider, column, described, label, reveal, row
from playground.window.history import Origin
from playground.window.panels.fields import NAME_WIDTH, NumberField
from playground.window.session import Session

NOISE_STOPS = 50


def open_example(session: Session, chosen: Example) -> None:
    key = chosen.key if chosen.size else None
    origin = Origin(None, chosen.title, key, chosen.size, chosen.noise, built_in=True)
    session.swap(chosen.scene(), origin, tr("Open an example"))


class ExamplePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, theme = session, session.view_state.theme
        sizes = Number(2, MAX_ROWS, whole=True, slider=(10, 20_000))
        self.count = NumberField(tr("Size"), tr("How many points to make."), theme, sizes, 100)
        self.count.chosen.connect(lambda size: self._remake_now(size=size))
        self.count.sliding.connect(lambda size: self._remake(size=size))
        self.count.refused.connect(session.told)
        self.noise = Slider(tr("Noise"), tr("How far the points stray."), NOISE_STOPS)
        self.noise.slid.connect(lambda position: self._remake(noise=position / NOISE_STOPS))
        for control in (self.count, self.noise):
            control.settled.connect(session.commit)
        self.noise_name = Caption(theme.ink)
        self.noise_name.setFixedWidth(theme.pixels(NAME_WIDTH))
        name = tr("Draw again")
        self.again = described(QPushButton(name), name, tr("New points, from the next seed."))
        self.again.clicked.connect(lambda: self._remake_now(seed=session.origin.seed + 1))
        parts = (self.count, row(self.noise_name, self.noise), self.again)
        self.setLayout(column(label(tr("Example"), "heading"), *parts, gap=theme.pixels(5)))
        session.recorded.connect(self.refresh)

    def refresh(self) -> None:
        origin = self.session.origin
        reveal(self, origin.example is not None)
        if origin.size is not None and origin.noise is not None:
            self.count.show_value(origin.size)
            self.noise.show_value(round(origin.noise * NOISE_STOPS))
            self.noise_name.show_text(tr("Noise {level}", level=number(origin.noise)))

    def _remake(self, **changes: Any) -> None:
        """New points, under the model, the settings and the view that are there now."""
        origin, scene = replace(self.session.origin, **changes), self.session.scene
        if origin.example is None:
            return
        try:
            data = (
                example(origin.example).scene(origin.size, origin.noise, origin.seed).document.data
            )
        except FileError as error:
            self.session.told.emit(str(error))
            return
        preparation = scene.document.preparation
        data = data.split(preparation.test_share, preparation.split_seed)
        document = replace(scene.document, data=data, picks=())
        self.session.drag(document, tr("Example"), origin=origin)
        self.refresh()

    def _remake_now(self, **changes: Any) -> None:
        self._remake(**changes)
        self.session.commit()
