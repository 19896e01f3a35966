"""Arrows, names and halos: the marks that point something out."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.pictures.geometry import round_step
from playground.pictures.marks import Dots, Glyph, Mark, Segments, Shape, Stroke, Texts, places
from playground.pictures.theme import Theme, faded
from playground.pictures.viewport import Viewport


def arrow(tail: Floats, head: Floats, stroke: Stroke) -> Segments:
    """One of no length is not drawn."""
    count = int((tail != head).any())
    return Segments(places(tail)[:count], places(head)[:count], replace(stroke, arrow=True))


def name_beside(
    xy: Floats, towards: Floats, text: str, colour: str, mapping: Viewport, gap: float = 7
) -> Texts:
    """A label next to a place, on the side that a direction in the picture's units points to."""
    direction = towards * np.abs(mapping.pixels_per_unit)
    side = np.round(direction / np.abs(direction).max()) if direction.any() else np.ones(2)
    return Texts(places(xy), [text], colour, (gap * side[0], gap * side[1]), backed=True)


def magnification(pixels: float, least: float, most: float) -> float:
    """1 if a length lies between these two. Otherwise a round factor that brings it there."""
    if not 0 < pixels < np.inf or least <= pixels <= most:
        return 1.0
    if pixels < least and (factor := round_step(least / pixels)) * pixels <= most:
        return factor
    return 1 / round_step(pixels / most)


def lit(marks: Iterable[Mark], theme: Theme) -> list[Mark]:
    """These marks, each over a halo. They add nothing to the legend."""
    glow = faded(theme.accent, 0.3)
    shown: list[Mark] = []
    for mark in marks:
        if isinstance(mark, Segments):
            shown.append(Segments(mark.a, mark.b, Stroke(glow, 10 if len(mark.a) < 1_000 else 2)))
            mark = replace(mark, style=replace(mark.style, label=""))
        elif isinstance(mark, Dots):
            size = max(glyph.size for glyph in mark.glyphs)
            mark = Dots(mark.xy, (Glyph(Shape.CIRCLE, size + 8, None, glow, 6 if size > 6 else 1),))
        shown.append(mark)
    return shown
