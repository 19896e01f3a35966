"""A run as a textbook's table: one row for each step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from playground.core.frame import Frame, Moment
from playground.core.functions import Weights, is_hyperplane
from playground.core.learners.descent import BatchDescent, StochasticDescent
from playground.core.learners.dual_perceptron import DualPerceptron
from playground.core.learners.perceptron import Perceptron, Pocket
from playground.core.learners.svm import Smo
from playground.core.settings import KernelKind, Method, Order, declared
from playground.core.work import Work, finish
from playground.explain.digits import ALL_DIGITS, faithful_digits
from playground.explain.names import (
    choice_name,
    loss_formula,
    objective_name,
    pair_name,
    setting_label,
    summary,
    term_names,
)
from playground.explain.numbers import number, vector
from playground.explain.status import headline
from playground.i18n import tr

MOST_STEPS = 10_000
PAGE_WIDTH = 8  # The most weights, or α, that fit across a page
DIGITS = 5

Cell = int | float | str | None


@dataclass(frozen=True)
class Symbol:
    """A heading that is set as mathematics."""

    letter: str
    index: str = ""

    def __str__(self) -> str:
        return self.letter + self.index


@dataclass(frozen=True)
class StepTable:
    title: str
    headings: tuple[str | Symbol, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...]
    cut: str | None = None  # Says so, if the run has more steps than the table
    weight_digits: int = DIGITS

    def printed_rows(self) -> Iterator[list[str]]:
        """The cells as text. A weight that a step cancels, but for rounding error, is 0."""
        weights = [isinstance(h, Symbol) and h.letter in ("w", "b") for h in self.headings]
        sizes = [0.0] * len(weights)
        for row in self.rows:
            texts = []
            for k, cell in enumerate(row):
                if isinstance(cell, float):
                    cancelled = weights[k] and abs(cell) <= 1e-14 * sizes[k]
                    sizes[k] = sizes[k] if cancelled else abs(cell)
                    cell = (
                        "0"
                        if cancelled
                        else number(cell, self.weight_digits if weights[k] else DIGITS)
                    )
                texts.append("" if cell is None else str(cell))
            yield texts


@dataclass(frozen=True)
class Columns:
    """Columns that belong together. `cells` gives None for a step at which they are empty."""

    headings: list[str | Symbol]
    cells: Callable[[Moment], list[Cell] | None]
    note: str = ""


def moments_up_to(last: Moment) -> Iterator[Moment]:
    """One learner's moments, from its start."""
    for t in range(last.state.t):
        before, state = finish(last.part.timeline.seek(t))
        yield Moment(last.part, state, before)
    yield last


def step_table(frame: Frame, filled: int | None = None, width: int = PAGE_WIDTH) -> Work[StepTable]:
    """The steps up to this frame. With `filled`, a worksheet: the steps after it are blank."""
    document = frame.document
    layout = LAYOUTS.get(type(frame.moment.learner), [_weights, _objective])
    groups = [group for make in layout for group in make(frame, width)]
    many = len(frame.moments) > 1
    leading = [tr("Step"), tr("Classes")] if many else [tr("Step")]
    headings = (*leading, *(heading for group in groups for heading in group.headings))

    rows: list[tuple[Cell, ...]] = []
    moments = (m for last in frame.moments for m in moments_up_to(last) if m.state.t or not many)
    for step, moment in zip(range(int(many), MOST_STEPS + 1), moments, strict=False):
        pair = moment.part.pair
        row: list[Cell] = [step, pair_name(document.data, pair)] if many and pair else [step]
        shown = moment.has_answer and (filled is None or step <= filled)
        for group in groups:
            row += (shown and group.cells(moment)) or [None] * len(group.headings)
        rows.append(tuple(row))
        yield

    notes = [group.note for group in groups if group.note]
    if document.standardizes:
        notes.append(
            tr("The steps use standardised features, but w and b are in the data's units.")
        )
    if filled is not None:
        notes += [_settings(frame), *_points(frame), tr("Fill in the blank rows.")]
    elif frame.status:
        notes.append(headline(frame))
    else:
        notes.append(tr("The run goes on after step {step:,}.", step=frame.step))
    digits = max(faithful_digits(moment, DIGITS) or ALL_DIGITS for moment in frame.moments)
    table = StepTable(summary(document), headings, tuple(rows), tuple(notes), None, digits)
    if frame.step <= MOST_STEPS:
        return table
    cut = tr(
        "Only the first {most:,} of {all:,} steps are listed.", most=MOST_STEPS, all=frame.step
    )
    return replace(table, cut=cut)


def _settings(frame: Frame) -> str:
    """The title leaves out the defaults, but they are needed to work a step by hand."""
    settings, phrases = frame.document.settings, []
    for name, entry in declared(settings).items():
        if entry.applies(settings) and (not entry.rare or name == "coef0"):
            value = getattr(frame.moment.learner.kernel if name == "gamma" else settings, name)
            if isinstance(value, Method | Order | KernelKind):
                phrases.append(f"{setting_label(settings, name)}: {choice_name(value)}")
            elif value is not None and not isinstance(value, bool):
                phrases.append(f"{setting_label(settings, name)}: {number(value, 10)}")
    return "; ".join(phrases)


def _points(frame: Frame) -> Iterator[str]:
    """A small problem is stated in full, so that the worksheet can stand alone."""
    part = frame.moment.part
    problem = part.learner.problem
    if len(frame.moments) == 1 and max(problem.X.shape) <= 2 * PAGE_WIDTH:
        for point, x, y in zip(problem.ids, part.X[part.rows], problem.y, strict=True):
            x_text, y_text = vector(x, 10, most=len(x)), number(y, 10)
            yield tr("Point {point}: x = {x}, y = {y}", point=point, x=x_text, y=y_text)


def _single(heading: str | Symbol, cell: Callable[[Moment], Cell], note: str = "") -> Columns:
    return Columns([heading], lambda moment: [cell(moment)], note)


def _ids(moment: Moment) -> list[Cell]:
    return [int(moment.learner.problem.ids[i]) for i in moment.state.points]


def _point(frame: Frame, width: int) -> Iterator[Columns]:
    yield Columns([tr("Point")], _ids)


def _rate(frame: Frame, width: int) -> Iterator[Columns]:
    yield _single(Symbol("η"), lambda m: m.state.rate if m.state.t else None)


def _pair(frame: Frame, width: int) -> Iterator[Columns]:
    yield Columns([Symbol("i"), Symbol("j")], _ids)
    yield Columns(
        [Symbol("L"), Symbol("H")],
        lambda m: m.state.move and [float(m.state.move.low), float(m.state.move.high)],
        tr("Each step moves the α of points i and j. That of j is clipped to lie from L to H."),
    )


def _alphas(frame: Frame, width: int, stepped: tuple[str, ...] = ()) -> Iterator[Columns]:
    """Every α of a small set. Of a larger one, those of the points that the step used."""
    ids = frame.moment.learner.problem.ids
    if len(frame.moments) == 1 and len(ids) <= width:
        yield Columns([Symbol("α", str(k)) for k in ids], lambda m: m.state.alpha.tolist())
    elif stepped:
        yield Columns(
            [Symbol("α", index) for index in stepped],
            lambda m: [float(m.state.alpha[k]) for k in m.state.points],
        )


def _running(moment: Moment) -> Weights | None:
    """The weights that the steps move. The pocket answers with others."""
    if isinstance(moment.learner, Pocket):
        return moment.learner.hyperplane(moment.state).weights
    return moment.weights


def _weights(frame: Frame, width: int) -> Iterator[Columns]:
    function = frame.moment.function
    if frame.document.classifies and not is_hyperplane(function):
        yield _single(Symbol("b"), lambda m: float(m.bias))
        return

    def cells(moment: Moment) -> list[Cell] | None:
        weights = _running(moment)
        if weights is None:
            return None
        w = weights.listed if len(weights.w) <= width else np.hypot.reduce(weights.w, keepdims=True)
        return [*w.tolist(), weights.b]

    names = term_names(frame.document)
    if len(names) > width:
        note = tr("The {count} weights are too many to list, so ‖w‖ is shown.", count=len(names))
        yield Columns([Symbol("‖w‖"), Symbol("b")], cells, note)
    else:
        symbols = [Symbol("w", str(k + 1)) for k in range(len(names))]
        note = tr("The weights belong to: {names}.", names=", ".join(names))
        yield Columns([*symbols, Symbol("b")], cells, note)


def _objective(frame: Frame, width: int) -> Iterator[Columns]:
    document = frame.document
    yield _single(objective_name(document), lambda m: m.objective, loss_formula(document))


def _mistakes(frame: Frame, width: int) -> Iterator[Columns]:
    yield _single(tr("Mistakes"), lambda m: int(m.state.wrong.sum()))


def _pocket(frame: Frame, width: int) -> Iterator[Columns]:
    note = tr("The answer is the weights with the fewest mistakes so far.")
    yield _single(tr("Fewest so far"), lambda m: m.state.best.mistakes, note)


LAYOUTS: dict[type, list[Callable[[Frame, int], Iterator[Columns]]]] = {
    Perceptron: [_point, _weights, _objective, _mistakes],
    DualPerceptron: [_point, partial(_alphas, stepped=("",)), _weights, _objective, _mistakes],
    Pocket: [_point, _weights, _mistakes, _pocket],
    BatchDescent: [_rate, _weights, _objective],
    StochasticDescent: [_point, _rate, _weights, _objective],
    Smo: [_pair, partial(_alphas, stepped=("i", "j")), _weights, _objective],
}
