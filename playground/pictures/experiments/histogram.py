"""How the steps and the errors of repeated runs are spread."""

import numpy as np

from playground.core.arrays import Floats
from playground.experiments.repeat import Repeat
from playground.explain.experiments import unseen_name
from playground.i18n import tr, translated
from playground.pictures.diagram import Size
from playground.pictures.geometry import Bounds, span_of
from playground.pictures.marks import Boxes, Mark, Picture, Scale, Stroke, Tint, curves, places
from playground.pictures.theme import Theme, faded
from playground.pictures.view_state import ViewState

BINS = 30


def steps_histogram(view_state: ViewState, repeat: Repeat, size: Size) -> Picture:
    """A bound is often far beyond every run. Then the scale is log."""
    theme, steps = view_state.theme, np.array(repeat.steps, float)
    lines = [(float(steps.mean()), _mean_stroke(theme))]
    if repeat.bound:
        lines.append((repeat.bound.steps, Stroke(theme.wrong, 2, 5, translated(repeat.bound.name))))
    least, most = steps.min(), steps.max()
    log = bool(least > 0 and lines[-1][0] > 4 * most)
    spaced = (np.geomspace if log else np.linspace)(least, most + 1, BINS // (1 + log) + 1)
    # Whole numbers need bins of whole widths, or some would hold one value more than the next.
    width = np.ceil(spaced[1] - spaced[0])
    edges = np.unique(spaced.round()) if log else np.arange(least, most + 1 + width, width)
    counts, edges = np.histogram(steps, edges - 0.5)
    if log:
        edges, lines = np.log10(edges), [(float(np.log10(x)), stroke) for x, stroke in lines]
    return _bars(counts, edges, lines, Scale(tr("steps"), whole=not log, log=log), theme)


def errors_histogram(view_state: ViewState, repeat: Repeat, size: Size) -> Picture:
    name, errors = unseen_name(repeat), repeat.known_errors
    if repeat.document.classifies:
        name, errors = f"{name}, %", 100 * errors
    counts, edges = np.histogram(errors, 2 * BINS // 3, (0, errors.max() or 1))
    lines = [(float(errors.mean()), _mean_stroke(view_state.theme))]
    return _bars(counts, edges, lines, Scale(name), view_state.theme)


def _mean_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.ink, 2, label=tr("mean"))


def _bars(
    counts: Floats, edges: Floats, lines: list[tuple[float, Stroke]], across: Scale, theme: Theme
) -> Picture:
    top, gap = 1.1 * float(counts.max()), 0.05 * np.diff(edges)
    lower = np.column_stack([edges[:-1] + gap, 0 * counts])
    upper = np.column_stack([edges[1:] - gap, counts])
    marks: list[Mark] = [Boxes(lower, upper, Tint(faded(theme.accent, 0.55)))]
    marks += [curves([places((x, 0), (x, top))], stroke) for x, stroke in lines]
    span = span_of(np.append(edges, [x for x, _ in lines]), 0.04)
    return Picture(Bounds(*span, 0, top), marks, across, Scale(tr("runs"), whole=True))
