"""What the user types into the window, and why it may be refused."""

import unicodedata

from playground.core.dataset import MAX_MAGNITUDE, MAX_ROWS
from playground.i18n import tr


def typed_number(text: str) -> float:
    """Raises ValueError, with a message for the user."""
    try:
        value = float(unicodedata.normalize("NFKC", text).replace("−", "-"))
    except ValueError:
        raise ValueError(tr("“{text}” is not a number. Write it like −1.5.", text=text)) from None
    if not abs(value) <= MAX_MAGNITUDE:
        raise ValueError(tr("Numbers must lie between −1e100 and 1e100."))
    return value


def too_many_points() -> str:
    return tr("There can be at most {most} points.", most=f"{MAX_ROWS:,}")
