"""The near relatives and the terms, in the window."""

import math

import numpy as np
import pytest
from pytest import approx

from playground.models import MAIN_MODELS, MODELS
from playground.models.regression.penalty_diagram import Bowl
from tests.driver import marks
from tests.helpers import blobs, end, labelled, regression, xor


@pytest.mark.parametrize("model", [m for m in MODELS.values() if m not in MAIN_MODELS], ids=str)
def test_a_relative_is_chosen_stepped_and_dragged(app, model):
    app.open(labelled(*blobs(0, 20)))
    app.pick(app.workspace.sidebar.model.more, model.title)
    app.canvas.setFocus()
    app.keys("Right", "Right")
    assert (app.document.model, app.frame.step) == (model, 2)
    app.keys("End")
    before = app.frame.moment.bias
    app.drag(app.document.data.values[0], app.document.data.values[0] + 1)
    assert app.status.startswith("Converged") and app.frame.moment.bias != before
    for tab in app.tabs:
        assert app.tab(tab).isVisible()


@pytest.mark.parametrize(
    "document",
    [
        labelled(*blobs(0, 20), method="hinge"),
        regression(*blobs(0, 20), method="coordinate", lasso=0.1),
        labelled(*blobs(0, 21, classes=3), "logistic", ridge=1, threshold=0.7, expand=2),
        labelled(*blobs(0, 20, gap=0.1), "perceptron", method="pocket", expand=2, max_steps=30),
    ],
    ids=["hinge", "lasso", "three classes with terms", "pocket with terms"],
)
def test_every_view_draws_every_stage(app, document):
    app.open(document)
    for key in ("Home", "Right", "End"):
        app.canvas.setFocus()
        app.keys(key)
        for tab in app.tabs:
            assert app.tab(tab).isVisible()


def test_the_boundary_is_where_p_is_the_threshold(app):
    app.open(labelled(*blobs(0), "logistic"))
    app.keys("End")
    app.type_in(app.field("threshold").edit, "0.8")
    (boundary,) = marks(app.canvas, "boundary")
    assert app.frame.moment.function(boundary.a) == approx(math.log(4))


def test_the_threshold_slides_evenly(app):
    app.open(labelled(*blobs(0), "logistic"))
    app.field("threshold").slider.setFocus()
    app.keys("Right")
    assert app.document.settings.threshold == 0.51


def test_the_tube_is_epsilon_from_the_fit(app):
    app.open(regression([0, 1, 2], [0, 2, 4], "svr", epsilon=0.5, C=10))
    app.keys("End")
    ((ring,),) = (tube.rings for tube in marks(app.canvas, "ε-tube"))
    assert np.abs(1.5 * ring[:, 0] + 0.5 - ring[:, 1]) == approx(0.5)


@pytest.mark.parametrize("model", ["perceptron", "logistic", "least-squares"])
def test_the_points_in_the_loss_view_add_up_to_the_models_loss(app, model):
    app.open(labelled(*blobs(0, 20), model))
    app.keys("Right", "Right")
    (plot,) = app.tab("loss").plots[:1]
    total = plot.picture.targets.a[:, 1].sum() / (1 if model == "perceptron" else 20)
    assert total == approx(app.frame.moment.objective)


def test_a_switch_lets_the_perceptron_learn_xor_and_lift_shows_the_plane(app):
    app.open(xor("perceptron"))
    data = app.workspace.sidebar.data
    assert not data.terms.isVisible()
    app.unfold(data.form.more)
    app.press(next(switch for switch in data.terms.switches if switch.text() == "x₁x₂"))
    app.canvas.setFocus()
    app.keys("End")
    assert app.status.startswith("Converged") and app.document.input_count == 3
    (plot,) = app.tab("lift").plots[:1]
    assert "φ(x)" in plot.picture.title and len(marks(plot, "boundary")[0].rings[0]) >= 3
    app.press(next(switch for switch in data.terms.switches if switch.text() == "x₁x₂"))
    assert app.document == xor("perceptron")


def test_a_kernel_is_set_beside_its_terms(app):
    app.open(xor("svm", kernel="poly", degree=2, gamma=1))
    data = app.workspace.sidebar.data
    app.unfold(data.form.more)
    app.press(data.terms.write_out)
    (pinned,) = app.session.view_state.pins
    assert app.frame.moment.weights.w == approx([0, 0, 0, -(0.5**0.5), 0])
    assert app.frame.moment.f == approx(pinned.moment.f)


@pytest.mark.parametrize("strength", [0.02, 0.3, 1, 50])
def test_the_diamond_and_the_circle_touch_at_the_models_answers(strength):
    X = blobs(0, 20)[0]
    y = X @ [1, 0.2] + np.cos(np.arange(20))
    bowl = Bowl(X, y, True)
    for name, touching in (("lasso", bowl.lasso_at), ("ridge", bowl.ridge_at)):
        w = end(regression(X, y, method="exact", **{name: strength})).weights.w
        assert touching(bowl.height(w)) == approx(w, abs=1e-5)
