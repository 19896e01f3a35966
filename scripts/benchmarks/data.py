"""Generated points, in shapes that range from easy to hard for a solver."""

from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.rows import Task
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.core.model import Model
from playground.models.regression import REGRESSION
from playground.models.svm import SVM

CLASS_SHAPES = ("moons", "blobs", "circles", "spirals")
FIT_SHAPES = ("line", "curve")
MANY = 5_000


def shapes(task: Task, model: Model = SVM) -> tuple[str, ...]:
    """Among many points, where each shape takes long: one with a gap, and one that overlaps."""
    every = FIT_SHAPES if model.task is REGRESSION.task else CLASS_SHAPES
    return every[: 1 if task.quick else 2 if task.size > MANY else None]


def points(shape: str, task: Task) -> Dataset:
    n = task.size
    rng = np.random.default_rng([task.seed, n, *shape.encode()])
    labels = rng.permutation(n) % 2
    sign, t = 2 * labels - 1, rng.random(n)
    x = 6 * t - 3
    # A point is a complex number here, and comes with the spread of its noise.
    places, noise = {
        "moons": (sign * (np.exp(1j * np.pi * t) - 0.5 - 0.25j), 0.2),
        "blobs": (sign * (0.7 + 0.7j), 1.0),
        "circles": ((1 + labels) * np.exp(2j * np.pi * t), 0.25),
        "spirals": (sign * (0.3 + 2 * t) * np.exp(2.5j * np.pi * t), 0.12),
        "line": (x + 1j * (0.7 * x + 1), 0.4),
        "curve": (x + 2j * np.sin(1.3 * x), 0.25),
    }[shape]
    xy = np.column_stack([places.real, places.imag]) + rng.normal(scale=noise, size=(n, 2))
    return Dataset.of(xy, None if shape in FIT_SHAPES else labels)


def document(shape: str, task: Task, model: Model, **settings: Any) -> Document:
    return Document.of(points(shape, task), model).with_settings(**settings)


def rbf(shape: str, task: Task) -> Document:
    return document(shape, task, SVM, kernel=KernelKind.RBF)


def table_file(task: Task) -> Path:
    """A CSV file of five columns: four features and a class."""
    data = points("moons", task)
    more = np.random.default_rng(task.seed).normal(size=(task.size, 2))
    path = Path("table.csv").resolve()
    with path.open("w") as file:
        file.write("a,b,c,d,kind\n")
        for values, label in zip(np.hstack([data.values, more]), data.labels, strict=True):
            print(*(f"{value:.5f}" for value in values), ("no", "yes")[label], sep=",", file=file)
    return path
