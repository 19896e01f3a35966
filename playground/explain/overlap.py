"""The proof that nothing separates two classes."""

from typing import Any

from playground.core.arrays import Floats
from playground.core.kernels import KernelKind
from playground.core.outcome import Overlap
from playground.explain.blocks import Block, Sentence
from playground.explain.expressions import Num, quantity
from playground.explain.narrator import Narrator
from playground.explain.working import line, series
from playground.i18n import tr


def overlap_blocks(narrator: Narrator[Any, Any], overlap: Overlap) -> list[Block]:
    points, part = overlap.points, narrator.moment.part
    X = part.X[part.rows[points]]  # In the data's own units, as on the canvas
    if len(points) == 2 and (X[0] == X[1]).all():
        text = tr(
            "Points {first} and {second} are in the same place but in different classes, "
            "so nothing can separate them.",
            first=narrator.name(int(points.min())),
            second=narrator.name(int(points.max())),
        )
        return [Sentence(text)]
    positive = narrator.problem.y[points] > 0
    sides = {"first": narrator.names(points[positive]), "second": narrator.names(points[~positive])}
    if narrator.learner.kernel.kind is not KernelKind.LINEAR:
        text = tr(
            "The classes' convex hulls overlap even in this kernel's feature space: there, "
            "a weighted mean of points {first} equals one of points {second}.",
            **sides,
        )
        return [Sentence(text)]
    text = tr(
        "No flat boundary separates the classes, as their convex hulls share a point p. "
        "It is a weighted mean of points {first} in one class, and of {second} in the other.",
        **sides,
    )
    shared = overlap.shares[positive] @ X[positive]
    return [
        Sentence(text),
        *(_mix(overlap.shares[side], X[side], shared) for side in (positive, ~positive)),
    ]


def _mix(shares: Floats, X: Floats, shared: Floats) -> Block:
    terms = series(len(X), lambda k: Num(shares[k]) * quantity(X[k]), lambda k: shares[k:] @ X[k:])
    return line("p", terms, shared)
