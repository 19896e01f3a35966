"""Tables with many columns, as CSV files whose last column is the class."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from playground.core.arrays import Floats, Ints


def blobs(seed: int, rows: int) -> tuple[Floats, Ints]:
    """Two overlapping classes in 30 features."""
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=rows)
    return rng.normal(size=(rows, 30)) + 0.5 * y[:, None], y


def digits(seed: int, rows: int) -> tuple[Floats, Ints]:
    """scikit-learn's digits of 8 × 8 pixels, in a fresh order."""
    from sklearn.datasets import load_digits

    X, y = load_digits(return_X_y=True)
    chosen = np.random.default_rng(seed).permutation(max(rows, len(y)))[:rows] % len(y)
    return X[chosen], y[chosen]


def large_digits(seed: int, rows: int) -> tuple[Floats, Ints]:
    """The same, enlarged to 28 × 28 pixels from 0 to 255, each a little shifted and speckled."""
    X, y = digits(seed, rows)
    rng, pictures = np.random.default_rng(seed), np.zeros((rows, 28, 28))
    for picture, small in zip(pictures, X.reshape(-1, 8, 8), strict=True):
        top, left = rng.integers(5, size=2)
        picture[top : top + 24, left : left + 24] = np.kron(small, np.ones((3, 3)))
    pictures *= rng.uniform(12, 255 / 16, pictures.shape)
    return pictures.reshape(rows, -1).round(), y


def largest(seed: int, rows: int) -> tuple[Floats, Ints]:
    """Ten classes in 999 features of one figure each. 24,000 rows all but fill the size limit."""
    rng = np.random.default_rng(seed)
    y = rng.integers(10, size=rows)
    X = rng.normal(4.5, 0.25, (10, 999))[y] + rng.normal(0, 2, (rows, 999))
    return X.round().clip(0, 9), y


TABLES = {make.__name__: make for make in (blobs, digits, large_digits, largest)}


def written(name: str, seed: int, rows: int) -> Path:
    """By another process, so that making the table adds nothing to this one's peak memory."""
    subprocess.run([sys.executable, "-m", __name__, name, str(seed), str(rows)], check=True)
    return Path(f"{name}.csv").resolve()


if __name__ == "__main__":
    X, y = TABLES[sys.argv[1]](int(sys.argv[2]), int(sys.argv[3]))
    header = ",".join([*(f"x{j + 1}" for j in range(X.shape[1])), "label"])
    table = np.column_stack([X, y])
    np.savetxt(f"{sys.argv[1]}.csv", table, "%.6g", ",", header=header, comments="")
