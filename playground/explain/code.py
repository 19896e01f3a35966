"""A model's part of an exported script, and pieces for one that uses scikit-learn."""

from dataclasses import dataclass

from playground.i18n import tr


@dataclass(frozen=True)
class Code:
    imports: list[str]
    body: str  # Trains on X and y, and prints the model
    score: str = "model.score"  # A function of (X, y)


def fit_lines(steps: list[str]) -> list[str]:
    model = f"make_pipeline({', '.join(steps)})" if len(steps) > 1 else steps[0]
    return [f"model = {model}.fit(X, y)", ""]


def unscaling_lines(*, shifted: bool = True) -> list[str]:
    return [
        "# " + tr("Back to the data's own units."),
        "w = w / model[0].scale_",
        *["b = b - w @ model[0].mean_"] * shifted,
    ]


def scikit_imports(estimator: str, lines: list[str]) -> list[str]:
    homes = {
        "make_pipeline": "pipeline",
        "PolynomialFeatures": "preprocessing",
        "StandardScaler": "preprocessing",
    }
    used = [f"{home} import {name}" for name, home in homes.items() if name in "".join(lines)]
    return ["import numpy as np", *(f"from sklearn.{line}" for line in sorted([estimator, *used]))]
