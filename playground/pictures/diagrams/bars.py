"""The weights as labelled bars."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.document import Document
from playground.core.functions import Polynomial
from playground.core.kernels import KernelKind
from playground.explain.names import term_names
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.pictures.diagram import Diagram, GridCell, Size, message
from playground.pictures.geometry import Bounds
from playground.pictures.marks import Boxes, Mark, Picture, Scale, Texts, Tint
from playground.pictures.palette import coloured
from playground.pictures.view_state import ViewState


class BarsDiagram(Diagram):
    widths = (3, 2)

    key, title = "bars", phrase("Bars")
    tip = phrase("Each feature's weight. Sizes can be compared only between features of one scale.")

    @staticmethod
    def applies(document: Document) -> bool:
        """Two weights are read more easily as numbers."""
        degree = document.settings.term_degree
        return document.settings.kernel_kind is KernelKind.LINEAR and (
            degree > 1 or document.input_count > (1 + document.classifies)
        )

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        return [(0, 0, 1, 1), (0, 1, 1, 1)] if _scaled(view_state) is not None else [(0, 0, 1, 1)]

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture]:
        assert view_state.frame is not None
        theme, scaled = view_state.theme, _scaled(view_state)
        if view_state.weights is None:
            return [message(tr("This run has no answer."))]
        w, names = view_state.weights.w, term_names(view_state.frame.document)
        room = max(int((sizes[0][1] - 30 * theme.scale) / (11.5 * theme.scale)), 3)
        shown = np.sort(np.argsort(-np.abs(w if scaled is None else scaled), kind="stable")[:room])
        title = tr("In the data's units")
        if len(shown) < len(w):
            title = tr("The largest {shown} of {count}", shown=len(shown), count=len(w))
        labels = Scale(names=tuple((-float(k), names[j]) for k, j in enumerate(shown)))
        own = _bars(view_state, w, shown, labels, view_state.of_which_pair(title))
        return (
            [own]
            if scaled is None
            else [own, _bars(view_state, scaled, shown, None, tr("Standardised"))]
        )


def _scaled(view_state: ViewState) -> Floats | None:
    """The weights for one standard deviation of each feature, if the model trains on those."""
    function, weights = view_state.moment.function, view_state.weights
    if view_state.frame is None or not view_state.frame.document.standardizes or weights is None:
        return None
    linear = isinstance(function, Polynomial) and function.basis.degree == 1
    return weights.w * view_state.moment.learner.problem.scaling.scale if linear else None


def _bars(
    view_state: ViewState, w: Floats, shown: Ints, labels: Scale | None, title: str
) -> Picture:
    document = view_state.document
    theme, w = (
        coloured(view_state.theme, document.data) if document.classifies else view_state.theme,
        w[shown],
    )
    rows, pair = -np.arange(len(w), dtype=float), view_state.moment.part.pair or (0, 1)
    listed = np.where(
        np.isin(shown, view_state.weights.undecided if view_state.weights else ()), np.nan, w
    )
    marks: list[Mark] = []
    for label, chosen, side in zip(pair, (w < 0, w >= 0), (5, -5), strict=True):
        start, end = np.column_stack([0 * w, rows])[chosen], np.column_stack([w, rows])[chosen]
        thickness = np.array([0, 0.36])
        marks.append(Boxes(start - thickness, end + thickness, Tint(theme.classes[label])))
        marks.append(Texts(start, [number(v, 3) for v in listed[chosen]], theme.ink, (side, 0)))
    reach = 1.05 * float(np.abs(w).max()) or 1.0
    bounds = Bounds(-reach, reach, min(0.4 - len(w), -5), 0.6)
    return Picture(bounds, marks, None, labels, title=title)
