"""Every number in each shipped slide, in reading order, as the core works it out.

Each function takes a lesson's slides by their titles, and yields each slide that has numbers with
a list of them. A literal is a constant of the theory, or names a point; what a slide claims in
words is asserted on the way.
"""

import numpy as np
import pytest

from playground.core.run import frame_at
from playground.core.work import finish
from playground.files.experiments import conduct
from playground.models.svm import SVM
from playground.pictures.diagrams.loss import MarginLoss
from tests.helpers import configured, frame, moments


def shown(result):
    """The frame of a scene or a pin."""
    return finish(frame_at(result.document, result.step, result.solved))


def both(slide):
    return shown(slide.scene), shown(slide.revealed)


def pinned(slide):
    return [shown(pin) for pin in slide.scene.view.pins]


def study(slide):
    return finish(conduct(slide.scene))


def line(frame):
    return [*frame.moment.weights.w, frame.moment.weights.b]


def loss(frame):
    return frame.moment.objective


def ids(frame, rows):
    return frame.document.data.ids[rows].tolist()


def used(frame):
    return ids(frame, frame.moment.used_rows)


def margins(frame):
    return frame.moment.part.y * frame.moment.outputs


def width(frame):
    return frame.moment.learner.width(frame.moment.state)


def primal(frame):
    return frame.moment.learner.primal(frame.moment.state)


def perceptron(at):
    slide = at["Learning from mistakes"]
    then = shown(slide.revealed)
    assert not then.wrong.any()
    yield slide, [then.step]

    now = shown((slide := at["Input, model, output"]).scene)
    probe = slide.scene.view.probe
    yield slide, [*line(now), *probe, *now.moment.function(np.array([probe]))]

    now = shown((slide := at["Distance to the boundary"]).scene)
    probe = slide.scene.view.probe
    (f,), norm = now.moment.function(np.array([probe])), np.linalg.norm(now.moment.weights.w)
    yield slide, [*probe, f, norm, f / norm]

    now = shown((slide := at["A loss made of mistakes"]).scene)
    yield slide, [*ids(now, now.wrong), *-margins(now)[now.wrong], loss(now)]

    now, then = both(slide := at["The update"])
    points = now.document.data.values
    assert now.wrong.all()
    yield slide, [now.document.settings.rate, *used(then), *points[0], *line(then)]

    yield (slide := at["Your turn"]), line(shown(slide.scene))

    now, then = both(slide := at["Does every update help?"])
    yield slide, [now.step, *line(now), *ids(now, now.wrong), loss(now), loss(then), *line(then)]

    now, then = both(slide := at["On to the end"])
    order = [step.used_rows[0] + 1 for step in moments(now.document)[now.step :]]
    yield slide, [*line(now), *points.flat, *order, then.step, *line(then)]

    (pin,), then = pinned(slide := at["Does the rate matter?"]), shown(slide.revealed)
    rates = pin.document.settings.rate, then.document.settings.rate
    assert line(then) == pytest.approx(rates[1] * np.array(line(pin)))
    yield slide, [rates[0], pin.step, rates[1], then.step, *line(then)]

    now, then = both(slide := at["Does the order matter?"])
    assert used(frame(now.document, now.step + 1)) == [2]
    yield slide, [now.step, *ids(now, now.wrong), then.step, *line(then)]

    yield (slide := at["The dual form"]), [*shown(slide.scene).moment.alphas]

    now = shown((slide := at["Why it must stop"]).scene)
    novikoff = now.moment.stop.evidence
    yield slide, [novikoff.radius, novikoff.margin, novikoff.bound, now.step]

    _, then = both(slide := at["XOR"])
    assert frame(then.document).status == "inseparable"
    yield slide, [then.step, *line(then)]

    (pin,), now = pinned(slide := at["Noise and the pocket"]), shown(slide.scene)
    yield slide, [now.step, now.scores().mistakes, pin.scores().mistakes]

    now = shown((slide := at["Beyond the plane"]).scene)
    train, test = now.scores(), now.scores(test=True)
    features = len(now.document.features)
    yield slide, [features, 100 * train.accuracy, train.total, 100 * test.accuracy, test.total]


def regression(at):
    now = shown((slide := at["Predicting a number"]).scene)
    x, y = now.document.data.values.T
    place = slide.scene.view.probe[0]
    yield slide, [*line(now), place, *now.moment.function(np.array([[place]]))]

    yield (slide := at["Residuals are vertical"]), [*shown(slide.scene).moment.outputs - y]

    now = shown((slide := at["The squared loss"]).scene)
    yield slide, [np.square(now.moment.outputs - y).sum(), len(y), loss(now)]

    now, then = both(slide := at["The best line"])
    assert abs(then.moment.outputs - y).min() > 0.1
    yield slide, [loss(now), *line(then), loss(then)]

    sums = (x - x.mean()) @ (y - y.mean()), np.square(x - x.mean()).sum()
    slide = at["The closed form"]
    assert line(shown(slide.scene))[0] == pytest.approx(sums[0] / sums[1])
    yield slide, [*sums, x.mean(), y.mean()]

    now, then = both(slide := at["Gradient descent"])
    slow, sums = now.document.settings.rate, len(y) * then.moment.state.gradient
    yield slide, [slow, *sums, *line(then), loss(now), loss(then)]

    now = shown((slide := at["Your turn"]).scene)
    yield slide, [*line(now), now.document.settings.rate]

    now = shown((slide := at["Descent on the contours"]).scene)
    yield slide, [now.step, frame(now.document).step]

    now, then = both(slide := at["A bigger step"])
    limit = now.moment.learner.rate_limit
    yield slide, [slow, now.document.settings.rate, then.step, loss(now), loss(then), limit]

    _, then = both(slide := at["Standardising"])
    yield slide, [then.document.settings.rate, then.step, *line(then)]

    (pin,), (now, then) = pinned(slide := at["An outlier"]), both(slide)
    assert line(now) == pytest.approx(line(pin), abs=0.005)
    yield slide, [len(pin.document.data), line(pin)[0], len(then.document.data), line(then)[0]]

    slide = at["Anscombe's quartet"]
    fits = [[*line(pin), pin.scores().r2] for pin in pinned(slide)]
    assert np.round(fits, 2).tolist() == [np.round(fits[0], 2).tolist()] * 4
    yield slide, fits[0]

    now = shown((slide := at["Bending the line"]).scene)
    straight = frame(configured(now.document, degree=1))
    yield slide, [loss(straight), now.document.settings.degree, loss(now)]

    now = shown((slide := at["Several features"]).scene)
    yield slide, [now.scores().total, now.scores().r2]

    _, then = both(slide := at["Is a large weight important?"])
    assert np.corrcoef(then.document.data.values.T)[0, 1] > 0.8
    w = then.moment.weights.w
    yield slide, [*w, *w * then.moment.part.X.std(axis=0)]


def margins_lesson(at):
    pins, (_, then) = pinned(slide := at["Many lines separate"]), both(slide)
    assert len({tuple(line(pin)) for pin in pins}) == len(pins)
    assert all(0 < margins(pin).min() / np.hypot(*line(pin)[:2]) < 0.4 for pin in pins)
    yield slide, [width(then)]

    now = shown((slide := at["Two kinds of margin"]).scene)
    hand = slide.scene.view.line.weights(now.document)
    least = (now.moment.part.y * (now.moment.part.X @ hand.w + hand.b)).min()
    yield slide, [*hand.w, hand.b, least, least / np.linalg.norm(hand.w)]

    now = shown((slide := at["The width of the street"]).scene)
    yield slide, [margins(now).min(), *now.moment.weights.w, width(now)]

    yield (slide := at["The primal problem"]), [primal(shown(slide.scene))]

    _, then = both(slide := at["Support vectors"])
    yield slide, [*ids(then, then.support_rows), *line(then)]

    now = shown((slide := at["The rest do not matter"]).scene)
    yield slide, [len(now.document.data), len(now.support_rows)]

    now = shown((slide := at["Slack: the soft margin"]).scene)
    short = margins(now) < 1 - 1e-9
    figures = [*ids(now, short), *margins(now)[short], *1 - margins(now)[short]]
    yield slide, [now.document.settings.C, *figures]

    pins = pinned(slide := at["What C does"])
    assert pins[0].document == slide.scene.document
    yield (
        slide,
        [n for p in pins for n in (p.document.settings.C, width(p) / 2, len(p.support_rows))],
    )


def dual(at):
    yield (slide := at["The Lagrangian"]), [*shown(slide.scene).moment.alphas]

    best = frame((slide := at["The dual problem"]).scene.document)
    assert primal(best) == pytest.approx(loss(best))
    yield slide, [loss(best)]

    now, then = both(slide := at["The duality gap"])
    assert primal(then) == pytest.approx(loss(then), abs=1e-4)
    yield slide, [now.step, loss(now), primal(now), loss(then)]

    now = shown((slide := at["Three kinds of point"]).scene)
    alphas, C = now.moment.alphas, now.document.settings.C
    assert alphas.min() == 0 and alphas.max() == C and len(set(alphas)) > 2
    yield slide, [C]

    now, then = both(slide := at["SMO: two at a time"])
    (i, j), y = then.moment.used_rows, now.moment.part.y
    errors, alphas = now.moment.outputs - y, then.moment.alphas
    fraction = y[j] * (errors[i] - errors[j]), then.moment.state.move.curvature
    assert alphas[i] == alphas[j]
    yield slide, [*used(then), *fraction, alphas[j], *then.moment.weights.w]

    now, then = both(slide := at["A push that must go"])
    assert margins(now)[3] > 1
    alphas = now.moment.alphas[3], then.moment.alphas[3]
    yield slide, [now.step, 4, *alphas, loss(now), loss(then)]

    now = shown((slide := at["Clipping"]).scene)
    yield slide, [now.document.settings.C, now.moment.state.move.unclipped, now.moment.alphas.max()]

    last = frame((slide := at["Summary"]).scene.document)
    yield slide, [last.step, *last.moment.alphas]


def kernels(at):
    scores = shown((slide := at["No line will do"]).scene).scores()
    yield slide, [scores.mistakes, scores.total]

    yield (slide := at["Lift the points"]), [shown(slide.scene).scores().mistakes]

    now = shown((slide := at["The kernel trick"]).scene)
    settings, X = now.document.settings, now.document.data.values
    K = (settings.gamma * X @ X.T + settings.coef0) ** settings.degree
    yield slide, [*set(K.diagonal()), *set(K[~np.eye(4, dtype=bool)])]

    _, then = both(slide := at["XOR, solved"])
    assert then.moment.function(np.array([(2.0, 3.0), (0, 5)])) == pytest.approx([-6, 0])
    yield slide, [*set(then.moment.alphas.round(9))]

    wide, (_, then) = shown(at["The RBF kernel"].scene), both(slide := at["Too narrow"])
    first, second = (
        [one.document.settings.gamma, one.scores().mistakes, one.scores(test=True).mistakes]
        for one in (wide, then)
    )
    yield slide, [*first, wide.scores(test=True).total, *second]

    _, then = both(slide := at["More than two classes"])
    data = then.document.data
    assert (data.labels[83], then.predicted[83]) == (1, 2)
    yield slide, [*data.values.shape, *ids(then, then.wrong)]


def losses(at):
    now = shown((slide := at["The hinge loss"]).scene)
    yield slide, [now.scores().total, len(now.support_rows)]

    yield at["The log loss"], [*MarginLoss.LOG.of(np.zeros(1))]

    now = shown((slide := at["From f to a probability"]).scene)
    probe = slide.scene.view.probe
    yield slide, [*probe, *100 / (1 + np.exp(-now.moment.function(np.array([probe]))))]

    _, then = both(slide := at["Too right"])
    yield slide, [then.scores().mistakes, frame(then.document.with_model(SVM)).scores().mistakes]

    (pin,), then = pinned(slide := at["Regression has a choice too"]), shown(slide.revealed)
    clean = frame(pin.document.with_data(pin.document.data.without([11])))
    yield slide, [line(clean)[0], line(pin)[0], line(then)[0]]

    now = shown((slide := at["The other half: the penalty"]).scene)
    w = now.moment.weights.w
    yield slide, [now.document.settings.lasso, (w == 0).sum(), len(w)]


def choosing(at):
    cubic, wild = pinned(slide := at["Keep some points out"])
    train, test = cubic.scores(), cubic.scores(test=True)
    after = wild.document.settings.degree, loss(wild), wild.scores(test=True).mse
    assert (loss(cubic), loss(wild)) == pytest.approx((train.mse, wild.scores().mse))
    yield slide, [train.total, test.total, train.mse, test.mse, *after]

    stiff = study(slide := at["Too stiff: bias"])
    yield slide, [stiff.experiment.recipe.size, stiff.runs, stiff.squared_bias]

    supple = study(slide := at["Too supple: variance"])
    assert stiff.variance < stiff.squared_bias < supple.variance
    yield slide, [slide.scene.document.settings.degree]

    sweep = study(slide := at["Cross-validation"])
    (training, validation), degree = sweep.errors, sweep.combinations[sweep.best]["degree"]
    assert (np.diff(training) < 0).all() and min(validation[[0, -1]]) > 3 * validation.min()
    yield slide, [sweep.fold_count, degree, validation.min()]

    chosen = shown((slide := at["Summary"]).scene)
    assert chosen.document == configured(sweep.document, degree=degree)
    yield slide, [chosen.scores(test=True).mse]

    now = shown((slide := at["Regularisation"]).scene)
    settings, errors = now.document.settings, (one.scores(test=True).mse for one in (wild, now))
    yield slide, [settings.degree, settings.ridge, *errors]

    grid = study(slide := at["Two settings at once"])
    yield slide, [len(grid.combinations), grid.fold_count, grid.runs]


FIGURES = {
    "perceptron": perceptron,
    "regression": regression,
    "margins": margins_lesson,
    "dual": dual,
    "kernels": kernels,
    "losses": losses,
    "choosing": choosing,
}
