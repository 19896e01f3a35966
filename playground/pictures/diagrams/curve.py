"""The learning curve, with a cursor at the step on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from playground.core.arrays import Floats
from playground.core.curve import Curve
from playground.core.document import Document
from playground.explain.names import run_name
from playground.explain.narrators import narrator
from playground.i18n import language, phrase, tr
from playground.pictures.diagram import Diagram, Fitted, GridCell, Seek, Size, message
from playground.pictures.geometry import Bounds, span_of
from playground.pictures.marks import (
    Dots,
    Glyph,
    Mark,
    Picture,
    Scale,
    Shape,
    Stroke,
    curves,
    places,
)
from playground.pictures.theme import Theme, faded
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport

MOST_VERTICES = 300
LONG = 200  # Steps. A longer run does most of its work early, so it gets a log axis.

Line = tuple[Curve, Floats, Stroke]  # A value for each of that curve's steps
Pinned = tuple[tuple[Curve, str, Stroke], ...]  # Each with the name of its objective


def is_long(curve: Curve) -> bool:
    """Pairs of classes follow one another, and a log axis would squeeze the later ones."""
    return bool(curve.steps[-1] > LONG and not np.isnan(curve.steps).any())


def longest(curves: Sequence[Curve]) -> Curve:
    """That which sets the axis of steps."""
    return max(curves, key=lambda curve: float(np.nanmax(curve.steps)))


def place_of(steps: Floats | float, curve: Curve) -> Floats:
    """Where steps are, across."""
    return np.log10(np.add(steps, 1)) if is_long(curve) else np.asarray(steps, float)


def _step_scale(curve: Curve, title: str) -> Scale:
    if not is_long(curve):
        return Scale(title, whole=True)
    steps = [0, *(10**k for k in range(1, int(np.log10(curve.steps[-1])) + 1))]
    names = tuple((float(place_of(step, curve)), f"{step:,}") for step in steps)
    return Scale(
        title and tr("{title}, on a log scale", title=title), names, whole=True, log1p=True
    )


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    series: Sequence[tuple[Floats, Stroke]]
    whole: bool = False
    may_be_log: bool = False

    def picture(self, own: Curve, across: str, pinned: Sequence[Line] = ()) -> Fitted:
        series = [*pinned, *((own, values, stroke) for values, stroke in self.series)]
        curve = longest([curve for curve, _, _ in series])
        values = np.concatenate([values for _, values, _ in series])
        positive = values[values > 0]
        log = bool(self.may_be_log and len(positive) and positive.max() > 50 * positive.min())
        last = max(float(place_of(np.nanmax(curve.steps), curve)), 1)
        lines = []
        heights, zero = [np.zeros(0 if log else 1)], None
        if log and (values == 0).any():
            low, high = np.log10([positive.min(), positive[np.isfinite(positive)].max()])
            zero = float(low - max(0.2 * (high - low), 0.5))
        for line, values, stroke in series:
            if log:
                with np.errstate(divide="ignore", invalid="ignore"):
                    values = np.where(values == 0, zero or 0.0, np.log10(values))
            lines.append((np.column_stack([place_of(line.steps, curve), values]), stroke))
            heights.append(values)
        bottom, top = span_of(np.concatenate(heights), 0.1)
        blank = Picture(
            Bounds(-0.02 * last, (1.05 if is_long(curve) else 1.02) * last, bottom, top),
            (),
            _step_scale(curve, across),
            Scale(whole=self.whole, log=log, zero=zero),
            title=self.title,
        )

        @lru_cache(maxsize=1)
        def draw(mapping: Viewport) -> Picture:
            marks: list[Mark] = []
            for whole_line, stroke in lines:
                xy = _in_view(whole_line, mapping.bounds)
                marks.append(curves([_decimated(xy)], stroke))
                if len(xy) <= 40:
                    marks.append(Dots(xy, (Glyph(Shape.CIRCLE, 5, stroke.colour),)))
            return replace(blank, bounds=mapping.bounds, marks=marks, ground=tuple(marks))

        return Fitted(blank, draw)


Charter = Callable[[Curve, str, Theme], Chart]  # The string is the objective's name.


def chart_picture(chart: Charter, view_state: ViewState, *, named: bool) -> Picture | Fitted:
    """With a cursor at the step on screen. `named` gives the axis of steps its title."""
    curve, frame, theme = view_state.curve, view_state.frame, view_state.theme
    if curve is None or frame is None:
        return message(tr("Working out the curve…"))
    across = tr("step") if len(frame.moments) == 1 else tr("step, pair after pair")
    name = narrator(frame.moment, frame.document).objective_name()
    pinned = _pinned(view_state, named=not named or not frame.document.classifies)
    lines = _lines(chart, curve, name, theme, across if named else "", pinned, language())
    step = np.nanmax(curve.steps) if frame.shortcut else frame.step
    place = float(place_of(step, longest([curve, *(pin[0] for pin in pinned)])))
    return Fitted(lines.blank, lambda mapping: _with_cursor(lines.draw(mapping), place, theme))


@lru_cache(maxsize=4)
def _with_cursor(picture: Picture, step: float, theme: Theme) -> Picture:
    """During a drag it is the same picture each time, which its plot need not paint again."""
    _, _, bottom, top = picture.bounds
    cursor = curves([places((step, bottom), (step, top))], Stroke(faded(theme.step, 0.75), 3))
    return replace(picture, marks=[*picture.marks, cursor])


@lru_cache(maxsize=4)
def _lines(
    chart: Charter, curve: Curve, name: str, theme: Theme, across: str, pinned: Pinned, _: str
) -> Fitted:
    """A pinned run that measures something else has no line here, but it still sets the axis."""
    own, lines = chart(curve, name, theme), []
    for other, objective, stroke in pinned:
        theirs = chart(other, objective, theme)
        values = theirs.series[0][0] if theirs.title == own.title else np.nan * other.steps
        lines.append((other, values, stroke))
    return own.picture(curve, across, lines)


def _pinned(view_state: ViewState, *, named: bool = False) -> Pinned:
    """The runs of the same model, each in its pin's colour."""
    pins = zip(view_state.pinned_runs, view_state.theme.pins, strict=False)
    return tuple(
        (
            curve,
            narrator(pin.moment, pin.document).objective_name(),
            Stroke(colour, 1.5, label=run_name(pin.document) * named),
        )
        for (pin, curve), colour in pins
        if pin.document.model is view_state.document.model.built_in
    )


def _in_view(xy: Floats, bounds: Bounds) -> Floats:
    """The steps in view, and one more on each side. A zoom brings back what decimation drops."""
    steps = np.fmax.accumulate(xy[:, 0])  # Without the gaps between pairs of classes
    first, last = np.searchsorted(steps, [bounds.left, bounds.right])
    return xy[max(first - 1, 0) : last + 1]


def _decimated(xy: Floats) -> Floats:
    """Few enough corners to draw quickly. Gaps, ends and each stretch's extremes are kept."""
    gaps = np.isnan(xy[:, 0])
    kept = gaps | np.roll(gaps, 1) | np.roll(gaps, -1)
    kept[:60] = kept[-1] = True
    length = 2 * len(xy) // MOST_VERTICES + 1
    starts = np.arange(0, len(xy), length)
    heights = np.pad(xy[:, 1], (0, -len(xy) % length), "edge").reshape(-1, length)
    kept[starts + heights.argmin(axis=1)] = kept[starts + heights.argmax(axis=1)] = True
    return xy[kept]


def _errors(training: Floats, test: Floats, theme: Theme) -> list[tuple[Floats, Stroke]]:
    if np.isnan(test).all():
        return [(training, Stroke(theme.accent, 1.5))]
    return [
        (training, Stroke(theme.accent, 1.5, label=tr("training"))),
        (test, Stroke(theme.wrong, 1.5, 4, tr("test"))),
    ]


def mistakes_chart(curve: Curve, objective: str, theme: Theme) -> Chart:
    if np.isnan(curve.test).all():
        return Chart(tr("Mistakes"), _errors(curve.training, curve.test, theme), whole=True)
    series = _errors(100 * curve.training_share, 100 * curve.test_share, theme)
    return Chart(tr("Mistakes, %"), series)


def objective_chart(curve: Curve, objective: str, theme: Theme) -> Chart:
    return Chart(objective, [(curve.objective, Stroke(theme.accent, 1.5))])


def loss_chart(curve: Curve, objective: str, theme: Theme) -> Chart:
    """Test points have no share in the ridge penalty, so beside them it is left out."""
    if np.isnan(curve.test).all():
        series = _errors(curve.objective, curve.test, theme)
        return Chart(objective, series, may_be_log=True)
    return Chart("Σ(f − y)²/2n", _errors(curve.training, curve.test, theme), may_be_log=True)


class CurveDiagram(Diagram):
    key, title = "curve", phrase("Curve")
    tip = phrase("How training goes, step by step. Click to go to a step.")

    needs_curve = True

    def charts(self, document: Document) -> tuple[Charter, ...]:
        return (mistakes_chart, objective_chart) if document.classifies else (loss_chart,)

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        return [(row, 0, 1, 1) for row in range(len(self.charts(view_state.document)))]

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture | Fitted]:
        charts = self.charts(view_state.document)
        return [chart_picture(chart, view_state, named=chart is charts[-1]) for chart in charts]

    def clicked(self, view_state: ViewState, xy: Floats) -> Seek | None:
        curve = view_state.curve
        if curve is None:
            return None
        place = float(np.clip(xy[0], 0, place_of(np.nanmax(curve.steps), curve)))
        return Seek(round(10**place - 1 if is_long(curve) else place))
