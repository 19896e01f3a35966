"""The formats of Weka, Orange, MATLAB and NumPy, and what they declare."""

import numpy as np
import pytest
import scipy.io

from playground.files.errors import FileError
from playground.files.tables import Choices, Kind, load, read_table

X, Y = np.array([[0.5, 1], [1.234, 0.4], [3, 3.5]]), np.array([0, 0, 1])
ARFF = """% Made up
@RELATION\tsome days
@ATTRIBUTE sky {clear , 'light rain'}
@attribute\t'air temp'\tinteger [0, 50]
@attribute id numeric
@attribute when date "yyyy-MM-dd"
@attribute go{1,2}
@data
clear, 20.5, 1, 2024-01-01, 1
% A remark
'light rain',?,2,2024-01-02,2
{0 'light rain', 1 7, 2 3, 3 2024-01-05, 4 2}
"""


def test_arff_passes_on_its_kinds_and_its_last_attribute_is_the_target():
    table = read_table(ARFF)
    kinds = [Kind.CATEGORY, Kind.NUMBER, Kind.IDENTIFIER, Kind.DATE, Kind.CATEGORY]
    assert [column.kind for column in table.columns] == kinds
    loaded = load(table)
    assert loaded.choices == Choices("go", ("air temp",), "2", False)
    assert (loaded.data.values.tolist(), loaded.dropped) == ([[20.5], [7]], (2,))


def test_a_target_that_is_declared_a_number_is_no_class():
    text = "@relation r\n@attribute x real\n@attribute n real\n@data\n1,1\n2,1\n3,2\n4,2\n"
    assert load(read_table(text)).choices.regression


def test_a_broken_arff_file_names_the_line():
    with pytest.raises(FileError, match=r"The line “fog, 20.*declared attributes"):
        read_table(ARFF.replace("clear, 20", "fog, 20"))


@pytest.mark.parametrize(
    ("header", "target", "features", "regression"),
    [
        ("c\tc\tc\nclass\t\t", "a", ("b", "e"), True),
        ("d\tcontinuous\tc\nclass\t\tmeta", "a", ("b",), False),
        ("c\tc\t0 1\n\t\tclass", "e", ("a", "b"), False),
        ("c\td\tc\n\t\t", "e", ("a",), True),
        ("c\tc\td\n", "e", ("a", "b"), False),
    ],
)
def test_orange_passes_on_its_kinds_and_roles(header, target, features, regression):
    loaded = load(read_table(f"a\tb\te\n{header}\n1\t2\t0\n2\t1\t1\n1\t4\t1\n2\t7\t0\n"))
    choices = loaded.choices
    assert (choices.target, choices.features, choices.regression) == (target, features, regression)
    assert len(loaded.data) == 4


SAVERS = {
    "npy": lambda file: np.save(file, np.column_stack([X, Y])),
    "records": lambda file: np.save(file, np.rec.fromarrays([Y, *X.T], names="label,a,b")),
    "npz": lambda file: np.savez_compressed(file, y=Y, X=X, X_test=X[:2]),
    "unnamed npz": lambda file: np.savez(file, X, Y),
    "validation rows": lambda file: np.savez(file, X=np.column_stack([X, Y]), Xval=X, yval=1 - Y),
    "mat": lambda file: scipy.io.savemat(file, {"y": Y[:, None], "Xval": X + 1, "X": X}),
    "zipped mat": lambda file: scipy.io.savemat(file, {"X": X.T, "y": Y}, do_compression=True),
}


@pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
def test_arrays_give_their_points_exactly(tmp_path, save):
    with (tmp_path / "data").open("wb") as file:
        save(file)
    data = load(read_table(tmp_path / "data")).data
    assert (data.values.tolist(), data.labels.tolist()) == (X.tolist(), Y.tolist())


REFUSED = {
    "not safe to open": lambda file: np.save(file, np.array([{}, 1], object)),
    "no matrix or vector": lambda file: np.save(file, np.zeros((2, 2, 2))),
    "different numbers of rows": lambda file: np.savez(file, X=X, y=np.zeros(7)),
    "limit of 1,000 columns": lambda file: np.save(file, np.zeros((2, 1001))),
    "limit of 50 MB": lambda file: scipy.io.savemat(
        file, {"X": np.zeros((7000, 1000))}, do_compression=True
    ),
    "option -v7": lambda file: file.write(b"MATLAB 7.3 HDF5".ljust(126) + b"IM"),
}


@pytest.mark.parametrize(("message", "save"), REFUSED.items(), ids=REFUSED)
def test_arrays_that_make_no_table_say_why(tmp_path, message, save):
    with (tmp_path / "data").open("wb") as file:
        save(file)
    with pytest.raises(FileError, match=message):
        read_table(tmp_path / "data")
