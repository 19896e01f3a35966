"""A large cloud of points that has not changed is copied to the screen, not painted again."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from playground.plots.drawing.easel import Easel
from playground.plots.drawing.marks import Dots, Mark

MANY = 600


class Still:
    def __init__(self) -> None:
        self._dots: Dots | None = None
        self._setting: object = None
        self._image: QImage | None = None

    def paint(self, easel: Easel, mark: Mark) -> None:
        if not (isinstance(mark, Dots) and mark.still and len(mark.xy) > MANY and easel.on_pixels):
            easel.paint([mark])
            return
        setting = (easel.lens, easel.theme, easel.density, mark.glyphs)
        if setting != self._setting or not self._same_places(mark):
            self._dots, self._setting, self._image = mark, setting, None
            easel.paint([mark])  # While it changes with every frame, a copy would only cost time.
            return
        if self._image is None:
            corner = easel.lens.box.bottomRight() * easel.density
            self._image = QImage(
                int(corner.x()) + 2, int(corner.y()) + 2, QImage.Format.Format_ARGB32_Premultiplied
            )
            self._image.setDevicePixelRatio(easel.density)
            self._image.fill(0)
            with QPainter(self._image) as painter:
                Easel(painter, easel.lens, easel.theme).paint([mark])
        easel.painter.drawImage(QPointF(0, 0), self._image)

    def _same_places(self, dots: Dots) -> bool:
        old = self._dots
        return old is dots or (
            old is not None
            and np.array_equal(old.xy, dots.xy)
            and np.array_equal(np.asarray(old.which), np.asarray(dots.which))
        )
