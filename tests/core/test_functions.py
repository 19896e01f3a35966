"""Every quick way to a function's values gives those of its formula."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import pairwise_kernels

from playground.core.basis import Scaling
from playground.core.functions import Grid, KernelSum
from playground.core.kernels import Kernel, KernelKind, squared_distances


@pytest.mark.parametrize("kind", [KernelKind.POLY, KernelKind.RBF])
@pytest.mark.parametrize(
    ("m", "d"), [(5, 2), (1500, 2), (300, 5)]
)  # Many in a plane use a lattice.
@pytest.mark.parametrize("axes", [(0, 1), (1, 0), (None, 1)])
def test_a_kernel_sum_at_points_and_on_a_grid(kind, m, d, axes):
    rng = np.random.default_rng(m)
    vectors, coefficients = rng.normal(size=(m, d)), rng.normal(size=m)
    scaling = Scaling(rng.normal(size=d), rng.uniform(1, 2, d))
    function = KernelSum(Kernel(kind, 0.4, 3, 1.0), scaling, vectors, coefficients, 0.7)
    grid = Grid(rng.normal(size=d), *axes, np.linspace(-9, 5, 25), np.linspace(-2, 3, 20))
    X = grid.points(np.tile(grid.xs, 20), np.repeat(grid.ys, 25))
    K = pairwise_kernels(scaling(X), vectors, kind.value, filter_params=True, gamma=0.4, coef0=1)
    assert function(X) == approx(K @ coefficients + 0.7, rel=1e-9, abs=1e-10)
    assert function.on_grid(grid).ravel() == approx(K @ coefficients + 0.7, rel=1e-9, abs=1e-10)


@pytest.mark.parametrize("d", [2, 7])
def test_distances_keep_their_digits_between_near_neighbours_far_away(d):
    A = np.random.default_rng(0).normal(1e9, 1, (10, d))
    B = A + 1e-6
    wanted = np.square(A[:, None] - B).sum(axis=2)
    assert squared_distances(A, B) == approx(wanted, rel=1e-9, abs=0)
