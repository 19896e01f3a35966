"""SMO takes the steps that a student gets with fractions, whatever the computer's rounding."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from pytest import approx

from tests.helpers import labelled, moments

STEPS = 12


def steps_in_fractions(K, y, C):
    """Of equal points, `max` returns the first."""
    points, alpha = range(len(y)), [Fraction(0)] * len(y)
    while True:
        b = [y[k] - sum(alpha[m] * y[m] * K[m][k] for m in points) for k in points]
        rising = [k for k in points if alpha[k] != (C if y[k] > 0 else 0)]
        falling = [k for k in points if alpha[k] != (0 if y[k] > 0 else C)]
        i = max(rising, key=b.__getitem__)
        eta = {k: K[i][i] + K[k][k] - 2 * K[i][k] for k in falling}
        gains = {k: (b[i] - b[k]) ** 2 / eta[k] for k in falling if b[k] < b[i]}
        if b[i] - min(b[k] for k in falling) <= 1e-6:
            return
        j = max(gains, key=gains.get)
        room = [C - alpha[i] if y[i] > 0 else alpha[i], alpha[j] if y[j] > 0 else C - alpha[j]]
        move = min((b[i] - b[j]) / eta[j], *room)
        alpha[i] += y[i] * move
        alpha[j] -= y[j] * move
        yield (i, j), [float(a) for a in alpha]


@pytest.mark.parametrize("seed", range(40))
def test_ties_go_to_the_earliest_point(seed):
    rng = np.random.default_rng(seed)
    n, C, degree = rng.integers(4, 12), [1, 10][seed % 2], [1, 1, 2][seed % 3]
    X = np.column_stack(np.divmod(rng.choice(36, n, replace=False), 6))
    labels = np.arange(n) % 2
    kernel = {"kernel": "poly", "degree": 2, "gamma": 1} if degree == 2 else {}
    ours = moments(labelled(X, labels, C=C, max_steps=STEPS, **kernel))
    K = ((X @ X.T + 1) ** degree).tolist()
    by_hand = list(islice(steps_in_fractions(K, (2 * labels - 1).tolist(), Fraction(C)), STEPS))
    assert [moment.state.points for moment in ours] == [pair for pair, _ in by_hand]
    for moment, (_, alpha) in zip(ours, by_hand, strict=True):
        assert moment.alphas == approx(alpha, rel=1e-9, abs=1e-12)
        assert list(moment.alphas > 0) == [a > 0 for a in alpha]
