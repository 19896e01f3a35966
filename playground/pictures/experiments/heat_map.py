"""Validation error over two settings. The better a cell, the stronger its colour."""

import numpy as np

from playground.core.arrays import Floats
from playground.experiments.sweep import Sweep
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.diagram import Size
from playground.pictures.experiments.errors import LABEL_WIDTH, stars
from playground.pictures.experiments.grid import case_of, scale_of
from playground.pictures.geometry import Bounds
from playground.pictures.marks import Boxes, Mark, Picture, Stroke, Texts, Tint, curves
from playground.pictures.view_state import ViewState

SHADES = 12


def heat_map(view_state: ViewState, sweep: Sweep, size: Size) -> Picture:
    theme, errors, (columns, rows) = view_state.theme, sweep.errors[1], sweep.shape
    xy = np.indices(sweep.shape, float).reshape(2, -1).T
    known = np.isfinite(errors)
    marks: list[Mark] = []
    written = False
    if known.any():
        shades = _shades(errors)
        for shade in range(SHADES + 1):
            tint = Tint(theme.tinted(theme.best, 0.04 + 0.6 * shade / SHADES))
            marks.append(Boxes(xy[shades == shade] - 0.48, xy[shades == shade] + 0.48, tint))
        percent = sweep.document.classifies
        texts = [f"{100 * e:.{int(e < 0.1)}f}" if percent else number(e, 2) for e in errors[known]]
        cell = (np.array(size) / theme.scale - 70) / sweep.shape
        written = cell[0] >= 7 * max(map(len, texts)) + 2 and cell[1] >= 16
        marks += [Texts(xy[known], texts, theme.ink)] if written else []
    preview = view_state.preview
    for document, stroke in (
        (view_state.document, Stroke(theme.ink, 2, label=tr("now"))),
        (preview and preview.document, Stroke(theme.step, 3)),
    ):
        if document and (case := case_of(sweep, document)) is not None:
            corners = Bounds.centred(xy[case], np.ones(2)).corners
            marks.append(curves([corners[[0, 1, 2, 3, 0]]], stroke))
    return Picture(
        Bounds(-0.6, columns - 0.4, -0.6, rows - 0.4),
        [*marks, *stars(sweep, xy + 0.34 * written, theme)],
        scale_of(sweep, 0, size[0] / (LABEL_WIDTH * theme.scale) - 1),
        scale_of(sweep, 1, size[1] / (24 * theme.scale) - 3),
        title=tr("Validation mistakes, %") if sweep.document.classifies else tr("Validation error"),
    )


def _shades(errors: Floats) -> Floats:
    """From 0 for the worst to SHADES for the best. Small differences near the best still show."""
    excess = errors - np.nanmin(errors)
    worse = excess[excess > 0]
    typical = float(np.quantile(worse, 0.35)) if len(worse) else 1.0
    shades: Floats = np.rint(SHADES / (1 + excess / typical))
    return shades
