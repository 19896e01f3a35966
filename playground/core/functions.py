"""What a learner has learned: a function f of a point's features, in the data's own units."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, blocks, laid_out
from playground.core.basis import Basis, Scaling
from playground.core.feature_map import FeatureMap
from playground.core.kernels import Kernel, KernelKind, squared_distances
from playground.core.lattice import Lattice, bell, spread
from playground.core.rounding import zeroed
from playground.core.work import Work, finish


@dataclass(frozen=True, eq=False)
class Weights:
    w: Floats
    b: float
    undecided: tuple[int, ...] = ()  # Weights that the data leaves open. They are 0 in w.

    @property
    def listed(self) -> Floats:
        """w, with NaN for each weight that is left open."""
        w = self.w.copy()
        w[list(self.undecided)] = np.nan
        return w

    def without_dust(self, reach: Floats, output_scale: float) -> "Weights":
        """With 0 for mere rounding error, judged by its effect on f. `reach` is each |term|."""
        effects = np.abs(self.w) * reach
        floor = 1e-14 * (float(effects.sum()) + abs(self.b))
        if output_scale:  # Large terms may cancel, and then a small one still matters.
            floor = min(max(floor, 1e-13 * output_scale), 1e-9 * output_scale)
        w = np.where((effects > 0) & (effects < floor), 0.0, self.w)
        return Weights(w, 0.0 if abs(self.b) < floor else self.b, self.undecided)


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
    exact_zeros: bool = False  # Whether rounding error counts as 0, as it must where f = 0 votes
    phi: FeatureMap | None = None  # The basis is of φ(x), if there is one.

    def __call__(self, X: Floats) -> Floats:
        terms = self.basis(self.phi(X) if self.phi else X)
        f: Floats = terms @ self.w + self.b
        return zeroed(f, np.abs(terms) @ np.abs(self.w) + abs(self.b)) if self.exact_zeros else f

    def values(self, X: Floats) -> Work[Floats]:
        f = np.empty(len(X))
        for block in blocks(len(X), len(self.w) // 8):
            f[block] = self(X[block])
            yield
        return f

    @cached_property
    def weights(self) -> Weights:
        """The same function, as weights on the unscaled columns."""
        theta = self.basis.unscaled(np.append(self.w, self.b))
        return Weights(theta[:-1], float(theta[-1]))

    def in_units(self, scaling: Scaling) -> "Polynomial":
        """The same hyperplane about the same origin, with w for features of this scale."""
        own = self.basis.scaling
        basis = Basis(Scaling(own.shift, scaling.scale))
        return replace(self, basis=basis, w=self.w * (scaling.scale / own.scale))

    def on_grid(self, grid: Grid) -> Floats:
        return _interpolate(self, self.basis.degree * (self.phi.degree if self.phi else 1), grid)


@dataclass(frozen=True, eq=False)
class KernelSum:
    """f(x) = Σ coefficient·K(vector, x) + b, where a coefficient is α·y."""

    kernel: Kernel
    scaling: Scaling
    vectors: Floats
    coefficients: Floats
    b: float
    exact_zeros: bool = False  # As for a Polynomial
    phi: FeatureMap | None = None

    def __call__(self, X: Floats) -> Floats:
        return finish(self.values(X))

    def values(self, X: Floats) -> Work[Floats]:
        Z = laid_out(self.scaling(self.phi(X) if self.phi else X))
        f = self.b + (yield from self.kernel.sums(self.vectors, self.coefficients, Z))
        if not self.exact_zeros:
            return f
        vectors = self.vectors
        if self.kernel.kind is not KernelKind.RBF:  # Nothing may cancel in the sizes.
            vectors, Z = np.abs(vectors), np.abs(Z)
        sizes = yield from self.kernel.sums(vectors, np.abs(self.coefficients), Z)
        return zeroed(f, sizes + abs(self.b))

    @cached_property
    def _lattice(self) -> Lattice | None:
        """For a plane full of vectors: made once, it gives every later grid at little cost."""
        return finish(spread(self.vectors, self.coefficients, self.kernel.gamma, 500))

    def on_grid(self, grid: Grid) -> Floats:
        if self.phi is not None:
            every = grid.points(np.tile(grid.xs, len(grid.ys)), np.repeat(grid.ys, len(grid.xs)))
            return self(every).reshape(len(grid.ys), len(grid.xs))
        if self.kernel.kind is not KernelKind.RBF:
            return _interpolate(self, self.kernel.degree, grid)
        gamma, shift, scale = self.kernel.gamma, self.scaling.shift, self.scaling.scale
        if (grid.across, grid.up) in ((0, 1), (1, 0)) and self._lattice is not None:
            first, second = (grid.xs, grid.ys) if grid.across == 0 else (grid.ys, grid.xs)
            f = self._lattice.on_grid((first - shift[0]) / scale[0], (second - shift[1]) / scale[1])
            return self.b + (f if grid.across == 0 else f.T)

        # exp(−γ‖x − v‖²) is a product with one factor for each axis, so the sum over the vectors
        # is a matrix product.
        def factor(feature: int | None, values: Floats, vectors: Floats) -> Floats:
            if feature is None:
                return np.ones((len(values), len(vectors)))
            scaled = (values - shift[feature]) / scale[feature]
            return bell(np.square(scaled[:, None] - vectors[:, feature]), gamma)

        hidden = [j for j in range(len(shift)) if j not in (grid.across, grid.up)]
        distances = squared_distances(
            self.scaling(grid.origin)[None, hidden], self.vectors[:, hidden]
        )
        weights = self.coefficients * bell(distances[0], gamma)
        f = np.full((len(grid.ys), len(grid.xs)), self.b)
        for block in blocks(len(weights), len(grid.xs)):
            vectors = self.vectors[block]
            up = factor(grid.up, grid.ys, vectors) * weights[block]
            f += up @ factor(grid.across, grid.xs, vectors).T
        return f


Function = Polynomial | KernelSum


def is_hyperplane(function: Function) -> bool:
    return isinstance(function, Polynomial) and function.basis.degree == 1 and not function.phi


def _interpolate(function: Function, degree: int, grid: Grid) -> Floats:
    """A polynomial's values on the grid, as (len(ys), len(xs)), from (degree + 1)² of them."""
    nodes = np.polynomial.chebyshev.chebpts1(degree + 1)
    to_coefficients = np.linalg.inv(np.polynomial.chebyshev.chebvander(nodes, degree))

    def along(values: Floats) -> tuple[Floats, Floats]:
        middle, half = (values[0] + values[-1]) / 2, (values[-1] - values[0]) / 2
        spread = (
            np.polynomial.chebyshev.chebvander((values - middle) / half, degree) @ to_coefficients
        )
        return middle + half * nodes, spread

    (xs, across), (ys, up) = along(grid.xs), along(grid.ys)
    at_nodes = function(grid.points(np.tile(xs, len(ys)), np.repeat(ys, len(xs))))
    values: Floats = up @ at_nodes.reshape(len(ys), len(xs)) @ across.T
    return values
