"""`--predict`: the rows of a second table, with what a trained model says of each."""

import argparse
import json
import unicodedata
from dataclasses import replace
from pathlib import Path

from playground.cli.source import reading_of
from playground.core.frame import Frame
from playground.explain.numbers import number
from playground.files.errors import FileError
from playground.files.tables import Predictions, predict_table, read_table


def predictions_for(frame: Frame, options: argparse.Namespace) -> Predictions | None:
    """The table is read with FILE's options. Each note and refusal says which file it is about."""
    path: Path | None = options.predict
    if path is None:
        return None
    try:
        made = predict_table(frame, read_table(path, replace(reading_of(options), sheet=None)))
    except FileError as error:
        raise FileError(f"{path.name}: {error}") from None
    return replace(made, notes=tuple(f"{path.name}: {note}" for note in made.notes))


def with_predictions(result: str, predictions: Predictions) -> str:
    """The JSON object, with a prediction for each new row."""
    return json.dumps(json.loads(result) | {"predictions": predictions.values}, allow_nan=False)


def aligned(predictions: Predictions) -> str:
    """As a table for the terminal."""
    *given, added = predictions.table.columns
    answers = [number(v) if isinstance(v, float) else v or "" for v in predictions.values]
    columns = [*([column.name, *column.cells] for column in given), [added.name, *answers]]
    return "\n".join("  ".join(row).rstrip() for row in zip(*map(_padded, columns), strict=True))


def _padded(cells: list[str]) -> list[str]:
    """A terminal gives a Chinese character two places."""
    cells = [" ".join(cell.split()) for cell in cells]
    widths = [sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in cell) for cell in cells]
    widest = max(widths)
    return [" " * (widest - width) + cell for cell, width in zip(cells, widths, strict=True)]
