"""Repeats, beside the figures in Learning From Data; and experiments in files."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from playground.cli import main
from playground.core.experiment import Experiment, ExperimentKind, Range, Recipe
from playground.core.scene import Pin, Scene, View
from playground.core.work import finish
from playground.files.documents import open_scene, save_scene
from playground.files.errors import FileError
from playground.files.examples import example
from playground.files.experiments import conduct


def scene_of(key, kind, size=None, noise=None, settings=None, **more):
    source = example(key)
    recipe = Recipe(key, size or source.size, source.noise if noise is None else noise)
    document = source.scene(size, noise).document.with_settings(**settings or {})
    view = View(experiment=Experiment(kind, recipe=recipe, **more), tab="experiment")
    return Scene(document, view=view)


def repeat(*what, **more):
    return finish(conduct(scene_of(*what, **more)))


@pytest.mark.parametrize(("ridge", "bias", "variance"), [(0, 0.21, 1.68), (1e12, 0.5, 0.25)])
def test_bias_and_variance_of_a_line_and_a_constant_on_two_points_of_a_sine(ridge, bias, variance):
    study = repeat(
        "sine", ExperimentKind.SAMPLES, 2, 0, {"degree": 1, "ridge": ridge}, repeats=1_000
    )
    assert study.squared_bias == pytest.approx(bias, abs=0.025)
    assert study.variance == pytest.approx(variance, rel=0.15)
    assert study.squared_bias + study.variance == pytest.approx(np.mean(study.errors))


def test_the_perceptron_on_ten_points_of_a_random_target_line():
    study = repeat("target-line", ExperimentKind.TARGETS, repeats=500)
    assert 8 < np.mean(study.steps) < 14
    assert np.mean(study.errors) == pytest.approx(0.11, abs=0.015)


def test_fresh_samples_share_the_target_of_the_points_on_the_canvas():
    study = repeat("target-line", ExperimentKind.SAMPLES, 50, repeats=5)
    data = study.document.data
    assert ((study.truth.function(data.values) > 0) == data.labels).all()
    assert len(set(study.errors)) > 1 and max(study.errors) < 0.15


def test_no_order_takes_more_steps_than_novikoffs_bound():
    study = repeat("blobs", ExperimentKind.ORDERS, repeats=40)
    assert len(set(study.steps)) > 2 and max(study.steps) <= study.bound.steps
    assert (
        repeat("blobs", ExperimentKind.ORDERS, settings={"start": (9, -9, 9)}, repeats=2).bound
        is None
    )


def test_the_variance_over_resamples_is_that_of_theory():
    study = repeat("line", ExperimentKind.RESAMPLES, 300, repeats=200)
    assert study.variance == pytest.approx(2 * 0.36 / 300, rel=0.3)  # Two weights: 2σ²/n
    assert np.mean(study.errors) == pytest.approx(0.36, rel=0.2) and study.squared_bias is None


@pytest.mark.parametrize(
    ("key", "kind", "more", "words"),
    [
        ("overlap", ExperimentKind.ORDERS, {}, "any order"),
        ("line", ExperimentKind.TARGETS, {}, "only one true function"),
        ("line", ExperimentKind.RESAMPLES, {"repeats": 10**9}, "Repeats must be"),
        ("line", ExperimentKind.RESAMPLES, {"seed": -1}, "Seed must be"),
        ("line", ExperimentKind.SWEEP, {}, "Name each setting"),
        ("line", ExperimentKind.COMPARE, {}, "Pin a run"),
    ],
)
def test_an_experiment_that_does_not_suit_says_why(key, kind, more, words):
    with pytest.raises(FileError, match=words):
        repeat(key, kind, **more)


def test_a_saved_experiment_exports_its_table(tmp_path):
    scene = scene_of("line", ExperimentKind.SWEEP, over=(Range("ridge", (0.5, 100)),))
    path, out = tmp_path / "sweep.playground", tmp_path / "sweep.csv"
    save_scene(scene, path)
    assert open_scene(path).view == scene.view
    assert main(["export", str(path), str(out), "--view", "experiment"]) == 0
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    sweep = finish(conduct(scene))
    assert [row["ridge"] for row in rows] == ["0.5", "100"]
    assert [float(row["validation error"]) for row in rows] == sweep.errors[1].tolist()
    assert [float(row["weight of x"]) for row in rows] == sweep.weights[:, 0].tolist()


@pytest.mark.parametrize(
    ("key", "kind", "words"),
    [
        ("sine", ExperimentKind.SAMPLES, "true function"),
        ("three-blobs", ExperimentKind.RESAMPLES, "their majority"),
        ("blobs", ExperimentKind.ORDERS, "Novikoff"),
        ("target-line", ExperimentKind.TARGETS, "steps on average"),
        ("line", ExperimentKind.SIZES, "training points"),
        ("blobs", ExperimentKind.COMPARE, "Pinned: Perceptron"),
    ],
)
def test_a_saved_experiment_exports_its_picture(qapp, tmp_path, key, kind, words):
    scene = scene_of(key, kind, 12, repeats=4, folds=2)
    scene = replace(scene, view=replace(scene.view, pins=(Pin(scene.document, 1),)))
    path, out = tmp_path / "saved.playground", tmp_path / "picture.svg"
    save_scene(scene, path)
    assert main(["export", str(path), str(out), "--view", "experiment"]) == 0
    assert words in out.read_text("utf-8")
