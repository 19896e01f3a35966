"""The true functions behind some generated examples, and two examples that are all about theirs.

Those two follow Abu-Mostafa, Magdon-Ismail and Lin, Learning From Data (2012).
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.experiments.repeat import Truth
from playground.models import MODELS, default_model

if TYPE_CHECKING:
    from numpy.random import Generator


def over_stretch(function: Callable[[Floats], Floats], low: float, high: float) -> Truth:
    return Truth(lambda X: function(X[:, 0]), _middles(low, high, 400)[:, None])


def over_square(function: Callable[[Floats], Floats], reach: float) -> Truth:
    """The two counts differ, so that no place lies on a diagonal."""
    across, up = np.meshgrid(_middles(-reach, reach, 40), _middles(-reach, reach, 41))
    return Truth(function, np.column_stack([across.ravel(), up.ravel()]))


def _middles(low: float, high: float, count: int) -> Floats:
    return low + (high - low) * (np.arange(count) + 0.5) / count


SINE = over_stretch(lambda x: np.sin(np.pi * x), -1, 1)
_SQUARE = over_square(np.sum, 1).places


def sine(n: int, noise: float, rng: Generator) -> Document:
    """With fewer decimals, two near points would give a line of any slope."""
    x = np.sort(rng.uniform(-1, 1, n)).round(5)
    y = SINE.function(x[:, None]) + rng.normal(0, noise, n)
    data = Dataset.of(np.column_stack([x, y.round(7)]), columns=("x", "y"))
    return Document.of(data, MODELS["regression"]).with_settings(method="exact", degree=3)


def random_line(rng: Generator) -> Truth:
    """Through two random points of the square."""
    first, second = rng.uniform(-1, 1, (2, 2))
    normal = (second - first)[::-1] * (1, -1)
    return Truth(lambda X: (X - first) @ normal, _SQUARE)


def target_line(n: int, noise: float, rng: Generator, target: Truth | None = None) -> Document:
    """Noise flips up to half of the labels. Points that are all of one class are drawn again."""
    target = target or random_line(rng)
    while True:
        points = rng.uniform(-1, 1, (n, 2)).round(3)
        labels = (target.function(points) > 0) ^ (rng.random(n) < noise / 2)
        if labels.any() and not labels.all():
            document = Document(Dataset.of(points, labels), default_model())
            return document.with_settings(order="random")
