"""A model in one file gets the whole window, the command and the files, with no other edit."""

import json
from dataclasses import replace

import pytest
from pytest import approx

from playground.cli import main
from playground.core.model import Method
from playground.explain.blocks import unfolded
from playground.explain.steps import explain
from playground.files.documents import decode, encode
from playground.models import MODELS, register
from playground.models.perceptron import PERCEPTRON
from playground.models.perceptron.perceptron import Perceptron
from tests.driver import marks
from tests.helpers import frame, three_points
from tests.new_models.median_line import MEDIAN_LINE
from tests.new_models.nearest_mean import NEAREST_MEAN


@pytest.fixture(autouse=True)
def registered():
    for model in (NEAREST_MEAN, MEDIAN_LINE):
        register(model)
    yield
    del MODELS[NEAREST_MEAN.key], MODELS[MEDIAN_LINE.key]


@pytest.mark.parametrize(
    ("model", "line", "score"), [(NEAREST_MEAN, "boundary", "Mistakes"), (MEDIAN_LINE, "fit", "R²")]
)
def test_it_is_chosen_stepped_drawn_and_saved(app, model, line, score):
    app.pick(app.workspace.sidebar.model.more, model.title)
    app.canvas.setFocus()
    app.keys("Right", "Right")
    assert (app.document.model, app.frame.step) == (model, 2)
    app.keys("End")
    assert app.status == "Converged"
    assert score in app.readout and len(marks(app.canvas, line)[0].a)
    for tab in app.tabs:
        assert app.tab(tab).isVisible()
    app.keys("L", "Q")
    app.click((1, 1))
    assert "f(x)" in app.page
    assert decode(encode(app.session.scene)) == app.session.scene


def test_the_command_trains_it(capsys):
    assert main(["train", "example:three-points", "--model", "nearest-mean", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["weights"], result["bias"]) == (approx([2.5, 2]), approx(-9.625))


def test_a_subclass_of_a_learner_keeps_its_narrator():
    class Mine(Perceptron):
        pass

    usual = three_points("perceptron")
    mine = replace(PERCEPTRON, methods=(replace(PERCEPTRON.methods[0], learner=Mine),))
    told = [list(unfolded(explain(frame(d, 2), None))) for d in (usual.with_model(mine), usual)]
    assert told[0] == told[1]
    bare = replace(PERCEPTRON, methods=(Method(Mine, "primal"),))
    assert frame(usual.with_model(bare)).moment.weights.w == approx([1, 1])


def test_a_key_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="svm"):
        register(replace(NEAREST_MEAN, key="svm"))
