"""What particular desktops need of the app."""

import sys
from collections.abc import Mapping

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

ON_MAC = sys.platform == "darwin"
# A Mac's file dialog gets one of these keys only if a menu's entry has both it and this very name.
MAC_EDITING = {"Cut": "Ctrl+X", "Copy": "Ctrl+C", "Paste": "Ctrl+V", "Select All": "Ctrl+A"}


def input_method_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """What to set before Qt starts, so that Chinese can be typed under fcitx on Linux.

    PySide has a plug-in for IBus only, whose protocol fcitx 5 also speaks. Unless it is told to use
    the portal, that plug-in gives up where IBus itself is not installed.
    """
    lists = {name: environment.get(name, "") for name in ("QT_IM_MODULE", "QT_IM_MODULES")}
    changed = {
        name: modules.replace("fcitx5", "fcitx").replace("fcitx", "ibus")
        for name, modules in lists.items()
        if "fcitx" in modules
    }
    return changed | {"IBUS_USE_PORTAL": "1"} if changed else {}


def share_editing_keys(bar: QMenuBar, edit: QMenu) -> None:
    """For a Mac. The entries that have the editing keys take the names that Qt looks for."""
    menus = filter(None, map(QMenu.menuInAction, bar.actions()))
    entries = {entry.shortcut().toString(): entry for menu in menus for entry in menu.actions()}
    for name, keys in MAC_EDITING.items():
        if (entry := entries.get(keys)) is None:
            entry = QAction(edit, enabled=False)
            entry.setShortcut(QKeySequence(keys))
            edit.addAction(entry)
        entry.setData(entry.text())  # The sheet of shortcuts still says what it does here.
        entry.setText(QCoreApplication.translate("QCocoaMenuItem", name))
