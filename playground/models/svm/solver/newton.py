"""Newton's step for the SVM's dual problem: move many α at once, to the top of D.

It works on β = α·y, in a direction d with Σ d = 0. The slope of D in βᵢ is bᵢ and its
curvature is K, so the top is where every working point needs the same b. Whenever an α runs into
its bound on the way, it stays there, and the rest go on without it.
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import EPSILON, Floats, Ints, Mask
from playground.core.gram import FEW_TERMS, FeatureGram
from playground.core.outcome import Overlap
from playground.core.work import Work
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svm.solver.feasible import changed

LEVEL = 1e-8  # A slope below this counts as none.
STRIP = 48


@dataclass(frozen=True, eq=False)
class Direction:
    d: Floats  # The change in β for a step of length 1
    length: float  # The step that raises D most; infinite where D has no curvature


def newton_step(dual: DualProblem, state: SvmState, points: Ints) -> Work[SvmState | Overlap]:
    """Maximise D over the α of these points."""
    K, C = dual.K, dual.C
    y, old, implied_bias = dual.y[points], state.alpha[points], state.implied_bias[points]
    directions: FromFeatures | FromKernel
    if isinstance(K, FeatureGram) and _needs_features(K, C, len(points)):
        directions = FromFeatures(K.Z[points], implied_bias)
    else:
        directions = FromKernel((yield from _whitening((yield from K.block(points)))), implied_bias)

    alpha, active = old.copy(), np.ones(len(points), bool)
    while np.count_nonzero(active) > 1:
        way = directions.direction(active)
        rise = way.d * y
        room = np.where(rise > 0, C - alpha, alpha)
        lengths = np.divide(room, np.abs(rise), out=np.full(len(y), np.inf), where=rise != 0)
        k = int(lengths.argmin())
        length = min(way.length, float(lengths[k]))
        if length == np.inf:  # D rises for ever, and d shows why.
            return Overlap(points[rise > 0], 2 * rise[rise > 0] / rise.sum())
        alpha = np.minimum(np.maximum(alpha + length * rise, 0), C)
        directions.walk(length)
        if length < lengths[k]:
            break
        alpha[k], active[k] = C if rise[k] > 0 else 0.0, False
        directions.hold(k)
        yield

    rounding = 1e-13 * alpha.max()  # What rounding leaves of an α is no reason to call it free.
    alpha[(alpha < rounding) & (old > 1e6 * rounding)] = 0
    alpha[alpha > C - rounding] = C
    dw = directions.dw if isinstance(directions, FromFeatures) else None
    return (yield from changed(dual, state, points, alpha, dw))


def _needs_features(K: FeatureGram, C: float, m: int) -> bool:
    """An SVD for every direction is slow if large, but only it can follow a flat one very far."""
    p = K.Z.shape[1]
    return min(m, p) <= FEW_TERMS or (m > p + 1 and C * float(K.diagonal.max()) > 1e12)


class FromFeatures:
    """Directions from the features themselves, which keeps twice the digits that K does."""

    def __init__(self, Z: Floats, implied_bias: Floats) -> None:
        self.Z, self.implied_bias = Z, implied_bias
        self.dw = self._dw = np.zeros(Z.shape[1])  # So far, and for a step of length 1

    def direction(self, active: Mask) -> Direction:
        Z, implied_bias, d = self.Z[active], self.implied_bias[active], np.zeros(len(active))
        m = len(Z)
        A, slope = Z - Z[0], implied_bias - implied_bias.sum() / m
        A -= A.sum(axis=0) / m
        U, S, Vt = np.linalg.svd(A, full_matrices=False)
        rank = min(int(np.count_nonzero(1e-14 * S[0] < S)), m - 1)
        U, S, Vt = U[:, :rank], S[:rank], Vt[:rank]
        reachable = U.T @ slope
        if rank < m - 1:
            flat = slope - U @ reachable  # Along this, β changes but w does not.
            flat -= U @ (U.T @ flat) + flat.sum() / m
            size = float(np.abs(flat).max())
            if size > max(LEVEL, 1e-12 * np.abs(slope).max()):
                d[active], self._dw = flat * (np.abs(flat) > 1e-12 * size), 0 * self.dw
                return Direction(d, np.inf)
        step = U @ (reachable / S**2)
        d[active], self._dw = step - step.sum() / m, (reachable / S) @ Vt
        return Direction(d, 1.0)

    def walk(self, length: float) -> None:
        self.dw = self.dw + length * self._dw
        self.implied_bias = self.implied_bias - length * (self.Z @ self._dw)

    def hold(self, k: int) -> None:
        """Each direction is worked out afresh, so there is nothing to note."""


class FromKernel:
    """Directions from a matrix R with Rᵀ·K·R = 1, which is made once.

    Write d = R·u. In terms of u, D is a round hill, and the way to its top is simply its slope.
    Each condition on d, Σ d = 0 or dₖ = 0, takes one component out of that slope.
    """

    def __init__(self, R: Floats, implied_bias: Floats) -> None:
        self.R, self.u = R, (implied_bias - implied_bias.sum() / len(R)) @ R
        self._barred, self._count = np.empty(R.shape), 0  # Unit vectors, at right angles
        self._bar(R.sum(axis=0))

    def direction(self, active: Mask) -> Direction:
        d = (self.R @ self.u) * active
        size = np.abs(d)
        return Direction(d - size * (d.sum() / (size.sum() or 1.0)), 1.0)

    def walk(self, length: float) -> None:
        self.u *= 1 - length

    def hold(self, k: int) -> None:
        self._bar(self.R[k])

    def _bar(self, normal: Floats) -> None:
        barred = self._barred[: self._count]
        for _ in range(2):  # The second pass removes the rounding errors of the first.
            normal = normal - (barred @ normal) @ barred
        normal /= np.sqrt(normal @ normal) or 1.0
        self._barred[self._count] = normal
        self._count += 1
        self.u -= (self.u @ normal) * normal


def _whitening(K: Floats) -> Work[Floats]:
    """R with Rᵀ·K·R = 1. The slightest ridge turns a flat direction into a very long step."""
    ridge = EPSILON * len(K) * (K.diagonal() + 1e-100)
    while True:
        K[np.diag_indices(len(K))] += ridge
        try:
            return (yield from _inverse_factor(K)).T
        except np.linalg.LinAlgError:  # Rounding errors in K outweigh the ridge.
            ridge *= 30
            yield


def _inverse_factor(K: Floats) -> Work[Floats]:
    """U⁻ᵀ, where K = Uᵀ·U is Cholesky's factorisation, in strips so that it can pause."""
    U, inverse = np.zeros(K.shape), np.zeros(K.shape)
    for k in range(0, len(K), STRIP):
        strip = slice(k, k + STRIP)
        above = U[:k, strip].T
        rest = K[strip, k:] - above @ U[:k, k:]
        corner = np.linalg.inv(np.linalg.cholesky(rest[:, :STRIP]))
        U[strip, k:] = corner @ rest
        inverse[strip, strip] = corner
        yield
        for j in range(0, k, 10 * STRIP):  # The inverse is 0 above its diagonal.
            columns = slice(j, min(j + 10 * STRIP, k))
            inverse[strip, columns] = -corner @ (above[:, j:] @ inverse[j:k, columns])
            yield
    return inverse
