"""A scene and a lesson that use every field. The format 1 fixtures hold these very values."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from playground.core.dataset import Dataset
from playground.core.document import Document, Pick
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.scene import HandLine, Pin, Scene, View
from playground.core.settings import Preparation
from playground.files.lessons import Lesson, Reveal, Slide, Text
from playground.models.perceptron import PERCEPTRON
from playground.models.perceptron.settings import PerceptronSettings
from playground.models.regression.settings import RegressionSettings
from playground.models.svm import SVM
from playground.models.svm.picture import SvmOverlay
from playground.models.svm.settings import SvmSettings
from playground.pictures.overlays import Overlay

FIXTURES = Path(__file__).parent / "fixtures"

DATA = Dataset(
    columns=("密度", "<b>", "=1+1"),
    values=np.array([[0.1, 2, 3], [1 / 3, -4, 1e-9], [5, 6, 7], [-1, 0, 2], [2, 2.5, -3]]),
    classes=("50%_a", "好", '"c"'),
    labels=np.array([0, 1, 2, 1, 0]),
    ids=np.array([2, 3, 5, 8, 13]),
    held_out=np.array([False, False, False, True, False]),
    class_column="kind",
)
DOCUMENT = Document(
    DATA,
    SVM,
    tuned={
        "perceptron": PerceptronSettings(
            method="dual",
            order=Order.RANDOM,
            rate=0.1,
            kernel=KernelKind.RBF,
            gamma=2.0,
            degree=4,
            coef0=0.5,
            start=(1.0,),
            max_steps=9,
            seed=7,
        ),
        "regression": RegressionSettings(
            method="sgd",
            rate=0.01,
            degree=2,
            ridge=0.25,
            order=Order.CYCLIC,
            start=(0.5, 1.5),
            tolerance=1e-4,
            max_steps=50,
            seed=3,
        ),
        "svm": SvmSettings(
            method="exact",
            kernel=KernelKind.POLY,
            hard_margin=True,
            C=10.0,
            gamma=0.5,
            degree=2,
            coef0=2.0,
            tolerance=1e-3,
            max_steps=99,
        ),
    },
    preparation=Preparation(standardize=True, all_features=False, test_share=0.2, split_seed=4),
    axes=(2, 0),
    picks=(Pick(SVM.key, (0, 1), 1, (2, 3)), Pick(PERCEPTRON.key, (1, 2), 2, (5,))),
)
SCENE = Scene(
    DOCUMENT,
    step=3,
    solved=True,
    view=View(
        bounds=(-4.0, 8.0, -2.5, 6.0),
        cut=(0.0, 1.5, -1.0),
        pair=(0, 2),
        overlays=frozenset({Overlay.HULLS, SvmOverlay.SLACK}),
        tab="dual",
        probe=(1.0, 2.0),
        line=HandLine((0.0, 1.0), (2.0, 3.0), 2.0),
        pins=(
            Pin(replace(DOCUMENT, model=PERCEPTRON), -1),
            Pin(DOCUMENT.with_data(DATA.without(np.array([3]))), 1, solved=True),
        ),
    ),
)
FORMAT_1_OVERLAYS = frozenset({"regions", "previous", "arrow", "residuals", "legend"})
LESSON = Lesson(
    Text.of(en="Margins", zh_CN="间隔"),
    (
        Slide(
            SCENE,
            Text.of(zh_CN="问题", en="A question"),
            Text.of(en="**Where** is <b>?\n\n$\\frac{2}{\\|w\\|}$"),
            Reveal(4, True, Text.of(en="Here.")),
        ),
        Slide(
            Scene(DOCUMENT, view=View(overlays=FORMAT_1_OVERLAYS)), Text.of(en="The same points")
        ),
    ),
)


def edited(content, place, value):
    """The file with one entry changed. `place` is its keys and indices, with dots between."""
    tree = entry = json.loads(content)
    *outer, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in outer:
        entry = entry[key]
    entry[last] = value(entry[last]) if callable(value) else value
    return json.dumps(tree).encode()
