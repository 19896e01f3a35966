"""The other gestures, each held against the RBF drag, and the cost of the linked views."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

import numpy as np
from PySide6.QtCore import Qt

from benchmarks import data
from benchmarks.gestures import Hand, frame_row, typical
from benchmarks.rows import DRAG, Row, Rule, Target, Task
from benchmarks.stage import MIDDLE, Timing
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.core.model import Model
from playground.core.settings import ModelSettings
from playground.models.least_squares import LEAST_SQUARES
from playground.models.logistic import LOGISTIC
from playground.models.logistic.settings import LogisticMethod, LogisticSettings
from playground.models.perceptron import PERCEPTRON
from playground.models.perceptron.settings import PerceptronMethod, PerceptronSettings
from playground.models.regression import REGRESSION
from playground.models.regression.settings import RegressionMethod, RegressionSettings
from playground.models.svm import SVM
from playground.models.svm.settings import SvmMethod, SvmSettings
from playground.models.svr import SVR
from playground.models.svr.settings import SvrSettings
from playground.window.panels.fields import NumberField

NEAR_DRAG = Target(Rule.WITHIN_OR_SLICED, 2)
MIDWAY = 20  # The step to start stepping from
Key = Qt.Key
Setup = tuple[Model, ModelSettings]
DRAGGED: dict[str, Setup] = {
    "linear SVM": (SVM, SvmSettings()),
    "polynomial SVM": (SVM, SvmSettings(kernel=KernelKind.POLY)),
    "perceptron": (PERCEPTRON, PerceptronSettings()),
    "RBF perceptron": (
        PERCEPTRON,
        PerceptronSettings(PerceptronMethod.DUAL, kernel=KernelKind.RBF, max_steps=500),
    ),
    "regression, a line": (REGRESSION, RegressionSettings()),
    "regression, degree 5": (REGRESSION, RegressionSettings(degree=5)),
    "lasso, degree 5": (
        REGRESSION,
        RegressionSettings(RegressionMethod.COORDINATE, degree=5, lasso=0.01),
    ),
    "logistic": (LOGISTIC, LOGISTIC.defaults),
    "least squares": (LEAST_SQUARES, LEAST_SQUARES.defaults),
    "hinge SVM": (SVM, SvmSettings(SvmMethod.HINGE)),
    "linear SVR": (SVR, SvrSettings()),
    "RBF SVR": (SVR, SvrSettings(kernel=KernelKind.RBF)),
}
STEPPED: dict[str, Setup] = {
    "perceptron": (PERCEPTRON, PerceptronSettings(max_steps=1_000)),
    "regression": (REGRESSION, RegressionSettings(degree=3)),
    "RBF SVM": (SVM, SvmSettings(kernel=KernelKind.RBF)),
    "logistic": (LOGISTIC, LogisticSettings(method=LogisticMethod.GRADIENT)),
    "RBF SVR": DRAGGED["RBF SVR"],
}


def documents(task: Task, setup: Setup) -> Iterator[Document]:
    model, settings = setup
    for shape in data.shapes(task, model):
        yield data.document(shape, task, model, **vars(settings))


def _row(
    name: str, task: Task, by_shape: Sequence[list[Timing]], target: Target = NEAR_DRAG
) -> Row:
    row = frame_row(name, task, by_shape)
    return replace(row, target=target, peer_name=DRAG, peer_size=task.size)


def models(task: Task) -> Iterator[Row]:
    hand = Hand(task)
    for name, setup in DRAGGED.items():
        yield _row(f"drag, {name}", task, _drags(hand, task, setup))


def perceptron(task: Task) -> Iterator[Row]:
    """No shape is separable, so each move replays a whole run. Only the line itself counts."""
    by_shape = _drags(Hand(task), task, DRAGGED["perceptron"])
    yield _row("perceptron drag, until its line", task, by_shape, Target(Rule.WITHIN, 2))


def _drags(hand: Hand, task: Task, setup: Setup) -> list[list[Timing]]:
    by_shape = []
    for document in documents(task, setup):
        hand.stage.open(document)
        by_shape.append(hand.drag())
    return by_shape


def _on_solved_rbf(task: Task, gestures: dict[str, Callable[[Hand], list[Timing]]]) -> list[Row]:
    hand, timings = Hand(task), defaultdict(list)
    for shape in data.shapes(task):
        hand.stage.open(data.rbf(shape, task))
        for name, gesture in gestures.items():
            hand.stage.rest(0)
            timings[name].append(gesture(hand))
    return [_row(name, task, by_shape) for name, by_shape in timings.items()]


def _slide(name: str, hand: Hand) -> list[Timing]:
    """From the handle's place, up a little and back, so that the problem stays the same kind."""
    field = hand.stage.workspace.sidebar.model.forms[SVM].fields[name]
    assert isinstance(field, NumberField) and field.slider is not None
    slider, handle = field.slider, 14
    start = handle / 2 + (slider.width() - handle) * slider.value() / slider.maximum()
    offsets = islice(cycle([0, 2, 4, 6, 4, 2]), hand.moves + 1)
    return hand.stroke(slider, np.array([(start + dx, slider.height() / 2) for dx in offsets]))


def sliders(task: Task) -> list[Row]:
    slides = {"C slider": "C", "γ slider": "gamma"}
    C, gamma = _on_solved_rbf(task, {row: partial(_slide, name) for row, name in slides.items()})
    return [C, replace(gamma, target=Target(Rule.AT_MOST, 50))]


def pan(hand: Hand) -> list[Timing]:
    return hand.stroke(hand.stage.surface, hand.wander(hand.stage.middle), MIDDLE)


def _zoom(hand: Hand) -> list[Timing]:
    notches = islice(cycle([1, 1, -1, -1]), hand.moves)
    return hand.time(partial(hand.stage.wheel, notch) for notch in notches)


def _brush(hand: Hand) -> list[Timing]:
    hand.stage.key(Key.Key_B)
    return hand.stroke(hand.stage.surface, hand.wander(hand.stage.middle, stride=8))


def tools(task: Task) -> list[Row]:
    return _on_solved_rbf(task, {"pan": pan, "zoom": _zoom, "brush": _brush})


def steps(task: Task) -> Iterator[Row]:
    hand = Hand(task)
    for name, setup in STEPPED.items():
        forwards, back = [], []
        for document in documents(task, setup):
            hand.stage.open(document, MIDWAY)
            forwards.append(hand.keys(Key.Key_Right))
            back.append(hand.keys(Key.Key_Left))
        yield _row(f"step forwards, {name}", task, forwards, Target(Rule.WITHIN, 1))
        yield _row(f"step back, {name}", task, back, Target(Rule.WITHIN, 1))


def same_steps(hand: Hand) -> list[Timing]:
    hand.stage.player.jump(MIDWAY)
    hand.stage.rest(0.1)
    return hand.keys(Key.Key_Right)


def views(task: Task) -> Iterator[Row]:
    """A step with each view in front, against the same step with none, in the worst model."""
    hand = Hand(task, moves=8, seconds=0.3)
    stage, found = hand.stage, defaultdict[str, list[Row]](list)
    linked, explanation = stage.workspace.linked, stage.workspace.explanation
    explanation.setFixedHeight(explanation.height())  # It must not grow into the free room.
    for name, setup in (STEPPED | {"linear SVM": DRAGGED["linear SVM"]}).items():
        stage.open(next(documents(task, setup)), MIDWAY)
        for tab in [offered.key for offered in linked.offered]:
            stage.session.look(tab=tab)
            linked.hide()
            bare = typical(same_steps(hand))
            linked.show()
            row = frame_row(f"step with the {tab} view", task, [same_steps(hand)])
            found[tab].append(replace(row, peer=bare, peer_name="no view", note=name))
    for rows in found.values():
        yield replace(max(rows, key=lambda row: row.ratio or 0), target=Target(Rule.WITHIN, 1.5))
