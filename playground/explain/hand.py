"""A line that was fitted by hand, beside the best possible."""

import math

import numpy as np

from playground.core.frame import Frame
from playground.core.functions import Weights
from playground.core.hand_fit import HandFit
from playground.core.parts import Pair
from playground.explain.blocks import Block, Sentence
from playground.explain.narrators import narrator
from playground.explain.steps import pair_blocks
from playground.explain.working import given, with_footnote
from playground.i18n import tr


def explain_hand(
    frame: Frame, pair: Pair | None, weights: Weights, best: Frame | None
) -> list[Block]:
    """`best` is the document's `shortcut`, or None while that is unknown or kept secret."""
    moment = frame.of_pair(pair)
    blocks = [*pair_blocks(frame, moment), given(("w", weights.w), ("b", weights.b))]
    with np.errstate(over="ignore", invalid="ignore"):
        fit = HandFit.of(moment.part, weights)
        if not math.isfinite(fit.f @ fit.f + fit.norm):
            return [Sentence(tr("This line is too steep or too far away to be scored."))]
        if frame.document.standardizes:
            blocks += [Sentence(tr("In standardised units:")), given(("w", fit.w), ("b", fit.b))]
        blocks += narrator(moment, frame.document).hand_fit(fit)
    if best is not None:
        story = narrator(best.of_pair(moment.part.pair), best.document)
        blocks.append(Sentence(story.best_possible()))
    return with_footnote(blocks)
