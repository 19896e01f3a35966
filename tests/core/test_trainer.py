import math
from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from pytest import approx

from playground.core import trainer as module
from playground.core.outcome import Obstacle, Status
from playground.core.run import END
from playground.core.trainer import Trainer
from playground.models import blank_document
from tests.helpers import blobs, five_points, frame, labelled, regression, three_points


@pytest.fixture
def trainer(qapp, monkeypatch):
    """Its clock ticks whenever it is read, so a slice holds the same work on any machine."""
    ticks = count(0, 1e-4)
    monkeypatch.setattr(module, "perf_counter", lambda: next(ticks))
    trainer = Trainer(blank_document())
    yield trainer
    trainer.pause()


@pytest.fixture
def rest(trainer, qtbot):
    return lambda: qtbot.waitUntil(lambda: not timers(trainer), timeout=30_000)


def timers(trainer):
    return [timer for timer in trainer.findChildren(QTimer) if timer.isActive()]


def heard(signal):
    values = []
    signal.connect(values.append)
    return values


def moved(document, row, place):
    return document.with_data(document.data.moved(np.array([row]), place))


def endless():
    return labelled(*blobs(0, 20, gap=0.5), "perceptron", max_steps=10_000_000)


def test_each_step_is_emitted_with_its_weights(trainer):
    frames, weights = heard(trainer.stepped), heard(trainer.weights_changed)
    trainer.load(three_points("perceptron"))
    for steps in (1, 1, -1, -5, 99):
        trainer.move(steps)
    assert [f.step for f in frames] == [0, 1, 2, 1, 0, 7]
    assert [(w.w[0], w.b) for w in weights] == [(0, 0), (3, 1), (2, 0), (3, 1), (0, 0), (1, -3)]


def test_support_vectors_are_emitted_by_id(trainer):
    document, supports = five_points("svm", C=np.inf), heard(trainer.support_vectors_changed)
    trainer.load(document.with_data(document.data.without(np.array([1]))))
    trainer.solve()
    assert [ids.tolist() for ids in supports] == [[], [1, 3, 5]]


def test_watching_a_pair_emits_that_pairs_model(trainer, rest):
    trainer.load(labelled(*blobs(0, 30, classes=3), method="exact"), END)
    rest()
    weights, supports = heard(trainer.weights_changed), heard(trainer.support_vectors_changed)
    trainer.watch((0, 2))
    assert weights == [trainer.frame.moments[1].weights]
    assert supports[0].tolist() == (trainer.frame.moments[1].support_rows + 1).tolist()


def test_an_obstacle_is_emitted_and_the_step_comes_back_after_it(trainer):
    document, obstacles = three_points("perceptron"), heard(trainer.blocked)
    trainer.load(document, 3)
    trainer.edit(document.with_data(document.data.without(np.array([2]))))
    trainer.play()
    trainer.move(1)
    assert [error.obstacle for error in obstacles] == [Obstacle.ONE_CLASS]
    assert (trainer.frame, timers(trainer)) == (None, [])
    trainer.edit(document)
    assert (trainer.frame.step, trainer.obstacle) == (3, None)


def test_an_edit_replays_to_the_same_step_and_shows_nothing_on_the_way(trainer, rest):
    document = endless().with_settings(max_steps=900)
    trainer.load(document, 700)
    rest()
    frames, edited = heard(trainer.stepped), moved(document, 0, (5, 5))
    trainer.edit(edited)
    assert (trainer.progress.waiting, trainer.frame.document) == (True, document)
    rest()
    assert [(f.step, f.document) for f in frames] == [(700, edited)]
    assert np.array_equal(frames[0].moment.f, frame(edited, 700).moment.f)


def test_a_step_is_remembered_through_a_run_that_ends_before_it(trainer):
    document = three_points("perceptron")
    trainer.load(document, 5)
    trainer.edit(moved(document, 2, (-3, -3)))
    assert (trainer.frame.step, trainer.frame.status) == (1, Status.CONVERGED)
    trainer.edit(document)
    assert trainer.frame.step == 5


def test_a_run_that_has_ended_follows_its_end(trainer, rest):
    document = three_points("perceptron")
    trainer.load(document)
    trainer.jump(7)
    trainer.edit(edited := moved(document, 2, (2, 2)))
    rest()
    assert trainer.frame.step == frame(edited).step > 7
    assert trainer.frame.status is Status.CONVERGED


def test_a_gesture_is_previewed_and_then_run_from_cold(trainer, rest):
    document = labelled(*blobs(0, 30), kernel="rbf")
    trainer.load(document, END)
    rest()
    gamma, frames = trainer.frame.moment.learner.kernel.gamma, heard(trainer.stepped)
    for x in (3, 4, 5):
        trainer.edit(edited := moved(document, 0, (x, x)), gesture=True)
        rest()
        assert (trainer.frame.document, trainer.frame.shortcut) == (edited, True)
        assert trainer.frame.moment.learner.kernel.gamma == gamma
    trainer.settle()
    rest()
    cold = frame(edited)
    assert (trainer.frame.step, trainer.frame.shortcut) == (cold.step, False)
    assert np.array_equal(trainer.frame.moment.alphas, cold.moment.alphas)
    assert cold.moment.learner.kernel.gamma < gamma
    assert {f.status for f in frames} == {Status.CONVERGED}


def test_a_gesture_quicker_than_its_replays_ends_on_the_newest_document(trainer, rest):
    document = endless().with_settings(max_steps=500)
    trainer.load(document, 400)
    rest()
    frames = heard(trainer.stepped)
    for x in range(10):
        trainer.edit(edited := moved(document, 0, (x, x)), gesture=True)
    assert 0 < len(frames) < 10
    rest()
    assert (trainer.frame.document, trainer.frame.step) == (edited, 400)


def test_solve_keeps_the_answer_when_the_steps_fall_short(trainer, rest):
    trainer.load(five_points("svm", C=np.inf, max_steps=2))
    trainer.solve()
    rest()
    assert trainer.frame.moment.weights.w == approx([-1, 2])
    assert (trainer.progress.length, trainer.progress.ending) == (2, Status.STEP_LIMIT)
    trainer.move(-1)
    assert (trainer.frame.step, trainer.solved) == (1, False)


def test_solve_follows_the_answer_after_a_run_of_no_steps(trainer, rest):
    document = regression([1, 2], [0, 0])
    trainer.load(document)
    rest()
    trainer.solve()
    assert (trainer.frame.step, trainer.step, trainer.solved) == (0, END, True)
    trainer.edit(moved(document, 1, (2, 3)))
    rest()
    assert trainer.frame.moment.weights.w == approx([3], abs=1e-4)


@pytest.mark.parametrize("speed", [60, math.inf])
def test_play_goes_to_the_end_and_then_starts_over(trainer, rest, speed):
    trainer.load(three_points("perceptron"))
    frames = heard(trainer.stepped)
    trainer.set_speed(speed)
    trainer.play()
    rest()
    trainer.play()
    assert [f.step for f in frames] == [1, 2, 3, 4, 5, 6, 7, 0]
    assert trainer.progress.playing


def test_pause_stops_a_long_run_on_a_step_that_it_has_reached(trainer, qtbot):
    trainer.load(endless())
    reports = heard(trainer.progressed)
    trainer.jump(END)
    qtbot.waitUntil(lambda: trainer.frame.step > 0)
    assert (reports[-1].waiting, reports[-1].ending) == (True, None)
    trainer.pause()
    step = trainer.frame.step
    assert (step, timers(trainer)) == (trainer.progress.length, [])
    assert not reports[-1].working
    trainer.move(1)
    assert trainer.frame.step == step + 1


def test_the_rest_of_the_run_is_found_unasked_and_then_no_timer_runs(trainer, rest):
    trainer.load(three_points("perceptron"), 2)
    rest()
    assert trainer.progress == module.Progress(7, Status.CONVERGED, False, False, False)
    assert trainer.frame.step == 2


def test_the_curve_is_measured_only_while_it_is_wanted(trainer, rest):
    trainer.load(three_points("perceptron"))
    rest()
    curves = heard(trainer.curve_changed)
    assert trainer.curve is None
    trainer.want_curve(True)
    rest()
    assert curves[-1].objective.tolist() == [0, 7, 4, 1, 4, 5, 2, 0]


def test_the_curve_follows_an_edit_that_ends_at_once(trainer, rest):
    document = three_points("perceptron")
    trainer.want_curve(True)
    trainer.load(document, END)
    rest()
    trainer.edit(moved(document, 2, (-3, -3)))
    rest()
    assert trainer.curve.steps.tolist() == [0, 1]
