import subprocess
import sys
from itertools import count, groupby

import numpy as np
import pytest
from pytest import approx

from playground.core import player as module
from playground.core.outcome import Status
from playground.core.player import Phase, Player
from playground.core.run import END
from tests.helpers import blobs, five_points, frame, labelled, regression, three_points


class Heard:
    def __init__(self):
        self.frames, self.reports = [], []
        self.on_frame, self.on_progress = self.frames.append, self.reports.append
        self.on_curve = self.on_obstacle = lambda _: None

    def since_now(self):
        self.frames.clear()
        return self.frames


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def player(heard, monkeypatch):
    """Its clock ticks whenever it is read, so a slice holds the same work on any machine."""
    monkeypatch.setattr(module, "perf_counter", count(0, 1e-4).__next__)
    return Player(heard, three_points("perceptron"))


def rest(player):
    while player.progress.working:
        player.work()


def moved(document, row, place):
    return document.with_data(document.data.moved(np.array([row]), place))


def endless():
    return labelled(*blobs(0, 20, gap=0.5), "perceptron", max_steps=10_000_000)


def test_it_needs_no_qt():
    code = "import sys, playground.core.player; sys.exit('PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_its_phases_follow_in_order(player):
    document, phases = endless().with_settings(max_steps=900), []
    player.load(document, 700)
    player.edit(moved(document, 0, (5, 5)), gesture=True)
    while player.progress.working:
        phases.append(player.phase)
        player.work()
    assert [phase for phase, _ in groupby([*phases, player.phase])] == [
        Phase.SEEKING,
        Phase.CATCHING_UP,
        Phase.SEEKING,
        Phase.LOOKING_AHEAD,
        Phase.RESTING,
    ]
    player.edit(document.with_data(document.data.without(np.arange(20))))
    assert player.phase is Phase.BLOCKED


def test_ticks_take_steps_only_while_it_plays(player, heard):
    player.load(three_points("perceptron"))
    player.tick()
    player.play()
    for _ in range(20):
        player.tick()
    assert ([f.step for f in heard.frames], player.playing) == (list(range(8)), False)


def test_an_edit_replays_to_the_same_step_and_shows_nothing_on_the_way(player, heard):
    document = endless().with_settings(max_steps=900)
    player.load(document, 700)
    rest(player)
    frames, edited = heard.since_now(), moved(document, 0, (5, 5))
    player.edit(edited)
    assert (player.progress.waiting, player.frame.document) == (True, document)
    rest(player)
    assert [(f.step, f.document) for f in frames] == [(700, edited)]
    assert np.array_equal(frames[0].moment.f, frame(edited, 700).moment.f)


def test_a_step_is_remembered_through_a_run_that_ends_before_it(player):
    document = three_points("perceptron")
    player.load(document, 5)
    player.edit(moved(document, 2, (-3, -3)))
    assert (player.frame.step, player.frame.status) == (1, Status.CONVERGED)
    player.edit(document)
    assert player.frame.step == 5


def test_a_run_that_has_ended_follows_its_end(player):
    document = three_points("perceptron")
    player.load(document)
    player.jump(7)
    player.edit(edited := moved(document, 2, (2, 2)))
    rest(player)
    assert player.frame.step == frame(edited).step > 7
    assert player.frame.status is Status.CONVERGED


def test_a_gesture_is_previewed_and_then_run_from_cold(player, heard):
    document = labelled(*blobs(0, 30), kernel="rbf")
    player.load(document, END)
    rest(player)
    gamma, frames = player.frame.moment.learner.kernel.gamma, heard.since_now()
    for x in (3, 4, 5):
        player.edit(edited := moved(document, 0, (x, x)), gesture=True)
        rest(player)
        assert (player.frame.document, player.frame.shortcut) == (edited, True)
        assert player.frame.moment.learner.kernel.gamma == gamma
    player.settle()
    rest(player)
    cold = frame(edited)
    assert (player.frame.step, player.frame.shortcut) == (cold.step, False)
    assert np.array_equal(player.frame.moment.alphas, cold.moment.alphas)
    assert cold.moment.learner.kernel.gamma < gamma
    assert {f.status for f in frames} == {Status.CONVERGED}


def test_a_gesture_quicker_than_its_replays_ends_on_the_newest_document(player, heard):
    document = endless().with_settings(max_steps=500)
    player.load(document, 400)
    rest(player)
    frames = heard.since_now()
    for x in range(10):
        player.edit(edited := moved(document, 0, (x, x)), gesture=True)
    assert 0 < len(frames) < 10
    rest(player)
    assert (player.frame.document, player.frame.step) == (edited, 400)


def test_solve_keeps_the_answer_when_the_steps_fall_short(player):
    player.load(five_points("svm", C=np.inf, max_steps=2))
    player.solve()
    rest(player)
    assert player.frame.moment.weights.w == approx([-1, 2])
    assert (player.progress.length, player.progress.ending) == (2, Status.STEP_LIMIT)
    player.move(-1)
    assert (player.frame.step, player.solved) == (1, False)


def test_solve_follows_the_answer_after_a_run_of_no_steps(player):
    document = regression([1, 2], [0, 0])
    player.load(document)
    rest(player)
    player.solve()
    assert (player.frame.step, player.step, player.solved) == (0, END, True)
    player.edit(moved(document, 1, (2, 3)))
    rest(player)
    assert player.frame.moment.weights.w == approx([3], abs=1e-4)


def test_pause_stops_a_long_run_on_a_step_that_it_has_reached(player, heard):
    player.load(endless())
    reports = heard.reports
    player.jump(END)
    while not player.frame.step:
        player.work()
    assert (reports[-1].waiting, reports[-1].ending) == (True, None)
    player.pause()
    step = player.frame.step
    assert (step, player.phase) == (player.progress.length, Phase.RESTING)
    assert not reports[-1].working
    player.move(1)
    assert player.frame.step == step + 1


def test_the_curve_follows_an_edit_that_ends_at_once(player):
    document = three_points("perceptron")
    player.want_curve(True)
    player.load(document, END)
    rest(player)
    player.edit(moved(document, 2, (-3, -3)))
    rest(player)
    assert player.curve.steps.tolist() == [0, 1]


@pytest.mark.parametrize(("step", "waits"), [(200, False), (700, True)])
def test_in_a_gesture_a_short_replay_is_shown_with_its_edit_and_a_long_one_later(
    player, step, waits
):
    document = endless().with_settings(max_steps=900)
    player.load(document, step)
    for x in (3, 4):
        rest(player)
        player.edit(moved(document, 0, (x, x)), gesture=True)
        assert player.progress.waiting == waits
