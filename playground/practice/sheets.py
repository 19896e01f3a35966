"""What is printed: a problem with blank tables, and its key. Writers turn these into files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.work import Work
from playground.explain.blocks import Block, Heading, Remark, Sentence, Working
from playground.explain.columns import Symbol
from playground.explain.names import summary, term_names
from playground.explain.narrators import narrator
from playground.explain.notation import Notation
from playground.explain.numbers import number
from playground.explain.step_table import StepTable
from playground.explain.working import symbols
from playground.i18n import tr, translated
from playground.practice.exercise import AnyExercise
from playground.practice.figure import Figure, answer_figure, points_figure
from playground.practice.problems import NoProblem, steps_of
from playground.practice.questions import DIGITS, Cell

ACROSS = 80  # The characters that a table of points has room for
MOST_FILLED = 8  # Of the steps before the blank ones, so many are shown.


@dataclass(frozen=True)
class SheetTable:
    rows: Sequence[Sequence[Cell]]  # The first holds the headings.
    to_fill: bool = False  # It takes the page's width, with room to write.


Part = Block | SheetTable | Figure


@dataclass(frozen=True)
class Sheet:
    """It begins on a new page."""

    title: str
    parts: Sequence[Part]
    signed: bool = True  # It has a line for the student's name.


def problem_sheet(document: Document, title: str, filled: int = 0) -> Work[Sheet]:
    """With the steps up to `filled` worked already. Raises NoProblem."""
    first = max(filled - MOST_FILLED, 0) + 1
    shown = (yield from steps_of(document, first, filled + 1 - first)) if filled else []
    steps = yield from steps_of(document, filled + 1)
    start, exact = steps[0], (yield from _exact(steps[0]))
    rows = [_row(step, worked=True) for step in shown] + [_row(step) for step in steps]
    if not start.chosen():  # The table must not tell how many steps there are.
        more = range(filled + 1 + len(steps), filled + 1 + start.steps)
        rows += [[str(step), *[""] * (len(rows[0]) - 1)] for step in more]
    standing = tr("After step {step}", step=f"{filled:,}") if filled else tr("At the start")
    parts: list[Part] = [
        Sentence(start.task()),
        *_points(start),
        Heading(tr("The rule")),
        *start.rule(),
        points_figure(document),
        *[Heading(standing)] * bool(start.givens()),
        *start.givens(),
        SheetTable([_headings(start), *rows], to_fill=True),
    ]
    if exact:
        parts += [Sentence(exact.task()), SheetTable([_headings(exact), _row(exact)], to_fill=True)]
    return Sheet(title, parts)


def key_sheet(document: Document, title: str) -> Work[Sheet]:
    """For a generated problem. Raises NoProblem."""
    steps = yield from steps_of(document)
    exact = yield from _exact(steps[0])
    parts: list[Part] = [*_points(steps[0]), *steps[0].givens()]
    for some in [steps, [exact]] if exact else [steps]:
        parts += [Remark(translated(some[0].title))] * (some is not steps)
        parts.append(SheetTable([_headings(some[0]), *(_row(step, worked=True) for step in some)]))
    *earlier, last = every = [*steps, exact] if exact else steps
    parts.append(answer_figure(earlier, last))
    for step in every:
        numbered = step.learner.settings.takes_steps
        heading = tr("Step {step}", step=step.frame.step) if numbered else translated(step.title)
        parts += [Heading(heading), *(b for b in step.working() if isinstance(b, Working))]
    return Sheet(title, parts, signed=False)


def table_sheet(frame: Frame, table: StepTable, title: str, most_rows: int) -> Sheet:
    """For a run that no exercise suits: the end of its step table, which has blank rows."""
    document, data = frame.document, frame.document.data
    rows = np.flatnonzero(~data.held_out)
    columns = [_texts(data.values[rows, column], 10) for column in document.features]
    if document.classifies:
        targets = [data.classes[label] for label in data.labels[rows]]
    else:
        targets = _texts(data.values[rows, document.axes[1]], 10)
    names = [*document.feature_names, document.target_name]
    headings = [
        Working(symbols(f"{h.letter}_{h.index}".removesuffix("_"))) if isinstance(h, Symbol) else h
        for h in table.headings
    ]
    opening = narrator(frame.moment, document).opening()
    parts: list[Part] = [
        Sentence(summary(document)),
        *point_tables(data.ids[rows].tolist(), names, [*columns, targets]),
        Heading(tr("The rule")),
        *opening,
        points_figure(document),
        *map(Remark, table.notes),
        SheetTable([headings, *list(table.printed_rows())[-most_rows - 1 :]], to_fill=True),
    ]
    return Sheet(title, parts)


def point_rows(exercise: AnyExercise) -> tuple[list[str], list[list[str]]]:
    """The names of the learner's inputs and of y, and each one's values at the points."""
    document, y = exercise.frame.document, exercise.problem.y
    notation = Notation(document.settings)
    digits = DIGITS if document.standardizes else 10
    targets = _texts(np.array([notation.y(value) for value in y.tolist()]), 10)
    if document.classifies and not document.settings.binary_labels:
        targets = ["+1" if text == "1" else text for text in targets]
    columns = [_texts(column, digits) for column in exercise.learner.X.T]
    return [*term_names(document), "y"], [*columns, targets]


def point_tables(
    ids: list[int], names: list[str], rows: list[list[str]], across: int = ACROSS
) -> Iterator[SheetTable]:
    """A column for each point, in as many tables as that takes."""
    rows, names = [list(map(str, ids)), *rows], [tr("Point"), *names]
    widest = max(len(text) for row in rows for text in row) + 3
    room = max((across - max(map(len, names))) // widest, 1)
    for start in range(0, len(ids), room):
        yield SheetTable(
            [[n, *row[start : start + room]] for n, row in zip(names, rows, strict=True)]
        )


def _texts(values: Floats, digits: int) -> list[str]:
    return [number(value, digits) for value in values.tolist()]


def _points(exercise: AnyExercise) -> list[Part]:
    return [*point_tables(exercise.problem.ids.tolist(), *point_rows(exercise)), *units(exercise)]


def units(exercise: AnyExercise) -> Iterator[Remark]:
    """What it takes to read the table of points, where that differs from the picture."""
    document, pair = exercise.frame.document, exercise.moment.part.pair
    if document.standardizes:
        yield Remark(tr("The table and the answers are in standardised units."))
    if pair and document.data.classes[pair[1]] not in ("+1", "1"):
        yield Remark(tr("The class with y = 1 is “{name}”.", name=document.data.classes[pair[1]]))


def _exact(start: AnyExercise) -> Work[AnyExercise | None]:
    exact = start.frame.document.exact
    try:
        return (yield from steps_of(exact))[0] if exact and start.then_exact else None
    except NoProblem:
        return None


def _columns(step: AnyExercise) -> tuple[list[tuple[Cell, str]], list[tuple[Cell, str]]]:
    """Those that a student is told, and those to fill in: each one's heading and its text."""
    told: list[tuple[Cell, int]] = [(tr("Step"), step.frame.step), *step.chosen()]
    with step.written():
        asked = [cell for question in step.questions for cell in question.cells()]
    return [(h, str(n)) for h, n in told if step.learner.settings.takes_steps], asked


def _headings(step: AnyExercise) -> list[Cell]:
    told, asked = _columns(step)
    return [heading for heading, _ in told + asked]


def _row(step: AnyExercise, *, worked: bool = False) -> list[str]:
    told, asked = _columns(step)
    return [text for _, text in told] + [text if worked else "" for _, text in asked]


def signature() -> str:
    return tr("Your name:")
