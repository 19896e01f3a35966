"""Fixed data, whose answers can be looked up. Each file in resources/examples gives its credit."""

from dataclasses import replace
from importlib.resources import files

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.core.settings import Preparation
from playground.i18n import tr
from playground.models import MODELS


def three_points() -> Document:
    document = Document(Dataset.of([(3, 3), (4, 3), (1, 1)], [1, 1, 0]), MODELS["svm"])
    return document.with_settings(hard_margin=True).with_model(MODELS["perceptron"])


def five_points() -> Document:
    data = Dataset.of([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, 0, 0])
    return Document(data, MODELS["svm"]).with_settings(hard_margin=True)


def four_points_xor() -> Document:
    data = Dataset.of([(-1, -1), (-1, 1), (1, -1), (1, 1)], [0, 1, 1, 0])
    return Document(data, MODELS["svm"]).with_settings(
        hard_margin=True, kernel=KernelKind.POLY, degree=2, gamma=1.0
    )


def anscombe(number: int) -> Document:
    points = _rows("anscombe")[:, 2 * number - 2 : 2 * number]
    data = Dataset.of(points, columns=("x", "y"))
    return Document.of(data, MODELS["regression"]).with_settings(method="exact")


def iris() -> Document:
    rows = _rows("iris")
    data = Dataset.of(
        rows[:, :4],
        rows[:, 4],
        columns=(
            tr("sepal length (cm)"),
            tr("sepal width (cm)"),
            tr("petal length (cm)"),
            tr("petal width (cm)"),
        ),
        classes=("setosa", "versicolor", "virginica"),
        class_column=tr("species"),
    )
    return Document(data, MODELS["svm"], axes=(2, 3))


def twenty_features() -> Document:
    """The split is stored, since the known scores hold for that split alone."""
    rows = _rows("twenty-features")
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    columns = [f"x{j}".translate(subscripts) for j in range(1, 21)]
    data = Dataset.of(rows[:, :20], rows[:, 20], columns=columns, classes=("0", "1"))
    return Document(
        replace(data, held_out=rows[:, 21] == 1),
        MODELS["perceptron"],
        preparation=Preparation(standardize=True, test_share=0.3),
        axes=(4, 17),  # Most columns are noise or repeat others. These two show the classes.
    ).with_settings(method="pocket")


def _rows(name: str) -> Floats:
    text = (files("playground") / "resources" / "examples" / f"{name}.csv").read_text("utf-8")
    return np.loadtxt(text.splitlines(), delimiter=",")
