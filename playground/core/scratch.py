"""Large arrays that can be made again, and so need not be kept.

Ten classes make 45 pairs, whose copies of their points add up to nine times the table, for each
form in which a learner needs them. Only the pairs that were set to work last keep theirs.
"""

from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import ref

KEPT = 4  # Pairs at a time, of all runs together


class Scratch:
    """The list of one pair's `scratch_property` values, by which they can be dropped together."""

    def __init__(self) -> None:
        self._values: list[tuple[ref[Any], str]] = []

    def note(self, owner: object, name: str) -> None:
        if not self._values:
            _filled.append(ref(self))
            if len(_filled) > KEPT and (oldest := _filled.popleft()()):
                oldest.clear()
        self._values.append((ref(owner), name))

    def clear(self) -> None:
        values, self._values = self._values, []
        for reference, name in values:
            if (owner := reference()) is not None:
                vars(owner).pop(name, None)


_filled: deque[ref[Scratch]] = deque()

if TYPE_CHECKING:
    scratch_property = cached_property
else:

    class scratch_property(cached_property):
        """A cached property that is dropped with its owner's `scratch`, if that is not None."""

        def __get__(self, owner, kind=None):
            value = super().__get__(owner, kind)
            if owner is not None and owner.scratch is not None:
                owner.scratch.note(owner, self.attrname)
            return value
