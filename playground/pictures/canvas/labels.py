"""Keeps the canvas's labels off each other, off arrows, and off the points of a small set."""

from collections.abc import Sequence
from dataclasses import replace
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats
from playground.pictures.marks import Mark, Segments, Texts
from playground.pictures.viewport import Viewport

LETTER, LINE = 6.8, 14.0  # Pixels across and up, in the usual fonts
MOST_AVOIDED = 200  # Points
SHARES = np.linspace(0, 1, 40)[:, None]

Offset = tuple[float, float]


def label_box(pixel: Floats, text: str, offsets: ArrayLike, scale: float) -> Floats:
    """Left, top, right and bottom, for one offset or for each of several."""
    letters = sum(1.8 if east_asian_width(letter) in "WF" else 1 for letter in text)
    size, shift = (
        scale * np.array([LETTER * (letters + 1), LINE]),
        np.multiply(offsets, (scale, -scale)),
    )
    middle = pixel + shift + np.sign(shift) * size / 2
    return np.concatenate([middle - size / 2, middle + size / 2], axis=-1)


def untangled(
    marks: Sequence[Mark], points: Floats, size: float, mapping: Viewport, scale: float
) -> list[Mark]:
    """With the labels last, each on the side of its place where it covers least."""
    pixels = mapping.to_pixels(points if len(points) <= MOST_AVOIDED else points[:0])
    dots = np.hstack([pixels - scale * size / 2.5, pixels + scale * size / 2.5])
    lines = np.vstack([dots[:0], *(_along(m, mapping) for m in marks if isinstance(m, Segments))])
    taken, (low, high) = np.zeros((0, 4)), mapping.limits(0)
    placed: list[Mark] = []
    for mark in sorted((m for m in marks if isinstance(m, Texts)), key=lambda m: m.optional):
        for xy, pixel, text in zip(mark.xy, mapping.to_pixels(mark.xy), mark.texts, strict=True):
            if not text or not ((pixel >= low) & (pixel <= high)).all():
                continue
            sides = _sides(mark.offset)
            boxes = label_box(pixel, text, sides, scale)
            outside = (boxes[:, :2] < low).any(axis=1) | (boxes[:, 2:] > high).any(axis=1)
            piled = _overlaps(boxes, taken)
            covered = 3 * _overlaps(boxes, dots) + np.minimum(_overlaps(boxes, lines), 2)
            best = int(np.argmin(100 * piled + 10 * outside + covered))
            if not (mark.optional and piled[best]):
                taken = np.vstack([taken, boxes[best]])
                placed.append(replace(mark, xy=xy[None], texts=[text], offset=sides[best]))
    return [*(mark for mark in marks if not isinstance(mark, Texts)), *placed]


def clear_place(
    places: Floats, text: str, points: Floats, size: float, mapping: Viewport, scale: float
) -> Floats:
    """The first of these places where a centred label covers no point, if there is one.

    Among very many points, covering a few does no harm.
    """
    if len(points) > MOST_AVOIDED:
        return places[:1]
    pixels, reach = mapping.to_pixels(points), scale * size / 2
    dots = np.hstack([pixels - reach, pixels + reach])
    for k, pixel in enumerate(mapping.to_pixels(places)):
        if not _overlaps(label_box(pixel, text, [(0, 0)], scale), dots).any():
            return places[k : k + 1]
    return places[:0]


def _along(segments: Segments, mapping: Viewport) -> Floats:
    """A single strong line, such as an arrow, as a row of small boxes."""
    if len(segments.a) != 1 or segments.style.width < 1.5:
        return np.zeros((0, 4))
    with np.errstate(all="ignore"):
        row = mapping.to_pixels(segments.a + SHARES * (segments.b - segments.a))
    return np.hstack([row, row])


def _sides(offset: Offset) -> list[Offset]:
    """The side that was asked for comes first. A centred label stays where it is."""
    (x, y), reach = offset, max(map(abs, offset))
    round_it = [(0, reach), (0, -reach), (reach, 0), (-reach, 0)]
    round_it += [(across * reach, up * reach) for across in (1, -1) for up in (1, -1)]
    return list(dict.fromkeys([(x, y), (x, -y), (-x, y), (-x, -y), *round_it]))


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """For each box, how many of the others it meets."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = (left < others[:, 2]) & (right > others[:, 0])
    counts: Floats = (across & (top < others[:, 3]) & (bottom > others[:, 1])).sum(axis=1)
    return counts
