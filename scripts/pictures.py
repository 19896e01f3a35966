"""Redraw the README's pictures with the app's own code. Run it with .venv's Python."""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from playground.core.kernels import KernelKind
from playground.core.scene import Scene, View
from playground.files.examples import example, first_scene
from playground.i18n import ENGLISH
from playground.models.svm import SVM
from playground.pictures.overlays import Overlay
from playground.plots.export import export_headless, start_headless
from playground.window.main_window import MainWindow
from playground.window.preferences import Appearance, Preferences

ASSETS = Path(__file__).resolve().parent.parent / "assets"
WINDOW, FILM = (1280, 720), (640, 480)


def moons() -> Scene:
    """SMO, on its way to an RBF boundary."""
    document = replace(example("moons").scene().document, model=SVM)
    view = View(tab="dual", overlays=View().overlays - {Overlay.PREVIOUS})
    return Scene(document.with_settings(kernel=KernelKind.RBF), step=8, view=view)


def photograph(scene: Scene, appearance: Appearance, path: Path) -> None:
    with TemporaryDirectory() as folder:
        store = QSettings(str(Path(folder, "preferences.ini")), QSettings.Format.IniFormat)
        preferences = Preferences(store)
        preferences.set(appearance=appearance, language=ENGLISH)
        window = MainWindow(preferences)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setFixedSize(*WINDOW)
        window.show()
        window.session.open(scene)
        QApplication.processEvents()
        while window.session.busy:
            QApplication.processEvents()
        QApplication.processEvents()
        window.grab().save(str(path))
        window.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ASSETS, help="instead of assets/")
    folder = parser.parse_args().folder
    start_headless()
    photograph(moons(), Appearance.DARK, folder / "window-dark.png")
    photograph(moons(), Appearance.LIGHT, folder / "window.png")
    export_headless(first_scene(), folder / "perceptron.gif", tab=None, size=FILM, dark=False)


if __name__ == "__main__":
    main()
