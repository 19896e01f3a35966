"""Training and validation error, against a setting or the number of points."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.experiments.sizes import Sizes
from playground.experiments.sweep import Sweep
from playground.experiments.validation import Validation
from playground.explain.experiments import error_name
from playground.explain.names import term_names
from playground.i18n import tr
from playground.pictures.diagram import Size
from playground.pictures.experiments.grid import case_of, scale_of
from playground.pictures.geometry import Bounds, span_of
from playground.pictures.marks import (
    Areas,
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Shape,
    Stroke,
    Tint,
    curves,
    places,
)
from playground.pictures.theme import Theme, faded
from playground.pictures.view_state import ViewState

LABEL_WIDTH = 52  # Pixels along the axis for each label
MOST_NAMED, MOST_PATHS = 8, 100


def sweep_picture(view_state: ViewState, sweep: Sweep, size: Size) -> Picture:
    theme, count = view_state.theme, sweep.shape[0]
    across = scale_of(sweep, 0, size[0] / (LABEL_WIDTH * theme.scale) - 1)
    picture = _errors(sweep, np.arange(count, dtype=float), (-0.5, count - 0.5), across, theme)
    return replace(picture, marks=[*_cursors(view_state, sweep, picture.bounds), *picture.marks])


def sizes_picture(view_state: ViewState, sizes: Sizes, size: Size) -> Picture:
    xs = np.log10(sizes.sizes)
    stride = 1 + (len(xs) * LABEL_WIDTH * view_state.theme.scale > 1.3 * size[0])
    names = tuple((float(np.log10(n)), f"{n:,}") for n in sizes.sizes[::-stride])
    across = Scale(tr("training points"), names)
    return _errors(sizes, xs, span_of(xs, 0.05), across, view_state.theme)


def _errors(
    study: Validation, xs: Floats, span: tuple[float, float], across: Scale, theme: Theme
) -> Picture:
    unit = 100 if study.document.classifies else 1
    training, validation = unit * study.errors
    band = validation + np.outer([-1, 1], unit * study.uncertainty)
    known = np.isfinite(validation)
    positive = validation[known & (validation > 0)]
    log = unit == 1 and len(positive) > 0 and bool(positive.max() > 50 * positive.min())
    floor, zero = 0.0, None
    if log:  # A perfect fit's error has no logarithm, so 0 gets a place below all the others.
        errors = np.append(training, validation)
        floor = errors[errors > 1e-9 * positive.min()].min() / 10
        zero = float(np.log10(floor)) if (errors < floor).any() else None

    def line(errors: Floats) -> Floats:
        heights = np.maximum(errors, floor)
        return np.column_stack([xs, np.log10(heights) if log else heights])

    if log:
        band[0] = np.maximum(band[0], validation / 3)
    ring = np.vstack([line(band[0])[known], line(band[1])[known][::-1]])
    marks: list[Mark] = [Areas([ring], Tint(faded(theme.wrong, 0.13), tr("± standard error")))]
    for errors, colour, width, name in (
        (training, theme.accent, 1.5, tr("training")),
        (validation, theme.wrong, 2.5, tr("validation")),
    ):
        marks.append(curves([line(errors)], Stroke(colour, width, label=name)))
        marks.append(Dots(line(errors)[known], (Glyph(Shape.CIRCLE, 3 + 1.5 * width, colour),)))
    if isinstance(study, Sweep):
        marks += stars(study, line(validation), theme)
    heights = np.concatenate([ring[:, 1], line(training)[:, 1], [] if log else [0.0]])
    bounds = Bounds(*span, *span_of(heights, 0.07))
    return Picture(bounds, marks, across, Scale(error_name(study.document), log=log, zero=zero))


def stars(sweep: Sweep, xy: Floats, theme: Theme) -> list[Mark]:
    """On the best case, and on those that tie with it. `xy` has a place for each case."""
    if (best := sweep.best) is None:
        return []
    large = Glyph(Shape.STAR, 19, theme.step, theme.ink, 1.2, tr("best"))
    small = Glyph(Shape.STAR, 12, theme.paper, theme.ink, 1, tr("as good"))
    return [Dots(xy[[best]], (large,)), Dots(xy[sweep.ties[sweep.ties != best]], (small,))]


def _cursors(view_state: ViewState, sweep: Sweep, bounds: Bounds) -> list[Mark]:
    """At the document's own value, and at the one under the mouse."""
    theme, preview = view_state.theme, view_state.preview
    marks: list[Mark] = []
    for document, stroke in (
        (view_state.document, Stroke(theme.muted, 1.2, 4, tr("now"))),
        (preview and preview.document, Stroke(faded(theme.step, 0.45), 14)),
    ):
        if document and (x := case_of(sweep, document)) is not None:
            marks.append(curves([places((x, bounds.bottom), (x, bounds.top))], stroke))
    return marks


def paths_picture(view_state: ViewState, sweep: Sweep, size: Size) -> Picture:
    """Each weight against the penalty. The largest have a colour and a name."""
    theme, weights, names = view_state.theme, sweep.weights, term_names(sweep.document)
    xs, up = np.arange(len(weights)), Scale(tr("weight"))
    if sweep.spreads is not None:
        weights, up = weights * sweep.spreads, Scale(tr("standardised weight"))
    bounds = Bounds(-0.5, len(xs) - 0.5, *span_of(np.append(weights, 0), 0.1))
    marks = [curves([places((-0.5, 0), (len(xs), 0))], Stroke(theme.muted, 1))]
    largest = np.argsort(-np.nan_to_num(np.abs(weights)).max(axis=0), kind="stable")
    others = [np.column_stack([xs, weights[:, j]]) for j in largest[MOST_NAMED:MOST_PATHS]]
    marks.append(curves(others, Stroke(faded(theme.muted, 0.5), 1)))
    for j, colour in zip(np.sort(largest[:MOST_NAMED]), theme.classes, strict=False):
        stroke = Stroke(colour, 2, label=names[j])
        marks.append(curves([np.column_stack([xs, weights[:, j]])], stroke))
    across = scale_of(sweep, 0, size[0] / (LABEL_WIDTH * theme.scale) - 1)
    cursors = _cursors(view_state, sweep, bounds)
    return Picture(bounds, [*cursors, *marks], across, up)
