"""Chooses the language, for our own sentences and for those of Qt's dialogs and menus."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from playground.i18n import ENGLISH, LANGUAGES, set_language

# Left to itself, Qt may take a Japanese font, which draws 直, 角 and 差 with other strokes.
FONTS = {"zh_CN": ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC")}
LATIN_FONTS = ("Segoe UI", "Helvetica Neue", "DejaVu Sans", "Noto Sans")


def apply_language(choice: str | None) -> None:
    """None, or an unknown code, is the system's. Widgets that exist already keep their words."""
    code = choice if choice in LANGUAGES else first_spoken(QLocale.system().uiLanguages())
    set_language(code)
    for other in LANGUAGES.keys() - {ENGLISH}:
        QCoreApplication.removeTranslator(_qt_translator(other))
    if code != ENGLISH:
        QCoreApplication.installTranslator(_qt_translator(code))
    font = QApplication.font()
    own = list(filter(QFontDatabase.hasFamily, FONTS.get(code, ())))
    font.setFamilies([_latin(font.family()) if own else font.family(), *own])
    if font != QApplication.font():
        QApplication.setFont(font)


def _latin(family: str) -> str:
    """A font for the mathematics: a Chinese one makes ‖, · and √ as wide as its characters.

    Qt would pass over an alias such as "Sans Serif", so the font is given by its own name.
    """
    family = QFontInfo(QFont(family)).family()
    if QFontDatabase.WritingSystem.SimplifiedChinese not in QFontDatabase.writingSystems(family):
        return family
    return next(filter(QFontDatabase.hasFamily, LATIN_FONTS), family)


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
