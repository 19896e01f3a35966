"""Tables in and out.

`read_table` turns a file into a `Table`: `text`, `libsvm` or `workbook` cuts it into rows of
cells, `layout` finds the table among them and `numbers` reads its values. `load` then applies
the user's `Choices` to make a dataset. Every refusal is a `FileError`.
"""

from playground.files.tables.choices import Choices, default_features, proposed
from playground.files.tables.loading import CellError, Loaded, load
from playground.files.tables.opening import table_scene
from playground.files.tables.reading import Reading, read_table, sheets_in
from playground.files.tables.table import Table
from playground.files.tables.writing import dataset_csv

__all__ = [
    "CellError",
    "Choices",
    "Loaded",
    "Reading",
    "Table",
    "dataset_csv",
    "default_features",
    "load",
    "proposed",
    "read_table",
    "sheets_in",
    "table_scene",
]
