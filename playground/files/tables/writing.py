"""Data out again, as CSV."""

import csv
import io
import math

from playground.core.dataset import Dataset
from playground.core.work import Work, finish
from playground.files.tables.cells import guarded
from playground.files.tables.numbers import to_number


def dataset_csv(data: Dataset, *, with_classes: bool) -> bytes:
    """The points at full precision, in UTF-8 with the byte-order mark that Excel looks for."""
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
