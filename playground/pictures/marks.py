"""What a picture is made of. Places are in the data's units, and sizes in pixels at scale 1.

A style that has a label gets an entry in the legend.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.pictures.geometry import Bounds


class Shape(Enum):
    TRIANGLE = auto()
    CIRCLE = auto()
    SQUARE = auto()
    DIAMOND = auto()
    DOWN = auto()
    STAR = auto()
    PLUS = auto()
    PENTAGON = auto()
    LEFT = auto()
    RIGHT = auto()
    CROSS = auto()


@dataclass(frozen=True)
class Glyph:
    shape: Shape
    size: float
    fill: str | None = None
    edge: str | None = None
    width: float = 1.0
    label: str = ""


@dataclass(frozen=True)
class Stroke:
    colour: str
    width: float = 1.0
    dash: float = 0.0
    label: str = ""
    arrow: bool = False
    essential: bool = False  # Only the legend can say what it is, so a full legend keeps it.


@dataclass(frozen=True)
class Tint:
    colour: str
    label: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    xy: Floats  # (n, 2)
    glyphs: tuple[Glyph, ...]
    which: Ints | None = None  # Each dot's glyph, if there are several
    still: bool = False  # Likely to be the same in the next picture. One mark in each may be.
    key: tuple[Glyph, ...] | None = None  # For the legend, in place of the glyphs that are in use


@dataclass(frozen=True, eq=False)
class Segments:
    a: Floats
    b: Floats
    style: Stroke


@dataclass(frozen=True, eq=False)
class Areas:
    rings: Sequence[Floats]  # A ring inside another is a hole.
    style: Tint


@dataclass(frozen=True, eq=False)
class Boxes:
    a: Floats  # Opposite corners
    b: Floats
    style: Tint


@dataclass(frozen=True, eq=False)
class Texts:
    xy: Floats
    texts: Sequence[str]
    colour: str
    offset: tuple[float, float] = (0, 0)  # Right and up. The text lies on that side.
    backed: bool = False  # On a patch of paper, so that lines do not run through it
    optional: bool = False  # On the canvas, one that finds no free place is left out.
    framed: bool = False  # As a card, which may have several lines


Style = Glyph | Stroke | Tint
Mark = Dots | Segments | Areas | Boxes | Texts


def places(*points: Sequence[float] | Floats) -> Floats:
    return np.array(points, float).reshape(-1, 2)


def curves(lines: Sequence[Floats], style: Stroke) -> Segments:
    """Lines through the points of each (n, 2) array. NaN makes a gap."""
    nothing = np.zeros((0, 2))
    return Segments(
        np.concatenate([nothing, *(line[:-1] for line in lines)]),
        np.concatenate([nothing, *(line[1:] for line in lines)]),
        style,
    )


@dataclass(frozen=True, eq=False)
class Targets:
    """Where each of the data's points is in a picture, as a place or as a segment to `b`."""

    ids: Ints
    a: Floats
    b: Floats | None = None


@dataclass(frozen=True)
class Scale:
    title: str = ""
    names: tuple[tuple[float, str], ...] | None = None  # Ticks to use instead of numbers
    whole: bool = False
    log: bool = False  # Places are log₁₀ of the values.
    log1p: bool = False  # Places are log₁₀(1 + value). Numbers replace the names in a close view.
    zero: float | None = None  # A log scale has no place for 0, so it is given this one.
    first_day: datetime | None = None  # Places count the days since it, and ticks are dates.


@dataclass(frozen=True, eq=False)
class Picture:
    bounds: Bounds
    marks: Sequence[Mark] = ()
    across: Scale | None = None  # None leaves out the axis.
    up: Scale | None = None
    targets: Targets | None = None
    notes: Sequence[str] = ()
    title: str = ""  # Stands before the legend
    legend: bool = True
    equal_scales: bool = False  # The bounds are widened until a unit is as long across as up.
    ground: tuple[Mark, ...] = ()  # Its first marks, if the next picture may have the same objects
