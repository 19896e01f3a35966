"""Pinned runs among the weights, so that several rates or starts can be seen at once."""

from collections.abc import Callable

from playground.core.arrays import Floats
from playground.core.frame import Moment
from playground.explain.names import run_name
from playground.pictures.marks import Dots, Glyph, Mark, Shape, Stroke, curves
from playground.pictures.view_state import ViewState


def pinned_paths(
    view_state: ViewState, path_of: Callable[[Moment], Floats]
) -> tuple[list[Mark], list[Floats]]:
    """Their marks, and their paths. A run whose weights mean something else is left out."""
    marks: list[Mark] = []
    paths, own = [], view_state.moment
    for (pin, _), colour in zip(view_state.pinned_runs, view_state.theme.pins, strict=False):
        moment = pin.of_pair(own.part.pair)
        if _units(moment) == _units(own) and len(path := path_of(moment)):
            marks.append(curves([path], Stroke(colour, 1.5, label=run_name(pin.document))))
            marks.append(Dots(path[:60], (Glyph(Shape.CIRCLE, 4, colour),)))
            marks.append(Dots(path[-1:], (Glyph(Shape.CIRCLE, 9, colour),)))
            paths.append(path)
    return marks, paths


def _units(moment: Moment) -> tuple[object, ...]:
    document, scaling = moment.part.document, moment.part.calibration.scaling
    terms = document.features, document.settings.term_degree
    return document.model, moment.part.pair, terms, scaling.shift.tolist(), scaling.scale.tolist()
