"""The few numbers that are always in sight, and a pinned result's scores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from playground.core.frame import Frame, Moment
from playground.core.learners.perceptron import PerceptronState, Pocket
from playground.core.outcome import Status
from playground.core.parts import Pair
from playground.core.scores import ClassScores, FitScores
from playground.core.settings import Model
from playground.explain.digits import ALL_DIGITS, faithful_digits
from playground.explain.names import loss_formula, objective_name, status_name
from playground.explain.numbers import UNKNOWN, number, percent, vector
from playground.i18n import tr, tr_count


@dataclass(frozen=True)
class Reading:
    label: str
    value: str
    tip: str


def readout(frame: Frame, pair: Pair | None) -> tuple[Reading, ...]:
    moment, document = frame.of_pair(pair), frame.document
    if frame.is_overview(pair) and frame.has_answer:
        return (*_overview(frame), *_test_score(frame))
    if not moment.has_answer:
        return tuple(Reading(name, UNKNOWN, tr("This run has no answer.")) for name in "wb")
    objective = Reading(objective_name(document), number(moment.objective), loss_formula(document))
    own = _OWN_READINGS[document.model](frame, moment) if document.model in _OWN_READINGS else ()
    return (*_weights(moment), objective, *_mistakes(frame), *own, *_test_score(frame))


def _overview(frame: Frame) -> Iterator[Reading]:
    """Many classes have no one w or b."""
    tip = tr("Each pair of classes has its own w and b. Choose a pair to see them.")
    yield Reading(tr("Pairs"), str(len(frame.moments)), tip)
    yield from _mistakes(frame)
    if frame.document.model is Model.SVM:
        yield _support(len(frame.support_rows))


def _weights(moment: Moment) -> Iterator[Reading]:
    weights = moment.weights
    if weights is None:
        yield Reading(
            "b", number(moment.bias), tr("The bias. With a kernel, the α stand in for w.")
        )
        return
    digits = faithful_digits(moment, 7) or ALL_DIGITS if len(weights.w) <= 24 else 7
    w = vector(weights.listed, most=3) if len(weights.w) > 1 else number(weights.listed[0])
    in_full = vector(weights.listed, digits, most=24)
    yield Reading("w", w, tr("The weights, in the data's own units: {w}", w=in_full))
    bias = tr("The bias, in the data's own units: {b}", b=number(weights.b, digits))
    yield Reading("b", number(weights.b), bias)


def _mistakes(frame: Frame) -> Iterator[Reading]:
    scores = frame.scores()
    if isinstance(scores, ClassScores):
        tip = tr("Training points on the wrong side of the boundary, or on it.")
        if len(frame.moments) > 1:
            tip = tr("Training points that the vote of all the pairs gets wrong.")
        count = tr("{part} of {whole}", part=f"{scores.mistakes:,}", whole=f"{scores.total:,}")
        yield Reading(tr("Mistakes"), count, tip)


def _perceptron(frame: Frame, moment: Moment) -> Iterator[Reading]:
    state, end = moment.state, moment.part.timeline.stop
    if isinstance(moment.learner, Pocket):
        tip = tr("The mistakes of the latest weights. The other readings are the pocket's.")
        yield Reading(tr("Latest"), f"{np.count_nonzero(state.wrong):,}", tip)
    elif isinstance(state, PerceptronState) and end and end.status is not Status.CONVERGED:
        best = moment.learner.hyperplane(state.best).weights
        tip = tr(
            "The fewest mistakes so far came at step {step}, with w = {w} and b = {b}.",
            step=f"{state.best.t:,}",
            w=vector(best.w),
            b=number(best.b),
        )
        yield Reading(tr("Best so far"), f"{state.best.mistakes:,}", tip)


def _regression(frame: Frame, moment: Moment) -> Iterator[Reading]:
    scores = frame.scores()
    if isinstance(scores, FitScores):
        tip = tr("The share of the variance of y that the fit explains. 1 is a perfect fit.")
        yield Reading("R²", _r2(scores), tip)


def _svm(frame: Frame, moment: Moment) -> Iterator[Reading]:
    yield _support(int(np.count_nonzero(moment.state.alpha > 0)))


def _support(count: int) -> Reading:
    tip = tr("The points with α > 0. They alone decide f.")
    return Reading(tr("Support vectors"), f"{count:,}", tip)


_OWN_READINGS: dict[Model, Callable[[Frame, Moment], Iterator[Reading]]] = {
    Model.PERCEPTRON: _perceptron,
    Model.REGRESSION: _regression,
    Model.SVM: _svm,
}


def _test_score(frame: Frame) -> Iterator[Reading]:
    match frame.scores(test=True):
        case ClassScores() as scores:
            tip = tr("The share of the held-out points that get the right class.")
            yield Reading(tr("Test"), percent(scores.accuracy), tip)
        case FitScores() as scores:
            yield Reading(tr("Test R²"), _r2(scores), tr("R² on the held-out points."))


def _r2(scores: FitScores) -> str:
    return UNKNOWN if scores.r2 is None else number(round(scores.r2, 12))


def score_line(frame: Frame) -> str:
    """Such as "2 mistakes, margin 1.41". The margin is 1/‖w‖: from the boundary to one side."""
    scores, moment = frame.scores(), frame.moment
    if scores is None:
        return status_name(frame.status) if frame.status else UNKNOWN
    if isinstance(scores, FitScores):
        parts = [tr("loss {loss}", loss=number(moment.objective, 3)), f"R² {_r2(scores)}"]
    else:
        parts = [tr_count("{n} mistake", "{n} mistakes", scores.mistakes)]
    if frame.document.model is Model.SVM and len(frame.moments) == 1:
        width = moment.learner.width(moment.state)
        parts += [tr("margin {margin}", margin=number(width / 2, 3))] if width else []
    match frame.scores(test=True):
        case ClassScores() as test:
            parts.append(tr("test {score}", score=percent(test.accuracy)))
        case FitScores() as test:
            parts.append(tr("test R² {score}", score=_r2(test)))
    return ", ".join(parts)
