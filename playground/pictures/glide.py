"""The way from one step to the next. Shapes move along it; the numbers shown are a real step's.

Part of the way there, a model's function is (1 − s)·f_before + s·f_after. For weights, that is s of
the update. It needs nothing of a model but its function.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from playground.core.arrays import Floats
from playground.core.frame import Frame, Moment
from playground.core.functions import Function, Polynomial

DURATION = 0.3  # Seconds

T = TypeVar("T", float, Floats)


@dataclass(frozen=True, eq=False)
class Glide:
    origin: Frame  # Of the same document as the frame that it leads to
    share: float  # Of the way, from 0 to 1

    def start_of(self, moment: Moment) -> Moment:
        start = self.origin.of_pair(moment.part.pair)
        return start if start.has_answer else moment


@dataclass(frozen=True, eq=False)
class Blend:
    before: Function
    after: Function
    share: float

    def __call__(self, X: Floats) -> Floats:
        return mixed(self.before(X), self.after(X), self.share)


def eased(time: float) -> float:
    """The share of the way after this share of the time: it starts and ends at rest."""
    return time * time * (3 - 2 * time)


def mixed(before: T, after: T, share: float) -> T:
    return (1 - share) * before + share * after


def gliding(glide: Glide | None, moment: Moment, read: Callable[[Moment], T]) -> T:
    """Any numbers of a moment, on their way to it."""
    if glide is None:
        return read(moment)
    return mixed(read(glide.start_of(moment)), read(moment), glide.share)


def gliding_function(
    glide: Glide | None, moment: Moment, read: Callable[[Moment], Function] = lambda m: m.function
) -> Function | Blend:
    after = read(moment)
    before = read(glide.start_of(moment)) if glide else after
    if glide is None or before is after:
        return after
    if (
        isinstance(before, Polynomial)
        and isinstance(after, Polynomial)
        and before.basis is after.basis
    ):
        w, b = mixed(before.w, after.w, glide.share), mixed(before.b, after.b, glide.share)
        return replace(after, w=w, b=b)
    return Blend(before, after, glide.share)
