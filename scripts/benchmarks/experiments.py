"""Sweeps beside scikit-learn's GridSearchCV, and repeats, with no window."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import geometric_mean, median
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks import data
from benchmarks.peers import timed
from benchmarks.rows import Row, Rule, Target, Task
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.experiment import Experiment, ExperimentKind, Range, Recipe
from playground.core.scene import Scene, View
from playground.core.work import finish
from playground.experiments.sweep import Sweep
from playground.files.examples import example
from playground.files.experiments import conduct
from playground.models.svm import SVM

COSTS = Range("C", (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1_000))


def _cases(task: Task) -> Iterator[tuple[str, Document, tuple[Range, ...]]]:
    cancer = load_breast_cancer()
    table = Dataset.of(cancer.data, cancer.target, columns=cancer.feature_names)
    sets = [
        (Document.of(data.points("moons", replace(task, size=size)), SVM), (0.1, 1.0, 10.0))
        for size in (200, 2_000)
    ]
    sets.append((Document.of(table, SVM).prepared(standardize=True), (0.003, 0.03, 0.3)))
    for document, gammas in sets:
        yield "linear, 11 C", document, (COSTS,)
        rbf = document.with_settings(kernel="rbf")
        yield "RBF, 11 C × 3 γ", rbf, (COSTS, Range("gamma", gammas))


def _sweep(document: Document, over: tuple[Range, ...]) -> Sweep:
    sweep = Sweep(document, Experiment(ExperimentKind.SWEEP, over))
    finish(sweep.work())
    return sweep


def _grid_search(sweep: Sweep, **more: Any) -> Any:
    """The same folds and the same two scores, with no final refit."""
    document = sweep.document
    model, prefix = SVC(kernel=document.settings.kernel_kind.value, **more), ""
    if document.standardizes:
        model, prefix = make_pipeline(StandardScaler(), model), "svc__"
    grid = {prefix + one.setting: one.values for one in sweep.experiment.over}
    folds = PredefinedSplit(sweep.folds)
    search = GridSearchCV(model, grid, cv=folds, refit=False, return_train_score=True)
    return search.fit(document.data.values, document.data.labels).cv_results_


def sweeps(task: Task) -> Iterator[Row]:
    """The two take turns. LIBSVM is timed at its default tolerance, and compared at a fine one."""
    rows = []
    with threadpool_limits(1):
        for name, document, over in _cases(task):
            ours, theirs = [], []
            for _ in range(1 if task.quick else 3):
                time, sweep = timed(partial(_sweep, document, over))
                ours.append(time)
                theirs.append(timed(partial(_grid_search, sweep))[0])
            scores = _grid_search(sweep, tol=1e-7)["mean_test_score"]
            gap = np.abs(1 - sweep.errors[1] - scores).max()
            note = f"{len(document.features)} features; validation scores differ by {gap:.4f}"
            row = Row(f"sweep, {name}", len(document.data), median(ours), note=note)
            target = Target(Rule.FASTER, 2)
            rows.append(replace(row, target=target, peer=median(theirs), peer_name="GridSearchCV"))
            yield rows[-1]
    mine = geometric_mean(row.value for row in rows if row.value)
    peer = geometric_mean(row.peer for row in rows if row.peer)
    yield Row("sweep, geometric mean", 0, mine, "ms", Target(Rule.FASTER, 5), peer, "GridSearchCV")


def repeats(task: Task) -> Iterator[Row]:
    recipe = Recipe("target-line", 10, 0.0, task.seed)
    document = example(recipe.example).scene(seed=recipe.seed).document
    for kind in (ExperimentKind.TARGETS, ExperimentKind.SAMPLES, ExperimentKind.ORDERS):
        view = View(experiment=Experiment(kind, repeats=1_000, recipe=recipe))
        runs = (conduct(Scene(document, view=view)) for _ in range(1 if task.quick else 3))
        time = median(timed(partial(finish, work))[0] for work in runs)
        yield Row(f"1,000 perceptrons, {kind}", 10, time, target=Target(Rule.AT_MOST, 1_200))
