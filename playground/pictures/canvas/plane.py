"""The canvas is a plane through the data: two of its columns, with the others held fixed.

Such a slice can show a point on the wrong side of a boundary that it is right of. A projection
cannot: it puts f(x) across, in place of the first column.
"""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import means_and_variances
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.functions import Function, Grid
from playground.pictures.geometry import Bounds, span_of

EMPTY = Bounds(-5, 5, -5, 5)


def default_cut(data: Dataset) -> tuple[float, ...]:
    """The mean of each column."""
    if not len(data):
        return (0.0,) * len(data.columns)
    means, _ = means_and_variances(data.values) if data.held_out.any() else data.means_and_variances
    return tuple(means.tolist())


@dataclass(frozen=True, eq=False)
class Plane:
    document: Document
    cut: tuple[float, ...] | None
    across: Floats | None = None  # In a projection, f(x) for each point

    @property
    def projected(self) -> bool:
        return self.across is not None

    @cached_property
    def fields(self) -> WeakKeyDictionary[Function, tuple[Floats, Floats, Floats]]:
        """Each function's latest grid and its values there, which a glide needs again and again."""
        return WeakKeyDictionary()

    @property
    def is_line(self) -> bool:
        """With only one column, the points lie along the axis."""
        return self.document.axes[0] == self.document.axes[1]

    @cached_property
    def xy(self) -> Floats:
        """Where the points are."""
        xy = np.asfortranarray(self.document.data.values[:, self.document.axes])
        if self.is_line:
            xy[:, 1] = 0
        if self.across is not None:
            xy[:, 0] = self.across
        return xy

    @cached_property
    def hidden(self) -> tuple[int, ...]:
        """The columns that the model uses and the canvas does not show."""
        return tuple(c for c in self.document.features if c not in self.document.axes)

    @cached_property
    def origin(self) -> Floats:
        data = self.document.data
        if len(data.columns) <= 2:
            return np.zeros(len(data.columns))
        return np.array(self.cut or default_cut(data))

    def values(self, xy: Floats, others: Floats | None = None) -> Floats:
        """Whole rows for these places. The other columns are those given, or else the cut's."""
        values = np.tile(self.origin, (len(xy), 1)) if others is None else others.copy()
        across, up = self.document.axes
        values[:, up], values[:, across] = xy[:, 1], xy[:, 0]
        return values

    def features(self, xy: Floats) -> Floats:
        return self.values(xy)[:, self.document.features]

    def grid(self, xs: Floats, ys: Floats) -> Grid:
        features = self.document.features
        across, up = (features.index(c) if c in features else None for c in self.document.axes)
        return Grid(self.origin[list(features)], across, None if self.is_line else up, xs, ys)

    def bounds(self, wanted: tuple[float, float, float, float] | None) -> Bounds:
        """Those of a view, within what can be drawn."""
        bounds = Bounds(*wanted) if wanted else self.fitted()
        return Bounds.centred(bounds.centre, bounds.size)

    def fitted(self) -> Bounds:
        """Around the points, with room to add more."""
        if not len(self.xy):
            return EMPTY
        padding = 0.3 if len(self.xy) <= 12 else 0.12
        low, high = self.xy.min(axis=0), self.xy.max(axis=0)
        near = self._starts_at_origin and (np.maximum(low, -high) <= (high - low) / 2).all()
        shown = np.array([np.minimum(low, 0), np.maximum(high, 0)] if near else [low, high])
        spans = np.array([span_of(column, padding) for column in shown.T])
        size = spans[:, 1] - spans[:, 0]
        flat = low == high
        if flat.any() and not flat.all():
            size[flat] = size[~flat] / 2
        return Bounds.centred(spans.mean(axis=1), size)

    @property
    def _starts_at_origin(self) -> bool:
        """A classifier's first lines pass close to the origin, unless margins place them."""
        document = self.document
        margins = document.model.method(document.settings).learner.has_margins
        return document.classifies and not margins and not self.hidden

    def has_equal_scales(self, bounds: Bounds) -> bool:
        """Angles matter to a classifier, so it keeps them unless its columns differ greatly."""
        if self.projected:
            return False
        width, height = bounds.size
        return bool(max(width / height, height / width) <= (8 if self.document.classifies else 2))
