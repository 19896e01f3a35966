"""One update, w + η·y·x, as arrows head to tail."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.emphasis import arrow, magnification, name_beside
from playground.pictures.geometry import Bounds
from playground.pictures.glide import mixed
from playground.pictures.marks import Mark, Stroke, curves, places
from playground.pictures.theme import Theme, faded
from playground.pictures.viewport import Viewport

SHORTEST = 40  # Pixels, for the longer of the old w and the new


@dataclass(frozen=True, eq=False)
class UpdateArrows:
    """In the canvas's units. For standardised points, the learner's origin is their mean."""

    origin: Floats
    x: Floats
    old: Floats
    new: Floats
    push_name: str
    share: float  # Of the push, so far
    mapping: Viewport
    theme: Theme

    def point(self) -> list[Mark]:
        """The way from the origin to x, to which the push is parallel."""
        return [curves([places(self.origin, self.x)], Stroke(faded(self.theme.push, 0.55), 1.2, 3))]

    def old_w(self) -> list[Mark]:
        tail, old, _ = self._corners - self._apart
        return self._side(tail, old, tr("old w"), Stroke(self.theme.muted, 1.8), 0.55)

    def push(self) -> list[Mark]:
        _, old, new = self._corners + self._apart
        return self._side(old, new, self.push_name, Stroke(self.theme.push, 3), 0.5)

    def new_w(self) -> list[Mark]:
        tail, _, new = self._corners
        if not self.new.any() and self.share == 1:
            return []
        colour = self.theme.ink
        name = name_beside(new, new - tail, tr("new w"), colour, self.mapping, 5)
        return [arrow(tail, new, Stroke(colour, 2)), name]

    def notes(self) -> list[str]:
        factor = number(self._factor)
        if self._tail is not self.origin:
            return [
                tr(
                    "The origin is out of sight. "
                    "Arrows start in the middle, at {factor} × their length.",
                    factor=factor,
                )
            ]
        scaled = tr("All three arrows are drawn at {factor} × their length.", factor=factor)
        return [] if self._factor == 1 else [scaled]

    def _side(self, tail: Floats, head: Floats, name: str, stroke: Stroke, at: float) -> list[Mark]:
        """An arrow, with its name outside the triangle."""
        if (tail == head).all():
            return []
        place, per_unit = mixed(tail, head, at), np.abs(self.mapping.pixels_per_unit)
        across = ((head - tail) * per_unit)[::-1] * [-1, 1]
        if across @ ((self._corners.mean(axis=0) - place) * per_unit) > 1e-6 * (across @ across):
            across = -across
        label = name_beside(place, across / per_unit, name, stroke.colour, self.mapping)
        return [arrow(tail, head, stroke), label]

    @cached_property
    def _corners(self) -> Floats:
        now = mixed(self.old, self.new, self.share)
        return self._tail + self._factor * places((0, 0), self.old, now)

    @cached_property
    def _apart(self) -> Floats:
        """Arrows that lie along one line are moved a little to the sides, so that each is seen."""
        per_unit = np.abs(self.mapping.pixels_per_unit)
        old, new = places(self.old, self.new) * per_unit @ [1, 1j]
        longer = max(old, new, key=abs)
        if not longer or self._factor * abs((old.conjugate() * new).imag / abs(longer)) > 2:
            return np.zeros(2)
        aside = -8j * self.theme.scale * longer / abs(longer)
        return np.array([aside.real / per_unit[0], aside.imag / per_unit[1]])

    @cached_property
    def _room(self) -> Floats:
        """The lowest and the highest corner of where an arrow may end."""
        bounds = self.mapping.bounds
        return Bounds.centred(bounds.centre, 0.96 * bounds.size).corners[[0, 2]]

    @cached_property
    def _tail(self) -> Floats:
        low, high = self._room
        inside = ((low < self.origin) & (self.origin < high)).all()
        return self.origin if inside else self.mapping.bounds.centre

    @cached_property
    def _factor(self) -> float:
        both, (low, high) = places(self.old, self.new), self._room
        longest = float(np.hypot(*(both * self.mapping.pixels_per_unit).T).max())
        if not longest:
            return 1.0
        overshoot = float((both / (np.where(both > 0, high, low) - self._tail)).max())
        return magnification(longest, SHORTEST * self.theme.scale, longest / overshoot)
