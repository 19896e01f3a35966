"""What the model says about each point, as the columns of a table."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.frame import Frame, Moment
from playground.core.parts import Pair
from playground.core.settings import Model
from playground.explain.learners.least_squares import residuals_of
from playground.i18n import tr


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    tip: str
    values: Floats  # One for each row of the data; NaN where the column does not apply
    words: tuple[str, ...] | None = None  # If given, a value is an index into these.


def column_names(document: Document) -> tuple[str, ...]:
    """Regression calls the height of a clicked point y, as its formulas do, and not x₂."""
    names = document.data.columns
    clicked = names == Dataset.of().columns and document.axes == (0, 1)
    return (names[0], "y") if clicked and not document.classifies else names


def axis_titles(document: Document) -> tuple[str, str]:
    across, up = (column_names(document)[column] for column in document.axes)
    return across, up if document.classifies or up == "y" else f"{up} (y)"


def point_columns(frame: Frame, pair: Pair | None) -> tuple[Column, ...]:
    """The same columns at every step of a run, so that a table keeps its shape."""
    moment = frame.of_pair(pair)
    f = Column("f(x)", tr("The model's output at this point."), moment.outputs)
    columns = (f, *_OWN_COLUMNS.get(frame.document.model, _classifier)(moment))
    if moment.has_answer:
        return columns
    return tuple(replace(column, values=np.full(len(f.values), np.nan)) for column in columns)


def _for_training_rows(moment: Moment, values: Floats | Ints) -> Floats:
    everyone = np.full(len(moment.part.y), np.nan)
    everyone[moment.part.rows] = values
    return everyone


def _margins(moment: Moment, norm: float) -> Iterator[Column]:
    y = moment.part.y
    functional = np.where(y != 0, y * moment.outputs, np.nan)
    yield Column("y·f", tr("The functional margin. It is positive on the right side."), functional)
    yield Column(
        "y·f/‖w‖",
        tr(
            "The geometric margin: the signed distance from the boundary. It is in the data's "
            "own units or, with a kernel, in its feature space."
        ),
        functional / (norm or np.nan),
    )


def _alphas(moment: Moment) -> Iterator[Column]:
    if moment.alphas is not None:
        tip = tr("How much this point counts in f.")
        yield Column("α", tip, _for_training_rows(moment, moment.alphas))


def _norm(moment: Moment) -> float:
    """‖w‖. With a kernel, ‖w‖² = Σ α·y·(f − b)."""
    if moment.weights is not None:
        return float(np.linalg.norm(moment.weights.w))
    coefficients = moment.state.alpha * moment.learner.problem.y
    return math.sqrt(max(coefficients @ (moment.f - moment.function.b), 0.0))


def _classifier(moment: Moment) -> Iterator[Column]:
    yield from _margins(moment, _norm(moment))
    yield from _alphas(moment)


def _perceptron(moment: Moment) -> Iterator[Column]:
    yield from _classifier(moment)
    updates = _for_training_rows(moment, moment.part.timeline.updates(moment.state.t))
    yield Column(tr("Updates"), tr("How many steps have used this point so far."), updates)


def _regression(moment: Moment) -> Iterator[Column]:
    tip = tr("The residual: how far the fit is above this point.")
    yield Column("f − y", tip, residuals_of(moment.outputs, moment.part.y))


def _svm(moment: Moment) -> Iterator[Column]:
    learner = moment.learner
    yield from _classifier(moment)
    slack = 1 - learner.problem.y * moment.f
    slack[slack <= learner.settings.tolerance] = 0  # A point on its margin has none.
    tip = tr("The slack max(0, 1 − y·f): how far this point falls short of its margin.")
    yield Column("ξ", tip, _for_training_rows(moment, slack))
    conditions = tr(
        "Outside: α = 0 and y·f ≥ 1. On margin: 0 < α < C and y·f = 1. "
        "At C: α = C and y·f ≤ 1. Violated: none of these holds yet."
    )
    if learner.settings.hard_margin:
        conditions = tr(
            "Outside: α = 0 and y·f ≥ 1. On margin: α > 0 and y·f = 1. Violated: neither holds yet."
        )
    yield Column(
        "KKT",
        conditions,
        _for_training_rows(moment, learner.kkt(moment.state)),
        (tr("outside"), tr("on margin"), tr("at C"), tr("violated")),  # In the order of Kkt
    )


_OWN_COLUMNS: dict[Model, Callable[[Moment], Iterator[Column]]] = {
    Model.PERCEPTRON: _perceptron,
    Model.REGRESSION: _regression,
    Model.SVM: _svm,
}
