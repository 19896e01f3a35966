"""Tables in and out. Every refusal is a `FileError`.

1. `reading` picks the format. `text`, `workbook`, `libsvm`, `declared` or `arrays` cuts the file
   into cells, and `layout` finds the table among them.
2. `building` makes a `Table`, in which every column has a kind. `guesses` holds every guess at a
   kind or a role.
3. `loading` applies the user's `Choices` to make a dataset, with `features`, `classes` and `notes`.
4. `predicting` takes a second table the same way, for a trained model.
"""

from playground.files.tables.building import Reading, table_of
from playground.files.tables.features import CellError
from playground.files.tables.loading import Choices, Loaded, load, proposed, revised
from playground.files.tables.opening import table_scene
from playground.files.tables.predicting import Predictions, predict_table
from playground.files.tables.reading import read_table, sheets_in
from playground.files.tables.table import Kind, Role, Table
from playground.files.tables.writing import dataset_csv, table_csv

__all__ = [
    "CellError",
    "Choices",
    "Kind",
    "Loaded",
    "Predictions",
    "Reading",
    "Role",
    "Table",
    "dataset_csv",
    "load",
    "predict_table",
    "proposed",
    "read_table",
    "revised",
    "sheets_in",
    "table_csv",
    "table_of",
    "table_scene",
]
