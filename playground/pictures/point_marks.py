"""How a data point looks, in any picture: its class, whether it is held out, and if it is wrong."""

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.document import Document
from playground.i18n import tr
from playground.pictures.marks import Dots, Glyph, Mark, Shape, Texts
from playground.pictures.palette import coloured
from playground.pictures.theme import Theme, faded

MOST_DRAWN = 20_000
MOST_NUMBERED = 25
FEW_MISTAKES = 5
MOST_STACKED = 1_000  # In a denser cloud, points cover each other anyway.


def point_size(count: int) -> float:
    return 12 if count <= 60 else 9 if count <= 400 else 6 if count <= 4_000 else 4


def lightness(count: int) -> float:
    """The opacity for so many marks of one kind, in few steps so that their glyphs are shared."""
    steps = (60, 1.0), (250, 0.7), (1_000, 0.45), (2_500, 0.25), (6_000, 0.12)
    return next((opacity for most, opacity in steps if count <= most), 0.04)


def thinned(ids: Ints, most: int = MOST_DRAWN) -> Ints:
    """The rows to draw. The choice goes by id, so that it holds still through edits."""
    if len(ids) <= most:
        return np.arange(len(ids))
    return np.flatnonzero(scatter(ids) < round(most / len(ids), 2))


def scatter(ids: Ints) -> Floats:
    """A number in [0, 1) for each id, evenly spread and with no pattern."""
    mixed = ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray((mixed >> np.uint64(11)) / 2.0**53)


def thinning_note(drawn: int, count: int) -> list[str]:
    if drawn == count:
        return []
    text = tr(
        "{drawn} of the {count} points are drawn. The model uses them all.",
        drawn=f"{drawn:,}",
        count=f"{count:,}",
    )
    return [text]


def class_glyph(label: int, size: float, theme: Theme, name: str = "") -> Glyph:
    edge = theme.paper if size > 6 else faded(theme.paper, 0.4)
    return Glyph(list(Shape)[label], size, theme.classes[label], edge, label=name)


def point_dots(
    document: Document,
    theme: Theme,
    xy: Floats,
    rows: Ints,
    *,
    size: float,
    pair: tuple[int, int] | None = None,
    still: bool = False,
    legend: bool = True,
) -> Dots:
    """These rows at these places. Test points are hollow; classes outside the pair are faint."""
    data = document.data
    if document.classifies:
        theme = coloured(theme, data)
        labels = data.labels[rows]
        solid = [class_glyph(k, size, theme, name) for k, name in enumerate(data.classes)]
    else:
        labels, solid = np.zeros(len(rows), np.intp), [class_glyph(1, size, theme, tr("point"))]
    hollow = [Glyph(g.shape, size - 1, theme.paper, g.fill, 1 + size / 14) for g in solid]
    for k in range(len(solid)) if pair else ():
        if pair and k not in pair:
            faint = faded(theme.classes[k], 0.25)
            solid[k] = Glyph(solid[k].shape, size, faint, faded(theme.paper, 0), 1, solid[k].label)
            hollow[k] = Glyph(solid[k].shape, size - 1, None, faint)
    glyphs = (*solid, *hollow)
    present = np.flatnonzero(np.bincount(data.labels)) if document.classifies else [0][: len(data)]
    key = [solid[k] for k in present]
    if data.held_out.any():
        key.append(Glyph(Shape.CIRCLE, size, theme.paper, theme.muted, 1.5, tr("test point")))
    which = labels + len(solid) * data.held_out[rows]
    return Dots(xy, glyphs, which, still, tuple(key) if legend else ())


def tags(xy: Floats, ids: Ints, size: float, theme: Theme) -> list[Mark]:
    """In a small set, each point's number. A place that several points share has a dot in it."""
    if len(ids) > MOST_STACKED:
        return []
    spots, which, counts = np.unique(xy @ [1, 1j], return_inverse=True, return_counts=True)
    places = np.column_stack([spots.real, spots.imag])
    marks: list[Mark] = []
    if (counts > 1).any():
        dot = Glyph(Shape.CIRCLE, size / 2.6, theme.ink, label=tr("stacked points"))
        marks.append(Dots(places[counts > 1], (dot,)))
    if len(ids) <= MOST_NUMBERED:
        numbers = [", ".join(map(str, ids[which == k].tolist())) for k in range(len(spots))]
        marks.append(Texts(places, numbers, theme.muted, (size / 2 + 7, size / 4), optional=True))
    return marks


def mistake_dots(xy: Floats, size: float, theme: Theme) -> Dots:
    """A cross behind the point, with its arms showing. A few stand out, and many recede."""
    few = len(xy) <= FEW_MISTAKES
    span, width = (max(size * 1.3 + 2, 20), 2.5) if few else (size * 1.3 + 2, 2 if size > 6 else 1)
    colour = faded(theme.wrong, lightness(len(xy)))
    return Dots(xy, (Glyph(Shape.CROSS, span, None, colour, width, tr("mistake")),))


def step_dots(xy: Floats, size: float, theme: Theme, *, named: bool = True) -> Dots:
    glow = faded(theme.step, 0.35 if theme.dark else 0.55)
    return Dots(xy, (Glyph(Shape.CIRCLE, size + 20, glow, label=tr("this step") if named else ""),))


def among(mask: Mask, rows: Ints) -> Ints:
    return rows[mask[rows]]
