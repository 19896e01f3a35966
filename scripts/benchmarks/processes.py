"""Whole processes, started in turn with their peers."""

import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from time import perf_counter

from benchmarks.rows import Row, Rule, Target, Task
from benchmarks.running import FOLDERS

TIMEOUT = 60
SCIKIT_SCRIPT = """
import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.svm import SVC

table = np.loadtxt("iris.csv", delimiter=",", skiprows=1, dtype=str)
X, y = table[:, :4].astype(float), table[:, 4]
svc = SVC(kernel="linear").fit(X, y)
print(svc.coef_, svc.intercept_, svc.score(X, y), confusion_matrix(y, svc.predict(X)))
"""


def time_process(arguments: list[str]) -> float:
    """With fresh folders, so that no run finds what another has left."""
    environment = os.environ | dict.fromkeys(FOLDERS, mkdtemp(dir=Path.cwd()))
    began = perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, env=environment, stdout=subprocess.PIPE, timeout=TIMEOUT, check=True)
    return 1000 * (perf_counter() - began)


def _race(task: Task, ours: list[str], theirs: list[str]) -> tuple[float, float]:
    """The medians, which leave out a first run that finds the disk's cache cold."""
    turns = [(time_process(ours), time_process(theirs)) for _ in range(1 if task.quick else 7)]
    return median(turn[0] for turn in turns), median(turn[1] for turn in turns)


def start(task: Task) -> Iterator[Row]:
    probe = ["-m", "benchmarks.first_picture"]
    ours, peer = _race(task, [*probe, "app"], [*probe, "bare"])
    yield Row("start to first picture", 0, ours, "ms", Target(Rule.WITHIN, 1.3), peer, "pyqtgraph")


def train(task: Task) -> Iterator[Row]:
    shipped = (files("playground") / "resources/examples/iris.csv").read_text().splitlines()
    species = ("setosa", "versicolor", "virginica")
    lines = [line[:-1] + species[int(line[-1])] for line in shipped if line[:1].isdigit()]
    header = "sepal length,sepal width,petal length,petal width,species"
    Path("iris.csv").write_text("\n".join([header, *lines, ""]))
    command = ["-m", "playground", "train", "iris.csv", "--model", "svm"]
    ours, peer = _race(task, command, ["-c", SCIKIT_SCRIPT])
    yield Row(
        "train a linear SVM on iris", 0, ours, "ms", Target(Rule.FASTER, 2), peer, "SVC script"
    )
