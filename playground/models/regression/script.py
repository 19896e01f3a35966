"""The code that gets the same regression from scikit-learn."""

from playground.core.frame import Frame
from playground.core.outcome import Status
from playground.explain.code import Code, fit_lines, scikit_imports, unscaling_lines
from playground.i18n import tr
from playground.models.regression.settings import RegressionSettings


def regression_code(frame: Frame) -> Code:
    document, settings = frame.document, frame.document.settings
    assert isinstance(settings, RegressionSettings)
    degree, ridge = settings.degree, settings.ridge
    lines, origin = [], "" if settings.bias else "fit_intercept=False"
    if settings.takes_steps:
        lines.append("# " + tr("This is the exact fit, which descent approaches."))
    if frame.status is Status.UNDETERMINED:
        lines.append("# " + tr("Many fits are equally good on this data. This is one of them."))
    lasso = settings.lasso if settings.is_lasso else 0.0
    estimator = "Ridge" if ridge else "LinearRegression"
    if lasso:
        estimator, numbers = "Lasso", f"alpha={lasso}"
        if ridge:
            alpha = lasso + ridge / len(frame.moment.f)
            estimator, numbers = "ElasticNet", f"alpha={alpha}, l1_ratio={lasso / alpha}"
        numbers += ", tol=1e-12, max_iter=1_000_000" + (", " + origin if origin else "")
        lines.append(f"fit = {estimator}({numbers})")
    elif ridge:
        lines.append(f'fit = Ridge(alpha={ridge}, solver="svd"{", " + origin if origin else ""})')
    else:
        lines.append(f"fit = LinearRegression({origin})")
        lines.append(
            "fit.tol = 1e-13  # " + tr("A looser one can ignore a column of small numbers.")
        )

    standardize = document.standardizes
    if degree > 1 and len(document.features) == 1 and not (ridge or lasso or standardize):
        lines.append("# " + tr("Scaling does not change this fit, but it keeps more digits."))
        standardize = True
    powers = [f"PolynomialFeatures({degree}, include_bias=False)"] * (degree > 1)
    scaler = "StandardScaler()" if settings.bias else "StandardScaler(with_mean=False)"
    lines += fit_lines([scaler] * standardize + powers + ["fit"])

    lines.append("w, b = fit.coef_, fit.intercept_")
    label = "w ="
    if standardize and degree == 1:
        lines += unscaling_lines(shifted=settings.bias)
    elif standardize and len(document.features) == 1:
        shift = "-model[0].mean_[0]" if settings.bias else "0"
        lines += [
            "# " + tr("Back to the data's own units."),
            f"z = np.polynomial.Polynomial([{shift}, 1]) / model[0].scale_[0]",
            "b, *w = np.polynomial.Polynomial([b, *w])(z).coef.tolist()",
        ]
    elif standardize:
        label = tr("On the standardised features, w =")
    lines += [f"print({label!r}, w)", 'print("b =", b)']
    return Code(scikit_imports(f"linear_model import {estimator}", lines), "\n".join(lines))
