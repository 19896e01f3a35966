import numpy as np
import pytest

from playground.core import parts
from playground.core.run import Run
from playground.core.timeline import MOST_CHECKPOINTS
from playground.core.work import finish
from tests.helpers import blobs, labelled, three_points


def played(document):
    """The whole timeline, and every state as it was first made."""
    timeline = Run(document).parts[0].timeline
    states = {0: timeline.last}
    while timeline.stop is None:
        timeline.advance()
        states[timeline.last.t] = timeline.last
    return timeline, states


def wandering(steps, n=20):
    return labelled(*blobs(0, n, gap=0.5), "perceptron", order="random", max_steps=steps)


@pytest.fixture(scope="module")
def long_run():
    return played(wandering(5000))


def test_a_short_run_keeps_every_state():
    timeline, states = played(three_points("perceptron"))
    assert timeline.checkpoints == states
    assert finish(timeline.seek(0)) == (None, states[0])


def test_a_long_run_keeps_its_opening_and_an_even_sample_of_the_rest(long_run):
    kept = np.array(list(long_run[0].checkpoints))
    assert len(kept) <= MOST_CHECKPOINTS
    assert kept[:300].tolist() == list(range(300))
    assert set(np.diff(kept[kept > 400])) == {8}


def test_replay_equals_first_play_in_any_order(long_run):
    timeline, states = long_run
    for t in (5000, 4999, 4998, 1, 2, 342, 343, *np.random.default_rng(0).integers(1, 5000, 100)):
        for again, first in zip(finish(timeline.seek(t)), (states[t - 1], states[t]), strict=True):
            assert (again.t, again.points, again.b) == (first.t, first.points, first.b)
            assert np.array_equal(again.w, first.w)


def test_a_seek_replays_from_the_nearest_state_that_is_known(long_run):
    timeline, _ = long_run
    assert [len(list(timeline.seek(t))) for t in (4005, 4006, 4006, 4004)] == [5, 1, 0, 4]


def test_checkpoints_stay_within_the_memory_budget(monkeypatch):
    monkeypatch.setattr(parts, "MEMORY", 200_000)
    timeline, _ = played(wandering(1000, n=200).with_settings(method="dual"))
    used = sum(3 * state.alpha.nbytes for state in timeline.checkpoints.values())
    assert 100_000 < used <= 200_000


def test_updates_are_counted_up_to_any_step():
    timeline, _ = played(three_points("perceptron"))
    assert [timeline.updates(t).tolist() for t in (0, 4, 7)] == [[0, 0, 0], [1, 0, 3], [2, 0, 5]]
