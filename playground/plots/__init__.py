"""The canvas and the linked views, drawn with pyqtgraph."""

import PySide6.QtCore  # noqa: F401  pyqtgraph uses whichever Qt binding is loaded first.
