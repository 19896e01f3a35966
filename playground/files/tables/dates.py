"""Dates, with or without a time of day."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from playground.core.dataset import MAX_ROWS
from playground.files.errors import FileError
from playground.i18n import tr

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"
_NEW_YEAR = datetime(2000, 1, 1)  # Gives a month without a day its first.
_YEAR = r"(?:1[5-9]|2[01])\d\d"
_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_YEAR_LAST = re.compile(rf"([0-3]?\d)([-/.])([0-3]?\d)\2(?:{_YEAR}|\d\d)")
_DATE = re.compile(
    rf"(?:{_YEAR_LAST.pattern}|{_YEAR}(?:[-/.]\d\d?[-/.]\d\d?|[-/](?:0?[1-9]|1[0-2])|\d{{4}}(?=T))"
    rf"|{_YEAR}年\d\d?月(?:\d\d?日)?|\d\d?[- ]{_MONTH}[-, ]+(?:{_YEAR}|\d\d)"
    rf"|{_MONTH}[- ](?:\d\d?,? )?{_YEAR})"
    r"(?:[T ]\d\d?:?\d\d(?::?\d\d(?:\.\d+)?)?(?: ?[ap]m| ?Z| UTC|[-+]\d\d:?\d\d)?)?",
    re.IGNORECASE,
)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def to_dates(cells: Sequence[str], name: str, order: str | None) -> list[datetime | None]:
    """None for each cell that is no date. `order` says whether the day or the month is first."""
    distinct = [cell for cell in dict.fromkeys(cells) if is_date(cell)]
    order = order or _proved_order(distinct, name)
    dates = {cell: _to_date(cell, order) for cell in distinct}
    return [dates.get(cell) for cell in cells]


def _proved_order(cells: Sequence[str], name: str) -> str:
    """13/01/2024 proves that the day is first, and so do dots. Refuse to guess at 01/02/2024."""
    found = (match for cell in cells if (match := _YEAR_LAST.match(cell)))
    unequal = [match for match in found if int(match[1]) != int(match[3])]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in unequal)
    month_first = any(int(match[3]) > 12 for match in unequal)
    if unequal and day_first == month_first:
        raise FileError(
            tr(
                "Column “{column}” holds dates such as {cell}, and does not show whether the day "
                "or the month is first. Choose the date order: dmy or mdy.",
                column=name,
                cell=unequal[0].string,
            )
        )
    return DAY_FIRST if day_first else MONTH_FIRST


@lru_cache(maxsize=MAX_ROWS)  # Each choice in the preview loads the table again.
def _to_date(cell: str, order: str) -> datetime | None:
    with suppress(ValueError):  # The usual form, and far quicker
        return datetime.fromisoformat(cell).replace(tzinfo=None)
    from dateutil.parser import parse

    year_last = _YEAR_LAST.match(cell)
    day_first = bool(year_last) and order == DAY_FIRST
    if year_last and int(year_last[3 if day_first else 1]) > 12:
        return None  # dateutil would swap the day and the month.
    cell = re.sub("[年月日]", "-", cell).replace("- ", " ").rstrip("-")
    try:
        date: datetime = parse(cell, default=_NEW_YEAR, dayfirst=day_first, ignoretz=True)
    except (ValueError, OverflowError):
        return None
    return date
