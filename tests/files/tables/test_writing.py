from dataclasses import replace

import numpy as np
import pytest

from playground.core.dataset import Dataset
from playground.files.tables import Choices, dataset_csv, load, read_table

VALUES = [[0.1 + 0.2, -1e-300], [1.234, 1e100], [np.pi, 0]]


def read_back(tmp_path, content, choices):
    (tmp_path / "out.csv").write_bytes(content)
    return replace(load(read_table(tmp_path / "out.csv"), choices).data, file_columns=())


@pytest.mark.parametrize(
    ("columns", "classes"),
    [
        (("x₁", "x₂"), ("−1", "+1")),
        (("=A1", "@b"), ("-x", "=1+1")),
        (("1", "2"), ("1", "b")),
        (("# a", "% b"), ("?", "NA")),
        (('a "b"', "c;d"), ("'=1", "e, f")),
        (("密度", "'quoted'"), ("+", "-")),
        (("cm", "kg"), ("a", "Total")),
    ],
)
def test_written_data_reads_back_the_same(tmp_path, columns, classes):
    data = Dataset.of(VALUES, [0, 0, 1], columns=columns, classes=classes)
    assert read_back(tmp_path, dataset_csv(data, with_classes=True), Choices()) == data


def test_regression_data_is_written_without_classes(tmp_path):
    data = Dataset.of(VALUES)
    assert read_back(tmp_path, dataset_csv(data, with_classes=False), Choices()) == data


def test_a_spreadsheet_sees_no_formula():
    data = Dataset.of([[-1.5]], [0], columns=["+x"], classes=["=1+1"])
    expected = '\ufeff"\'+x","y"\r\n-1.5,"\'=1+1"\r\n'
    assert dataset_csv(data, with_classes=True) == expected.encode()
