"""The one door through which every sentence passes, so that it can be translated."""

import gettext

_catalogue = gettext.NullTranslations()


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its `{names}`. Pass a literal, so that it can be extracted."""
    return _catalogue.gettext(text).format(**values)


def tr_count(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, for a sentence whose form depends on the count `{n}`."""
    return _catalogue.ngettext(one, many, n).format(n=f"{n:,}", **values)
