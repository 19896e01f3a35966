"""Recorded painting into an SVG or a PDF."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QPoint, QRect, QSize
from PySide6.QtGui import QGuiApplication, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator

SCREEN_DPI, POINTS_PER_INCH = 96, 72
# Qt's arguments for drawing with no display. On Windows, "offscreen" would have no fonts.
NO_DISPLAY = ["playground"] if sys.platform == "win32" else ["playground", "-platform", "offscreen"]


def replay(recording: bytes, kind: str, width: int, height: int) -> bytes:
    """`recording` is a saved QPicture, and `kind` is "svg" or "pdf"."""
    source, file, picture = QBuffer(), QBuffer(), QPicture()
    source.setData(QByteArray(recording))
    source.open(QBuffer.OpenModeFlag.ReadOnly)
    picture.load(source)
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    {"svg": _svg, "pdf": _pdf}[kind](picture, file, QSize(width, height))
    return bytes(file.data().data())


def _svg(picture: QPicture, file: QBuffer, size: QSize) -> None:
    device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip.
    device.setOutputDevice(file)
    device.setTitle("")
    device.setDescription("")
    device.setResolution(picture.logicalDpiX())
    device.setSize(size * picture.logicalDpiX() / SCREEN_DPI)
    device.setViewBox(QRect(QPoint(), size))
    with QPainter(device) as painter:
        picture.play(painter)


def _pdf(picture: QPicture, file: QBuffer, size: QSize) -> None:
    device = QPdfWriter(file)
    device.setResolution(picture.logicalDpiX())
    # A page is a whole number of points. Rounding up would leave a white edge on a dark picture.
    points = QSize(*(side * POINTS_PER_INCH // SCREEN_DPI for side in size.toTuple()))
    device.setPageSize(QPageSize(points, "", QPageSize.SizeMatchPolicy.ExactMatch))
    device.setPageMargins(QMarginsF())
    with QPainter(device) as painter:
        painter.scale(device.resolution() / SCREEN_DPI, device.resolution() / SCREEN_DPI)
        picture.play(painter)


def replay_alone(recording: bytes, kind: str, width: int, height: int) -> Iterator[bytes]:
    """For a child process, which needs an application of its own."""
    application = QGuiApplication(NO_DISPLAY)
    yield replay(recording, kind, width, height)
    application.shutdown()
