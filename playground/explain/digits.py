"""How many digits printed weights need, to give the fit that they stand for."""

import numpy as np

from playground.core.basis import expand
from playground.core.frame import Moment
from playground.explain.numbers import as_read

ALL_DIGITS = 17
MOST_POINTS = 500


def faithful_digits(moment: Moment, least: int) -> int | None:
    """None if no number of digits will do.

    Large terms may cancel, as the powers of a year do. Rounding the weights may move f by about
    as much as rounding f itself to `least` digits, less two, would.
    """
    weights, X, own = moment.weights, moment.part.X, moment.part.rows
    if weights is None:
        return least
    rows = own[:: len(own) // MOST_POINTS + 1]
    if X.shape[1] <= 10:
        rows = np.concatenate([rows, own[X[own].argmin(axis=0)], own[X[own].argmax(axis=0)]])
    f = moment.function(X[rows])
    spread = float(np.ptp(f)) or float(np.abs(f).max())
    allowed = max(10.0 ** (2 - least) * spread, 1e-12 * float(np.abs(f).max()))
    with np.errstate(over="ignore", invalid="ignore"):
        terms = expand(moment.part.document.inputs(X[rows]), moment.learner.basis.degree)
        for digits in range(least, ALL_DIGITS + 1):
            w = np.array([as_read(value, digits) for value in weights.w.tolist()])
            miss = float(np.abs(terms @ w + as_read(weights.b, digits) - f).max())
            if miss <= allowed + 1e-9 * moment.learner.output_scale:
                return digits
    return ALL_DIGITS if miss <= 0.01 * spread else None
