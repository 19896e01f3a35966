"""What has not changed since the last paint is copied to the screen, not painted again."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QImage, QPainter

from playground.pictures.marks import Dots, Mark
from playground.plots.drawing.easel import Easel

MANY = 600


class Still:
    """One layer of a picture."""

    def __init__(self) -> None:
        self._subject: object = None
        self._image: QImage | None = None

    def paint(
        self, easel: Easel, size: QSizeF, subject: object, paint: Callable[[Easel], None]
    ) -> None:
        """`subject` is all that the layer depends on, apart from the easel."""
        subject = (size, easel.mapping, easel.theme, easel.density, subject)
        if subject != self._subject or not easel.on_pixels:
            self._subject, self._image = subject, None
            paint(easel)  # While it changes with every frame, a copy would only cost time.
            return
        if self._image is None:
            pixels = (size * easel.density).toSize()
            self._image = QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
            self._image.setDevicePixelRatio(easel.density)
            self._image.fill(0)
            with QPainter(self._image) as painter:
                painter.setFont(easel.painter.font())
                paint(Easel(painter, easel.mapping, easel.theme))
        easel.painter.drawImage(QPointF(0, 0), self._image)


class Cloud(Still):
    """For the one large cloud of points in a picture."""

    def __init__(self) -> None:
        super().__init__()
        self._dots: Dots | None = None

    def paint_mark(self, easel: Easel, size: QSizeF, mark: Mark) -> None:
        if isinstance(mark, Dots) and mark.still and len(mark.xy) > MANY:
            self._dots = self._dots if self._same_as(mark) else mark
            self.paint(easel, size, self._dots, lambda own: own.paint([mark]))
        else:
            easel.paint([mark])

    def _same_as(self, dots: Dots) -> bool:
        old = self._dots
        return old is dots or (
            old is not None
            and old.glyphs == dots.glyphs
            and np.array_equal(old.xy, dots.xy)
            and np.array_equal(np.asarray(old.which), np.asarray(dots.which))
        )
