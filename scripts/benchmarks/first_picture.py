"""Starts the app, or a bare pyqtgraph window, and says when its plot has been painted."""

import os
import sys
from importlib import import_module
from typing import Any


def _finish() -> None:
    from PySide6.QtGui import QCursor

    QCursor.pos()  # A round trip, which the display answers after it has drawn.
    print("painted", flush=True)
    os._exit(0)


def _finish_after_paint(plot: Any) -> None:
    from PySide6.QtCore import QTimer

    paint = plot.paintEvent

    def painting(self: Any, event: Any) -> None:
        paint(self, event)
        QTimer.singleShot(0, _finish)

    plot.paintEvent = painting


def app() -> None:
    from playground.cli import importing, main

    with importing():  # In the command's own order: every import after Qt's takes longer.
        import_module("playground.cli.dispatch")
        from playground.plots.canvas import Canvas

    _finish_after_paint(Canvas)
    main([])


def bare() -> None:
    import_module("PySide6.QtCore")
    import pyqtgraph as pg

    _finish_after_paint(pg.PlotWidget)
    application = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.plot([3, 4, 1], [3, 3, 1], pen=None, symbol="o")
    plot.resize(1280, 720)
    plot.show()
    application.exec()


if __name__ == "__main__":
    {"app": app, "bare": bare}[sys.argv[1]]()
