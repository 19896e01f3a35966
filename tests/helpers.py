"""Small documents, and their runs, for all the tests."""

import numpy as np

from playground.core.dataset import Dataset
from playground.core.document import Document, Pick
from playground.core.run import END, Run
from playground.core.work import finish
from playground.models import MODELS
from playground.pictures.overlays import every_overlay
from playground.pictures.tabs import offered_tabs, tabs_of
from tests.new_models.median_line import MEDIAN_LINE
from tests.new_models.nearest_mean import NEAREST_MEAN

# The suites for every model also run two that the package knows nothing of.
EVERY_MODEL = MODELS | {model.key: model for model in (NEAREST_MEAN, MEDIAN_LINE)}


def configured(document, **settings):
    if settings.get("method") == "":  # A model's only method has no key.
        del settings["method"]
    if settings.get("C") == np.inf:
        settings |= {"C": 1.0, "hard_margin": True}
    standardize = settings.pop("standardize", False)
    terms = {name: settings.pop(name) for name in ("expand", "terms") if name in settings}
    return document.with_settings(**settings).prepared(standardize=standardize, **terms)


def labelled(X, labels, model="svm", **settings):
    X = np.array(X, float)
    data = Dataset.of(
        X,
        labels,
        columns=[f"x{j + 1}" for j in range(X.shape[1])],
        classes=[f"c{k}" for k in range(max(2, max(labels, default=0) + 1))],
    )
    return configured(Document.of(data, EVERY_MODEL.get(model, model)), **settings)


def two_classes(positive, negative, model="svm", **settings):
    labels = [1] * len(positive) + [0] * len(negative)
    return labelled([*positive, *negative], labels, model, **settings)


def regression(X, y, model="regression", **settings):
    table = np.column_stack([X, y])
    data = Dataset.of(table, columns=[f"x{j + 1}" for j in range(table.shape[1] - 1)] + ["y"])
    return configured(Document.of(data, EVERY_MODEL[model]), **settings)


def three_points(model, **settings):
    return two_classes([(3, 3), (4, 3)], [(1, 1)], model, **settings)


def five_points(model, **settings):
    return two_classes([(1, 2), (2, 3), (3, 3)], [(2, 1), (3, 2)], model, **settings)


def xor(model, **settings):
    return two_classes([(1, -1), (-1, 1)], [(1, 1), (-1, -1)], model, **settings)


def picked(document, choices):
    """With its first steps picked by hand: an id, or a pair of them, for each."""
    for step, ids in enumerate(choices, 1):
        pick = Pick(document.model.key, (0, 1), step, tuple(np.ravel(ids).tolist()))
        document = document.with_pick(pick)
    return document


def blobs(seed, n=60, d=2, gap=2.0, classes=2):
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % classes
    centres = rng.normal(size=(classes, d))
    centres *= gap / np.linalg.norm(centres[0] - centres[1])
    return rng.normal(size=(n, d)) + centres[labels], labels


def frame(document, step=END):
    return finish(Run(document).reach(step))


def end(document):
    return frame(document).moment


def moments(document):
    """The moment after each step, from step 1."""
    run = Run(document)
    length = finish(run.reach(END)).step
    return [finish(run.frame(step)).moment for step in range(1, length + 1)]


def every_method():
    """The key of each model, with that of each of its methods."""
    return [(model.key, method.key) for model in EVERY_MODEL.values() for method in model.methods]


def tab_of(document, key):
    return offered_tabs(document)[key] if key else None


def tab_keys():
    """Those that a document alone can offer."""
    keys = {tab.key: None for model in MODELS.values() for tab in tabs_of(model)}
    return [key for key in keys if key != "experiment"]


def all_overlays():
    return frozenset(every_overlay(MODELS.values()))
