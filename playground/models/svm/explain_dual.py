"""From the widest street to the dual problem, in a few lines."""

from playground.core.kernels import Kernel
from playground.explain.blocks import Block, Sentence
from playground.explain.classifier import kernel_blocks
from playground.i18n import tr
from playground.models.svm import rules


def derivation(kernel: Kernel, *, hard: bool) -> list[Block]:
    if hard:
        goal = tr(
            "The street's edges, f = ±1, are 2/‖w‖ apart. So the widest street has the least ‖w‖, "
            "with every point kept out of it."
        )
        prices = tr("Put a price α ≥ 0 on each point's constraint. That makes the Lagrangian Λ.")
        support = tr("So only a point on an edge of the street can have α > 0.")
    else:
        goal = tr(
            "The street's edges, f = ±1, are 2/‖w‖ apart. So the widest street has the least ‖w‖. "
            "A point may fall short of its edge by a slack ξ ≥ 0, at a cost of C for each unit."
        )
        prices = tr(
            "Put a price α ≥ 0 on each point's constraint, and μ ≥ 0 on each ξ ≥ 0. "
            "That makes the Lagrangian Λ."
        )
        support = tr(
            "So a point beyond its edge has α = 0, one that falls short of it has α = C, "
            "and only one on the edge can have an α in between."
        )
    swap = tr(
        "The highest prices punish any broken constraint without limit, so min max Λ is the same "
        "problem. It is convex, with linear constraints, so min and max can be swapped."
    )
    dual = tr(
        "Put these back into Λ, and only the α are left: the dual problem is to maximise D. "
        "The points appear only in inner products, for which a kernel K can stand in."
    )
    kkt = tr(
        "At the optimum, a constraint with room to spare has no price. With the constraints and "
        "the zero slopes, that makes the KKT conditions."
    )
    return [
        *(Sentence(goal), rules.PRIMAL[hard]),
        *(Sentence(prices), rules.LAGRANGIAN[hard]),
        *(Sentence(swap), rules.SWAP[hard]),
        *(Sentence(tr("At the inner minimum, every slope of Λ is 0.")), rules.STATIONARY[hard]),
        *(Sentence(dual), rules.SVM_DUAL, rules.HARD_LIMITS if hard else rules.SOFT_LIMITS),
        *kernel_blocks(kernel),
        *(Sentence(kkt), rules.SLACKNESS[hard], Sentence(support)),
    ]
