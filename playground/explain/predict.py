"""The prediction for one new point, worked out."""

import math

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import expand
from playground.core.frame import Frame, Moment
from playground.core.functions import Weights, is_hyperplane
from playground.core.kernels import KernelKind
from playground.core.outcome import Status
from playground.core.parts import Pair
from playground.explain import rules
from playground.explain.blocks import Block, Sentence
from playground.explain.classifier import kernel_blocks
from playground.explain.equation import equation
from playground.explain.expressions import Num
from playground.explain.narrators import narrator
from playground.explain.notation import Notation
from playground.explain.numbers import fractions, number
from playground.explain.point_columns import column_names
from playground.explain.steps import glossary, pair_blocks
from playground.explain.working import (
    NOISE,
    given,
    line,
    plain_sum,
    suits_fractions,
    with_footnote,
    written_terms,
)
from playground.i18n import tr


def explain_prediction(frame: Frame, pair: Pair | None, features: Floats) -> list[Block]:
    """`features` are the point's values in the columns that the model learns from."""
    moment = frame.of_pair(pair)
    with fractions(suits_fractions(moment)):
        return [*_prediction(frame, moment, features), glossary(narrator(moment, frame.document))]


def _prediction(frame: Frame, moment: Moment, features: Floats) -> list[Block]:
    weights = moment.weights
    if not moment.has_answer:
        return [Sentence(tr("This run has no answer, so it predicts nothing."))]
    if moment.status is Status.UNDETERMINED:
        return [Sentence(tr("Many fits are equally good, and they predict different values."))]
    with np.errstate(over="ignore", invalid="ignore"):
        f = _output(moment, features)
        if not math.isfinite(f):
            return [Sentence(tr("This point is too far away for f(x) to be worked out."))]
        if weights is None:
            working = _kernel_sum(frame, moment, features, f)
        else:
            working = _weighted_sum(moment, weights, features, f)
            if moment.support_rows.size and frame.document.classifies:
                working.append(Sentence(tr("The same, from the points with α > 0 alone:")))
                working += _kernel_sum(frame, moment, features, f)
        verdict = _verdict(frame, moment, features, f)
        working += narrator(moment, frame.document).prediction(f)
    x = given(("x", Notation(moment.learner.settings).x(features)))
    model = equation(moment, frame.document)
    return with_footnote([*model, *verdict, *pair_blocks(frame, moment), x, *working])


def _output(moment: Moment, features: Floats) -> float:
    """f(x), and exactly 0 for a point that is off a flat boundary by rounding error alone."""
    f, weights = float(moment.function(features[None])[0]), moment.weights
    if weights is None or not is_hyperplane(moment.function) or moment.part.pair is None:
        return f
    return f if abs(f) > NOISE * (np.abs(weights.w) @ np.abs(features) + abs(weights.b)) else 0.0


def _weighted_sum(moment: Moment, weights: Weights, features: Floats, f: float) -> list[Block]:
    degree, notation = moment.learner.basis.degree, Notation(moment.learner.settings)
    document = moment.part.document
    terms = expand(document.inputs(features[None]), degree)[0]
    blocks: list[Block] = []
    if degree > 1 or document.feature_map:
        blocks += [
            Sentence(tr("In f, x stands for all of its terms:")),
            given(("x", notation.x(terms))),
        ]
    return [*blocks, line(f"f(x) = {notation.model}", notation.f(weights.w, weights.b, terms), f)]


def _kernel_sum(frame: Frame, moment: Moment, features: Floats, f: float) -> list[Block]:
    learner, alpha = moment.learner, moment.alphas
    if alpha is None:
        return [given(("f(x)", f))]
    problem, support = learner.problem, np.flatnonzero(alpha)
    z = problem.scaling(frame.document.inputs(features[None])[0])
    K = learner.kernel(z[None], problem.X[support])[0]
    terms = alpha[support] * (problem.y[support] if problem.classifies else 1) * K
    order = np.argsort(-np.abs(terms), kind="stable")

    blocks: list[Block] = []
    if frame.document.standardizes:
        blocks += [Sentence(tr("The kernel sees it in standardised units:")), given(("x", z))]
    linear = learner.kernel.kind is KernelKind.LINEAR
    bias = learner.settings.has_bias
    if linear:
        blocks.append(rules.INNER_PRODUCTS if bias else rules.INNER_PRODUCTS_ALONE)
    else:
        rule = rules.KERNEL_MODEL if bias else rules.KERNEL_SUM
        blocks += [rule if problem.classifies else rules.KERNEL_FIT, *kernel_blocks(learner.kernel)]
    for k in order[: written_terms(len(order))]:
        j, name = support[k], problem.ids[support[k]]
        factor, value = f"α_{name}·y_{name}", Num(alpha[j]) * problem.y[j]
        if not problem.classifies:
            factor, value = f"α_{name}", Num(alpha[j])
        likeness = f"⟨x_{name}, x⟩" if linear else f"K(x_{name}, x)"
        blocks.append(line(f"{factor}·{likeness}", value * K[k], terms[k]))
    b = moment.function.b if linear and frame.document.standardizes else moment.bias
    total = plain_sum(terms[order])
    return [*blocks, line("f(x)", total + b if bias else total, f)]


def _verdict(frame: Frame, moment: Moment, features: Floats, f: float) -> list[Block]:
    document, pair = frame.document, moment.part.pair
    if pair is None:
        name = column_names(document)[document.axes[1]]
        text = tr("The fit predicts {name} = {value}.", name=name, value=number(f))
    elif len(frame.moments) > 1:
        return _vote(frame, features)
    elif level := document.settings.boundary_level:
        text = tr(
            "The boundary is at f(x) = {level}, so the class is {name}.",
            level=number(level),
            name=document.data.classes[pair[f > level]],
        )
    elif f > 0:
        text = tr("f(x) > 0, so the class is {name}.", name=document.data.classes[pair[1]])
    elif f < 0:
        text = tr("f(x) < 0, so the class is {name}.", name=document.data.classes[pair[0]])
    elif tie := document.settings.tie:
        name = document.data.classes[pair[tie > 0]]
        text = tr("f(x) = 0, which counts as the class {name}.", name=name)
    else:
        text = tr("f(x) = 0, so neither class is predicted.")
    return [Sentence(text)]


def _vote(frame: Frame, features: Floats) -> list[Block]:
    vote = frame.vote(lambda voter: np.array([_output(voter, features)]))
    votes, classes = vote.won[:, 0], frame.document.data.classes
    ranked = [label for label in np.argsort(-votes, kind="stable") if votes[label] >= 0]
    tally = ", ".join(f"{classes[label]}: {number(votes[label])}" for label in ranked)
    if votes[ranked[0]] == votes[ranked[1]]:
        text = tr(
            "The vote is tied, and goes to {name}, which comes first.", name=classes[ranked[0]]
        )
    else:
        text = tr("The pairs vote for {name}.", name=classes[ranked[0]])
    return [Sentence(text), Sentence(tr("Votes: {tally}.", tally=tally))]
