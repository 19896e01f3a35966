"""The sheet of shortcuts. It is read off the actions themselves, so it cannot go stale."""

from collections import defaultdict
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QWidget

from playground.i18n import tr
from playground.plots.theme import Theme
from playground.window.controls import column
from playground.window.panels.rich_text import Page


def shortcut_rows(workspace: QWidget) -> list[tuple[str, str]]:
    keys = defaultdict(list)
    for command in workspace.findChildren(QAction):
        if not command.shortcut().isEmpty():
            text = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            keys[command.data() or command.text()].append(text)
    # A Mac's ⌘ is Qt's Ctrl.
    control = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText).rstrip("+A")
    mouse = [
        (tr("Add a point"), tr("Click")),
        (tr("Add a point of the other class"), tr("Right-click")),
        (tr("Move points"), tr("Drag")),
        (tr("Pan"), tr("Middle button, or {key} and drag", key=control)),
        (tr("Zoom"), tr("Wheel, or pinch")),
    ]
    return [*mouse, *((name.rstrip("…"), _joined(texts)) for name, texts in keys.items())]


def _joined(keys: list[str]) -> str:
    if len(keys) == 4 and "+" in keys[0]:
        return tr("{modifier}+arrows", modifier=keys[0].rpartition("+")[0])
    return ", ".join(keys) if len(keys) <= 4 else f"{keys[0]} … {keys[-1]}"


def show_shortcuts(workspace: QWidget, theme: Theme) -> None:
    cells = [
        f'<td>{escape(name)}</td><td style="color:{theme.accent}">{escape(keys)}</td>'
        for name, keys in shortcut_rows(workspace)
    ]
    third = -(-len(cells) // 3)
    rows = "".join(f"<tr>{''.join(cells[k::third])}</tr>" for k in range(third))
    page = Page(theme, tr("Shortcuts"))
    page.show_html(f'<table width="100%" cellpadding="3">{rows}</table>')
    dialog = QDialog(workspace)
    dialog.setWindowTitle(tr("Shortcuts"))
    dialog.setLayout(column(page))
    dialog.resize(workspace.size().boundedTo(QSize(theme.pixels(1050), theme.pixels(620))))
    dialog.exec()
    dialog.deleteLater()
