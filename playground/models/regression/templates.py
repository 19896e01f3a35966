"""The file from which a student's own regression can start."""

from playground.core.model import Template
from playground.i18n import phrase

DESCENT = '''"""Gradient descent. Save this file, and the playground runs it again."""

import numpy as np

ETA = None  # A number of your own, or None for the playground's automatic rate


def fit(X, y):
    """X has a row for each point, and y holds the targets. L = sum((f - y)**2) / 2n."""
    n = len(y)
    A = np.column_stack([X, np.ones(n)])
    eta = ETA or 1 / np.linalg.eigvalsh(A.T @ A / n).max()  # 1 / the greatest curvature of L

    w, b = np.zeros(X.shape[1]), 0.0
    while True:
        errors = X @ w + b - y
        dw, db = errors @ X / n, errors.mean()
        if np.linalg.norm([*dw, db]) < 1e-7:
            return
        w = w - eta * dw
        b = b - eta * db
        yield w, b  # Each yield is one step.
'''

TEMPLATES = (Template(phrase("New regression…"), "my_regression.py", DESCENT),)
