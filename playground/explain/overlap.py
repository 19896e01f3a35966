"""The proof that nothing separates two classes."""

from typing import Any

from playground.core.arrays import Floats
from playground.core.kernels import KernelKind
from playground.core.outcome import Overlap
from playground.explain.blocks import Block, Fold, Sentence
from playground.explain.expressions import Num, quantity
from playground.explain.narrator import Narrator
from playground.explain.working import line, series
from playground.i18n import tr


def _places(narrator: Narrator[Any, Any], overlap: Overlap) -> Floats:
    """In the data's own units, as on the canvas."""
    return narrator.problem.raw[overlap.points]


def _are_twins(X: Floats) -> bool:
    return len(X) == 2 and bool((X[0] == X[1]).all())


def overlap_sentence(narrator: Narrator[Any, Any], overlap: Overlap) -> Sentence:
    points = overlap.points
    if _are_twins(_places(narrator, overlap)):
        text = tr(
            "Points {first} and {second} are in the same place but in different classes, "
            "so nothing can separate them.",
            first=narrator.name(int(points.min())),
            second=narrator.name(int(points.max())),
        )
    elif narrator.learner.kernel.kind is KernelKind.LINEAR:
        text = tr("The classes reach into each other, so no flat boundary can separate them.")
    else:
        text = tr("The classes reach into each other, and this kernel cannot bend round them.")
    return Sentence(text)


def overlap_proof(narrator: Narrator[Any, Any], overlap: Overlap) -> Fold | None:
    if _are_twins(_places(narrator, overlap)):
        return None
    return Fold("proof", tr("The proof"), lambda: _proof(narrator, overlap))


def _proof(narrator: Narrator[Any, Any], overlap: Overlap) -> list[Block]:
    points, X = overlap.points, _places(narrator, overlap)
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
        "The point p is a weighted mean of points {first} in one class, and of {second} in the "
        "other: it lies in both convex hulls. A flat boundary would need it on both sides at once.",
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
