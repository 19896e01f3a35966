"""Freezes the app with PyInstaller, and packs it."""

import platform
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.__main__ import run as run_pyinstaller

from bundle.contents import PROJECT

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build"
ICON, LICENCES = WORK / "icon.png", WORK / "Licences"
APP, COMMAND = "Hyperplane Playground", "playground"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
LARGEST = 80e6  # Bytes


def draw_icon() -> None:
    from PySide6.QtGui import QGuiApplication

    from playground.plots.export.printer import NO_DISPLAY
    from playground.window.icons import app_icon

    application = QGuiApplication(NO_DISPLAY)
    app_icon(512).pixmap(512).save(str(ICON))
    application.shutdown()


def freeze() -> Path:
    """Returns the folder that a user will unpack."""
    recipe, frozen = Path(__file__).with_name("app.spec"), WORK / "frozen"
    options = ["--log-level=WARN", f"--workpath={WORK}", f"--distpath={frozen}"]
    run_pyinstaller([*options, str(recipe)])
    folder = WORK / APP
    if SYSTEM == "macos":
        folder.mkdir()
        shutil.move(frozen / f"{APP}.app", folder)
        (folder / COMMAND).symlink_to(f"{APP}.app/Contents/MacOS/{COMMAND}")
    else:
        shutil.move(frozen / APP, folder)
    if SYSTEM == "linux":  # There, a program holds no icon, and has no console to hide.
        shutil.copy(ICON, folder)
        (folder / COMMAND).unlink()
        (folder / COMMAND).symlink_to(APP)
    shutil.move(LICENCES, folder)
    return folder


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()
    draw_icon()
    folder = freeze()
    name = f"{PROJECT}-{version(PROJECT)}-{SYSTEM}-{platform.machine().lower()}"
    kind = "zip" if SYSTEM == "windows" else "xztar"  # Python's zip files keep no links.
    archive = Path(shutil.make_archive(str(ROOT / "dist" / name), kind, WORK, folder.name))
    shutil.rmtree(WORK)
    size = archive.stat().st_size
    print(f"{archive} ({size / 1e6:.0f} MB)")
    if size > LARGEST:
        sys.exit(f"That is over {LARGEST / 1e6:.0f} MB. Something has come along that should not.")


if __name__ == "__main__":
    main()
