"""The sheet of shortcuts. It is read off the actions themselves, so it cannot go stale."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from playground.i18n import tr
from playground.pictures.theme import Theme
from playground.window.controls import column
from playground.window.panels.rich_text import Page

Rows = list[tuple[str, str]]  # What it does, and its keys
NATIVE = QKeySequence.SequenceFormat.NativeText


def shortcut_groups(workspace: QWidget, menus: Iterable[QMenu]) -> dict[str, Rows]:
    """A command goes under the first of these menus that holds it."""
    # A Mac's ⌘ is Qt's Ctrl.
    control = QKeySequence("Ctrl+A").toString(NATIVE).rstrip("+A")
    groups = {
        tr("The mouse"): [
            (tr("Add a point"), tr("Click")),
            (tr("Add a point of the other class"), tr("Right-click")),
            (tr("Move points"), tr("Drag")),
            (tr("Pan"), tr("Middle button, or {key} and drag", key=control)),
            (tr("Zoom"), tr("Wheel, or pinch")),
        ],
        tr("Canvas"): [],  # What no menu holds
    }
    left = workspace.findChildren(QAction)
    for menu in menus:
        own = [command for command in _commands(menu) if command in left]
        left = [command for command in left if command not in own]
        groups[re.sub(r"\(&.\)|&", "", menu.title())] = _rows(own)
    return groups | {tr("Canvas"): _rows(left)}


def _commands(menu: QMenu) -> Iterator[QAction]:
    for entry in menu.actions():
        inner = QMenu.menuInAction(entry)
        yield from _commands(inner) if inner else [entry]


def _rows(commands: Iterable[QAction]) -> Rows:
    keys = defaultdict(list)
    for command in commands:
        if not command.shortcut().isEmpty():
            keys[command.data() or command.text()].append(command.shortcut().toString(NATIVE))
    return [(name.rstrip("…"), _joined(texts)) for name, texts in keys.items()]


def _joined(keys: list[str]) -> str:
    if len(keys) == 4 and "+" in keys[0]:
        return tr("{modifier}+arrows", modifier=keys[0].rpartition("+")[0])
    return ", ".join(keys) if len(keys) <= 4 else f"{keys[0]} … {keys[-1]}"


def show_shortcuts(workspace: QWidget, menus: Iterable[QMenu], theme: Theme) -> None:
    columns: list[list[str]] = [[], [], []]
    for title, rows in shortcut_groups(workspace, menus).items():
        lines = min(columns, key=len)
        lines.append(f'<th colspan="2" align="left" style="padding-top:10px">{escape(title)}</th>')
        lines += [
            f'<td>{escape(name)}</td><td style="color:{theme.accent}">{escape(keys)}</td>'
            for name, keys in rows
        ]
    tables = "".join(
        f'<td width="33%"><table width="94%" cellpadding="2"><tr>{"</tr><tr>".join(lines)}</tr>'
        "</table></td>"
        for lines in columns
    )
    page = Page(theme, tr("Shortcuts"))
    page.show_html(f'<table width="100%"><tr>{tables}</tr></table>')
    dialog = QDialog(workspace)
    dialog.setWindowTitle(tr("Shortcuts"))
    dialog.setLayout(column(page))
    dialog.resize(workspace.size().boundedTo(QSize(theme.pixels(1100), theme.pixels(640))))
    dialog.exec()
    dialog.deleteLater()
