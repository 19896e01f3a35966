"""What a part is asked for, and what it answers with."""

from dataclasses import dataclass
from enum import StrEnum

DRAG = "RBF drag, median"  # The row that most other frames are held against


@dataclass(frozen=True)
class Task:
    """The work of one fresh process."""

    part: str
    size: int  # Points; 0 for a part that has no size
    case: str
    seed: int
    quick: bool
    profile: bool
    least_size: int  # Of this part's tasks


class Rule(StrEnum):
    FASTER = "faster"  # peer / value is at least the limit
    WITHIN = "within"  # value / peer is at most the limit
    WITHIN_OR_SLICED = "within-or-sliced"  # The same, or else the first paint is
    AT_MOST = "at-most"  # The value itself


@dataclass(frozen=True)
class Target:
    rule: Rule
    limit: float


SIXTY_HERTZ = Target(Rule.AT_MOST, 1000 / 60)


@dataclass(frozen=True)
class Row:
    name: str
    size: int
    value: float | None  # None if the part failed
    unit: str = "ms"
    target: Target | None = None
    peer: float | None = None
    peer_name: str = ""
    peer_size: int | None = None  # If set, the peer is the row of that name and size.
    first_paint: float | None = None
    capped: bool = False  # The wait was given up, so the true value is larger.
    note: str = ""

    @property
    def ratio(self) -> float | None:
        return self.value / self.peer if self.value is not None and self.peer else None

    @property
    def verdict(self) -> str:
        if self.value is None:
            return "failed"
        if self.target is None:
            return ""
        rule, limit = self.target.rule, self.target.limit
        if rule is not Rule.AT_MOST:
            if self.peer is None:
                return "no peer"
            limit = self.peer / limit if rule is Rule.FASTER else self.peer * limit
        if self.value <= limit and not self.capped:
            return "met"
        follows = self.first_paint is not None and self.first_paint <= limit
        return "sliced" if rule is Rule.WITHIN_OR_SLICED and follows else "missed"
