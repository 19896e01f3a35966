"""A first guess at all the α at once, for a soft margin on many points.

SMO needs a step or more for every support vector. An interior-point method (Mehrotra, 1992) needs
some twenty steps in all, if the points have few features. With the surplus s and the slack ξ in

    y·f(x) = 1 + s − ξ,      the optimum has      α·s = 0   and   (C − α)·ξ = 0.

It keeps α, C − α, s and ξ above 0, asks for both products to equal μ instead, and lets μ fall.
Each step is Newton's for those equations, and comes down to a linear system in (w, b) alone.
"""

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.gram import FeatureGram, KernelGram
from playground.core.work import Work
from playground.models.svm.smo import DualProblem

FEWEST_POINTS = 60  # Below this, SMO is as quick.
MOST_FEATURES = 300
STIFFEST = 1e11  # The largest C·K at which the linear system keeps enough digits
MOST_STEPS = 80
GAP = 2e-4  # Between the primal and the dual value, as a share of the mean α


def first_guess(dual: DualProblem) -> Work[Floats | None]:
    """α near the optimum, or None if this problem does not lend itself to the method."""
    K, n, size = dual.K, len(dual.y), float(dual.K.diagonal.mean())
    if n < FEWEST_POINTS or np.inf == dual.C or dual.C * size < 1e-12:
        return None
    C = min(dual.C, STIFFEST / size)
    if isinstance(K, FeatureGram):
        Z = K.Z if K.Z.shape[1] <= MOST_FEATURES else None
    else:
        # An error in K counts once for every support vector, up to C times.
        error, most = min(3 / (C * n), 0.01), min(MOST_FEATURES, 130 + n // 20)
        Z = yield from _few_features(K, error, most)
    alpha = None if Z is None else (yield from _follow_path(Z, dual.y, dual.targets, C))
    if alpha is None or alpha.max() < C:
        return alpha
    # If even so large a C leaves points inside the margin, a larger one only scales the α.
    return np.where(alpha == C, dual.C, alpha / C * dual.C)


def _few_features(K: KernelGram, error: float, most: int) -> Work[Floats | None]:
    """Z with Z·Zᵀ within `error` of K, by Cholesky's method on the worst-fitted point each time."""
    missing = K.diagonal.copy()
    Zt, first = np.empty((most, len(missing))), float(missing.sum())
    error = max(error, 1e-13 * float(missing.max()))
    for k in range(most):
        i = int(missing.argmax())
        if missing[i] <= error:
            return Zt[:k].T
        if k % 25 == 24 and missing.sum() > first * (error * len(missing) / first) ** (k / most):
            break  # At this pace, `most` features will not do.
        Zt[k] = (K.fresh_row(i) - Zt[:k, i] @ Zt[:k]) / np.sqrt(missing[i])
        missing -= np.square(Zt[k])
        yield
    return None


def _follow_path(Z: Floats, y: Floats, targets: Floats, C: float) -> Work[Floats | None]:
    n, p = Z.shape
    V = np.empty((p + 1, n))  # y·f = θ·V, where θ = (w, b)
    least = np.zeros(n)  # Keeps the linear system solvable
    for k in blocks(p, n):
        V[:p][k] = Z.T[k] * y
        least += 1e-13 * np.square(Z.T[k]).sum(axis=0)
        yield
    V[p] = y
    theta, penalty = np.zeros(p + 1), np.diag([1.0] * p + [0.0])
    point = np.repeat([[C / 2], [C / 2], [1.0], [1.0]], n, axis=1)
    x, z = point[:2], point[2:]  # (α, C − α) and (s, ξ)

    for _ in range(MOST_STEPS):
        gap = float(np.vdot(x, z))
        if gap <= GAP * x[0].sum() / n:
            outside, inside = z > np.sqrt(GAP / n)
            alpha: Floats = np.where(outside, 0.0, np.where(inside, C, x[0]))
            return alpha
        ratio = z / x
        weight = 1 / (ratio[0] + ratio[1] + least)
        system = penalty + (yield from _weighted_square(V, weight))
        shortfall, pull = y * targets - theta @ V, penalty @ theta

        # Aim at μ = 0 first. How far that gets decides the real aim, and corrects it.
        aim, change = np.zeros((2, n)), np.empty((4, n))
        for trial in (True, False):
            wish = shortfall + aim[0] - aim[1]
            try:
                dtheta = np.linalg.solve(system, V @ (x[0] + weight * wish) - pull)
            except np.linalg.LinAlgError:
                return None
            change[0] = weight * (wish - dtheta @ V)
            change[1] = -change[0]
            change[2:] = aim - z - ratio * change[:2]
            length = 0.995 / max(-float((change / point).min()), 0.995)
            if trial:
                second_order = change[:2] * change[2:]
                left = 1 - length + length**2 * float(second_order.sum()) / gap
                aim = (left**3 * gap / (2 * n) - second_order) / x
            yield
        point += length * change
        theta += length * dtheta
    return None


def _weighted_square(V: Floats, weight: Floats) -> Work[Floats]:
    """V·diag(weight)·Vᵀ"""
    total, root = np.zeros((len(V), len(V))), np.sqrt(weight)
    size = 200_000 // len(V)
    for start in range(0, len(weight), size):
        part = V[:, start : start + size] * root[start : start + size]
        total += part @ part.T
        yield
    return total
