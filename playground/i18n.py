"""The one door through which every sentence passes, so that it can be translated."""

import gettext
from pathlib import Path

ENGLISH = "en"  # The language of the source, which needs no catalogue.
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
TRANSLATIONS = Path(__file__).parent / "resources" / "translations"

_language = ENGLISH
_catalogue = gettext.NullTranslations()


def language() -> str:
    """The present language, as a key of `LANGUAGES`."""
    return _language


def set_language(code: str) -> None:
    """Sentences made from now on are in this language. `code` is a key of `LANGUAGES`."""
    global _language, _catalogue
    if code not in LANGUAGES:
        raise ValueError(f"There is no translation into {code!r}.")
    if code == ENGLISH:
        _catalogue = gettext.NullTranslations()
    else:
        with (TRANSLATIONS / f"{code}.mo").open("rb") as compiled:
            _catalogue = gettext.GNUTranslations(compiled)
    _language = code


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its `{names}`. Pass a literal, so that it can be extracted."""
    return _catalogue.gettext(text).format(**values)


def tr_count(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, for a sentence whose form depends on the count `{n}`."""
    return _catalogue.ngettext(one, many, n).format(n=f"{n:,}", **values)


def phrase(text: str, /) -> str:
    """Mark a literal in a declaration, which is made before the language is known."""
    return text


def translated(text: str, /, **values: object) -> str:
    """`tr` for a `phrase`. Text that the catalogue lacks stays as it is."""
    return _catalogue.gettext(text).format(**values) if text else ""
