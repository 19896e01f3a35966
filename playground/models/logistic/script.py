"""The code that gets the same logistic regression from scikit-learn."""

from playground.core.frame import Frame
from playground.core.outcome import Status
from playground.explain.code import Code, linear_classifier_code
from playground.i18n import tr
from playground.models.logistic.settings import LogisticSettings


def logistic_code(frame: Frame) -> Code:
    settings = frame.document.settings
    assert isinstance(settings, LogisticSettings)
    notes = []
    if frame.status is Status.UNBOUNDED:
        notes.append(tr("No weights are best on this data, so each solver stops at its own."))
    if frame.status is Status.UNDETERMINED:
        notes.append(tr("Many fits are equally good on this data. This is one of them."))
    C = 1 / settings.ridge if settings.ridge else "np.inf"
    origin = "" if settings.bias else ", fit_intercept=False"
    estimator = f'LogisticRegression(C={C}{origin}, solver="newton-cholesky", tol=1e-10)'
    return linear_classifier_code(frame, estimator, notes)
