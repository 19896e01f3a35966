"""A sum of very many RBF bells in the plane, rewritten as a sum over a small square lattice.

Along one axis, a bell is the overlap of two narrower ones:

    exp(−γ(x − v)²) = √(4γ/π) · ∫ exp(−2γ(x − t)²) · exp(−2γ(t − v)²) dt

For so smooth an integrand, a sum over evenly spaced t is exact to rounding error. So m vectors are
spread onto the lattice once and n points read from it, at a cost that grows as m + n, not as m·n.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.work import Work

# Both in units of 1/√γ
SPACING = 0.25  # The sum then misses the integral by 2·exp(−π²/4·SPACING²), which is 1e-17.
BORDER = 4.25  # Beyond this a narrow bell is below 1e-15.
RUN = 8
MOST_NODES = 400


def bell(squared_distance: Floats, gamma: float) -> Floats:
    """exp(−γ·distance²), in place. It stops at e⁻¹⁰⁰, because underflow is very slow."""
    squared_distance *= -gamma
    np.maximum(squared_distance, -100.0, out=squared_distance)
    return np.exp(squared_distance, out=squared_distance)


@dataclass(frozen=True)
class LatticeAxis:
    gamma: float
    low: float
    nodes: int

    @classmethod
    def covering(cls, values: Floats, gamma: float) -> Self:
        length = float(np.ptp(values)) * math.sqrt(gamma) + 2 * BORDER
        return cls(gamma, float(values.min()), math.ceil(length / SPACING) + 1)

    def __call__(self, values: Floats) -> Floats:
        """The narrow bell of each value at each node, as (nodes, len(values))."""
        t = SPACING * np.arange(self.nodes) - BORDER
        u = (values - self.low) * math.sqrt(self.gamma)
        # Only every RUN-th node needs exp. From one node to the next, a bell changes by a ratio
        # that itself falls by a constant factor. Beyond a distance of 8, the bell is 0 anyway.
        distances = t[::RUN, None] - u
        ratios = np.exp(-4 * SPACING * np.clip(distances, -8, 8) - 2 * SPACING**2)
        bells = np.empty((len(distances), RUN, len(values)))
        bells[:, 0] = bell(np.square(distances, out=distances), 2.0)
        for k in range(1, RUN):
            np.multiply(bells[:, k - 1], ratios, out=bells[:, k])
            ratios *= math.exp(-4 * SPACING**2)
        return bells.reshape(RUN * len(ratios), len(values))[: self.nodes]


@dataclass(frozen=True, eq=False)
class Lattice:
    across: LatticeAxis
    up: LatticeAxis
    heights: Floats  # (up.nodes, across.nodes)

    def at(self, X: Floats) -> Work[Floats]:
        values = np.empty(len(X))
        for block in blocks(len(X), (self.across.nodes + self.up.nodes) // 3):
            along = self.heights @ self.across(X[block, 0])
            values[block] = np.einsum("ij,ij->j", self.up(X[block, 1]), along)
            yield
        return values

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        values: Floats = self.up(ys).T @ self.heights @ self.across(xs)
        return values


def spread(vectors: Floats, coefficients: Floats, gamma: float, n: int) -> Work[Lattice | None]:
    """The lattice of Σ coefficient·bell(vector), if that is the quicker way to n of its values."""
    m, d = vectors.shape
    if d != 2 or min(m, n) < 100:
        return None
    across, up = (LatticeAxis.covering(column, gamma) for column in vectors.T)
    cost = across.nodes + up.nodes + across.nodes * up.nodes // 100  # In bells, for each point
    if max(across.nodes, up.nodes) > MOST_NODES or (m + n) * cost > m * n:
        return None
    heights = np.zeros((up.nodes, across.nodes))
    for block in blocks(m, (across.nodes + up.nodes) // 3):
        heights += (up(vectors[block, 1]) * coefficients[block]) @ across(vectors[block, 0]).T
        yield
    return Lattice(across, up, heights * (4 * SPACING**2 / math.pi))
