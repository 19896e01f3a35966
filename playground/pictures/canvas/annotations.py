"""What the user has put on the canvas: pinned results, a line drawn by hand, a point to predict."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.frame import Frame
from playground.core.scene import HandLine
from playground.explain.names import run_name
from playground.explain.readout import score_line
from playground.i18n import tr
from playground.pictures.canvas.layers import Layers
from playground.pictures.marks import (
    Dots,
    Glyph,
    Mark,
    Segments,
    Shape,
    Stroke,
    Texts,
    curves,
    places,
)
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport


def pin_label(frame: Frame) -> str:
    return tr("{model}: {scores}", model=run_name(frame.document), scores=score_line(frame))


def pin_marks(pinned: Layers, colour: str) -> list[Mark]:
    stroke = Stroke(colour, 2, label=pin_label(pinned.frame), essential=True)
    return [curves(pinned.result(), stroke), *pinned.when_pinned(colour)]


def hand_marks(view_state: ViewState, line: HandLine, mapping: Viewport) -> list[Mark]:
    """The line with its two handles and, for a classifier, its w and the lines f = ±1."""
    theme, start, end = view_state.theme, np.array(line.start), np.array(line.end)
    handle = Glyph(Shape.CIRCLE, 13, theme.paper, theme.hand, 2.5)
    marks: list[Mark] = []
    if (start != end).any():
        unit = (end - start) / np.abs(end - start).max()
        unit /= np.linalg.norm(unit)
        nearest = start + unit * (unit @ (mapping.bounds.centre - start))
        reach, normal = unit * mapping.bounds.size.sum(), np.array([-unit[1], unit[0]])
        ends = places(nearest - reach, nearest + reach)
        marks.append(curves([ends], Stroke(theme.hand, 2.5, label=tr("your line"))))
        if view_state.document.classifies:
            sides = [ends + side * normal / line.scale for side in (-1, 1)]
            marks.append(curves(sides, Stroke(theme.hand, 1, 3, tr("its f = ±1"))))
            across, middle = normal / np.abs(mapping.pixels_per_unit), (start + end) / 2
            across *= 40 * theme.scale / np.linalg.norm(across) / np.abs(mapping.pixels_per_unit)
            arrow = Stroke(theme.hand, 1.5, arrow=True)
            marks.append(Segments(places(middle), places(middle + across), arrow))
            marks.append(Texts(places(middle + across), ["w"], theme.hand, (6, 6)))
            marks.append(Texts(places(start, end), ["p", "q"], theme.hand, (-10, -10)))
    return [*marks, Dots(places(start, end), (handle,))]


def probe_place(probe: tuple[float, float], layers: Layers | None) -> tuple[Floats, str]:
    """Where the unlabelled point is drawn, and its prediction in a word."""
    xy = np.array(probe)
    return layers.probe_place(xy) if layers and layers.frame.has_answer else (xy, "")


def probe_marks(
    view_state: ViewState, probe: tuple[float, float], layers: Layers | None
) -> list[Mark]:
    theme, (xy, answer) = view_state.theme, probe_place(probe, layers)
    glyph = Glyph(Shape.DIAMOND, 19, theme.paper, theme.hand, 2, tr("to predict"))
    return [
        Dots(places(xy), (glyph,)),
        Texts(places(xy), ["?"], theme.hand),
        Texts(places(xy), [answer], theme.hand, (16, 0), backed=bool(answer)),
    ]
