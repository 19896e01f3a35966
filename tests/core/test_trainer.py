import math
from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import QTimer

from playground.core import player as module
from playground.core.outcome import Obstacle, Status
from playground.core.run import END
from playground.core.trainer import Trainer
from playground.models import blank_document
from tests.helpers import blobs, five_points, labelled, three_points


@pytest.fixture
def trainer(qapp, monkeypatch):
    """Its clock ticks whenever it is read, so a slice holds the same work on any machine."""
    ticks = count(0, 1e-4)
    monkeypatch.setattr(module, "perf_counter", lambda: next(ticks))
    trainer = Trainer(blank_document())
    yield trainer
    trainer.player.pause()


@pytest.fixture
def rest(trainer, qtbot):
    return lambda: qtbot.waitUntil(lambda: not timers(trainer), timeout=30_000)


def timers(trainer):
    return [timer for timer in trainer.findChildren(QTimer) if timer.isActive()]


def heard(signal):
    values = []
    signal.connect(values.append)
    return values


def test_each_step_is_emitted_with_its_weights(trainer):
    frames, weights = heard(trainer.stepped), heard(trainer.weights_changed)
    trainer.player.load(three_points("perceptron"))
    for steps in (1, 1, -1, -5, 99):
        trainer.player.move(steps)
    assert [f.step for f in frames] == [0, 1, 2, 1, 0, 7]
    assert [(w.w[0], w.b) for w in weights] == [(0, 0), (3, 1), (2, 0), (3, 1), (0, 0), (1, -3)]


def test_support_vectors_are_emitted_by_id(trainer):
    document, supports = five_points("svm", C=np.inf), heard(trainer.support_vectors_changed)
    trainer.player.load(document.with_data(document.data.without(np.array([1]))))
    trainer.player.solve()
    assert [ids.tolist() for ids in supports] == [[], [1, 3, 5]]


def test_watching_a_pair_emits_that_pairs_model(trainer, rest):
    trainer.player.load(labelled(*blobs(0, 30, classes=3), method="exact"), END)
    rest()
    weights, supports = heard(trainer.weights_changed), heard(trainer.support_vectors_changed)
    trainer.watch((0, 2))
    assert weights == [trainer.player.frame.moments[1].weights]
    assert supports[0].tolist() == (trainer.player.frame.moments[1].support_rows + 1).tolist()


def test_an_obstacle_is_emitted_and_the_step_comes_back_after_it(trainer):
    document, obstacles = three_points("perceptron"), heard(trainer.blocked)
    trainer.player.load(document, 3)
    trainer.player.edit(document.with_data(document.data.without(np.array([2]))))
    trainer.player.play()
    trainer.player.move(1)
    assert [error.obstacle for error in obstacles] == [Obstacle.ONE_CLASS]
    assert (trainer.player.frame, timers(trainer)) == (None, [])
    trainer.player.edit(document)
    assert (trainer.player.frame.step, trainer.player.obstacle) == (3, None)


@pytest.mark.parametrize("speed", [60, math.inf])
def test_play_goes_to_the_end_and_then_starts_over(trainer, rest, speed):
    trainer.player.load(three_points("perceptron"))
    frames = heard(trainer.stepped)
    trainer.set_speed(speed)
    trainer.player.play()
    rest()
    trainer.player.play()
    assert [f.step for f in frames] == [1, 2, 3, 4, 5, 6, 7, 0]
    assert trainer.player.progress.playing


def test_the_rest_of_the_run_is_found_unasked_and_then_no_timer_runs(trainer, rest):
    trainer.player.load(three_points("perceptron"), 2)
    rest()
    assert trainer.player.progress == module.Progress(7, Status.CONVERGED, False, False, False)
    assert trainer.player.frame.step == 2


def test_the_curve_is_measured_only_while_it_is_wanted(trainer, rest):
    trainer.player.load(three_points("perceptron"))
    rest()
    curves = heard(trainer.curve_changed)
    assert trainer.player.curve is None
    trainer.want_curve(True)
    rest()
    assert curves[-1].objective.tolist() == [0, 7, 4, 1, 4, 5, 2, 0]
