"""A dataset as it is saved: column by column, so that only one is ever a Python list."""

from typing import Annotated, Self

import msgspec
import numpy as np
from msgspec import Meta, Raw

from playground.core.arrays import Floats, Ints
from playground.core.dataset import Dataset
from playground.core.file_columns import FileColumn
from playground.files.errors import FileError
from playground.files.saved.checks import MAX_ID, check_dataset, check_shape
from playground.files.saved.parsing import dump, parse_part
from playground.i18n import tr

Index = Annotated[int, Meta(ge=0, le=MAX_ID)]


class ColumnRecord(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    values: Raw

    def numbers(self, rows: int) -> Floats:
        numbers = parse_part(self.values, list[float])
        _check_length(self.name, len(numbers), rows)
        return np.array(numbers, float)


class DatasetRecord(msgspec.Struct, forbid_unknown_fields=True):
    class_column: str
    classes: Raw
    ids: Raw
    labels: Raw
    held_out: Raw  # The ids of the test points
    columns: list[ColumnRecord]
    retired_id: Index = 0
    file_columns: tuple[FileColumn, ...] = ()
    colours: tuple[Index, ...] = ()

    @classmethod
    def of(cls, data: Dataset) -> Self:
        check_dataset(data)
        columns = zip(data.columns, data.values.T, strict=True)
        return cls(
            data.class_column,
            Raw(dump(data.classes)),
            Raw(dump(data.ids)),
            Raw(dump(data.labels)),
            Raw(dump(data.ids[data.held_out])),
            [ColumnRecord(name, Raw(dump(values))) for name, values in columns],
            data.retired_id,
            data.file_columns,
            data.colours,
        )

    def dataset(self) -> Dataset:
        ids, labels, test_ids = map(_indices, (self.ids, self.labels, self.held_out))
        check_shape(len(ids), len(self.columns))
        _check_length(self.class_column, len(labels), len(ids))
        if not np.isin(test_ids, ids).all():
            raise FileError(tr("A point is held out that does not exist."))

        data = Dataset(
            columns=tuple(column.name for column in self.columns),
            values=np.column_stack([column.numbers(len(ids)) for column in self.columns]),
            classes=tuple(parse_part(self.classes, list[str])),
            labels=labels,
            ids=ids,
            held_out=np.isin(ids, test_ids),
            class_column=self.class_column,
            retired_id=self.retired_id,
            file_columns=self.file_columns,
            colours=self.colours,
        )
        check_dataset(data)
        return data


def _indices(text: Raw) -> Ints:
    return np.array(parse_part(text, list[Index]), np.intp)


def _check_length(name: str, found: int, wanted: int) -> None:
    if found != wanted:
        raise FileError(
            tr(
                "The length of column “{name}” is {found:,}, but the number of points is "
                "{wanted:,}.",
                name=name[:40],
                found=found,
                wanted=wanted,
            )
        )
