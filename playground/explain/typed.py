"""What the user types into the window, and why it may be refused."""

import re
import unicodedata
from collections.abc import Sequence

from playground.core.dataset import MAX_MAGNITUDE, MAX_ROWS
from playground.i18n import tr


def typed_number(text: str) -> float:
    """Such as −1.5, 0,5 or 1/3. Raises ValueError, with a message for the user."""
    if re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", _folded(text)):
        message = tr(
            "The comma in “{text}” could mark thousands or decimals. Leave it out, or use a point.",
            text=text,
        )
        raise ValueError(message)
    try:
        top, slash, bottom = _folded(text).partition("/")
        value = _decimal(top) / (_decimal(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        raise ValueError(tr("“{text}” is not a number. Write it like −1.5.", text=text)) from None
    if not abs(value) <= MAX_MAGNITUDE:
        raise ValueError(tr("Numbers must lie between −1e100 and 1e100."))
    return value


def _decimal(text: str) -> float:
    return float(re.sub(r"(?<=\d),(?=\d)", ".", text))


def typed_class(text: str, classes: Sequence[str]) -> int:
    """The class with that name, that value (1 for +1) or that beginning. Raises ValueError."""
    typed, value = _folded(text), _value(text)
    for matches in (
        [k for k, name in enumerate(classes) if name == text],
        [k for k, name in enumerate(classes) if _folded(name) == typed],
        [k for k, name in enumerate(classes) if value is not None and _value(name) == value],
        [k for k, name in enumerate(classes) if value is None and _folded(name).startswith(typed)],
    ):
        if typed and len(matches) == 1:
            return matches[0]
    names = ", ".join(classes)
    raise ValueError(tr("“{text}” is not a class. Type one of: {names}.", text=text, names=names))


def typed_row(text: str, length: int) -> list[str] | None:
    """The cells of a whole row, such as "(3, 3, 1)". A lone "1,5" may be one number instead."""
    between = r"\s*[,;]\s*|\s+" if length > 2 else r"\s*;\s*|,?\s+"
    cells = re.split(between, unicodedata.normalize("NFKC", text).strip(" \t()[]"))
    return cells if len(cells) == length else None


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").strip().casefold()


def _value(text: str) -> float | None:
    try:
        return typed_number(text)
    except ValueError:
        return None


def too_many_points() -> str:
    return tr("There can be at most {most} points.", most=f"{MAX_ROWS:,}")
