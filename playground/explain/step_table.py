"""A run as a textbook's table: one row for each step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from playground.core.declarations import Option
from playground.core.frame import Frame, Moment
from playground.core.work import Work, finish
from playground.explain.columns import Cell, Room, Symbol
from playground.explain.digits import ALL_DIGITS, faithful_digits
from playground.explain.names import pair_name, summary
from playground.explain.narrators import narrator
from playground.explain.numbers import fractions, number
from playground.explain.status import headline
from playground.explain.working import suits_fractions
from playground.i18n import tr, translated

MOST_STEPS = 10_000
PAGE_WIDTH = 8  # The most weights, or α, that fit across a page
DIGITS = 5
_SUBSCRIPTS = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")


@dataclass(frozen=True)
class StepTable:
    title: str
    headings: tuple[str | Symbol, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...]
    cut: str | None = None  # Says so, if the run has more steps than the table
    weight_digits: int = DIGITS
    in_fractions: bool = False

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
                    digits = self.weight_digits if weights[k] else DIGITS
                    with fractions(self.in_fractions):
                        cell = "0" if cancelled else number(cell, digits)
                texts.append("" if cell is None else str(cell))
            yield texts


class StepRows:
    """The rows of a run's table, up to some frame. Each is worked out only when asked for."""

    def __init__(self, frame: Frame, width: int = PAGE_WIDTH) -> None:
        self.document, self.many = frame.document, len(frame.moments) > 1
        self.groups = list(
            narrator(frame.moment, self.document).step_columns(Room(width, self.many))
        )
        leading = [tr("Step"), tr("Classes")] if self.many else [tr("Step")]
        self.headings = (*leading, *(name for group in self.groups for name in group.headings))
        self.first = int(self.many)  # Many learners have no one start.

    def cells(self, step: int, moment: Moment, *, blank: bool = False) -> tuple[Cell, ...]:
        pair = moment.part.pair
        row: list[Cell] = (
            [step, pair_name(self.document.data, pair)] if self.many and pair else [step]
        )
        story, shown = narrator(moment, self.document), moment.has_answer and not blank
        for group in self.groups:
            row += (shown and group.cells(story)) or [None] * len(group.headings)
        return tuple(row)

    def texts(self, step: int, moment: Moment) -> list[str]:
        with fractions(suits_fractions(moment)):
            return [
                number(cell) if isinstance(cell, float) else "" if cell is None else str(cell)
                for cell in self.cells(step, moment)
            ]


def heading_text(heading: str | Symbol) -> str:
    if isinstance(heading, str):
        return heading
    return heading.letter + heading.index.translate(_SUBSCRIPTS)


def moment_at(frame: Frame, step: int) -> Work[Moment]:
    """That of the learner which took this step, on the way to this frame."""
    for last in frame.moments:
        if step <= last.state.t:
            break
        step -= last.state.t
    if step == last.state.t:
        return last
    before, state = yield from last.part.timeline.seek(step)
    return Moment(last.part, state, before)


def moments_up_to(last: Moment) -> Iterator[Moment]:
    """One learner's moments, from its start."""
    for t in range(last.state.t):
        before, state = finish(last.part.timeline.seek(t))
        yield Moment(last.part, state, before)
    yield last


def step_table(frame: Frame, filled: int | None = None, width: int = PAGE_WIDTH) -> Work[StepTable]:
    """The steps up to this frame. With `filled`, a worksheet: the steps after it are blank."""
    document, source = frame.document, StepRows(frame, width)
    rows: list[tuple[Cell, ...]] = []
    moments = (
        m for last in frame.moments for m in moments_up_to(last) if m.state.t >= source.first
    )
    for step, moment in zip(range(source.first, MOST_STEPS + 1), moments, strict=False):
        rows.append(source.cells(step, moment, blank=filled is not None and step > filled))
        yield

    notes = [group.note for group in source.groups if group.note]
    if document.standardizes:
        notes.append(
            tr("The steps use standardised features, but w and b are in the data's units.")
        )
    if filled is not None:
        notes += [_settings(frame), tr("Fill in the blank rows.")]
    elif frame.status:
        notes.append(headline(frame))
    else:
        notes.append(tr("The run goes on after step {step:,}.", step=frame.step))
    digits = max(faithful_digits(moment, DIGITS) or ALL_DIGITS for moment in frame.moments)
    table = StepTable(summary(document), source.headings, tuple(rows), tuple(notes), None, digits)
    table = replace(table, in_fractions=all(map(suits_fractions, frame.moments)))
    if frame.step <= MOST_STEPS:
        return table
    cut = tr(
        "Only the first {most:,} of {all:,} steps are listed.", most=MOST_STEPS, all=frame.step
    )
    return replace(table, cut=cut)


def _settings(frame: Frame) -> str:
    """The title leaves out the defaults, but they are needed to work a step by hand."""
    settings, phrases = frame.document.settings, []
    for name, entry in settings.in_use().items():
        if not entry.rare or name == "coef0":
            value = getattr(frame.moment.learner.kernel if name == "gamma" else settings, name)
            if isinstance(value, Option):
                chosen = translated(value.label)
                phrases.append(
                    translated(entry.brief, value=chosen) or f"{translated(entry.label)}: {chosen}"
                )
            elif isinstance(value, int | float) and not isinstance(value, bool):
                phrases.append(f"{translated(entry.label)}: {number(value, 10)}")
    return "; ".join(phrases)
