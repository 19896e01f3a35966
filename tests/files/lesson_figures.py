"""Every number in each shipped slide, in reading order, as the core works it out.

Each function takes a lesson's slides and yields a list for each. A literal is a constant of the
theory, or names a point; what a slide claims in words is asserted on the way.
"""

from dataclasses import replace

import numpy as np
import pytest

from playground.core.document import Pick
from playground.core.run import frame_at
from playground.core.work import finish
from playground.files.examples import example
from playground.models.svm import SVM
from tests.helpers import configured, frame, moments


def shown(result):
    """The frame of a scene or a pin."""
    return finish(frame_at(result.document, result.step, result.solved))


def both(slide):
    return shown(slide.scene), shown(slide.revealed)


def pinned(slide):
    return shown(slide.scene.view.pins[0])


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


def perceptron(slides):
    slides = iter(slides)
    now = shown((slide := next(slides)).scene)
    probe = slide.scene.view.probe
    yield [*line(now), *probe, *now.moment.function(np.array([probe]))]

    next(slides)
    yield []

    now = shown(next(slides).scene)
    f, norm = now.moment.outputs[4], np.linalg.norm(now.moment.weights.w)
    yield [5, f, norm, f / norm]

    now = shown(next(slides).scene)
    yield [*ids(now, now.wrong), *-margins(now)[now.wrong], loss(now)]

    now, then = both(next(slides))
    points = now.document.data.values
    assert now.wrong.all()
    yield [now.document.settings.rate, *used(then), *points[0], *line(then)]

    now, then = both(next(slides))
    assert then.wrong[2]
    yield [*line(now), *points.flat, *used(then), margins(now)[2], *line(then)]

    now, then = both(next(slides))
    yield [now.step, *line(now), *ids(now, now.wrong), loss(now), loss(then), *line(then)]

    now, then = both(next(slides))
    order = [step.used_rows[0] + 1 for step in moments(now.document)[now.step :]]
    yield [*line(now), *order, then.step, *line(then)]

    pin, then = pinned(slide := next(slides)), shown(slide.revealed)
    rates = pin.document.settings.rate, then.document.settings.rate
    yield [rates[0], pin.step, rates[1], then.step, *line(then)]

    now, then = both(next(slides))
    assert used(frame(now.document, now.step + 1)) == [2]
    yield [now.step, *ids(now, now.wrong), then.step, *line(then)]

    yield [*shown(next(slides).scene).moment.alphas]

    now = shown(next(slides).scene)
    novikoff = now.moment.stop.evidence
    yield [novikoff.radius, novikoff.margin, novikoff.bound, now.step]

    _, then = both(next(slides))
    assert frame(then.document).status == "inseparable"
    assert frame(configured(then.document, method="dual", kernel="poly")).status == "converged"
    yield [then.step, *line(then)]

    pin, now = pinned(slide := next(slides)), shown(slide.scene)
    yield [pin.step, pin.scores().mistakes, now.scores().mistakes]

    now = shown(next(slides).scene)
    train, test = now.scores(), now.scores(test=True)
    features = len(now.document.features)
    yield [features, train.total, 100 * train.accuracy, test.total, 100 * test.accuracy]


def regression(slides):
    slides = iter(slides)
    now = shown((slide := next(slides)).scene)
    x, y = now.document.data.values.T
    at = slide.scene.view.probe[0]
    yield [*line(now), at, *now.moment.function(np.array([[at]]))]

    yield [*abs(shown(next(slides).scene).moment.outputs - y)]

    now = shown(next(slides).scene)
    yield [np.square(now.moment.outputs - y).sum(), len(y), loss(now)]

    _, then = both(slide := next(slides))
    guess = slide.scene.view.line.weights(then.document)
    assert abs(then.moment.outputs - y).min() > 0.1
    yield [np.mean(np.square(guess.w * x + guess.b - y)) / 2, *line(then), loss(then)]

    sums = (x - x.mean()) @ (y - y.mean()), np.square(x - x.mean()).sum()
    assert line(shown(next(slides).scene))[0] == pytest.approx(sums[0] / sums[1])
    yield [*sums, x.mean(), y.mean()]

    now, then = both(next(slides))
    slow, sums = now.document.settings.rate, len(y) * then.moment.state.gradient
    yield [slow, *sums, *line(then), loss(now), loss(then)]

    now = shown(next(slides).scene)
    yield [now.step, frame(now.document).step]

    now, then = both(next(slides))
    limit = now.moment.learner.rate_limit
    yield [slow, now.document.settings.rate, then.step, loss(now), loss(then), limit]

    _, then = both(next(slides))
    yield [then.document.settings.rate, then.step, *line(then)]

    pin, then = pinned(slide := next(slides)), shown(slide.revealed)
    yield [len(pin.document.data), line(pin)[0], len(then.document.data), line(then)[0]]

    first, (_, then) = frame(example("anscombe-1").scene().document), both(next(slides))
    yield [*line(first), first.scores().r2, *line(then), then.scores().r2]

    pin, now = pinned(slide := next(slides)), shown(slide.scene)
    yield [pin.scores().mse, now.document.settings.degree, now.scores().mse]

    pin, then = pinned(slide := next(slides)), shown(slide.revealed)
    train, test = pin.scores(), pin.scores(test=True)
    after = then.document.settings.degree, then.scores().mse, then.scores(test=True).mse
    yield [train.total, test.total, train.mse, test.mse, *after]

    now = shown(next(slides).scene)
    yield [now.scores().total, now.scores().r2]

    _, then = both(next(slides))
    assert np.corrcoef(then.document.data.values.T)[0, 1] > 0.8
    yield [*then.moment.weights.w, *then.moment.weights.w * then.moment.part.X.std(axis=0)]


def svm(slides):
    slides = iter(slides)
    _, then = both(slide := next(slides))
    pins = [shown(pin) for pin in slide.scene.view.pins]
    assert len({tuple(line(pin)) for pin in pins}) == len(pins)
    assert all(0 < margins(pin).min() / np.hypot(*line(pin)[:2]) < 0.4 for pin in pins)
    yield [width(then)]

    now = shown((slide := next(slides)).scene)
    hand = slide.scene.view.line.weights(now.document)
    least = (now.moment.part.y * (now.moment.part.X @ hand.w + hand.b)).min()
    yield [*hand.w, hand.b, least, least / np.linalg.norm(hand.w)]

    now = shown(next(slides).scene)
    yield [margins(now).min(), *line(now), width(now)]

    pin, now = pinned(slide := next(slides)), shown(slide.scene)
    assert margins(pin).min() >= 1
    yield [np.square(pin.moment.weights.w).sum() / 2, primal(now)]

    yield [*shown(next(slides).scene).moment.alphas]

    yield [loss(shown(next(slides).scene))]

    now, then = both(next(slides))
    assert primal(then) == pytest.approx(loss(then), abs=1e-4)
    yield [now.step, loss(now), primal(now), loss(then)]

    _, then = both(next(slides))
    yield [*ids(then, then.support_rows), *then.moment.alphas, *line(then)]

    now = shown(next(slides).scene)
    yield [len(now.document.data), len(now.support_rows)]

    now, then = both(next(slides))
    (i, j), y = then.moment.used_rows, now.moment.part.y
    errors = now.moment.outputs - y
    top, alphas = y[j] * (errors[i] - errors[j]), then.moment.alphas
    assert (top, alphas[i]) == (then.moment.state.move.curvature, alphas[j])
    yield [*used(then), top, alphas[j], *then.moment.weights.w]

    now, then = both(next(slides))
    last = frame(now.document)
    assert margins(now)[3] > 1
    pairs = enumerate([(3, 5), (1, 5)], 1)
    quicker = replace(now.document, picks=tuple(Pick(SVM.key, (0, 1), *p) for p in pairs))
    assert frame(quicker).step < last.step
    alphas = now.moment.alphas[3], then.moment.alphas[3]
    yield [now.step, 4, *alphas, loss(now), loss(then), last.step, loss(last)]

    now = shown(next(slides).scene)
    yield [now.document.settings.C, len(now.support_rows), now.wrong[now.support_rows].sum()]

    results = pinned(slide := next(slides)), shown(slide.revealed)
    yield [n for r in results for n in (r.document.settings.C, width(r), len(r.support_rows))]

    now = shown(next(slides).scene)
    straight = frame(configured(now.document, kernel="linear", method="exact"))
    yield [straight.scores().mistakes, now.scores().mistakes]

    _, then = both(next(slides))
    data = then.document.data
    assert (data.labels[83], then.predicted[83]) == (1, 2)
    yield [*data.values.shape, *ids(then, then.wrong)]
