"""Ticks for an axis that counts the days since a date. They fall on round dates and times."""

import math
from datetime import datetime, timedelta

from playground.pictures.geometry import round_step

DAY = timedelta(days=1)
MONTH = 30.44  # Days
_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2 * 1440, 7 * 1440, 14 * 1440)


def date_ticks(
    first_day: datetime, low: float, high: float, most: float
) -> tuple[tuple[float, str], ...]:
    """At most about `most` places from `low` to `high`, with their labels."""
    low = max(low, (datetime(2, 1, 1) - first_day) / DAY)  # The calendar has ends.
    high = min(high, (datetime(9999, 1, 1) - first_day) / DAY)
    if low >= high:
        return ()
    start, end, gap = first_day + low * DAY, first_day + high * DAY, (high - low) / max(most, 2)
    if minutes := next((step for step in _MINUTES if step >= gap * 1440), None):
        step = timedelta(minutes=minutes)
        first, last = ((moment - datetime.min) // step for moment in (start, end))
        moments = [datetime.min + k * step for k in range(first, last + 1)]
        shown = slice(0, 10) if step >= DAY else slice(5, 16)
    else:
        years = 12 * math.ceil(round_step(gap / MONTH / 12))
        months = next((step for step in (1, 2, 3, 6) if step * MONTH >= gap), years)
        counts = range(12 * start.year, 12 * end.year + 12)
        moments = [datetime(k // 12, k % 12 + 1, 1) for k in counts if k % months == 0]
        shown = slice(0, 7 if months < 12 else 4)
    inside = (moment for moment in moments if start <= moment <= end)
    return tuple(((moment - first_day) / DAY, moment.isoformat(" ")[shown]) for moment in inside)
