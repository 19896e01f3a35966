"""The Gram matrix of a small set, with the rows that this step used lit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.core.document import Document
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.pictures.diagram import Diagram, Fitted, Size
from playground.pictures.geometry import Bounds
from playground.pictures.marks import Boxes, Mark, Picture, Scale, Targets, Texts, Tint
from playground.pictures.theme import faded
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport

MOST_POINTS = 12
SHADES = 5
DIGIT = 7.7  # Pixels across, in the widest of the usual fonts


class GramDiagram(Diagram):
    key, title = "gram", phrase("Gram")
    tip = phrase("The kernel's value for every two points: all that a dual method knows of them.")

    @staticmethod
    def applies(document: Document) -> bool:
        dual = "kernel" in document.settings.in_use()
        return dual and int((~document.data.held_out).sum()) <= MOST_POINTS

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Fitted]:
        moment, theme = view_state.moment, view_state.theme
        problem = moment.learner.problem
        K, n = moment.learner.kernel(problem.X, problem.X), len(problem.y)
        rows, columns = np.divmod(np.arange(n * n), n)
        cells = np.column_stack([columns, -rows]).astype(float)
        shades = np.ceil(SHADES * np.abs(K).ravel() / (np.abs(K).max() or 1) - 0.5)
        marks: list[Mark] = []
        for shade in range(1, SHADES + 1):
            chosen, tint = cells[shades == shade], Tint(faded(theme.muted, 0.05 * shade))
            marks.append(Boxes(chosen - 0.48, chosen + 0.48, tint))
        used = cells[np.isin(rows, moment.state.points)]
        marks.append(Boxes(used - 0.5, used + 0.5, Tint(faded(theme.step, 0.4), tr("this step"))))

        order, ids = np.arange(n, dtype=float), [str(k) for k in problem.ids]
        across, up = (Scale(names=tuple(zip(sign * order, ids, strict=True))) for sign in (1, -1))
        starts = np.column_stack([0 * order - 0.3, -order])
        targets = Targets(problem.ids, starts, starts + np.array([n - 0.4, 0]))
        bounds = Bounds(-0.5, n - 0.5, 0.5 - n, 0.5)
        title = view_state.of_which_pair("K(xᵢ, xⱼ)")
        blank = Picture(bounds, marks, across, up, targets, title=title)

        def draw(mapping: Viewport) -> Picture:
            room = mapping.pixels_per_unit[0] / theme.scale
            values = [self._fitted(value, room) for value in K.ravel()]
            return replace(blank, marks=[*marks, Texts(cells, values, theme.ink)])

        return [Fitted(blank, draw)]

    def _fitted(self, value: float, room: float) -> str:
        """As many digits as the cell has room for. The shade stands in if none fit."""
        for text in (
            number(value),
            number(value, 2),
            number(round(value, 2), 2),
            number(round(value, 1), 1),
        ):
            if DIGIT * (len(text) - text.count(".") / 2) <= room:
                return text
        return "…"
