"""Whoever saves data as CSV is told what the file cannot hold, and only then."""

from dataclasses import replace

import pytest

from playground.cli import main
from playground.files.exports.left_out import left_out_of_csv
from tests.helpers import regression, three_points


@pytest.mark.parametrize(
    ("classes", "told"),
    [(("−1", "+1"), False), (("no", "yes"), False), (("2", "10"), False), (("yes", "no"), True)],
)
def test_a_positive_class_is_named_only_if_it_would_change(classes, told):
    document = three_points("svm")
    notes = left_out_of_csv(document.with_data(replace(document.data, classes=classes)))
    assert [f"“{classes[1]}” is the positive" in note for note in notes[:1]] == [True] * told


def test_a_target_is_named_only_if_it_is_not_the_last_column():
    document = regression([0, 1, 2], [1.5, 2.5, 4.5])
    assert left_out_of_csv(document) == []
    assert "“x1” is the target" in left_out_of_csv(replace(document, axes=(1, 0)))[0]


def test_the_command_tells_of_test_rows(tmp_path, capsys):
    assert main(["export", "example:twenty-features", str(tmp_path / "a.csv"), "--data"]) == 0
    assert "test rows: they reopen as training rows" in capsys.readouterr().err
