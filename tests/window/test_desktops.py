import pytest

from playground.window.desktops import input_method_variables, share_editing_keys
from playground.window.shortcuts import shortcut_groups

PORTAL = {"IBUS_USE_PORTAL": "1"}


@pytest.mark.parametrize(
    ("given", "added"),
    [
        ({}, {}),
        ({"QT_IM_MODULE": "ibus"}, {}),
        ({"QT_IM_MODULE": "fcitx"}, {"QT_IM_MODULE": "ibus"} | PORTAL),
        ({"QT_IM_MODULE": "fcitx5"}, {"QT_IM_MODULE": "ibus"} | PORTAL),
        ({"QT_IM_MODULES": "wayland;fcitx"}, {"QT_IM_MODULES": "wayland;ibus"} | PORTAL),
    ],
)
def test_fcitx_is_reached_through_ibus(given, added):
    assert input_method_variables(given) == added


def test_on_a_mac_the_editing_keys_get_the_names_that_file_dialogs_need(app):
    menus = app.window.menus
    both = menus.file, menus.edit
    before = shortcut_groups(app.workspace, both)
    share_editing_keys(menus, menus.edit)
    keys = {entry.text(): entry.shortcut().toString() for menu in both for entry in menu.actions()}
    names = "Cut", "Copy", "Paste", "Select All"
    assert [keys[name] for name in names] == ["Ctrl+X", "Ctrl+C", "Ctrl+V", "Ctrl+A"]
    assert shortcut_groups(app.workspace, both)["File"] == before["File"]
