"""A page as the content of a PNG, SVG or PDF file."""

import io
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFontInfo, QImage, QPicture

from playground.core.parallel import ChildProcess, in_thread
from playground.core.work import Work
from playground.plots.export import printer
from playground.plots.export.page import ExportPage

MOST_PIXELS = 20_000_000  # Past this, a picture gets a lower density.
SMALL_RECORDING = 40_000  # Bytes
_NOT_XML = bytes(set(range(32)) - set(b"\t\n\r"))


def image_of(page: ExportPage[Any], density: int) -> Work[QImage]:
    density = max(min(density, math.isqrt(MOST_PIXELS // math.prod(page.size.toTuple()))), 1)
    # On an opaque image, text would get the coloured fringes that suit only one screen.
    image = QImage(page.size * density, QImage.Format.Format_ARGB32_Premultiplied)
    for start in range(0, image.sizeInBytes(), 2**22):  # The first touch of memory is slow.
        np.frombuffer(image.bits(), np.uint8)[start : start + 2**22] = 0
        yield
    yield from page.print_on(image, density)
    return image


def pixels_of(image: QImage) -> NDArray[np.uint32]:
    """A view of them, each as 0xAARRGGBB. It lasts only as long as the image."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())


def png(page: ExportPage[Any]) -> Work[bytes]:
    image = yield from image_of(page, page.options.density)
    dpi = printer.SCREEN_DPI * image.width() // page.size.width()

    def encode() -> bytes:
        from PIL import Image

        file, size = io.BytesIO(), (image.width(), image.height())
        flat = Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")
        flat.save(file, "PNG", dpi=(dpi, dpi))
        return file.getvalue()

    return (yield from in_thread(encode))


def svg(page: ExportPage[Any]) -> Work[bytes]:
    content = (yield from _drawing("svg", page)).translate(None, _NOT_XML)
    yield
    # Another machine knows neither this one's alias for its font, nor perhaps the font.
    alias, real = page.font.family(), QFontInfo(page.font).family()
    families = f"font-family=\"'{real}', Verdana, sans-serif\""
    return content.replace(f'font-family="{alias}"'.encode(), families.encode())


def _drawing(kind: str, page: ExportPage[Any]) -> Work[bytes]:
    picture, file = QPicture(), QBuffer()
    yield from page.print_on(picture)
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    picture.save(file)
    recording, size = bytes(file.data().data()), page.size.toTuple()
    yield
    if len(recording) <= SMALL_RECORDING:
        return printer.replay(recording, kind, *size)
    # Qt ends a file in one call that stops all of Python's threads: 0.7 s for 20,000 points.
    task = partial(printer.replay_alone, recording, kind, *size)
    *_, content = yield from ChildProcess().collect(task, patience=math.inf)
    if isinstance(content, OSError):
        raise content
    return content


FORMATS: dict[str, Callable[[ExportPage[Any]], Work[bytes]]] = {
    ".png": png,
    ".svg": svg,
    ".pdf": partial(_drawing, "pdf"),
}
