"""A model's part of an exported script, and pieces for one that uses scikit-learn."""

from dataclasses import dataclass

from playground.core.frame import Frame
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


def linear_classifier_code(frame: Frame, estimator: str, notes: list[str]) -> Code:
    """`estimator` is a call to one of scikit-learn's linear models. Each pair gets its own."""
    settings, standardize = frame.document.settings, frame.document.standardizes
    lines = ["# " + note for note in notes]
    if standardize:
        lines.append(f"scaler = StandardScaler(with_mean={settings.has_bias}).fit(X)")
    inputs = "scaler.transform(X[rows])" if standardize else "X[rows]"
    lines += [
        "pairs = {}",
        "for negative, positive in combinations(np.unique(y).astype(int), 2):",
        "    rows = (y == negative) | (y == positive)",
        f"    fit = {estimator}",
        f"    fit.fit({inputs}, y[rows] == positive)",
        "    w, b = np.ravel(fit.coef_), np.ravel(fit.intercept_)[0]",
    ]
    if standardize:
        lines += ["    # " + tr("Back to the data's own units."), "    w = w / scaler.scale_"]
        lines += ["    b = b - w @ scaler.mean_"] * settings.has_bias
    lines += [
        "    pairs[negative, positive] = w, b",
        *['    print(classes[negative], "-1,", classes[positive], "+1")']
        * (len(frame.moments) > 1),
        '    print("w =", w)',
        '    print("b =", b)',
        "",
        "",
        "def accuracy(X, y):",
        "    votes = np.zeros((len(classes), len(X)))",
        "    for (negative, positive), (w, b) in pairs.items():",
        f"        votes[positive] += X @ w + b > {settings.boundary_level}",
        f"        votes[negative] += X @ w + b < {settings.boundary_level}",
        "    return np.mean(votes.argmax(axis=0) == y)",
        "",
        "",
    ]
    imports = scikit_imports(f"linear_model import {estimator.partition('(')[0]}", lines)
    return Code(["from itertools import combinations", "", *imports], "\n".join(lines), "accuracy")


def scikit_imports(estimator: str, lines: list[str]) -> list[str]:
    homes = {
        "make_pipeline": "pipeline",
        "PolynomialFeatures": "preprocessing",
        "StandardScaler": "preprocessing",
    }
    used = [f"{home} import {name}" for name, home in homes.items() if name in "".join(lines)]
    return ["import numpy as np", *(f"from sklearn.{line}" for line in sorted([estimator, *used]))]
