"""Recorded painting into a PDF. It is a script too, so it imports nothing of ours."""

import sys

from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QSize
from PySide6.QtGui import QGuiApplication, QPageSize, QPainter, QPdfWriter, QPicture

SCREEN_DPI, POINTS_PER_INCH = 96, 72
# Qt's arguments for drawing with no display. On Windows, "offscreen" would have no fonts.
NO_DISPLAY = ["playground", "-platform", "windows" if sys.platform == "win32" else "offscreen"]


def print_pdf(recording: bytes, width: int, height: int) -> bytes:
    """`recording` is a saved QPicture, and the sizes are those of its pixels."""
    source, file, picture = QBuffer(), QBuffer(), QPicture()
    source.setData(QByteArray(recording))
    source.open(QBuffer.OpenModeFlag.ReadOnly)
    picture.load(source)
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    device = QPdfWriter(file)
    device.setResolution(picture.logicalDpiX())
    # A page is a whole number of points. Rounding up would leave a white edge on a dark picture.
    points = QSize(*(side * POINTS_PER_INCH // SCREEN_DPI for side in (width, height)))
    device.setPageSize(QPageSize(points, "", QPageSize.SizeMatchPolicy.ExactMatch))
    device.setPageMargins(QMarginsF())
    with QPainter(device) as painter:
        painter.scale(device.resolution() / SCREEN_DPI, device.resolution() / SCREEN_DPI)
        picture.play(painter)
    return bytes(file.data().data())


if __name__ == "__main__":
    application = QGuiApplication(NO_DISPLAY)
    sys.stdout.buffer.write(print_pdf(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
