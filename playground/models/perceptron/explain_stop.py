"""How a perceptron's run ends: Novikoff's bound, or the proof that it would never end."""

from typing import Any

import numpy as np

from playground.core.kernels import KernelKind
from playground.core.outcome import Overlap, Stop
from playground.explain.blocks import Block, Fold, Sentence
from playground.explain.expressions import Num, Square, quantity
from playground.explain.narrator import Narrator
from playground.explain.numbers import number
from playground.explain.overlap import overlap_proof
from playground.explain.working import line, series
from playground.i18n import tr
from playground.models.perceptron.stopping import Cancellation, Novikoff


def evidence(story: Narrator[Any, Any], stop: Stop) -> Fold | None:
    match stop.evidence:
        case Overlap() as overlap:
            return overlap_proof(story, overlap)
        case Cancellation() as found:
            return Fold("proof", tr("The proof"), lambda: _cancellation(story, found))
        case Novikoff() as facts:
            bias = story.learner.settings.has_bias
            return Fold("proof", tr("Novikoff's bound"), lambda: _novikoff(facts, bias))
    return None


def _novikoff(facts: Novikoff, bias: bool) -> list[Block]:
    text = tr(
        "Novikoff's bound allows at most {bound} updates from a start at zero. Over the "
        "vectors {vectors}, R is the greatest length and γ the widest margin.",
        bound=number(np.floor(facts.bound * (1 + 1e-6))),  # γ comes from a numerical solver.
        vectors="(x, 1)" if bias else "x",
    )
    return [Sentence(text), line("(R/γ)²", Square(Num(facts.radius) / facts.margin), facts.bound)]


def _cancellation(story: Narrator[Any, Any], found: Cancellation) -> list[Block]:
    text = tr(
        "Over points {points}, a weighted mean p of the vectors y·x is 0. Whatever w is, "
        "the same mean of their y·f is then 0 too, so they cannot all be right.",
        points=story.names(found.points),
    )
    if story.learner.kernel.kind is not KernelKind.LINEAR:
        return [Sentence(text), Sentence(tr("Here x stands for the kernel's features."))]
    shares = found.shares
    signed = story.problem.raw[found.points] * story.problem.y[found.points, None]
    mean = series(
        len(shares),
        lambda k: Num(shares[k]) * quantity(signed[k]),
        lambda k: shares[k:] @ signed[k:],
    )
    return [Sentence(text), line("p", mean, np.zeros(signed.shape[1]))]
