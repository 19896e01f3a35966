"""What goes into the download. Building one takes too long for a test."""

import pytest

from scripts.bundle import contents


@pytest.mark.parametrize(
    ("place", "wanted"),
    [
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("icuuc.dll", False),
        ("PySide6\\ICUDT78.DLL", False),
        ("PySide6/Qt/translations/qtbase_zh_CN.qm", True),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("hyperplane_playground-1.dist-info/METADATA", True),
        ("hyperplane_playground-1.dist-info/direct_url.json", False),
    ],
)
def test_files(place, wanted):
    assert contents.is_wanted(place) == wanted


def test_what_the_app_needs_stays_and_the_test_tools_go():
    excluded = set(contents.excluded_modules())
    assert excluded >= {"scipy", "matplotlib", "pytest"}
    assert not excluded & {"playground", "numpy", "PIL", "shiboken6", "latex2mathml"}
    assert {"statistics", "fractions", "csv"} <= set(contents.python_modules())
