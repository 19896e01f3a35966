"""One suite that every learner passes."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from playground.core import parts
from playground.core.declarations import declared
from playground.core.outcome import CannotTrain, Obstacle, Status
from playground.core.run import Run
from playground.core.work import finish
from playground.models.regression import REGRESSION
from tests.helpers import blobs, end, every_method, frame, labelled

VARIANTS = [(model, {"method": method}) for model, method in every_method()] + [
    ("perceptron", {"method": "primal", "order": "random"}),
    ("perceptron", {"method": "dual", "kernel": "rbf"}),
    ("perceptron", {"method": "dual", "kernel": "poly"}),
    ("regression", {"method": "exact", "degree": 4}),
    ("regression", {"method": "exact", "degree": 3, "lasso": 0.1}),
    ("logistic", {"method": "newton", "ridge": 1.0}),
    ("svr", {"method": "exact", "kernel": "rbf"}),
    ("svm", {"method": "smo", "kernel": "rbf"}),
    ("svm", {"method": "smo", "C": np.inf}),
    ("svm", {"method": "exact", "kernel": "rbf", "C": 1e9}),
    ("svm", {"method": "exact", "kernel": "poly"}),
]


@pytest.fixture(params=VARIANTS, ids=lambda v: "-".join(map(str, [v[0], *v[1].values()])))
def make(request):
    model, settings = request.param
    return lambda X, labels: labelled(
        np.reshape(X, (-1, 2)), labels, model, max_steps=300, **settings
    )


def obstacle(document):
    try:
        Run(document)
    except CannotTrain as error:
        return error.obstacle
    return None


def assert_finite(last):
    assert last.status is not None
    assert np.isfinite([*last.f, *last.function(last.part.X), last.objective]).all()


def test_no_points(make):
    assert obstacle(make([], [])) is Obstacle.NO_POINTS


def test_one_point(make):
    document = make([(1, 2)], [1])
    if document.classifies:
        assert obstacle(document) is Obstacle.ONE_CLASS
    else:
        assert end(document).f == approx([2], rel=0.01)
        least_squares = document.model is REGRESSION and not document.settings.is_lasso
        assert end(document).status is Status.UNDETERMINED or not least_squares


def test_one_class(make):
    document = make([(1, 2), (2, 3), (4, 1)], [0, 0, 0])
    assert obstacle(document) is (Obstacle.ONE_CLASS if document.classifies else None)


def test_duplicates_get_the_same_output(make):
    last = end(make([(1, 2), (1, 2), (3, 1), (3, 1), (0, 0)], [0, 0, 1, 1, 0]))
    assert_finite(last)
    assert last.f[[0, 2]] == approx(last.f[[1, 3]])


def test_all_points_equal(make):
    assert_finite(end(make([(2, 2)] * 4, [0, 1, 0, 1])))


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-9, 0), (1e12, 0), (1, 1e9), ((1, 0), 5), (1e99, 0)]
)
def test_extreme_coordinates_end_honestly(make, scale, offset):
    X, labels = blobs(0, n=20)
    document = make(X * scale + offset, labels)
    for variant in (document, document.prepared(standardize=True)):
        if obstacle(variant) is None:
            assert_finite(end(variant))
        else:
            assert (obstacle(variant), scale) == (Obstacle.TOO_LARGE, 1e99)


def test_settings_at_their_ends_end_honestly(make):
    document = make(*blobs(0, n=20))
    for name, setting in declared(document.settings).items():
        if (
            hasattr(setting.domain, "low")
            and name != "max_steps"
            and setting.applies(document.settings)
        ):
            for value in (setting.domain.low, setting.domain.high):
                extreme = document.with_settings(**{name: value})
                if obstacle(extreme) is not Obstacle.TOO_LARGE:
                    assert_finite(end(extreme))


def test_replay_equals_first_play(make, monkeypatch):
    monkeypatch.setattr(parts, "MEMORY", 100)  # Few checkpoints, and a tiny kernel cache
    run = Run(make(*blobs(1, n=30)))
    first = {0: run.parts[0].timeline.last}
    while not run.finished:
        run.advance()
        first[run.length] = run.parts[0].timeline.last
    assert len(run.parts[0].timeline.checkpoints) <= 16
    learner = run.parts[0].learner
    for step in np.random.default_rng(0).permutation(len(first))[:60]:
        again = finish(run.frame(int(step))).moment
        assert again.state.points == first[step].points
        assert np.array_equal(again.f, learner.outputs(first[step]))
        assert step == 0 or again.before.t == step - 1


def test_the_function_gives_the_training_outputs_in_the_datas_units(make):
    X, labels = blobs(2, n=30, gap=6)
    last = end(make(X * (3, 0.5) + 4, labels).prepared(standardize=True))
    assert last.function(last.part.X) == approx(last.f, abs=1e-6)


def test_test_points_never_reach_training(make):
    document = make(*blobs(3, n=30, gap=6)).prepared(test_share=0.3, standardize=True)
    data = document.data
    spoiled = replace(data, values=np.where(data.held_out[:, None], 1e3, data.values))
    assert np.array_equal(frame(document).moment.f, frame(document.with_data(spoiled)).moment.f)
