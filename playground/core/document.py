"""A document holds all that decides a run: the points, the model and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.core.dataset import Dataset
from playground.core.model import Model, Task
from playground.core.settings import ModelSettings, Preparation

UNLIKE = 10  # Features are of unlike scales once one's spread is this many times another's.


@dataclass(frozen=True)
class Pick:
    """A hand-picked step: step number `step` of this pair of classes uses these points."""

    model: str  # Its key
    pair: tuple[int, int]
    step: int
    ids: tuple[int, ...]


@dataclass(frozen=True)
class UnlikeScales:
    """The features with the greatest and the least standard deviation, and the ratio of those."""

    widest: str
    narrowest: str
    ratio: float


@dataclass(frozen=True)
class Document:
    data: Dataset
    model: Model
    preparation: Preparation = field(default_factory=Preparation)
    # The columns across and up the canvas. They are the same only if there is just one.
    axes: tuple[int, int] = (0, 1)
    picks: tuple[Pick, ...] = ()
    # By each model's key, its settings if they are not its defaults. Switching models loses none.
    tuned: Mapping[str, ModelSettings] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Dataset, model: Model) -> Self:
        """A fresh document. To regress, the last column is the target."""
        last = len(data.columns) - 1
        return cls(data, model, axes=(0, last if model.task is Task.REGRESS else min(1, last)))

    @property
    def settings(self) -> ModelSettings:
        return self.tuned.get(self.model.key) or self.model.defaults

    @property
    def classifies(self) -> bool:
        return self.model.task is Task.CLASSIFY

    @property
    def features(self) -> tuple[int, ...]:
        """The columns that the model learns from. Regression's target is the vertical axis."""
        everything = self.preparation.all_features
        columns = range(len(self.data.columns)) if everything else dict.fromkeys(self.axes)
        return tuple(column for column in columns if self.classifies or column != self.axes[1])

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(self.data.columns[column] for column in self.features)

    @property
    def target_name(self) -> str:
        return self.data.class_column if self.classifies else self.data.columns[self.axes[1]]

    @cached_property
    def unlike_scales(self) -> UnlikeScales | None:
        """Among the training points. A constant feature has no scale, and does not count."""
        _, variances = self.data.means_and_variances
        spreads = np.sqrt(variances[list(self.features)])
        varying = np.flatnonzero(spreads)
        if not len(varying):
            return None
        high, low = (varying[pick(spreads[varying])] for pick in (np.argmax, np.argmin))
        ratio, names = float(spreads[high]) / float(spreads[low]), self.feature_names
        return UnlikeScales(names[high], names[low], ratio) if ratio > UNLIKE else None

    @property
    def standardizes(self) -> bool:
        """Left automatic, it does so where a kernel would see only the widest feature."""
        if self.preparation.standardize is not None:
            return self.preparation.standardize
        return self.settings.automatic_gamma and self.unlike_scales is not None

    def trained_classes(self) -> list[int]:
        """The classes that have a training point. Regression has none."""
        labels = self.data.labels[~self.data.held_out]
        return np.flatnonzero(np.bincount(labels)).tolist() if self.classifies else []

    def with_data(self, data: Dataset) -> Self:
        """A hand-picked step goes when one of its points does, and so do those after it."""
        document = replace(self, data=data)
        for pick in self.picks:
            if not np.isin(pick.ids, data.ids).all():
                document = replace(document, picks=document._picks_before(pick))
        return document

    def with_settings(self, **changes: Any) -> Self:
        """Change settings of the present model."""
        return self.tuned_to(replace(self.settings, **changes))

    def tuned_to(self, settings: ModelSettings) -> Self:
        tuned = {**self.tuned, self.model.key: settings}
        if settings == self.model.defaults:
            del tuned[self.model.key]
        return replace(self, tuned=tuned)

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    @property
    def built_in(self) -> Self:
        """Without a student's own code, if it has any."""
        return self.with_model(self.model.built_in) if self.model.stands_in_for else self

    @property
    def preparation_in_force(self) -> Preparation:
        """With what was left to the data decided."""
        return replace(self.preparation, standardize=self.standardizes)

    def prepared(self, **changes: Any) -> Self:
        """Change the preparation. A new share or seed draws the test points anew."""
        old, new = self.preparation, replace(self.preparation, **changes)
        same_split = (old.test_share, old.split_seed) == (new.test_share, new.split_seed)
        data = self.data if same_split else self.data.split(new.test_share, new.split_seed)
        return replace(self, preparation=new, data=data)

    def with_pick(self, pick: Pick) -> Self:
        """Add a hand-picked step. It replaces those that came at or after it."""
        return replace(self, picks=(*self._picks_before(pick), pick))

    def _picks_before(self, pick: Pick) -> tuple[Pick, ...]:
        return tuple(
            old
            for old in self.picks
            if (old.model, old.pair) != (pick.model, pick.pair) or old.step < pick.step
        )

    @property
    def exact(self) -> Self | None:
        """The document that gives this one's answer in one step, if the model has an answer."""
        settings = None if self.model.stands_in_for else self.settings.exact
        return None if settings is None else replace(self.tuned_to(settings), picks=())
