"""The probability that logistic regression gives a point, and what that point then costs."""

import numpy as np

from playground.core.arrays import Floats
from playground.models.regression.descent import Loss


def sigmoid(f: Floats) -> Floats:
    """1 / (1 + exp(−f)), in a form that cannot overflow."""
    small = np.exp(-np.abs(f))
    p: Floats = np.where(f >= 0, 1.0, small) / (1 + small)
    return p


class LogLoss(Loss):
    """ℓ = −ln(the probability of the point's own class) = ln(1 + exp(−y·f)), for y = ±1."""

    curvature = 0.25  # ℓ″ = p·(1 − p)

    def each(self, f: Floats, y: Floats) -> Floats:
        losses: Floats = np.maximum(-y * f, 0) + np.log1p(np.exp(-np.abs(f)))
        return losses

    def total(self, f: Floats, y: Floats) -> float:
        return float(self.each(f, y).sum())

    def slopes(self, f: Floats, y: Floats) -> Floats:
        """p − 1 for a positive point, and p for a negative one."""
        return -y * sigmoid(-y * f)


LOG_LOSS = LogLoss()
