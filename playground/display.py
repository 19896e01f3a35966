"""Whether this process can open a window. It is asked before Qt is loaded, which would abort."""

import os
import sys

DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_display() -> bool:
    return sys.platform != "linux" or any(os.environ.get(name) for name in DISPLAYS)
