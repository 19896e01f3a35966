"""The export menu. An export works on a copy of the scene, so the window stays free to use."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QImage, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QProgressDialog

from playground.core.run import END
from playground.core.scene import Scene
from playground.core.work import Work
from playground.files.atomic import write_atomically
from playground.i18n import tr
from playground.window import dialogs
from playground.window.background import BackgroundTask
from playground.window.controls import action
from playground.window.filing import Filing
from playground.window.workspace import Workspace

if TYPE_CHECKING:
    from playground.plots.export import ExportOptions

PATIENCE = 500  # Milliseconds before the progress is shown
SLIDE_WIDTH = 1920  # Pixels that a PNG's longer side has at least
SMALLEST = QSize(320, 240)  # For a view that is folded away


class Export(QObject):
    """One export, from its first step to its last word. It outlives a rebuilt workspace."""

    def __init__(self, filing: Filing) -> None:
        super().__init__(filing.window)
        self.filing = filing
        self.dialog = QProgressDialog(tr("Exporting…"), tr("Cancel"), 0, 0, filing.window)
        self.dialog.setWindowTitle(tr("Export"))
        self.dialog.setAutoReset(False)
        self.dialog.setValue(0)
        self.dialog.setMinimumDuration(PATIENCE)
        self.dialog.canceled.connect(self._cancel)
        self._making, self._writing = BackgroundTask(self), BackgroundTask(self)
        self._making.failed.connect(self._fail)
        self._writing.failed.connect(self._fail)
        application = QApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self._end)

    def to_file(self, work: Work[bytes], path: Path, notes: Sequence[str] = ()) -> None:
        """`notes` are shown once the file is written."""

        def write(content: bytes) -> None:
            self._put_dialog_away()  # It is too late to cancel.
            self._writing.start_in_thread(partial(write_atomically, path, content))

        self._writing.done.connect(lambda: self._end(tr("Exported “{name}”.", name=path.name)))
        if notes:
            self._writing.done.connect(
                lambda: dialogs.notify(self.filing.window, "\n\n".join(notes))
            )
        self._start(work, write)

    def to_folder(self, work: Work[dict[str, bytes]], folder: Path) -> None:
        from playground.files.exports.homework import write_folder

        def write(files: dict[str, bytes]) -> None:
            self._put_dialog_away()
            self._writing.start_in_thread(partial(write_folder, folder, files))

        self._writing.done.connect(lambda: self._end(tr("Exported “{name}”.", name=folder.name)))
        self._start(work, write)

    def to_clipboard(self, work: Work[QImage]) -> None:
        def copy(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._end(tr("The picture is on the clipboard."))

        self._start(work, copy)

    def show_progress(self, done: int, total: int) -> None:
        self.dialog.setMaximum(total)
        self.dialog.setValue(done)

    def _start(self, work: Work[Any], then: Callable[[Any], None]) -> None:
        self._work = work
        self._making.done.connect(then)
        self._making.start(work)

    def _put_dialog_away(self) -> None:
        self.dialog.reset()  # Which stops it from showing itself later
        self.dialog.hide()

    def _cancel(self) -> None:
        self._end(tr("The export was cancelled."))

    def _fail(self, message: str) -> None:
        self._end()
        dialogs.report(self.filing.window, message)

    def _end(self, message: str = "") -> None:
        self._making.cancel()
        self._work.close()
        self._put_dialog_away()
        self.dialog.deleteLater()
        self.deleteLater()
        if message:
            self.filing.session.told.emit(message)


class Exports:
    """What the entries do. Each imports its writer, to keep that out of the start-up time."""

    def __init__(self, workspace: Workspace, filing: Filing) -> None:
        self.workspace, self.filing, self.session = workspace, filing, workspace.session

    @property
    def _scene(self) -> Scene:
        """As it is on screen: with a student's own learner, if that is running."""
        return replace(self.session.scene, document=self.session.document)

    def picture(self, *, linked: bool) -> None:
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": tr("PDF drawing")}
        scene, options = self._scene, self._options(linked=linked)
        if path := self._ask(kinds, options.tab.key if options.tab else ""):
            from playground.plots.export import picture

            Export(self.filing).to_file(picture(scene, path.suffix, options), path)

    def copy(self, *, linked: bool) -> None:
        from playground.plots.export import image

        Export(self.filing).to_clipboard(image(self._scene, self._options(linked=linked)))

    def gif(self) -> None:
        from playground.plots.export.film import LONGEST_SIDE, animation

        scene, options = replace(self._scene, step=END), self._options(linked=False)
        if path := self._ask({".gif": tr("GIF animation")}):
            size, most = QSize(*options.size), QSize(LONGEST_SIDE, LONGEST_SIDE)
            size = size.scaled(size.boundedTo(most), Qt.AspectRatioMode.KeepAspectRatio)
            options = replace(options, size=(size.width(), size.height()))
            export = Export(self.filing)
            export.to_file(animation(scene, options, export.show_progress), path)

    def text(self, kinds: dict[str, str], word: str, **options: bool) -> None:
        from playground.files.exports import export_text
        from playground.files.exports.left_out import left_out_of_csv

        scene = self._scene
        if path := self._ask(kinds, word):
            notes = left_out_of_csv(scene.document) if options.get("data") else []
            Export(self.filing).to_file(export_text(scene, path.suffix, **options), path, notes)

    def worksheet(self, kinds: dict[str, str]) -> None:
        from playground.files.exports import export_text
        from playground.plots.export.sheets import worksheet_pdf

        scene = self._scene
        if path := self._ask({".pdf": "PDF"} | kinds, "worksheet"):
            text = partial(export_text, suffix=path.suffix, worksheet=True)
            write = worksheet_pdf if path.suffix.lower() == ".pdf" else text
            Export(self.filing).to_file(write(scene), path)

    def homework(self) -> None:
        from playground.files.exports.homework import homework
        from playground.plots.export.sheets import sheets_pdf
        from playground.window.practice.homework import ask_for_homework

        self.session.player.pause()
        if asked := ask_for_homework(self.filing):
            work = homework(asked.pattern, asked.count, asked.seed, sheets_pdf)
            Export(self.filing).to_folder(work, asked.folder)

    def experiment(self, kinds: dict[str, str]) -> None:
        from playground.files.exports import export_experiment

        scene = self._scene
        if scene.view.experiment is None:
            self.session.told.emit(tr("There is no experiment. The Train menu starts one."))
        elif path := self._ask(kinds, "experiment"):
            Export(self.filing).to_file(export_experiment(scene, path.suffix), path)

    def _ask(self, kinds: dict[str, str], word: str = "") -> Path | None:
        """`word` keeps the suggested name from being that of another export, or of the data."""
        name = self.filing.suggestion(next(iter(kinds)))
        name = name.with_stem(f"{name.stem}-{word}") if word else name
        self.session.player.pause()
        path = dialogs.file_to_save(self.filing.window, name, kinds)
        if path and self.filing.is_source(path):
            problem = tr(
                "“{name}” is the file that these points came from, and it would be lost. "
                "Choose another name.",
                name=path.name,
            )
            dialogs.report(self.filing.window, problem)
            return None
        return path

    def _options(self, *, linked: bool) -> "ExportOptions":
        """As it is on screen."""
        from playground.plots.export import ExportOptions

        panel = self.workspace.linked
        theme = panel.theme if linked else self.session.view_state.theme
        size = (panel.pages if linked else self.workspace.canvas).size()
        size = size.expandedTo(SMALLEST * theme.scale) if size.isEmpty() or linked else size
        density = max(math.ceil(SLIDE_WIDTH / max(size.width(), size.height())), 2)
        options = ExportOptions(
            panel.tab if linked else None, (size.width(), size.height()), theme, density
        )
        return options.as_shown_in(panel.views.get(panel.tab))


def export_entries(workspace: Workspace, filing: Filing) -> list[QAction | QMenu]:
    """For the File menu."""
    exports, make = Exports(workspace, filing), partial(action, workspace)
    tables = {".csv": "CSV", ".md": "Markdown", ".tex": "LaTeX"}
    text, menu = exports.text, QMenu(tr("Export"), workspace)
    for name, call in (
        (tr("Picture of the canvas…"), partial(exports.picture, linked=False)),
        (tr("Picture of the linked view…"), partial(exports.picture, linked=True)),
        (tr("The run as a GIF…"), exports.gif),
    ):
        menu.addAction(make(name, call))
    menu.addSeparator()
    for name, call in (
        (tr("Step table…"), partial(text, tables, "steps")),
        (tr("Worksheet…"), partial(exports.worksheet, tables)),
        (tr("Homework…"), exports.homework),
        (tr("The experiment's table…"), partial(exports.experiment, tables)),
        (tr("Python script…"), partial(text, {".py": "Python"}, "script")),
        (tr("Data as CSV…"), partial(text, {".csv": "CSV"}, "data", data=True)),
    ):
        menu.addAction(make(name, call))
    copy = QKeySequence.StandardKey.Copy
    return [
        menu,
        make(tr("Copy the canvas"), partial(exports.copy, linked=False), copy),
        make(tr("Copy the linked view"), partial(exports.copy, linked=True), "Ctrl+Shift+C"),
    ]
