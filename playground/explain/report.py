"""The result of a run as plain text, for a terminal."""

import html
import re
from collections.abc import Iterator, Sequence

from playground.core.document import Document
from playground.core.frame import Frame, Moment
from playground.core.kernels import KernelKind
from playground.core.outcome import CannotTrain, Obstacle, Status
from playground.core.scores import ClassScores, FitScores
from playground.core.work import finish
from playground.explain.blocks import Advice, Sentence, Working
from playground.explain.digits import ALL_DIGITS, faithful_digits
from playground.explain.names import (
    averages,
    confusion_table,
    pair_name,
    row_numbers,
    summary,
    term_names,
    text_width,
)
from playground.explain.narrators import narrator
from playground.explain.numbers import UNKNOWN, number, percent
from playground.explain.scales import scaling_note
from playground.explain.status import headline, obstacle_hint, proof_of, stop_blocks
from playground.explain.step_table import step_table
from playground.i18n import tr, tr_count

DIGITS = 6


def report(frame: Frame) -> str:
    sections = [
        _problem(frame),
        [headline(frame)],
        *(_learner(frame, moment) for moment in frame.moments),
        _scores(frame, test=False),
        _scores(frame, test=True),
    ]
    texts = ("\n".join(section) for section in sections)
    return "\n\n".join(text for text in texts if text)


def result_notes(frame: Frame) -> list[str]:
    """What the report says and the JSON has no key for."""
    notes = scaling_note(frame.document)
    for moment in frame.moments:
        if moment.status is not Status.CONVERGED:
            notes += _stop_lines(moment, frame.document)
        if faithful_digits(moment, DIGITS) is None:
            notes.append(_too_few_digits())
    return list(dict.fromkeys(notes))


def _stop_lines(moment: Moment, document: Document) -> Iterator[str]:
    proof = proof_of(narrator(moment, document))
    for block in (*stop_blocks(moment, document), *(proof.content() if proof else ())):
        if isinstance(block, Sentence):
            yield block.for_terminal if isinstance(block, Advice) else block.text
        elif isinstance(block, Working):
            yield "  " + html.unescape(re.sub(r"<[^>]*>", "", block.html.replace("<sup>", "^")))


def _too_few_digits() -> str:
    return tr(
        "These weights cancel each other in more digits than floating-point numbers have, so they "
        "do not reproduce the fit. The scores and predictions do not depend on them."
    )


def steps_report(frame: Frame) -> str:
    table = finish(step_table(frame))
    lines = aligned([list(map(str, table.headings)), *table.printed_rows()])
    return "\n".join([*lines, table.cut] if table.cut else lines)


def refusal(error: CannotTrain, document: Document) -> str:
    """Why nothing can be trained, for someone who has no canvas to click on."""
    if not len(document.data):
        return tr("There are no points to train on.")
    if error.obstacle is Obstacle.ONE_CLASS:
        return tr("Training needs two classes, and “{name}” has one.", name=document.target_name)
    return obstacle_hint(error, document)


def _problem(frame: Frame) -> Iterator[str]:
    document, data = frame.document, frame.document.data
    yield summary(document)
    yield from scaling_note(document)
    test = int(data.held_out.sum())
    if test:
        yield tr(
            "Rows: {train:,} to train on, {test:,} to test on", train=len(data) - test, test=test
        )
    else:
        yield tr("Rows: {count:,}", count=len(data))
    yield tr("Features: {names}", names=", ".join(document.feature_names))
    yield tr("Target: {name}", name=document.target_name)
    if document.classifies and len(data.classes) == 2:
        yield tr(
            "Classes: {first} is negative, {second} is positive",
            first=data.classes[0],
            second=data.classes[1],
        )
    if (kernel := frame.moment.learner.kernel).kind is not KernelKind.LINEAR:
        yield tr("The kernel's γ: {gamma}", gamma=number(kernel.gamma, DIGITS))
    yield tr("Steps: {count:,}", count=frame.step)


def _learner(frame: Frame, moment: Moment) -> Iterator[str]:
    document, pair = frame.document, moment.part.pair
    if pair and len(document.data.classes) > 2:
        name, positive = pair_name(document.data, pair), document.data.classes[pair[1]]
        yield tr("{pair} ({positive} is positive)", pair=name, positive=positive)
    yield from _stop_lines(moment, document)
    if not moment.has_answer:
        return

    if weights := moment.weights:
        yield tr("Weights, in the data's own units:")
        names, values = (*term_names(document), tr("bias b")), (*weights.listed, weights.b)
        digits = faithful_digits(moment, DIGITS)
        texts = [number(value, digits or ALL_DIGITS) for value in values]
        yield from aligned([list(row) for row in zip(names, texts, strict=True)])
        if digits is None:
            yield _too_few_digits()
    else:
        yield tr("Bias b: {value}", value=number(moment.bias, DIGITS))
    story, value = narrator(moment, document), number(moment.objective, DIGITS)
    yield f"{story.objective_name()}: {value}   ({story.objective_formula()})"
    yield from story.report_lines()


def _scores(frame: Frame, *, test: bool) -> Iterator[str]:
    scores = frame.scores(test=test)
    if scores is None:
        return
    yield tr("On the test rows") if test else tr("On the training rows")
    if isinstance(scores, FitScores):
        r2 = UNKNOWN if scores.r2 is None else number(scores.r2, DIGITS)
        errors = [["MSE", number(scores.mse, DIGITS)], ["RMSE", number(scores.rmse, DIGITS)]]
        yield from aligned([*errors, ["R²", r2]])
        return
    data = frame.document.data
    yield tr(
        "Accuracy: {share}, {right:,} of {total:,}",
        share=percent(scores.accuracy),
        right=scores.total - scores.mistakes,
        total=scores.total,
    )
    if scores.mistakes:
        rows = row_numbers(data.ids[frame.wrong & (data.held_out == test)])
        yield tr_count("Wrong: row {rows}", "Wrong: rows {rows}", scores.mistakes, rows=rows)
    yield from ["", *_confusion(scores, data.classes), "", *_measures(scores, data.classes)]


def _confusion(scores: ClassScores, classes: Sequence[str]) -> list[str]:
    columns, counts = confusion_table(scores, classes)
    rows = [[name, *map(str, row)] for name, row in zip(classes, counts, strict=True)]
    return aligned([[tr("actual \\ predicted"), *columns], *rows])


def _measures(scores: ClassScores, classes: Sequence[str]) -> list[str]:
    shares = (scores.precision, scores.recall, scores.f1)
    rows = [
        [name, *(f"{share[k]:.3f}" for share in shares), str(scores.support[k])]
        for k, name in enumerate(classes)
    ]
    rows += [
        [name, *(f"{mean:.3f}" for mean in means), str(scores.total)]
        for name, means in averages(scores)
    ]
    return aligned([["", tr("precision"), tr("recall"), "F1", tr("support")], *rows])


def aligned(rows: list[list[str]]) -> list[str]:
    """An indented table: its first column to the left, and the others to the right."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [row[0] + pads[0], *map(str.__add__, pads[1:], row[1:])]
        lines.append(("  " + "  ".join(cells)).rstrip())
    return lines
