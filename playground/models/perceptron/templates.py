"""Files from which a student's own perceptron can start."""

from playground.core.model import Template
from playground.i18n import phrase

PLAIN = '''"""The perceptron. Save this file, and the playground runs it again."""

import numpy as np

ETA = 1.0


def fit(X, y):
    """X has a row for each point, and y is -1 or +1."""
    w, b = np.zeros(X.shape[1]), 0.0
    while True:
        mistakes = 0
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                w = w + ETA * label * x
                b = b + ETA * label
                mistakes += 1
                yield w, b  # Each yield is one step.
        if mistakes == 0:
            return
'''

FAULTY = '''"""This perceptron has a fault, and never stops updating. Find it, mend it, and save."""

import numpy as np

ETA = 1.0


def predict(x, w, b):
    return 1 if w @ x + b > 0 else 0


def fit(X, y):
    """X has a row for each point, and y is -1 or +1."""
    w, b = np.zeros(X.shape[1]), 0.0
    while True:
        mistakes = 0
        for x, label in zip(X, y):
            if predict(x, w, b) != label:
                w = w + ETA * label * x
                b = b + ETA * label
                mistakes += 1
                yield w, b
        if mistakes == 0:
            return
'''

TEMPLATES = (
    Template(phrase("New perceptron…"), "my_perceptron.py", PLAIN),
    Template(phrase("A perceptron with a fault to find…"), "faulty_perceptron.py", FAULTY),
)
