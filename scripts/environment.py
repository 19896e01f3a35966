"""Set-up for the other scripts: the system's packages, then a virtual environment in .venv.

It uses the standard library only. All that it says goes to standard error, which leaves standard
output to the command that follows.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036  An older Python gets this far, and no further.
    sys.exit(f"This needs Python 3.11 or later, and {sys.executable} is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"

# What Qt's wheel expects of a Linux system, and the Debian package that holds each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FONTS = {"en": "fonts-dejavu-core", "zh-cn": "fonts-wqy-microhei"}
TEST_PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool"}


@dataclass(frozen=True)
class Need:
    name: str
    debian_package: str


def prepare(*, qt: bool = True, extra: str | None = None) -> None:
    """Install whatever is missing. When nothing is, this is quick and silent.

    `extra` names a group of optional dependencies in pyproject.toml.
    """
    requirements = _requirements(extra)
    installed = set(STAMP.read_text("utf-8").splitlines()) if STAMP.exists() else set()
    # When the system's Python is upgraded, the environment still starts, but finds no packages.
    works = _succeeds([PYTHON, "-I", "-c", "import playground"])
    ready = works and requirements <= installed
    make_venv = not ready and not _succeeds([PYTHON, "-m", "pip", "--version"])
    if sys.platform == "linux":
        provide(missing(qt=qt, tests=extra == "dev", venv=make_venv))
    if ready:
        return

    STAMP.unlink(missing_ok=True)  # Only a set-up that reaches its end counts.
    if make_venv:
        say(f"Making a Python environment in {VENV}")
        _must([sys.executable, "-m", "venv", "--clear", VENV])
    say("Installing the Python packages. This is done once, and takes a minute or two.")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if extra:  # The tools use few of their modules, and compiling them all is half of the wait.
        pip.append("--no-compile")
    _must([PYTHON, *pip, "--editable", f".[{extra}]" if extra else "."])
    STAMP.write_text("\n".join(sorted(requirements)), "utf-8")


def _requirements(extra: str | None) -> set[str]:
    """What the environment must hold. It points at the checkout, so that must not have moved."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    more = project["optional-dependencies"][extra] if extra else []
    return {f"{project['name']} {project['version']} in {ROOT}", *project["dependencies"], *more}


def missing(*, qt: bool, tests: bool, venv: bool) -> list[Need]:
    """What this Linux system lacks."""
    needs = []
    if venv and not importlib.util.find_spec("ensurepip"):
        needs.append(Need("Python's venv module", f"python3.{sys.version_info.minor}-venv"))
    if qt:
        needs += [Need(name, package) for name, package in LIBRARIES.items() if not _loads(name)]
        if not shutil.which("fc-list"):
            needs.append(Need("fontconfig", "fontconfig"))
        needs += [
            Need(f"a font for the language {language}", package)
            for language, package in FONTS.items()
            if not _succeeds(["fc-list", "--quiet", f":lang={language}"])
        ]
    if tests:
        needs += [Need(*entry) for entry in TEST_PROGRAMS.items() if not shutil.which(entry[0])]
    return needs


def provide(needs: list[Need]) -> None:
    """Install them, or else name them. Go on either way: not every desktop needs them all."""
    if not needs:
        return
    if not _is_debian():
        say("This system lacks: " + ", ".join(need.name for need in needs))
        say("Install them with its package manager.")
        return

    packages = [need.debian_package for need in needs]
    say("These system packages are missing: " + " ".join(packages))
    install = ["apt-get", "install", "-qq", "--yes", "--no-install-recommends", *packages]
    if _is_root():
        sudo = []
    elif shutil.which("sudo") and _agrees("Install them with sudo apt-get? [y/N] "):
        sudo = ["sudo"]
    else:
        say("To install them, run: sudo apt-get install " + " ".join(packages))
        return
    say("Installing them with apt-get.")
    _run([*sudo, "apt-get", "update", "-qq"])  # One stale source fails this, but not the install.
    if _run([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install]) != 0:
        say("apt-get could not install them. Going on without them.")


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def _agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    say(question, end="")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _is_debian() -> bool:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return False
    family = f"{release['ID']} {release.get('ID_LIKE', '')}".split()
    return "debian" in family or "ubuntu" in family


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _succeeds(command: Sequence[str | Path]) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def _run(command: Sequence[str | Path]) -> int:
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _must(command: Sequence[str | Path]) -> None:
    if _run(command) != 0:
        sys.exit(f"Set-up stopped, because this failed: {shlex.join(map(str, command))}")
