"""What a learner has learned: a function f of a point's features, in the data's own units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial import chebyshev

from playground.core.arrays import Floats
from playground.core.basis import Basis, Scaling
from playground.core.kernels import Kernel, bell, blocks, squared_distances
from playground.core.settings import KernelKind


@dataclass(frozen=True, eq=False)
class Weights:
    w: Floats
    b: float


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of points: `origin`, with two of its features set to xs and ys.

    A function may not depend on an axis at all; its feature is then None.
    """

    origin: Floats
    across: int | None
    up: int | None
    xs: Floats
    ys: Floats

    def points(self, xs: Floats, ys: Floats) -> Floats:
        """The features of the points (xs[k], ys[k]) of this plane."""
        X = np.tile(self.origin, (len(xs), 1))
        for feature, values in ((self.across, xs), (self.up, ys)):
            if feature is not None:
                X[:, feature] = values
        return X


@dataclass(frozen=True, eq=False)
class Polynomial:
    """f(x) = w·terms(x) + b. Of degree 1, it is a hyperplane."""

    basis: Basis
    w: Floats
    b: float

    def __call__(self, X: Floats) -> Floats:
        return self.basis(X) @ self.w + self.b

    @cached_property
    def weights(self) -> Weights:
        """The same function, as weights on the unscaled columns."""
        theta = self.basis.unscaling @ np.append(self.w, self.b)
        return Weights(theta[:-1], float(theta[-1]))

    def on_grid(self, grid: Grid) -> Floats:
        return _interpolate(self, self.basis.degree, grid)


@dataclass(frozen=True, eq=False)
class KernelSum:
    """f(x) = Σ coefficient·K(vector, x) + b, where a coefficient is α·y."""

    kernel: Kernel
    scaling: Scaling
    vectors: Floats
    coefficients: Floats
    b: float

    def __call__(self, X: Floats) -> Floats:
        Z, f = np.asfortranarray(self.scaling(X)), np.full(len(X), self.b)
        for block in blocks(len(self.vectors), len(X)):
            f += self.coefficients[block] @ self.kernel(self.vectors[block], Z)
        return f

    def on_grid(self, grid: Grid) -> Floats:
        if self.kernel.kind is not KernelKind.RBF:
            return _interpolate(self, self.kernel.degree, grid)
        # exp(−γ‖x − v‖²) is a product with one factor for each axis, so the sum over the vectors
        # is one matrix product.
        gamma, shift, scale = self.kernel.gamma, self.scaling.shift, self.scaling.scale

        def factor(feature: int | None, values: Floats) -> Floats:
            if feature is None:
                return np.ones((len(values), len(self.vectors)))
            scaled = (values - shift[feature]) / scale[feature]
            return bell(np.square(scaled[:, None] - self.vectors[:, feature]), gamma)

        hidden = [j for j in range(len(shift)) if j not in (grid.across, grid.up)]
        origin = self.scaling(grid.origin)[None, hidden]
        weights = self.coefficients * bell(
            squared_distances(origin, self.vectors[:, hidden]), gamma
        )
        return (factor(grid.up, grid.ys) * weights) @ factor(grid.across, grid.xs).T + self.b


Function = Polynomial | KernelSum


def is_hyperplane(function: Function) -> bool:
    return isinstance(function, Polynomial) and function.basis.degree == 1


def _interpolate(function: Function, degree: int, grid: Grid) -> Floats:
    """A polynomial's values on the grid, as (len(ys), len(xs)), from (degree + 1)² of them."""
    nodes = chebyshev.chebpts1(degree + 1)
    to_coefficients = np.linalg.inv(chebyshev.chebvander(nodes, degree))

    def along(values: Floats) -> tuple[Floats, Floats]:
        middle, half = (values[0] + values[-1]) / 2, (values[-1] - values[0]) / 2
        spread = chebyshev.chebvander((values - middle) / half, degree) @ to_coefficients
        return middle + half * nodes, spread

    (xs, across), (ys, up) = along(grid.xs), along(grid.ys)
    at_nodes = function(grid.points(np.tile(xs, len(ys)), np.repeat(ys, len(xs))))
    return up @ at_nodes.reshape(len(ys), len(xs)) @ across.T
