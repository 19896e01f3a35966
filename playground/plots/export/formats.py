"""A page as the content of a PNG, SVG or PDF file."""

import io
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QPoint, QRect
from PySide6.QtGui import QFontInfo, QImage, QPicture
from PySide6.QtSvg import QSvgGenerator

from playground.core.work import Work
from playground.i18n import tr
from playground.plots.export import printer
from playground.plots.export.aside import aside
from playground.plots.export.page import Page

SMALL_RECORDING = 150_000  # Bytes
_NOT_XML = bytes(set(range(32)) - set(b"\t\n\r"))


def image_of(page: Page[Any], density: int) -> Work[QImage]:
    # On an opaque image, text would get the coloured fringes that suit only one screen.
    image = QImage(page.size * density, QImage.Format.Format_ARGB32_Premultiplied)
    yield from page.print_on(image, density)
    return image


def pixels_of(image: QImage) -> NDArray[np.uint32]:
    """A view of them, each as 0xAARRGGBB. It lasts only as long as the image."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())


def png(page: Page[Any]) -> Work[bytes]:
    density = page.shot.density
    image = yield from image_of(page, density)

    def encode() -> bytes:
        from PIL import Image

        file, size = io.BytesIO(), (image.width(), image.height())
        flat = Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")
        flat.save(file, "PNG", dpi=(printer.SCREEN_DPI * density,) * 2)
        return file.getvalue()

    return (yield from aside(encode))


def svg(page: Page[Any]) -> Work[bytes]:
    file, device = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip.
    device.setOutputDevice(file)
    device.setTitle(tr("Hyperplane Playground"))
    device.setDescription("")
    device.setResolution(page.view.logicalDpiX())
    device.setSize(page.size)
    device.setViewBox(QRect(QPoint(), page.size))
    yield from page.print_on(device)
    yield
    content = bytes(file.data().data()).translate(None, _NOT_XML)
    yield
    # Another machine knows neither this one's alias for its font, nor perhaps the font.
    alias, real = page.font.family(), QFontInfo(page.font).family()
    families = f"font-family=\"'{real}', Verdana, sans-serif\""
    return content.replace(f'font-family="{alias}"'.encode(), families.encode())


def pdf(page: Page[Any]) -> Work[bytes]:
    picture, file = QPicture(), QBuffer()
    yield from page.print_on(picture)
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    picture.save(file)
    recording, sizes = bytes(file.data().data()), page.size.toTuple()
    yield
    if len(recording) <= SMALL_RECORDING:
        return printer.print_pdf(recording, *sizes)
    # Qt packs a page in one call that stops all of Python's threads: 0.7 s for 20,000 points.
    command = [sys.executable, "-P", printer.__file__, *map(str, sizes)]
    return (yield from aside(lambda: subprocess.check_output(command, input=recording)))


FORMATS: dict[str, Callable[[Page[Any]], Work[bytes]]] = {".png": png, ".svg": svg, ".pdf": pdf}
