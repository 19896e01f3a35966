import numpy as np
import pytest
from pytest import approx

from playground.core.curve import CurveMeter
from playground.core.run import END, Run
from playground.core.work import finish
from playground.pictures.diagrams.curve import _decimated
from tests.helpers import blobs, five_points, labelled, regression, three_points


def measured(document):
    run = Run(document)
    finish(run.reach(END))
    return run, finish(CurveMeter(run).measure())


def test_the_textbook_perceptron():
    _, curve = measured(three_points("perceptron"))
    assert curve.steps.tolist() == list(range(8))
    assert curve.objective.tolist() == [0, 7, 4, 1, 4, 5, 2, 0]
    assert curve.training.tolist() == [3, 1, 1, 1, 2, 1, 1, 0]
    assert np.isnan([curve.test, curve.primal]).all()


@pytest.mark.parametrize(
    ("model", "settings"), [("perceptron", {"method": "pocket"}), ("svm", {"kernel": "rbf"})]
)
def test_training_and_test_mistakes_are_those_of_each_step(model, settings):
    document = labelled(*blobs(1, 40), model, max_steps=30, **settings).prepared(test_share=0.25)
    run, curve = measured(document)
    frames = [finish(run.frame(step)) for step in range(31)]
    assert curve.training.tolist() == [f.scores().mistakes for f in frames]
    assert curve.test.tolist() == [f.scores(test=True).mistakes for f in frames]
    assert curve.training_share == approx(curve.training / 30)
    assert curve.test_share == approx(curve.test / 10)


def test_a_high_degree_shows_overfitting():
    x, noise = np.random.default_rng(0).normal(size=(2, 24))
    line, wiggle = (
        measured(regression(x, x + noise, method="exact", degree=d).prepared(test_share=0.5))
        for d in (1, 9)
    )
    assert wiggle[1].training[-1] < line[1].training[-1]
    assert wiggle[1].test[-1] > 10 * line[1].test[-1]
    assert line[1].test[-1] == approx(finish(line[0].reach(END)).scores(test=True).mse / 2)


def test_a_hard_margins_primal_starts_late_and_meets_the_dual_from_above():
    _, curve = measured(five_points("svm", C=np.inf))
    assert np.isnan(curve.primal[0])
    assert not (curve.primal < curve.objective - 1e-9).any()
    assert (curve.primal[-1], curve.objective[-1]) == approx((2.5, 2.5), abs=1e-4)


def test_pairs_follow_one_another_with_a_break_between():
    run, curve = measured(labelled(*blobs(0, 30, classes=3), method="exact"))
    assert np.array_equal(curve.steps, [0, 1, np.nan, 1, 2, np.nan, 2, 3], equal_nan=True)
    assert curve.objective[1::3].tolist() == [m.objective for m in finish(run.frame(3)).moments]


def test_a_curve_measured_on_the_way_ends_the_same():
    document = labelled(*blobs(0, 20, gap=0.5), "perceptron", max_steps=1501)
    run = Run(document)
    meter = CurveMeter(run)
    finish(run.reach(500))
    assert finish(meter.measure()).steps[-1] == run.length
    finish(run.reach(END))
    curve = finish(meter.measure())
    assert curve.steps[-1] == 1501
    assert np.array_equal(curve.objective, measured(document)[1].objective)


def test_a_long_zigzag_is_not_drawn_flat():
    run, curve = measured(labelled([[1, 0], [1, 0]], [1, 0], "perceptron", max_steps=20_000))
    drawn = _decimated(np.column_stack([curve.steps, curve.training]))
    late = [finish(run.frame(step)).scores().mistakes for step in (15_000, 15_001)]
    assert set(drawn[(drawn[:, 0] > 14_000) & (drawn[:, 0] < 16_000), 1]) == set(late) == {1, 2}
