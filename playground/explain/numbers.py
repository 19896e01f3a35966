"""Numbers as plain text."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache

from playground.core.arrays import Floats

MINUS = "−"
UNKNOWN = "—"
LONGEST = 1e7  # From here on, digits are too many to count by eye.
EXACT_INTEGERS = 1e15
LARGEST_DENOMINATOR, LARGEST_NUMERATOR = 999, 9_999

_in_fractions = ContextVar("in_fractions", default=False)


@contextmanager
def fractions(wanted: bool) -> Iterator[None]:
    """Within this, a number that is exactly a small fraction is written as one: 2/13."""
    token = _in_fractions.set(wanted)
    try:
        yield
    finally:
        _in_fractions.reset(token)


@lru_cache(maxsize=512)
def _fraction(x: float) -> Fraction | None:
    """None if x is no small fraction, or if a short decimal says it as well."""
    if not 1e-4 < x < LARGEST_NUMERATOR or math.isclose(float(f"{x:.4g}"), x, rel_tol=1e-12):
        return None
    near = Fraction(x).limit_denominator(LARGEST_DENOMINATOR)
    suits = near.numerator <= LARGEST_NUMERATOR and 1000 % near.denominator
    return near if suits and math.isclose(near, x, rel_tol=1e-12) else None


def number(x: float, digits: int = 4) -> str:
    """`x` to so many significant digits. An integer keeps all of its digits."""
    x = float(x)
    if math.isnan(x):
        return UNKNOWN
    exact = _in_fractions.get() and _fraction(abs(x))
    return (MINUS if x < 0 else "") + (str(exact) if exact else _magnitude(abs(x), digits))


@lru_cache(maxsize=512)
def _magnitude(x: float, digits: int) -> str:
    if math.isinf(x):
        return "∞"
    text = f"{x:.{digits}g}"
    if digits > 15:  # The shortest text that reads back as x
        text = min(text, repr(x).removesuffix(".0"), key=len) if float(text) == x else text
    in_full = x.is_integer() and x < EXACT_INTEGERS and float(text) != x
    if in_full or ("e+" in text and x < LONGEST):
        return f"{x:.0f}"
    mantissa, _, exponent = text.partition("e")
    return f"{mantissa}e{int(exponent)}".replace("-", MINUS) if exponent else text


def as_read(x: float, digits: int = 4) -> float:
    """The value that a reader takes from `number(x, digits)`."""
    if not math.isfinite(x) or (_in_fractions.get() and _fraction(abs(x))):
        return x
    return math.copysign(float(_magnitude(abs(x), digits).replace(MINUS, "-")), x)


def vector(values: Floats | Sequence[float], digits: int = 4, most: int = 6) -> str:
    """A long vector keeps its first entries and its last: (1, 2, …, 9)."""
    if len(values) <= most:
        entries = [number(value, digits) for value in values]
    else:
        first = [number(value, digits) for value in values[: max(most - 2, 1)]]
        entries = [*first, "…", number(values[-1], digits)]
    return f"({', '.join(entries)})"


def percent(share: float) -> str:
    """To a tenth of a per cent. Only all is 100%, and only none is 0%."""
    if not math.isfinite(share):
        return UNKNOWN
    rounded = round(100 * share, 1)
    if 0 < share < 1:
        rounded = min(max(rounded, 0.1), 99.9)
    return f"{number(rounded, 6)}%"
