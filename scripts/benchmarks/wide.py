"""The command and the Python API on tables with many columns, in turn with scikit-learn.

These rows are processor time, which other work on the machine disturbs less than the clock.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import process_time
from typing import Any

from benchmarks.rows import Row, Rule, Target, Task
from benchmarks.wide_tables import TABLES, written

ROWS = {"blobs": 5_000, "digits": 1_797, "large_digits": 2_000}
KERNELS = ("linear", "rbf")
SCIKIT_SCRIPT = """
import sys
import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.svm import SVC

table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
X, y = table[:, :-1], table[:, -1]
print(confusion_matrix(y, SVC(kernel=sys.argv[2]).fit(X, y).predict(X)))
"""


def _process(*arguments: str) -> tuple[float, float]:
    """Its milliseconds, and its peak memory in megabytes."""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Idle threads would count as time.
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return 1000 * (used.ru_utime + used.ru_stime), used.ru_maxrss * unit / 1e6


def command(task: Task) -> Iterator[Row]:
    size = ROWS[task.case]
    path, within = str(written(task.case, task.seed, size)), 0.5 if task.case == "blobs" else 1
    for kernel in KERNELS:
        ours = ["-m", "playground", "train", path, "--model", "svm", "--kernel", kernel]
        turns = [
            (*_process(*ours), *_process("-c", SCIKIT_SCRIPT, path, kernel))
            for _ in range(1 if task.quick else 3)
        ]
        time, memory, peer_time, peer_memory = map(median, zip(*turns, strict=True))
        name, peer = f"train, {kernel} SVM, {task.case}", "SVC script"
        yield Row(name, size, time, "ms", Target(Rule.WITHIN, within), peer_time, peer)
        yield Row(
            f"{name}: memory", size, memory, "MB", Target(Rule.WITHIN, 1.5), peer_memory, peer
        )


def largest(task: Task) -> Iterator[Row]:
    path = written("largest", task.seed, task.size)
    time, memory = _process("-m", "playground", "train", str(path))
    name = "train, default model, 1,000 columns"
    yield Row(name, task.size, time / 1000, "s", Target(Rule.AT_MOST, 20))
    yield Row(f"{name}: memory", task.size, memory, "MB", Target(Rule.AT_MOST, 1_500))


def api(task: Task) -> Iterator[Row]:
    """From arrays to predictions for them, in a process that has imported both libraries."""
    from sklearn.svm import SVC

    from playground.api import train

    X, y = TABLES[task.case](task.seed, ROWS[task.case])

    def timed(fit: Callable[[], Any]) -> float:
        began = process_time()
        fit().predict(X)
        return 1000 * (process_time() - began)

    for kernel in KERNELS:
        gamma = {"gamma": 1 / X.var(axis=0).sum()} if kernel == "rbf" else {}
        ours = partial(train, X, y, model="svm", kernel=kernel, **gamma)
        theirs = partial(SVC(kernel=kernel, **gamma).fit, X, y)
        turns = [(timed(ours), timed(theirs)) for _ in range(1 if task.quick else 3)]
        time, peer = map(median, zip(*turns, strict=True))
        name = f"playground.train and predict, {kernel} SVM, {task.case}"
        yield Row(name, len(y), time, peer=peer, peer_name="SVC")
