"""Which modules and files go into the download."""

import re
import sys
from importlib.metadata import Distribution, distribution, packages_distributions
from importlib.util import find_spec

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = "hyperplane-playground"
# A student's learner may import any part of Python's library but these.
UNUSED_OF_PYTHON = {
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "readline"),
    *("ssl", "_ssl", "_hashlib", "sqlite3", "_sqlite3", "dbm", "_dbm", "_gdbm", "nis", "crypt"),
    *("ensurepip", "venv", "distutils", "lib2to3", "pydoc_data", "antigravity", "this", "test"),
    *("_curses_panel", "_crypt", "msilib", "_msi", "shelve"),
}
UNUSED_OF_PACKAGES = {
    *("PySide6.QtNetwork", "PySide6.QtDBus", "numpy.f2py", "numpy.distutils"),
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
}
# Each of Qt's plug-ins brings the libraries that it needs, so only these are kept.
QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)|platformthemes/libqxdgdesktopportal"
    r"|platforminputcontexts/lib(compose|ibus)|wayland-decoration|wayland-shell.*/libxdg-shell"
    r"|imageformats/(lib)?q(gif|jpeg|svg)"
)
UNUSED_FILES = re.compile(
    r"opengl32sw\.dll$"  # Nothing is drawn with OpenGL.
    r"|(^|/)icu\w*\.dll$"  # Qt needs Windows' own, which another of that name would hide.
    r"|(^|/)(ucrtbase|api-ms-win-[\w-]+)\.dll$"  # These are parts of Windows too.
    r"|/translations/qt(?!base_zh_CN)\w*\.qm$"
    r"|\.dist-info/(?!METADATA$)"  # The rest names folders of the machine that built it.
    r"|^pyqtgraph/(examples|icons/peegee)/",
    re.IGNORECASE,
)


def distributions(name: str = PROJECT) -> dict[str, Distribution]:
    """That one, and all that it needs on this system."""
    found: dict[str, Distribution] = {canonicalize_name(name): distribution(name)}
    for needed in map(Requirement, distribution(name).requires or []):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            found |= distributions(needed.name)
    return found


def python_modules() -> list[str]:
    names = sys.stdlib_module_names - UNUSED_OF_PYTHON
    return sorted(name for name in names if not name.startswith("_") and find_spec(name))


def excluded_modules() -> list[str]:
    """Also whatever else is installed here: pyqtgraph, for one, would bring SciPy if it could."""
    needed = distributions()
    others = {
        module
        for module, owners in packages_distributions().items()
        if not needed.keys() & map(canonicalize_name, owners)
    }
    return sorted(others - sys.stdlib_module_names | UNUSED_OF_PYTHON | UNUSED_OF_PACKAGES)


def is_wanted(place: str) -> bool:
    """`place` is a file's path inside the bundle."""
    place = place.replace("\\", "/")
    if re.match(r"PySide6/(Qt/)?plugins/", place):
        return bool(QT_PLUGINS.search(place))
    return not UNUSED_FILES.search(place)


def is_for_developers(module: str) -> bool:
    parts = {"tests", "conftest", "__main__", "f2py", "distutils", "_pyinstaller"}
    return not parts.isdisjoint(module.split("."))


def is_python_or_plugin(place: str) -> bool:
    """These libraries are loaded by name, so nothing is seen to need them."""
    return bool(re.search(r"^(lib)?python|\bplugins\b", place, re.IGNORECASE))
