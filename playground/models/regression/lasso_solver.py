"""The lasso's answer in few steps, however alike its terms are.

Once it is known which weights are not 0, and their signs, the penalty is linear and the best
weights solve a linear system. So let in the term that is pulled hardest, and walk towards that
system's answer. A weight that reaches 0 on the way stays there, and the rest go on without it.
"""

import numpy as np

from playground.core.arrays import EPSILON, Floats
from playground.core.work import Work
from playground.models.regression.least_squares import triangle

SLIGHT = 1e-11  # This much ridge turns a flat direction into a very long step.


def least_lasso(X: Floats, y: Floats, penalty: float, ridge: float) -> Work[Floats | None]:
    """The w with the least ½‖X·w − y‖² + ½·ridge·‖w‖² + penalty·‖w‖₁, if digits allow."""
    p = X.shape[1]
    rows = np.vstack([np.column_stack([X, y]), np.sqrt(ridge) * np.eye(p, p + 1)])
    R = yield from triangle(rows)
    lengths = np.hypot.reduce(R[:, :-1], axis=0)
    lengths[lengths == 0] = 1
    A, target, prices = R[:, :-1] / lengths, R[:, -1], penalty / lengths
    size = float(np.hypot.reduce(target))

    w, signs = np.zeros(p), np.zeros(p)
    for _ in range(50 + 20 * p):
        pulls = (target - A @ w) @ A
        excess = np.where(signs == 0, np.abs(pulls) - prices, 0.0)
        rounding = 16 * EPSILON * (size + np.abs(w).sum())
        j = int(excess.argmax())
        if excess[j] <= rounding:
            return w / lengths if rounding <= 1e-6 * size or not size else None
        signs[j] = np.sign(pulls[j])
        while signs.any():
            used = np.flatnonzero(signs)
            Q, U = np.linalg.qr(np.vstack([A[:, used], SLIGHT * np.eye(len(used))]))
            held_back = np.linalg.solve(U.T, (prices * signs)[used])
            goal = np.linalg.solve(U, target @ Q[: len(target)] - held_back)
            crossing = goal * signs[used] < 0
            yield
            if not crossing.any():
                w[used] = goal
                break
            shares = w[used][crossing] / (w[used] - goal)[crossing]
            first = used[crossing][shares.argmin()]
            w[used] += shares.min() * (goal - w[used])
            w[first] = signs[first] = 0
    return None
