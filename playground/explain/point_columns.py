"""What the model says about each point, as the columns of a table."""

from dataclasses import replace

import numpy as np

from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.frame import Frame
from playground.core.parts import Pair
from playground.explain.columns import PointColumn
from playground.explain.narrators import narrator
from playground.i18n import tr


def column_names(document: Document) -> tuple[str, ...]:
    """Regression calls the height of a clicked point y, as its formulas do, and not x₂."""
    names = document.data.columns
    clicked = names == Dataset.of().columns and document.axes == (0, 1)
    return (names[0], "y") if clicked and not document.classifies else names


def field_name(document: Document, column: int) -> str:
    """What to call a column beside one of its values. Dates are counted in days, so it says so."""
    name, first = column_names(document)[column], document.data.first_day(column)
    return tr("{name} (days since {day})", name=name, day=first.date()) if first else name


def axis_titles(document: Document) -> tuple[str, str]:
    across, up = (column_names(document)[column] for column in document.axes)
    return across, up if document.classifies or up == "y" else f"{up} (y)"


def point_columns(frame: Frame, pair: Pair | None) -> tuple[PointColumn, ...]:
    """The same columns at every step of a run, so that a table keeps its shape."""
    moment = frame.of_pair(pair)
    f = PointColumn("f(x)", tr("The model's output at this point."), moment.outputs)
    columns = (f, *narrator(moment, frame.document).point_columns())
    if moment.has_answer:
        return columns
    return tuple(replace(column, values=np.full(len(f.values), np.nan)) for column in columns)
