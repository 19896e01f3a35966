"""The canvas while a step is practised: the line, the last try, and nothing of the answer."""

from dataclasses import replace

from playground.i18n import tr
from playground.pictures.attempt import Attempt
from playground.pictures.canvas.layers import Layers
from playground.pictures.marks import Dots, Glyph, Mark, Shape, Stroke, curves
from playground.pictures.point_marks import step_dots


def practice_marks(layers: Layers | None) -> list[Mark]:
    if layers is None or layers.frame.status:
        return []
    # This is the line that the steps move, which a pocket's answer is not.
    line = layers.outline(layers.moving_function(layers.moment.state))
    marks: list[Mark] = [curves(line, Stroke(layers.theme.ink, 2.5, label=tr("the line so far")))]
    attempt = layers.view_state.attempt
    return [*marks, *_attempt_marks(layers, attempt)] if attempt else [layers.previous(), *marks]


def _attempt_marks(layers: Layers, attempt: Attempt) -> list[Mark]:
    theme, name = layers.theme, tr("your answer")
    given, named = (layers.xy[layers.data.rows_of([*ids])] for ids in (attempt.given, attempt.ids))
    marks: list[Mark] = [step_dots(given, layers.size, theme)] if len(given) else []
    if len(named):
        ring = Glyph(Shape.CIRCLE, layers.size + 14, None, theme.wrong, 2, name)
        marks.append(Dots(named, (ring,)))
    if function := attempt.function:
        marks.append(curves(layers.outline(function), Stroke(theme.wrong, 2.5, label=name)))
        for level in (-1, 1) if attempt.margins else ():
            edge = layers.outline(replace(function, b=function.b - level))
            marks.append(curves(edge, Stroke(theme.wrong, 1, 4, tr("its f = ±1"))))
    return marks
