"""The exports that are text: the step table, an experiment's table, a script and the data."""

from playground.core.outcome import CannotTrain
from playground.core.run import END, Run
from playground.core.scene import Scene
from playground.core.work import Work
from playground.experiments.repeat import Repeat
from playground.experiments.validation import Validation
from playground.explain.experiments import experiment_table
from playground.explain.report import refusal
from playground.explain.step_table import PAGE_WIDTH, StepTable, step_table
from playground.files.errors import FileError
from playground.files.experiments import conduct
from playground.files.exports.latex import latex
from playground.files.exports.plain import csv_text, markdown
from playground.files.exports.script import script
from playground.files.exports.sheets import sheets_latex, sheets_markdown
from playground.files.exports.worksheet import blank_table, worksheet_of
from playground.files.tables.writing import writing_csv
from playground.i18n import tr

SHEET_WIDTH = 100  # The most weights, or α, to list in a spreadsheet
# How each format is written, how many weights it has room for, and its encoding
_WRITERS = {
    ".csv": (csv_text, SHEET_WIDTH, "utf-8-sig"),
    ".md": (markdown, PAGE_WIDTH, "utf-8"),
    ".tex": (latex, PAGE_WIDTH, "utf-8"),
}
_SHEET_WRITERS = {".md": sheets_markdown, ".tex": sheets_latex}
TABLES = tuple(_WRITERS)
SUFFIXES = (*TABLES, ".py")


def export_text(
    scene: Scene, suffix: str, *, worksheet: bool = False, data: bool = False
) -> Work[bytes]:
    """The content of a file with this suffix, worked out from cold. Raises FileError.

    A step table ends at the scene's step; at step 0, or solved, it holds the whole run. A worksheet
    is filled in up to the scene's step or, if that is the end, the first step. A script gets the
    end of the run. `data` asks for the points as CSV instead of the steps.
    """
    document, suffix = scene.document, suffix.lower()
    if data:
        has_classes = document.classifies or bool(document.data.labels.any())
        return (yield from writing_csv(document.data, with_classes=has_classes))
    if suffix not in SUFFIXES:
        raise FileError(tr("The name must end in one of: {formats}.", formats=", ".join(SUFFIXES)))
    if worksheet and suffix in _SHEET_WRITERS:
        sheet = yield from worksheet_of(scene)
        return "\n".join([*_SHEET_WRITERS[suffix]([sheet]), ""]).encode()
    if worksheet and suffix in TABLES:
        return (yield from _written((yield from blank_table(scene, SHEET_WIDTH)), suffix))
    try:
        if suffix not in TABLES:
            return (yield from script(document)).encode()
        run = Run(document)
    except CannotTrain as error:
        raise FileError(refusal(error, document)) from None

    frame = yield from run.reach(END if scene.solved or scene.step == 0 else scene.step)
    table = yield from step_table(frame, None, _WRITERS[suffix][1])
    return (yield from _written(table, suffix))


def export_experiment(scene: Scene, suffix: str) -> Work[bytes]:
    """The table of the scene's experiment, worked out from cold. Raises FileError."""
    study = yield from conduct(scene)
    if not isinstance(study, Validation | Repeat):
        raise FileError(tr("A comparison has no table of its own. Export each run's step table."))
    return (yield from _written(experiment_table(study), suffix.lower()))


def _written(table: StepTable, suffix: str) -> Work[bytes]:
    write, _, encoding = _WRITERS[suffix]
    lines = []
    for line in write(table):
        lines.append(line)
        yield
    return "\n".join([*lines, ""]).encode(encoding)
