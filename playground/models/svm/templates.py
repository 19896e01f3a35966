"""The file from which a student's own SVM can start."""

from playground.core.model import Template
from playground.i18n import phrase

SMO = '''"""A linear SVM, by SMO. Save this file, and the playground runs it again."""

import numpy as np

C = 1.0
TOLERANCE = 1e-6


def fit(X, y):
    """X has a row for each point, and y is -1 or +1."""
    alpha, w = np.zeros(len(y)), np.zeros(X.shape[1])
    floors, ceilings = limits_on_b(X, y, alpha, w)
    while (conflict := floors.max() - ceilings.min()) > TOLERANCE:
        # The point with the highest floor, and the partner that .
        i = np.argmax(floors >= floors.max() - 1e-6 * conflict)
        eta = np.maximum(((X - X[i]) ** 2).sum(axis=1), 1e-12)  # K_ii + K_jj - 2 K_ij
        gains = np.maximum(floors[i] - ceilings, 0) ** 2 / eta
        j = np.argmax(gains >= (1 - 1e-6) * gains.max())

        # Go to the top of the parabola, or as far as 0 <= alpha <= C allows.
        room_i = C - alpha[i] if y[i] > 0 else alpha[i]
        room_j = alpha[j] if y[j] > 0 else C - alpha[j]
        move = min((floors[i] - ceilings[j]) / eta[j], room_i, room_j)
        alpha[i] += y[i] * move
        alpha[j] -= y[j] * move
        w = w + move * (X[i] - X[j])

        # A point with 0 < alpha < C lies on its margin, and so gives b.
        floors, ceilings = limits_on_b(X, y, alpha, w)
        free = [k for k in (i, j, np.argmax(floors == ceilings)) if floors[k] == ceilings[k]]
        b = floors[free[0]] if free else (floors.max() + ceilings.min()) / 2
        yield w, b  # Each yield is one step.


def limits_on_b(X, y, alpha, w):
    """By the KKT conditions, each point puts a floor under b, a ceiling over it, or both."""
    on_margin = y - X @ w  # The b that would put each point on its margin
    above_0, below_C = alpha > 1e-12 * C, alpha < (1 - 1e-12) * C
    floors = np.where(np.where(y > 0, below_C, above_0), on_margin, -np.inf)
    return floors, np.where(np.where(y > 0, above_0, below_C), on_margin, np.inf)
'''

TEMPLATES = (Template(phrase("New SVM…"), "my_svm.py", SMO),)
