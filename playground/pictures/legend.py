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
    styles = sorted(
        (style for mark in marks for style in _in_use(mark) if style.label),
        key=lambda s: (not _is_point(s), not isinstance(s, Glyph), not isinstance(s, Stroke)),
    )
    # Two pinned lines may have the same words, and each needs its entry.
    return tuple({s if isinstance(s, Stroke) else s.label: s for s in styles}.values())


def _is_point(style: Style) -> bool:
    return isinstance(style, Glyph) and bool(style.fill and style.edge)


def _in_use(mark: Mark) -> list[Style]:
    match mark:
        case Dots() if mark.key is not None:
            return list(mark.key)
        case Dots() if len(mark.xy):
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
        if not _is_point(style) and not (isinstance(style, Stroke) and style.essential):
            return entries[:k] + entries[k + 1 :]
    return None
