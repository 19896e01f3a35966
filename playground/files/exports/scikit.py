"""The code that gets the same SVM or regression from scikit-learn."""

from dataclasses import dataclass

from playground.core.frame import Frame
from playground.core.outcome import Status
from playground.core.settings import KernelKind, Method
from playground.i18n import tr


@dataclass(frozen=True)
class Code:
    imports: list[str]
    body: str  # Trains on X and y, and prints the model
    score: str = "model.score"  # A function of (X, y)


def svm_code(frame: Frame) -> Code:
    settings, kernel = frame.document.svm, frame.moment.learner.kernel
    standardize = frame.document.standardizes
    lines, C = [], settings.C
    if settings.hard_margin:
        lines.append("# " + tr("A C that no α reaches gives the hard margin."))
        C = max(1e10, *(10 * float(moment.state.alpha.max()) for moment in frame.moments))
    numbers = {
        KernelKind.LINEAR: "",
        KernelKind.POLY: f", gamma={kernel.gamma}, degree={kernel.degree}, coef0={kernel.coef0}",
        KernelKind.RBF: f", gamma={kernel.gamma}",
    }[kernel.kind]
    lines.append(f"svm = SVC(kernel={kernel.kind.value!r}, C={C}{numbers}, tol=1e-6)")
    lines += _pipeline(["StandardScaler()"] * standardize + ["svm"])

    # With more classes, scikit-learn takes the first of a pair as positive.
    sign = "-" if len(frame.moments) > 1 else ""
    if sign:
        lines.append("# " + tr("One row for each pair of classes, with the second as positive."))
    if kernel.kind is KernelKind.LINEAR:
        lines.append(f"w, b = {sign}svm.coef_, {sign}svm.intercept_")
        lines += [*(_unscale() if standardize else []), 'print("w =", w)']
    else:
        lines.append(f"b = {sign}svm.intercept_")
    lines.append('print("b =", b)')
    lines.append(f"print({tr('Support vectors:')!r}, len(svm.support_))")
    return Code(_imports("svm import SVC", lines), "\n".join(lines))


def regression_code(frame: Frame) -> Code:
    document = frame.document
    degree, ridge = document.regression.degree, document.regression.ridge
    lines = []
    if document.regression.method is not Method.EXACT:
        lines.append("# " + tr("This is the exact fit, which descent approaches."))
    if frame.status is Status.UNDETERMINED:
        lines.append("# " + tr("Many fits are equally good on this data. This is one of them."))
    if ridge:
        lines.append(f'fit = Ridge(alpha={ridge}, solver="svd")')
    else:
        lines.append("fit = LinearRegression()")
        lines.append(
            "fit.tol = 1e-13  # " + tr("A looser one can ignore a column of small numbers.")
        )

    standardize = document.standardizes
    if degree > 1 and len(document.features) == 1 and not ridge and not standardize:
        lines.append("# " + tr("Scaling does not change this fit, but it keeps more digits."))
        standardize = True
    powers = [f"PolynomialFeatures({degree}, include_bias=False)"] * (degree > 1)
    lines += _pipeline(["StandardScaler()"] * standardize + powers + ["fit"])

    lines.append("w, b = fit.coef_, fit.intercept_")
    label = "w ="
    if standardize and degree == 1:
        lines += _unscale()
    elif standardize and len(document.features) == 1:
        lines += [
            "# " + tr("Back to the data's own units."),
            "z = np.polynomial.Polynomial([-model[0].mean_[0], 1]) / model[0].scale_[0]",
            "b, *w = np.polynomial.Polynomial([b, *w])(z).coef.tolist()",
        ]
    elif standardize:
        label = tr("On the standardised features, w =")
    lines += [f"print({label!r}, w)", 'print("b =", b)']
    estimator = "Ridge" if ridge else "LinearRegression"
    return Code(_imports(f"linear_model import {estimator}", lines), "\n".join(lines))


def _pipeline(steps: list[str]) -> list[str]:
    model = f"make_pipeline({', '.join(steps)})" if len(steps) > 1 else steps[0]
    return [f"model = {model}.fit(X, y)", ""]


def _unscale() -> list[str]:
    return [
        "# " + tr("Back to the data's own units."),
        "w = w / model[0].scale_",
        "b = b - w @ model[0].mean_",
    ]


def _imports(estimator: str, lines: list[str]) -> list[str]:
    homes = {
        "make_pipeline": "pipeline",
        "PolynomialFeatures": "preprocessing",
        "StandardScaler": "preprocessing",
    }
    used = [f"{home} import {name}" for name, home in homes.items() if name in "".join(lines)]
    return ["import numpy as np", *(f"from sklearn.{line}" for line in sorted([estimator, *used]))]
