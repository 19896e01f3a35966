"""A line that was fitted by hand, beside the best possible."""

import math
from collections.abc import Callable

import numpy as np

from playground.core.frame import Frame, Moment
from playground.core.functions import Weights
from playground.core.hand_fit import HandFit
from playground.core.learners.perceptron import PerceptronState
from playground.core.outcome import Status
from playground.core.parts import Pair
from playground.core.settings import KernelKind, Model
from playground.explain import rules
from playground.explain.blocks import Block, Sentence
from playground.explain.expressions import Num, Square, root
from playground.explain.learners.least_squares import loss_blocks, residuals_of, squares
from playground.explain.numbers import number
from playground.explain.steps import pair_blocks
from playground.explain.working import dot, given, line, plain_sum, with_footnote
from playground.i18n import tr, tr_count


def explain_hand(
    frame: Frame, pair: Pair | None, weights: Weights, best: Frame | None
) -> list[Block]:
    """`best` is the document's `shortcut`, or None while that is unknown or kept secret."""
    moment = frame.of_pair(pair)
    own, compare = _MODELS.get(frame.document.model, (_classifier, _best_classifier))
    blocks = [*pair_blocks(frame, moment), given(("w", weights.w), ("b", weights.b))]
    with np.errstate(over="ignore", invalid="ignore"):
        fit = HandFit.of(moment.part, weights)
        if not math.isfinite(fit.f @ fit.f + fit.norm):
            return [Sentence(tr("This line is too steep or too far away to be scored."))]
        if frame.document.standardizes:
            blocks += [Sentence(tr("In standardised units:")), given(("w", fit.w), ("b", fit.b))]
        blocks += own(moment, fit)
    if best is not None:
        blocks.append(Sentence(compare(best.of_pair(moment.part.pair))))
    return with_footnote(blocks)


def _regression(moment: Moment, fit: HandFit) -> list[Block]:
    residuals = residuals_of(fit.f, fit.y)
    loss = moment.learner.loss(residuals, fit.w)
    return [
        Sentence(tr("Your line has a loss of {loss}.", loss=number(loss))),
        *loss_blocks(residuals, fit.w, moment.learner.settings.ridge, loss),
    ]


def _best_regression(best: Moment) -> str:
    loss, degree = number(best.objective), best.learner.settings.degree
    if degree > 1:
        return tr(
            "The best curve of degree {degree} has a loss of {loss}.", degree=degree, loss=loss
        )
    return tr("The least possible loss is {loss}.", loss=loss)


def _mistakes(fit: HandFit) -> Block:
    return Sentence(
        tr_count("Your line makes {n} mistake.", "Your line makes {n} mistakes.", fit.mistakes)
    )


def _margins(moment: Moment, fit: HandFit) -> list[Block]:
    if fit.norm == 0:
        return []
    worst = int(fit.margins.argmin())
    functional, x = float(fit.margins[worst]), moment.learner.problem.X[worst]
    text = tr(
        "Point {point} has the least margin. Scaling (w, b) changes the functional margin y·f, "
        "but not the geometric one.",
        point=moment.learner.problem.ids[worst],
    )
    return [
        Sentence(text),
        line("y·f", Num(fit.y[worst]) * (dot(fit.w, x) + fit.b), functional),
        line("‖w‖", root(squares(fit.w)), fit.norm),
        line("y·f / ‖w‖", Num(functional) / fit.norm, functional / fit.norm),
    ]


def _classifier(moment: Moment, fit: HandFit) -> list[Block]:
    return [_mistakes(fit), *_margins(moment, fit)]


def _best_classifier(best: Moment) -> str:
    count = int(np.count_nonzero(best.learner.mistakes(best.state)))
    return tr_count("Training ends with {n} mistake.", "Training ends with {n} mistakes.", count)


def _perceptron(moment: Moment, fit: HandFit) -> list[Block]:
    terms = np.abs(fit.f[fit.margins <= 0])
    loss = line("L = −Σ y·f", plain_sum(terms), fit.perceptron_loss)
    return [_mistakes(fit), loss, *_margins(moment, fit)]


def _best_perceptron(best: Moment) -> str:
    if best.learner.kernel.kind is not KernelKind.LINEAR:
        return _curved(best)
    if best.status is Status.CONVERGED:
        return tr("The best possible is no mistakes: the perceptron finds such a line.")
    if best.status is not Status.INSEPARABLE:
        return tr("The perceptron stopped at its step limit, without finding the best possible.")
    if not isinstance(best.state, PerceptronState):
        return tr("The classes overlap, so every line makes at least one mistake.")
    return tr(
        "Every line makes at least one mistake. The fewest that the perceptron met is {count}, "
        "which may not be the fewest possible.",
        count=f"{best.state.best.mistakes:,}",
    )


def _svm(moment: Moment, fit: HandFit) -> list[Block]:
    blocks, settings = _classifier(moment, fit), moment.learner.settings
    if settings.hard_margin:
        return blocks
    slack = fit.slack
    working = Square(Num(fit.norm)) / 2 + Num(settings.C) * plain_sum(slack[slack > 0])
    return [*blocks, rules.SOFT_PRIMAL, line("P", working, fit.primal(settings.C))]


def _best_svm(best: Moment) -> str:
    learner = best.learner
    if best.status is Status.INSEPARABLE:
        return tr("The classes overlap, so no boundary has a positive margin.")
    if not best.has_answer:
        return tr("The best margin is too small to resolve.")
    if learner.kernel.kind is not KernelKind.LINEAR:
        return _curved(best)
    if learner.settings.hard_margin:
        margin = number(learner.width(best.state) / 2)
        return tr("The widest possible geometric margin is {margin}.", margin=margin)
    # At the optimum the dual value equals P, and has the smaller rounding error at a large C.
    return tr("The least possible P is {primal}.", primal=number(best.objective))


def _curved(best: Moment) -> str:
    return tr_count(
        "The kernel's curved boundary makes {n} mistake. Its margin is not comparable.",
        "The kernel's curved boundary makes {n} mistakes. Its margin is not comparable.",
        int(np.count_nonzero(best.learner.mistakes(best.state))),
    )


_MODELS: dict[Model, tuple[Callable[[Moment, HandFit], list[Block]], Callable[[Moment], str]]] = {
    Model.PERCEPTRON: (_perceptron, _best_perceptron),
    Model.REGRESSION: (_regression, _best_regression),
    Model.SVM: (_svm, _best_svm),
}
