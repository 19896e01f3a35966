"""Which of a regression's terms follow from others, so that their weights are left open."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import EPSILON, Floats, blocks
from playground.core.basis import Basis
from playground.core.outcome import UNRESOLVED, Evidence, Status, Stop
from playground.core.work import Work


@dataclass(frozen=True, eq=False)
class Dependence(Evidence):
    """Terms that follow from earlier ones, so that the data cannot decide their weights.

    Each has a relation: weights (w, b) in the data's own units, with 1 for that term and 0 for the
    other such terms, whose f is 0 at every training point.
    """

    terms: tuple[int, ...]
    relations: Floats

    def decided(self, theta: Floats) -> tuple[Floats, tuple[int, ...]]:
        return theta - theta[list(self.terms)] @ self.relations, self.terms


def resolution(basis: Basis) -> float:
    """How alike two terms may be, as a share of their size, and differ by rounding error alone."""
    farness = float((np.abs(basis.scaling.shift) / basis.scaling.scale).max())
    return min(1e-13 + 4 * EPSILON * farness, 1e-6)


def independent_terms(
    A: Floats, basis: Basis, X: Floats, bias: bool
) -> Work[tuple[list[int], Stop]]:
    """The columns of A to fit, and what that fit is. A holds the terms of X, and then 1.

    The constant is taken first, if there is a bias, and then each term in turn. It is kept unless
    those before it make it up (Gram and Schmidt).
    """
    width, least = A.shape[1], resolution(basis)
    kept: list[int] = []
    dependent: dict[int, Floats] = {}
    # Unit vectors at right angles, and the weights on A's columns that give each
    units, recipes = np.zeros((width, len(A))), np.zeros((width, width))
    lengths = np.linalg.norm(A, axis=0)
    for k in (*[width - 1] * bias, *range(width - 1)):
        rest, recipe, m = A[:, k], np.eye(1, width, k)[0], len(kept)
        for _ in range(2):  # The second pass removes the rounding errors of the first.
            shares = units[:m] @ rest
            rest, recipe = rest - shares @ units[:m], recipe - shares @ recipes[:m]
        length = float(np.linalg.norm(rest))
        if length > least * float(np.abs(recipe) @ lengths):
            units[m], recipes[m] = rest / length, recipe / length
            kept.append(k)
        else:
            dependent[k] = np.where(np.abs(recipe) > 10 * least, recipe, 0.0)
        yield
    if not dependent:
        return kept, Stop(Status.CONVERGED)
    relations = np.array(list(dependent.values()))
    if not (yield from _hold_at_every_point(relations, basis, X)):
        return kept, UNRESOLVED
    return kept, Stop(Status.UNDETERMINED, _in_own_units(list(dependent), relations, basis))


def _hold_at_every_point(relations: Floats, basis: Basis, X: Floats) -> Work[bool]:
    """One very far point makes terms look alike, though they differ among all the others."""

    def terms(points: Floats) -> Floats:
        return np.column_stack([basis(points), np.ones(len(points))])

    usual = np.median(np.abs(terms(X[:: 1 + len(X) // 100])), axis=0)
    for rows in blocks(len(X), relations.size // 50):
        A = terms(X[rows])
        sizes = (np.abs(A) + usual) @ np.abs(relations.T)
        if (np.abs(A @ relations.T) > 1e-6 * sizes + 10 * resolution(basis) * (sizes > 0.1)).any():
            return False
        yield
    return True


def _in_own_units(terms: list[int], relations: Floats, basis: Basis) -> Dependence:
    own = relations @ basis.unscaling.T
    own[np.abs(own) < 1e-11 * (np.abs(relations) @ np.abs(basis.unscaling.T))] = 0
    own /= own[range(len(terms)), terms][:, None]
    own[:, terms] = np.eye(len(terms))
    return Dependence(tuple(terms), own)
