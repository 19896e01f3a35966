"""The few numbers that are always in sight, and a pinned result's scores."""

from collections.abc import Iterator

from playground.core.arrays import Ints
from playground.core.frame import Frame, Moment
from playground.core.parts import Pair
from playground.core.scores import ClassScores, FitScores
from playground.explain.columns import Indicator
from playground.explain.digits import ALL_DIGITS, faithful_digits
from playground.explain.names import status_name
from playground.explain.narrators import narrator
from playground.explain.notation import Notation
from playground.explain.numbers import UNKNOWN, fractions, number, percent, vector
from playground.explain.working import suits_fractions
from playground.i18n import tr, tr_count


def readout(frame: Frame, pair: Pair | None) -> tuple[Indicator, ...]:
    moment, document = frame.of_pair(pair), frame.document
    if frame.is_overview(pair) and frame.has_answer:
        return (*_overview(frame), *_test_score(frame))
    if not moment.has_answer:
        return tuple(Indicator(name, UNKNOWN, tr("This run has no answer.")) for name in "wb")
    story = narrator(moment, document)
    with fractions(suits_fractions(moment)):
        weights, objective = list(_weights(moment)), number(moment.objective)
    return (
        *weights,
        Indicator(story.objective_name(), objective, story.objective_formula()),
        *_mistakes(frame),
        *_r_squared(frame),
        *_support(frame, moment.support_rows),
        *story.indicators(),
        *_test_score(frame),
    )


def _overview(frame: Frame) -> Iterator[Indicator]:
    """Many classes have no one w or b."""
    tip = tr("Each pair of classes has its own w and b. Choose a pair to see them.")
    yield Indicator(tr("Pairs"), str(len(frame.moments)), tip)
    yield from _mistakes(frame)
    yield from _support(frame, frame.support_rows)


def _weights(moment: Moment) -> Iterator[Indicator]:
    weights, notation = moment.weights, Notation(moment.learner.settings)
    if weights is None:
        yield Indicator(
            "b", number(moment.bias), tr("The bias. With a kernel, the α stand in for w.")
        )
        return
    digits = faithful_digits(moment, 7) or ALL_DIGITS if len(weights.w) <= 24 else 7
    listed = notation.w(weights.listed, weights.b)
    w = vector(listed, most=3) if len(listed) > 1 else number(listed[0])
    in_full = vector(listed, digits, most=24)
    yield Indicator("w", w, tr("The weights, in the data's own units: {w}", w=in_full))
    if notation.b_apart:
        bias = tr("The bias, in the data's own units: {b}", b=number(weights.b, digits))
        yield Indicator("b", number(weights.b), bias)


def _mistakes(frame: Frame) -> Iterator[Indicator]:
    scores = frame.scores()
    if isinstance(scores, ClassScores):
        tip = tr("Training points on the wrong side of the boundary, or on it.")
        if frame.document.settings.tie:
            tip = tr("Training points that get the wrong class.")
        if len(frame.moments) > 1:
            tip = tr("Training points that the vote of all the pairs gets wrong.")
        count = tr("{part} of {whole}", part=f"{scores.mistakes:,}", whole=f"{scores.total:,}")
        yield Indicator(tr("Mistakes"), count, tip)


def _r_squared(frame: Frame) -> Iterator[Indicator]:
    scores = None if frame.document.classifies else frame.scores()
    if isinstance(scores, FitScores):
        tip = tr("The share of the variance of y that the fit explains. 1 is a perfect fit.")
        yield Indicator("R²", _r2(scores), tip)


def _support(frame: Frame, rows: Ints) -> Iterator[Indicator]:
    if frame.moment.has_support:
        tip = tr("The points with α > 0. They alone decide f.")
        yield Indicator(tr("Support vectors"), f"{len(rows):,}", tip)


def _test_score(frame: Frame) -> Iterator[Indicator]:
    match frame.scores(test=True):
        case ClassScores() as scores:
            tip = tr("The share of the held-out points that get the right class.")
            yield Indicator(tr("Test"), percent(scores.accuracy), tip)
        case FitScores() as scores:
            yield Indicator(tr("Test R²"), _r2(scores), tr("R² on the held-out points."))


def _r2(scores: FitScores) -> str:
    return UNKNOWN if scores.r2 is None else number(round(scores.r2, 12))


def score_line(frame: Frame) -> str:
    """Such as "2 mistakes, margin 1.41"."""
    scores, moment = frame.scores(), frame.moment
    if scores is None:
        return status_name(frame.status) if frame.status else UNKNOWN
    if isinstance(scores, FitScores):
        parts = [tr("loss {loss}", loss=number(moment.objective, 3)), f"R² {_r2(scores)}"]
    else:
        parts = [tr_count("{n} mistake", "{n} mistakes", scores.mistakes)]
    if len(frame.moments) == 1:
        parts += narrator(moment, frame.document).score_phrases()
    match frame.scores(test=True):
        case ClassScores() as test:
            parts.append(tr("test {score}", score=percent(test.accuracy)))
        case FitScores() as test:
            parts.append(tr("test R² {score}", score=_r2(test)))
    return ", ".join(parts)
