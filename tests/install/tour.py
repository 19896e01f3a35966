"""Opens the window of whichever playground is installed, and uses each kind of resource in it.

Run it from outside the checkout. It needs nothing but the package, and prints where that is.
"""

import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

import playground
from playground.files.examples import examples
from playground.files.lessons import shipped_lessons
from playground.window.icons import app_icon
from playground.window.main_window import MainWindow
from playground.window.preferences import Preferences


def has_ink(icon):
    image = icon.pixmap(24).toImage()
    return any(image.pixelColor(x, y).alpha() for x in range(24) for y in range(24))


def tour(folder):
    store = QSettings(f"{folder}/preferences.ini", QSettings.Format.IniFormat)
    window = MainWindow(Preferences(store))
    window.show()
    assert has_ink(app_icon()) and has_ink(window.workspace.transport.buttons["step"].icon())
    for example in examples():
        window.filing.open_example(example)
        QApplication.processEvents()
        assert len(window.workspace.canvas.picture.targets.ids)
    assert len(shipped_lessons()) == 7
    for lesson in shipped_lessons():
        window.filing.open(lesson.path)
        QApplication.processEvents()
        assert window.presentation.on_slide
    window.preferences.set(language="zh_CN")
    QApplication.processEvents()
    assert "文件" in window.menus.file.title()
    window.close()


if __name__ == "__main__":
    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    app = QApplication([])
    (command,) = entry_points(group="console_scripts", name="playground")
    assert callable(command.load())
    with tempfile.TemporaryDirectory() as folder:
        tour(folder)
    app.shutdown()
    print(Path(playground.__file__).parent)
    sys.exit(len(errors))
