"""From a scene to its experiment at work. This is where fresh samples meet the examples."""

from dataclasses import replace

import numpy as np

from playground.core.dataset import Dataset
from playground.core.declarations import SettingError
from playground.core.document import Document
from playground.core.experiment import EVERY_POINT, FOLDS, REPEATS, Experiment, ExperimentKind
from playground.core.outcome import CannotTrain
from playground.core.parts import divide
from playground.core.scene import Scene
from playground.core.settings import SEED
from playground.core.work import Work
from playground.experiments.compare import Comparison
from playground.experiments.repeat import Population, Repeat, Truth
from playground.experiments.sizes import Sizes
from playground.experiments.study import Study, Unsuitable
from playground.experiments.sweep import Sweep
from playground.explain.names import setting_error
from playground.explain.report import refusal
from playground.files.errors import FileError
from playground.files.examples import example
from playground.i18n import tr

TEST_POINTS = 1_000


def begin(scene: Scene, *, stepwise: bool = False) -> Study:
    """The scene's experiment, with no run made yet. Raises Unsuitable."""
    document, experiment = scene.document, scene.view.experiment
    if experiment is None:
        raise Unsuitable(tr("This document has no experiment. Start one in the window."))
    _check(experiment)
    try:
        if experiment.kind is ExperimentKind.COMPARE:
            if not scene.view.pins:
                raise Unsuitable(tr("Pin a run, then change a setting, and the two step together."))
            document = scene.view.pins[-1].document
            return Comparison(document, experiment, scene.step, scene.solved)
        if document.model.stands_in_for:  # A student's `fit` is given no settings and no order.
            message = tr(
                "This experiment cannot use your own learner. "
                "Choose “Back to the built-in learner” to run it."
            )
            raise Unsuitable(message)
        divide(document, None)
        if experiment.kind is ExperimentKind.SWEEP:
            return Sweep(document, experiment, stepwise)
        if experiment.kind is ExperimentKind.SIZES:
            return Sizes(document, experiment)
        fresh = experiment.kind.draws_examples
        return Repeat(document, experiment, _population(document, experiment) if fresh else None)
    except CannotTrain as obstacle:
        raise Unsuitable(refusal(obstacle, document)) from None
    except SettingError as error:
        raise Unsuitable(setting_error(error)) from None
    except FileError as error:
        raise Unsuitable(str(error)) from None


def conduct(scene: Scene) -> Work[Study]:
    """The finished experiment, from cold. Raises FileError."""
    try:
        study = begin(scene)
    except Unsuitable as error:
        raise FileError(str(error)) from None
    yield from study.work()
    return study


def _check(experiment: Experiment) -> None:
    for name, value, domain in (
        (tr("Folds"), FOLDS.low if experiment.folds == EVERY_POINT else experiment.folds, FOLDS),
        (tr("Repeats"), experiment.repeats, REPEATS),
        (tr("Seed"), experiment.seed, SEED),
    ):
        if not domain.low <= value <= domain.high:
            limits = {"name": name, "low": domain.low, "high": domain.high}
            raise Unsuitable(tr("{name} must be a whole number from {low} to {high}.", **limits))


def _population(document: Document, experiment: Experiment) -> Population:
    recipe = experiment.recipe
    source = example(recipe.example) if recipe else None
    if recipe is None or source is None or source.size is None:
        raise Unsuitable(tr("Fresh samples need a generated example. For a table, resample."))
    own = source.scene(recipe.size, recipe.noise, recipe.seed).document
    if (len(own.data.columns), len(own.data.classes)) != (
        len(document.data.columns),
        len(document.data.classes),
    ):
        raise Unsuitable(tr("The columns or the classes are no longer those of the example."))
    # Asked to predict another column, the model has another true function.
    same_task = (own.features, own.classifies) == (document.features, document.classifies)
    fresh_targets = experiment.kind is ExperimentKind.TARGETS
    if fresh_targets and not (source.random_truth and same_task):
        raise Unsuitable(tr("This example has only one true function."))
    seeded = source.random_truth and source.random_truth(np.random.default_rng(recipe.seed))

    def sample(size: int, rng: np.random.Generator, target: Truth | None) -> Dataset:
        made = source.make(size, recipe.noise, rng, *([target] if target else []))
        return replace(made.data, columns=document.data.columns)

    def draw(rng: np.random.Generator) -> tuple[Dataset, Truth | None]:
        target = source.random_truth(rng) if fresh_targets and source.random_truth else seeded
        return sample(recipe.size, rng, target), (target or source.truth) if same_task else None

    truth = (seeded or source.truth) if same_task and not fresh_targets else None
    test = sample(TEST_POINTS, np.random.default_rng([experiment.seed, 2]), seeded)
    return Population(draw, truth, test)
