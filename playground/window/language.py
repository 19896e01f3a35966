"""Chooses the language, for our own sentences and for those of Qt's dialogs and menus."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from playground.i18n import ENGLISH, LANGUAGES, set_language

# Left to itself, Qt may take a Japanese font, which draws 直, 角 and 差 with other strokes.
FONTS = {"zh_CN": ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC")}


def apply_language(choice: str | None) -> None:
    """None, or an unknown code, is the system's. Widgets that exist already keep their words."""
    code = choice if choice in LANGUAGES else first_spoken(QLocale.system().uiLanguages())
    set_language(code)
    for other in LANGUAGES.keys() - {ENGLISH}:
        QCoreApplication.removeTranslator(_qt_translator(other))
    if code != ENGLISH:
        QCoreApplication.installTranslator(_qt_translator(code))
    font = QApplication.font()
    font.setFamilies([font.family(), *filter(QFontDatabase.hasFamily, FONTS.get(code, ()))])
    if font != QApplication.font():
        QApplication.setFont(font)


def first_spoken(wanted: list[str]) -> str:
    """The first of the tags, such as "zh-Hans-SG", whose language we have, in whatever region."""
    ours = {QLocale(code).language(): code for code in LANGUAGES}
    spoken = (QLocale(tag).language() for tag in wanted)
    return next((ours[language] for language in spoken if language in ours), ENGLISH)


@cache
def _qt_translator(code: str) -> QTranslator:
    translator = QTranslator()
    translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator
