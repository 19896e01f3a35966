"""A number as a student types it, and whether it is near enough to the right one."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from playground.explain.typed import typed_number
from playground.i18n import tr

ROUNDING = 1e-9
CARRIED = 1e-3  # The share by which rounding on the way may move an answer that has no short form
_ROOT = re.compile(r"(-?[\d.]*)\s*[*·]?\s*(?:√|sqrt)\s*(?:\(([\d./ ]+)\)|([\d.]+))")


@dataclass(frozen=True)
class Typed:
    value: float
    unit: float = 0.0  # What its last digit counts. A fraction or a root has none.

    @classmethod
    def of(cls, text: str) -> Self:
        """Such as −2, 0.67, 2/3, 2√2, 2/sqrt(5) or inf. Raises ValueError, with a message."""
        plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip().lower()
        if not plain:
            raise ValueError(tr("Fill in every box."))
        if plain in ("∞", "inf", "infinity"):
            return cls(math.inf)
        value = typed_number(_ROOT.sub(_root, plain)) if _ROOT.search(plain) else typed_number(text)
        if re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d{1,2})?", plain):
            return cls(value, 10.0 ** int(Decimal(plain.replace(",", ".")).as_tuple().exponent))
        return cls(value)

    def rounds(self, right: float) -> bool:
        """Whether it is `right`, rounded or cut off, to however few digits."""
        if not (self.value and self.unit and math.isfinite(right)):
            return False
        short_by = (right - self.value) * math.copysign(1, right) / self.unit
        return -0.5 - 1e-6 <= short_by < 1 - 1e-6

    def matches(self, right: float) -> bool:
        """Rounding is sensible if it keeps three significant digits, or two that are decimals."""
        if math.isclose(self.value, right, rel_tol=ROUNDING, abs_tol=ROUNDING):
            return True
        short = math.isclose(float(f"{right:.4g}"), right, rel_tol=ROUNDING)
        if not short and math.isclose(self.value, right, rel_tol=CARRIED):
            return True
        least = 10 if self.unit < 0.05 else 100
        return self.rounds(right) and round(abs(self.value) / self.unit) >= least


def _root(found: re.Match[str]) -> str:
    factor = found[1] + "1" if found[1] in ("", "-") else found[1]
    return repr(typed_number(factor) * math.sqrt(typed_number(found[2] or found[3])))
