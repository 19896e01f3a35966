"""The code that gets the same least-squares classifier from scikit-learn."""

from playground.core.frame import Frame
from playground.core.outcome import Status
from playground.explain.code import Code, linear_classifier_code
from playground.i18n import tr
from playground.models.least_squares.settings import LeastSquaresSettings


def least_squares_code(frame: Frame) -> Code:
    settings = frame.document.settings
    assert isinstance(settings, LeastSquaresSettings)
    notes = []
    if frame.status is Status.UNDETERMINED:
        notes.append(tr("Many fits are equally good on this data. This is one of them."))
    origin = "" if settings.bias else ", fit_intercept=False"
    estimator = f'RidgeClassifier(alpha={settings.ridge}{origin}, solver="svd")'
    return linear_classifier_code(frame, estimator, notes)
