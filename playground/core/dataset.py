"""The points: an immutable table of numbers, with a class and a stable id for each row."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Ints, Mask, laid_out, take_rows
from playground.core.basis import means_and_variances
from playground.core.file_columns import FileColumn

MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CLASSES = 10
MAX_MAGNITUDE = 1e100  # Squares of larger numbers come too near to overflow.


@dataclass(frozen=True, eq=False)
class Dataset:
    """n points in m numeric columns. Every edit returns a new dataset.

    Regression takes one of the columns as its target and ignores the classes.
    """

    columns: tuple[str, ...]
    values: Floats  # (n, m), finite
    classes: tuple[str, ...]  # Of two, the second is +1.
    labels: Ints  # (n,) indices into `classes`
    ids: Ints  # (n,) rising; a point keeps its id through every edit
    held_out: Mask  # (n,) the test points
    class_column: str
    retired_id: int = 0  # That of a deleted point, while it is above all the others
    file_columns: tuple[FileColumn, ...] = ()  # Every column of the table that it came from
    colours: tuple[int, ...] = ()  # For each class, a place in the palette, if the user has chosen

    @classmethod
    def of(
        cls,
        values: ArrayLike = (),
        labels: ArrayLike | None = None,
        *,
        columns: Sequence[str] = ("x₁", "x₂"),
        classes: Sequence[str] = ("−1", "+1"),
        class_column: str = "y",
    ) -> Self:
        """Make a dataset whose ids count from 1, with no point held out."""
        table = np.array(values, dtype=float).reshape(-1, len(columns))
        n = len(table)
        return cls(
            columns=tuple(columns),
            values=table,
            classes=tuple(classes),
            labels=np.zeros(n, np.intp) if labels is None else np.array(labels, np.intp),
            ids=np.arange(1, n + 1),
            held_out=np.zeros(n, bool),
            class_column=class_column,
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and all(_same(getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        )

    @cached_property
    def means_and_variances(self) -> tuple[Floats, Floats]:
        """Of each column, among the training points."""
        X = take_rows(laid_out(self.values), np.flatnonzero(~self.held_out))
        return means_and_variances(X if X.size else np.zeros((1, len(self.columns))))

    def first_day(self, column: int) -> datetime | None:
        """If this column holds dates, the one from which it counts the days."""
        name = self.columns[column]
        return next((own.first_day for own in self.file_columns if own.name == name), None)

    def rows_of(self, ids: ArrayLike) -> Ints:
        """The rows of those of these ids that still exist."""
        return np.flatnonzero(np.isin(self.ids, ids))

    @property
    def _highest_id(self) -> int:
        return int(self.ids.max(initial=self.retired_id))

    def added(self, values: ArrayLike, label: int) -> Self:
        """With more training points, all of one class."""
        new = np.array(values, dtype=float).reshape(-1, len(self.columns))
        return replace(
            self,
            retired_id=0 if len(new) else self.retired_id,
            values=np.vstack([self.values, new]),
            labels=np.append(self.labels, np.full(len(new), label)),
            ids=np.append(self.ids, self._highest_id + 1 + np.arange(len(new))),
            held_out=np.append(self.held_out, np.zeros(len(new), bool)),
        )

    def moved(self, rows: Ints, values: ArrayLike) -> Self:
        table = self.values.copy()
        table[rows] = values
        return replace(self, values=table)

    def relabelled(self, rows: Ints, labels: ArrayLike) -> Self:
        new = self.labels.copy()
        new[rows] = labels
        return replace(self, labels=new)

    def without(self, rows: Ints) -> Self:
        """No later point gets the id of one of these, until all are gone and the count restarts."""
        ids = np.delete(self.ids, rows)
        return replace(
            self,
            retired_id=self._highest_id if len(ids) and ids[-1] < self._highest_id else 0,
            values=np.delete(self.values, rows, axis=0),
            labels=np.delete(self.labels, rows),
            ids=ids,
            held_out=np.delete(self.held_out, rows),
        )

    def split(self, share: float, seed: int) -> Self:
        """Hold out `share` of the points, spread over the classes in proportion.

        Every class keeps at least one training point.
        """
        counts = np.bincount(self.labels, minlength=len(self.classes))
        quotas = np.floor(counts * share).astype(int)
        spare = round(len(self) * share) - int(quotas.sum())
        quotas[np.argsort(quotas - counts * share, kind="stable")[: max(spare, 0)]] += 1
        order = np.random.default_rng(seed).permutation(len(self))
        held_out = np.zeros(len(self), bool)
        for label, quota in enumerate(np.minimum(quotas, np.maximum(counts - 1, 0))):
            held_out[order[self.labels[order] == label][:quota]] = True
        return replace(self, held_out=held_out)


def _same(first: ArrayLike, second: ArrayLike) -> bool:
    return first is second or np.array_equal(first, second)
