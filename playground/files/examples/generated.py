"""Data that we make up. Each recipe takes a size, a noise from 0 to 1 and a random generator.

Clouds lie within about ±5.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.core.scene import Scene
from playground.files.examples.targets import over_square, over_stretch
from playground.i18n import tr
from playground.models import MODELS, default_model

if TYPE_CHECKING:  # The first screen needs no random numbers, and they are slow to import.
    from numpy.random import Generator

BY_HAND = 200  # Up to this many points have two decimals, so that a pencil can follow.

LINE = over_stretch(lambda x: 0.6 * x + 1, -3, 5)
CUBIC = over_stretch(lambda x: 0.12 * x**3 - 1.3 * x, -4, 4)
DIAGONAL = over_square(lambda X: X.sum(axis=1), 4.5)


def first_scene() -> Scene:
    """Ten points that the perceptron separates in seven steps, with w always a handy length."""
    points = [
        (-3, 3),
        (-1, 3),
        (-2, 1),
        (-4, 1),
        (2, 4),
        (4, 4),
        (4, 1),
        (0, -1),
        (-1, -3),
        (3, -2),
    ]
    return Scene(Document(Dataset.of(points, [1, 1, 0, 0, 1, 1, 1, 0, 0, 0]), default_model()))


def blobs(n: int, noise: float, rng: Generator) -> Document:
    """Two discs that never touch, so a line separates them at any size and noise."""
    labels = _in_turn(n, 2)
    centres = np.array([(-0.2, 0), (3, 3.2)])  # 4.5 apart. One holds the origin, so b matters.
    radii = (0.6 + 1.6 * noise) * rng.random(n) ** 0.6
    points = centres[labels] + _polar(radii, rng.uniform(0, 2 * np.pi, n))
    return Document(_cloud(points, labels), default_model())


def overlap(n: int, noise: float, rng: Generator) -> Document:
    labels = _in_turn(n, 2)
    points = np.array([(-1.2, -1.0), (1.2, 1.0)])[labels] + _scatter(n, 0.3 + 1.4 * noise, rng)
    return Document(_cloud(points, labels), MODELS["svm"])


def far_points(n: int, noise: float, rng: Generator) -> Document:
    """Two discs that a line separates. A fifth of the points lie far out on their own side."""
    labels = _in_turn(n, 2)
    centres = np.array([(-3.5, 2.5), (-1.5, 0.5)])[labels]
    centres[(labels == 1) & (np.arange(n) >= 0.6 * n)] = (5, -4)
    radii = (0.5 + 0.7 * noise) * rng.random(n) ** 0.5
    points = centres + _polar(radii, rng.uniform(0, 2 * np.pi, n))
    return Document(_cloud(points, labels), MODELS["least-squares"]).with_settings(method="exact")


def xor(n: int, noise: float, rng: Generator) -> Document:
    corners = np.array([(2, 2), (-2, 2), (-2, -2), (2, -2)])[_in_turn(n, 4)]
    points = corners + _scatter(n, 0.4 + 0.9 * noise, rng)
    document = Document(_cloud(points, _in_turn(n, 2)), MODELS["svm"])
    return document.with_settings(kernel=KernelKind.POLY, degree=2)


def circles(n: int, noise: float, rng: Generator) -> Document:
    labels = _in_turn(n, 2)
    rings = _polar(np.where(labels, 1.4, 3.6), rng.uniform(0, 2 * np.pi, n))
    return _with_rbf(_cloud(rings + _scatter(n, 0.9 * noise, rng), labels))


def moons(n: int, noise: float, rng: Generator) -> Document:
    labels = _in_turn(n, 2)
    upper = _polar(np.full(n, 2.8), rng.uniform(0, np.pi, n)) - (1.4, 0.7)
    points = np.where(labels[:, None], upper, -upper) + _scatter(n, 0.9 * noise, rng)
    return _with_rbf(_cloud(points, labels)).with_settings(gamma=0.3, C=10.0)


def spirals(n: int, noise: float, rng: Generator) -> Document:
    labels = _in_turn(n, 2)
    along = np.sqrt(np.linspace(0.015, 1, n))  # The root spaces the points evenly along an arm.
    arms = _polar(4.6 * along, 3 * np.pi * along + np.pi * labels)
    document = _with_rbf(_cloud(arms + _scatter(n, 0.6 * noise, rng), labels))
    return document.with_settings(gamma=0.6, C=10.0)


def three_blobs(n: int, noise: float, rng: Generator) -> Document:
    labels = _in_turn(n, 3)
    centres = np.array([(-2.3, -1.4), (2.3, -1.4), (0, 2.4)])
    points = centres[labels] + _scatter(n, 0.4 + 0.9 * noise, rng)
    return Document(_cloud(points, labels, ("A", "B", "C")), MODELS["svm"])


def diagonal(n: int, noise: float, rng: Generator) -> Document:
    points = _rounded(rng.uniform(-4.5, 4.5, (n, 2)))
    labels = DIAGONAL.function(points) + rng.normal(0, 3 * noise, n) > 0
    return Document(_cloud(points, labels.astype(np.intp)), default_model()).prepared(
        test_share=0.2
    )


def melons(n: int, noise: float, rng: Generator) -> Document:
    labels = _in_turn(n, 2)
    centres = np.array([(0.46, 0.2), (0.62, 0.36)])
    points = centres[labels] + _scatter(n, 0.02 + 0.05 * noise, rng) * (1.5, 0.9)
    data = Dataset.of(
        points.round(3),
        labels,
        columns=(tr("density"), tr("sugar content")),
        classes=(tr("bad"), tr("good")),
        class_column=tr("melon"),
    )
    return Document(data, MODELS["svm"]).with_settings(C=100.0)


def line(n: int, noise: float, rng: Generator) -> Document:
    x = _rounded(_spread(n, -3, 5, rng))
    return _fit(x, LINE.function(x[:, None]) + 1.5 * noise * _bell(n, rng))


def outlier(n: int, noise: float, rng: Generator) -> Document:
    """The last point, at the right, lies far below the line of the others."""
    x = _rounded(_spread(n, -4, 4, rng))
    y = 0.7 * x + 0.5 + 1.5 * noise * _bell(n, rng)
    y[-1] = -4.5
    return _fit(x, y)


def curve(n: int, noise: float, rng: Generator) -> Document:
    x = _rounded(_spread(n, -4, 4, rng))
    document = _fit(x, CUBIC.function(x[:, None]) + 1.5 * noise * _bell(n, rng))
    return document.with_settings(method="exact", degree=3)


def houses(n: int, noise: float, rng: Generator) -> Document:
    """Area has the smallest weight in its own units, and yet it matters most."""
    area = rng.integers(40, 181, n)
    rooms = np.clip(np.round(area / 35 + rng.normal(0, 0.7, n)), 1, 6)
    age, distance = rng.integers(0, 41, n), rng.uniform(1, 15, n).round(1)
    price = 230 + 1.5 * area + 10 * rooms - 2 * age - 6 * distance + 40 * noise * _bell(n, rng)
    data = Dataset.of(
        np.column_stack([area, rooms, age, distance, price.round(1)]),
        columns=(
            tr("area (m²)"),
            tr("rooms"),
            tr("age (years)"),
            tr("distance (km)"),
            tr("price (thousands)"),
        ),
    )
    return Document.of(data, MODELS["regression"]).prepared(standardize=True)


def _in_turn(n: int, classes: int) -> Ints:
    return np.arange(n) % classes


def _polar(radii: Floats, angles: Floats) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _bell(n: int, rng: Generator) -> Floats:
    """Nearly normal, with variance 1, but never beyond ±3: no stray point stretches the view."""
    total: Floats = rng.uniform(-1, 1, (3, n)).sum(axis=0)
    return total


def _scatter(n: int, spread: float, rng: Generator) -> Floats:
    return spread * _bell(2 * n, rng).reshape(n, 2)


def _spread(n: int, low: float, high: float, rng: Generator) -> Floats:
    """Rising, with one value in each of n equal stretches."""
    return low + (high - low) * (np.arange(n) + rng.uniform(0.1, 0.9, n)) / n


def _rounded(values: Floats) -> Floats:
    return values.round(2 if len(values) <= BY_HAND else 4) + 0.0  # Adding 0 turns −0 into 0.


def _cloud(points: Floats, labels: Ints, classes: Sequence[str] | None = None) -> Dataset:
    data = Dataset.of(_rounded(points), labels)
    return data if classes is None else replace(data, classes=tuple(classes))


def _with_rbf(data: Dataset) -> Document:
    return Document(data, MODELS["svm"]).with_settings(kernel=KernelKind.RBF)


def _fit(x: Floats, y: Floats) -> Document:
    data = Dataset.of(np.column_stack([x, _rounded(y)]), columns=("x", "y"))
    return Document.of(data, MODELS["regression"])
