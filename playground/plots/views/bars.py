"""The weights as labelled bars."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.functions import Polynomial
from playground.explain.names import term_names
from playground.explain.numbers import number
from playground.i18n import tr
from playground.plots.canvas.classifier import is_linear
from playground.plots.drawing.geometry import Bounds
from playground.plots.drawing.marks import Boxes, Mark, Picture, Scale, Texts, Tint
from playground.plots.palette import coloured
from playground.plots.sight import Sight
from playground.plots.views.panel import Cell, PlotsView, message


class BarsView(PlotsView):
    widths = (3, 2)

    @staticmethod
    def title() -> str:
        return tr("Bars")

    @staticmethod
    def tip() -> str:
        return tr(
            "Each feature's weight. Sizes can be compared only between features of one scale."
        )

    @staticmethod
    def applies(document: Document) -> bool:
        """Two weights are read more easily as numbers."""
        degree = 1 if document.classifies else document.regression.degree
        return is_linear(document) and (
            degree > 1 or len(document.features) > (1 + document.classifies)
        )

    def arrangement(self, sight: Sight) -> Sequence[Cell]:
        return [(0, 0, 1, 1), (0, 1, 1, 1)] if _scaled(sight) is not None else [(0, 0, 1, 1)]

    def paint_plots(self, sight: Sight) -> None:
        assert sight.frame is not None
        theme, plot, scaled = sight.theme, self.plots[0], _scaled(sight)
        if sight.weights is None:
            plot.show_picture(theme, message(tr("The data does not decide the weights.")))
            return
        w, names = sight.weights.w, term_names(sight.frame.document)
        room = max(int((plot.height() - 30 * theme.scale) / (11.5 * theme.scale)), 3)
        shown = np.sort(np.argsort(-np.abs(w if scaled is None else scaled), kind="stable")[:room])
        title = tr("In the data's units")
        if len(shown) < len(w):
            title = tr("The largest {shown} of {count}", shown=len(shown), count=len(w))
        labels = Scale(names=tuple((-float(k), names[j]) for k, j in enumerate(shown)))
        plot.show_picture(theme, _bars(sight, w, shown, labels, sight.of_which_pair(title)))
        if scaled is not None:
            self.plots[1].show_picture(theme, _bars(sight, scaled, shown, None, tr("Standardised")))


def _scaled(sight: Sight) -> Floats | None:
    """The weights for one standard deviation of each feature, if the model trains on those."""
    function, weights = sight.moment.function, sight.weights
    if sight.frame is None or not sight.frame.document.standardizes or weights is None:
        return None
    linear = isinstance(function, Polynomial) and function.basis.degree == 1
    return weights.w * sight.moment.learner.problem.scaling.scale if linear else None


def _bars(sight: Sight, w: Floats, shown: Ints, labels: Scale | None, title: str) -> Picture:
    document = sight.document
    theme, w = (
        coloured(sight.theme, document.data) if document.classifies else sight.theme,
        w[shown],
    )
    rows, pair = -np.arange(len(w), dtype=float), sight.moment.part.pair or (0, 1)
    marks: list[Mark] = []
    for label, chosen, side in zip(pair, (w < 0, w >= 0), (5, -5), strict=True):
        start, end = np.column_stack([0 * w, rows])[chosen], np.column_stack([w, rows])[chosen]
        thickness = np.array([0, 0.36])
        marks.append(Boxes(start - thickness, end + thickness, Tint(theme.classes[label])))
        marks.append(Texts(start, [number(v, 3) for v in w[chosen]], theme.ink, (side, 0)))
    reach = 1.05 * float(np.abs(w).max()) or 1.0
    bounds = Bounds(-reach, reach, min(0.4 - len(w), -5), 0.6)
    return Picture(bounds, marks, None, labels, title=title)
