"""A sheet for the present points, with the steps after the present one left to do."""

from playground.core.frame import Frame
from playground.core.outcome import CannotTrain
from playground.core.run import Run
from playground.core.scene import Scene
from playground.core.work import Work
from playground.explain.report import refusal
from playground.explain.step_table import StepTable, step_table
from playground.files.errors import FileError
from playground.i18n import tr, translated
from playground.practice.problems import NoProblem
from playground.practice.sheets import MOST_FILLED, Sheet, problem_sheet, table_sheet

MOST_BLANK = 8
MOST_NUMBERS = 5_000


def worksheet_of(scene: Scene) -> Work[Sheet]:
    """Raises FileError."""
    document = scene.document
    if (~document.data.held_out).sum() * (len(document.features) + 1) > MOST_NUMBERS:
        text = tr(
            "A worksheet lists its points, up to {limit:,} numbers. Use fewer points or features.",
            limit=MOST_NUMBERS,
        )
        raise FileError(text)
    frame, filled = yield from _last_row(scene)
    title = tr("{model}: worksheet", model=translated(document.model.title))
    try:
        return (yield from problem_sheet(document, title, filled))
    except NoProblem:
        table = yield from step_table(frame, filled)
        return table_sheet(frame, table, title, MOST_FILLED + frame.step - filled)


def blank_table(scene: Scene, width: int) -> Work[StepTable]:
    """The step table alone, for a spreadsheet. Raises FileError."""
    frame, filled = yield from _last_row(scene)
    return (yield from step_table(frame, filled, width))


def _last_row(scene: Scene) -> Work[tuple[Frame, int]]:
    """Its frame, and how many steps are filled in: the scene's or, at the end, the first."""
    try:
        run = Run(scene.document)
    except CannotTrain as error:
        raise FileError(refusal(error, scene.document)) from None
    filled = -1 if scene.solved else scene.step
    if filled < 0 or (yield from run.reach(filled + 1)).step <= filled:
        filled = max((yield from run.reach(2)).step - 1, 0)
    return (yield from run.reach(filled + MOST_BLANK)), filled
