"""The canvas while a step is practised: the present line, and no mark that tells the answer."""

from playground.i18n import tr
from playground.pictures.canvas.layers import Layers
from playground.pictures.marks import Mark, Stroke, curves


def practice_marks(layers: Layers | None) -> list[Mark]:
    if layers is None or layers.frame.status:
        return []
    return [curves(layers.result(), Stroke(layers.theme.ink, 2.5, label=tr("before this step")))]
