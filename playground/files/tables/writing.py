"""Data out again, as CSV in UTF-8, with the byte-order mark that Excel looks for."""

import csv
import io
import math

from playground.core.dataset import Dataset
from playground.core.work import Work, finish
from playground.files.tables.cells import guarded, is_word
from playground.files.tables.numbers import to_number
from playground.files.tables.table import Table


def dataset_csv(data: Dataset, *, with_classes: bool) -> bytes:
    """The points at full precision."""
    return finish(writing_csv(data, with_classes=with_classes))


def writing_csv(data: Dataset, *, with_classes: bool) -> Work[bytes]:
    names = [*data.columns, data.class_column] if with_classes else data.columns
    are_numbers = all(math.isfinite(to_number(name, ".")) for name in data.classes)
    classes = [name if are_numbers else guarded(name) for name in data.classes]

    out = io.StringIO()
    # Quoting all text keeps a label in one cell, whichever separator a spreadsheet expects.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guarded, names))
    for values, label in zip(data.values, data.labels, strict=True):
        writer.writerow([*values.tolist(), classes[label]] if with_classes else values.tolist())
        yield
    return out.getvalue().encode("utf-8-sig")


def table_csv(table: Table) -> bytes:
    """The cells as they were read. Decimal commas go with semicolons, as spreadsheets expect."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if table.decimal == "," else ",")
    writer.writerow(map(guarded, table.names))
    for row in zip(*(column.cells for column in table.columns), strict=True):
        writer.writerow(guarded(cell) if is_word(cell) and cell[0] != "'" else cell for cell in row)
    return out.getvalue().encode("utf-8-sig")
