"""A document holds all that decides a run: the points, the model and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import MAX_TERMS, term_count
from playground.core.dataset import Dataset
from playground.core.feature_map import FeatureMap
from playground.core.kernels import Kernel, KernelKind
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
        """A fresh document. To regress, the last column is the target.

        A category's columns of 0 and 1 would pile the points up, so they are the last resort.
        """
        flags = {name for own in data.file_columns if own.categories for name in own.made}
        last = len(data.columns) - 1
        target = [last] if model.task is Task.REGRESS else []
        columns = sorted(range(last + 1 - len(target)), key=lambda k: data.columns[k] in flags)
        axes = columns[: 2 - len(target)] + target
        return cls(data, model, axes=(axes[0], axes[-1]))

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
    def expansion(self) -> int:
        """The degree of φ. A model that raises the features to powers itself gets them plain."""
        return self.preparation.expand if self.settings.term_degree == 1 else 1

    @cached_property
    def feature_map(self) -> FeatureMap | None:
        """None if the model sees the plain features, or the terms are too many to train on."""
        d, factors = len(self.features), self.preparation.terms
        if self.settings.term_degree > 1 or (self.expansion == 1 and factors is None):
            return None
        if not 0 < term_count(d, self.expansion) <= MAX_TERMS:
            return None
        phi = FeatureMap.of(d, self.expansion, factors)
        return None if phi == FeatureMap.of(d, 1, None) else phi

    def inputs(self, X: Floats) -> Floats:
        """What the model is given for points with these features: φ(x), or x itself."""
        return X if self.feature_map is None else self.feature_map(X)

    def on_inputs(self, w: Floats) -> Floats | None:
        """Weights on the features, as weights on the inputs. None if those cannot give w·x."""
        return w if self.feature_map is None else self.feature_map.on_terms(w)

    @property
    def input_count(self) -> int:
        return len(self.feature_map.terms if self.feature_map else self.features)

    @property
    def target_name(self) -> str:
        return self.data.class_column if self.classifies else self.data.columns[self.axes[1]]

    @cached_property
    def input_moments(self) -> tuple[Floats, Floats]:
        """Each input's mean and variance, among the training points."""
        data, features = self.data, list(self.features)
        if self.feature_map is None or data.held_out.all():
            means, variances = data.means_and_variances
            return means[features], variances[features]
        with np.errstate(over="ignore", invalid="ignore"):
            X = self.feature_map(data.values[~data.held_out][:, features])
            return X[0] + (X - X[0]).mean(axis=0), (X - X[0]).var(axis=0)

    @cached_property
    def unlike_scales(self) -> UnlikeScales | None:
        """Among the training points. A constant feature has no scale, and does not count."""
        spreads = np.sqrt(self.input_moments[1])
        varying = np.flatnonzero(spreads)
        if not len(varying):
            return None
        high, low = (varying[pick(spreads[varying])] for pick in (np.argmax, np.argmin))
        ratio, names = float(spreads[high]) / float(spreads[low]), self.feature_names
        names = self.feature_map.names(names) if self.feature_map else names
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

    def written_out(self, kernel: Kernel) -> Self:
        """With this polynomial kernel's own terms in its place: K(x, z) = φ(x)·φ(z) + constant."""
        factors = tuple(np.sqrt(kernel.term_weights(len(self.features))).tolist())
        linear = self.with_settings(kernel=KernelKind.LINEAR)
        return linear.prepared(expand=kernel.degree, terms=factors)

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
        if changes.get("expand", self.preparation.expand) != self.preparation.expand:
            changes = {"terms": None} | changes  # The factors were for other terms.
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
    def answers_at_once(self) -> bool:
        return self.model.answers_at_once or self.settings.answers_at_once

    @property
    def exact(self) -> Self | None:
        """The document that gives this one's answer in one step, if the model has an answer."""
        settings = None if self.model.stands_in_for else self.settings.exact
        return None if settings is None else replace(self.tuned_to(settings), picks=())
