"""A line that was fitted by hand, beside the best possible."""

import math

import numpy as np

from playground.core.frame import Frame
from playground.core.functions import Weights
from playground.core.hand_fit import HandFit
from playground.core.parts import Pair
from playground.explain.blocks import Block, Remark, Sentence
from playground.explain.equation import weights_equation
from playground.explain.narrators import narrator
from playground.explain.steps import glossary, pair_blocks
from playground.explain.working import given, with_footnote
from playground.i18n import tr


def explain_hand(
    frame: Frame, pair: Pair | None, weights: Weights, best: Frame | None
) -> list[Block]:
    """`best` is the document's `shortcut`, or None while that is unknown or kept secret."""
    moment = frame.of_pair(pair)
    story = narrator(moment, frame.document)
    blocks = [weights_equation(weights, frame.document), *pair_blocks(frame, moment)]
    blocks.append(given(("w", weights.w), ("b", weights.b)))
    if frame.document.on_inputs(weights.w) is None:
        return [Sentence(tr("The terms in use cannot make this line. Switch on the plain ones."))]
    with np.errstate(over="ignore", invalid="ignore"):
        fit = HandFit.of(moment.part, weights)
        if not math.isfinite(fit.f @ fit.f + fit.norm):
            return [Sentence(tr("This line is too steep or too far away to be scored."))]
        if frame.document.standardizes:
            blocks += [Sentence(tr("In standardised units:")), given(("w", fit.w), ("b", fit.b))]
        blocks += story.hand_fit(fit)
    if best is not None:
        ending = narrator(best.of_pair(moment.part.pair), best.document)
        blocks.append(Sentence(ending.best_possible()))
    if weights.b and not frame.document.settings.has_bias:
        blocks.append(Remark(tr("Your line has a bias, which the model is not allowed.")))
    return [*with_footnote(blocks), glossary(story)]
