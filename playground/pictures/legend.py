"""What a picture's legend lists: the styles that have a label, and that something is drawn in."""

from dataclasses import replace

import numpy as np

from playground.pictures.marks import (
    Areas,
    Boxes,
    Dots,
    Glyph,
    Mark,
    Picture,
    Segments,
    Stroke,
    Style,
)

LARGEST = 12  # Pixels, for a glyph


def legend_entries(picture: Picture) -> tuple[Style, ...]:
    """The data's points first, then other dots, then lines, then areas."""
    marks = picture.marks if picture.legend else ()
    keyed = [style for mark in marks if isinstance(mark, Dots) for style in mark.key or ()]
    rest = sorted(
        (style for mark in marks for style in _in_use(mark)),
        key=lambda style: (not isinstance(style, Glyph), not isinstance(style, Stroke)),
    )
    # Two pinned lines may have the same words, and each needs its entry.
    labelled = {s if isinstance(s, Stroke) else s.label: s for s in (*keyed, *rest) if s.label}
    return tuple(labelled.values())


def _in_use(mark: Mark) -> list[Style]:
    match mark:
        case Dots(key=None) if len(mark.xy):
            used = [0] if mark.which is None else np.flatnonzero(np.bincount(mark.which)).tolist()
            # A disc that grows during a glide must not make a new legend for each frame.
            return [replace(g, size=min(g.size, LARGEST)) for g in (mark.glyphs[k] for k in used)]
        case Segments() | Boxes() if len(mark.a):
            return [mark.style]
        case Areas() if any(len(ring) > 2 for ring in mark.rings):
            return [mark.style]
    return []


def without_least(entries: tuple[Style, ...]) -> tuple[Style, ...] | None:
    """For a legend that is too long. None if only points and essential lines are left."""
    for k, style in reversed(list(enumerate(entries))):
        is_point = isinstance(style, Glyph) and style.fill and style.edge
        if not is_point and not (isinstance(style, Stroke) and style.essential):
            return entries[:k] + entries[k + 1 :]
    return None
