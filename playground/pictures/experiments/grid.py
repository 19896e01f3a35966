"""Where a sweep's values lie in its pictures: evenly spaced, at 0, 1, 2 and so on."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.experiments.sweep import Sweep, values_of
from playground.explain.numbers import number
from playground.i18n import translated
from playground.pictures.marks import Scale


def scale_of(sweep: Sweep, axis: int, room: float) -> Scale:
    """With no more labels than there is room for."""
    values = sweep.values[axis]
    stride = int(np.ceil(len(values) / max(room, 2)))
    names = tuple((float(k), number(values[k], 3)) for k in range(0, len(values), stride))
    return Scale(translated(sweep.settings[axis].label), names)


def case_at(sweep: Sweep, xy: Floats) -> int | None:
    cell = np.rint(xy[: len(sweep.shape)]).astype(int)
    if len(cell) != len(sweep.shape) or (cell < 0).any() or (cell >= sweep.shape).any():
        return None
    return int(np.ravel_multi_index(tuple(cell), sweep.shape))


def case_of(sweep: Sweep, document: Document) -> int | None:
    """The combination that a document has, if it has one of them."""
    values = values_of(document, sweep.names)
    return sweep.combinations.index(values) if values in sweep.combinations else None
