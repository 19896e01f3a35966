"""The export menu. An export is worked out from cold between the window's events, then written."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from playground.files.atomic import write_atomically
from playground.files.exports import export_text
from playground.i18n import tr
from playground.window import dialogs
from playground.window.background import Sliced
from playground.window.controls import action
from playground.window.filing import Filing
from playground.window.workspace import Workspace


def export_entries(workspace: Workspace, filing: Filing) -> list[QAction | QMenu]:
    """For the File menu."""
    errand, session = Sliced(workspace), workspace.session
    errand.failed.connect(partial(dialogs.report, filing.window))
    errand.done.connect(lambda path: session.told.emit(tr("Exported “{name}”.", name=path.name)))

    def text(kinds: dict[str, str], **options: bool) -> None:
        def work(path: Path):  # type: ignore[no-untyped-def]
            write_atomically(path, (yield from export_text(session.scene, path.suffix, **options)))
            return path

        if path := dialogs.file_to_save(filing.window, filing.suggestion(next(iter(kinds))), kinds):
            errand.start(work(path))

    tables = {".csv": "CSV", ".md": "Markdown", ".tex": "LaTeX"}
    menu = QMenu(tr("Export"), workspace)
    for name, call in (
        (tr("Step table…"), partial(text, tables)),
        (tr("Worksheet…"), partial(text, tables, worksheet=True)),
        (tr("Python script…"), partial(text, {".py": "Python"})),
        (tr("Data as CSV…"), partial(text, {".csv": "CSV"}, data=True)),
    ):
        menu.addAction(action(workspace, name, call))
    return [menu]
