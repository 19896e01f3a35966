"""`--predict`: the rows of a second table, with what a trained model says of each."""

from dataclasses import replace
from pathlib import Path

from playground.api.options import Options
from playground.core.frame import Frame
from playground.explain.numbers import number
from playground.explain.report import aligned
from playground.files.errors import FileError
from playground.files.tables import Predictions, predict_table, read_table


def predictions_for(frame: Frame, options: Options) -> Predictions | None:
    """The table is read with FILE's options. Each note and refusal says which file it is about."""
    path: Path | None = options["predict"]
    if path is None:
        return None
    try:
        made = predict_table(frame, read_table(path, replace(options.reading, sheet=None)))
    except FileError as error:
        raise FileError(f"{path.name}: {error}") from None
    return replace(made, notes=tuple(f"{path.name}: {note}" for note in made.notes))


def predictions_report(predictions: Predictions) -> str:
    """As a table for the terminal."""
    *given, added = predictions.table.columns
    answers = [number(v) if isinstance(v, float) else v or "" for v in predictions.values]
    columns = [*([column.name, *column.cells] for column in given), [added.name, *answers]]
    rows = [[" ".join(cell.split()) for cell in row] for row in zip(*columns, strict=True)]
    return "\n".join(aligned(rows))
