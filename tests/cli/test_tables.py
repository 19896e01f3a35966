"""What the command line does with a table: its guesses, and predictions for a second one."""

import pytest
from pytest import approx

from playground.files import lessons

CLUB = "age,member,cost\n20,no,20.5\n30,yes,130.5\n40,no,40.5\n50,yes,150.5\n"


def test_a_numeric_target_chooses_regression_and_says_so(command, train, table):
    path = table(CLUB)
    result = train(path, "--features age,member")
    assert result["features"] == ["age", "member = yes"]
    assert [*result["weights"], result["bias"]] == approx([1, 100, 0.5])
    assert "so the task is regression" in command("train", path)[1]


def test_numbers_can_be_taken_as_categories(train, table):
    path = table("deck,fare\n1,9.5\n2,3\n3,4\n1,9.5\n")
    result = train(path, "--categories deck --target fare")
    assert (result["features"], result["weights"]) == (
        ["deck = 2", "deck = 3"],
        approx([-6.5, -5.5]),
    )


def test_one_class_of_a_document_stands_against_the_rest(train):
    result = train("example:iris --positive setosa")
    assert (result["classes"], result["accuracy"]) == (["not setosa", "setosa"], 1)


def test_new_rows_are_predicted_as_a_table_as_json_and_as_a_file(command, train, table, tmp_path):
    new, out = table("member,age\nyes,10\nmaybe,10\n", "new.csv"), tmp_path / "out.csv"
    club, options = table(CLUB), ("--features age,member --standardize --predict", new)
    assert train(club, *options)["predictions"] == [approx(110.5), None]
    _, text, notes = command("train", club, *options)
    assert [line.split() for line in text.splitlines()[-2:]] == [
        ["yes", "10", "110.5"],
        ["maybe", "10"],
    ]
    assert "new.csv: Training never saw these in “member”: maybe." in notes
    assert command("export", club, out, *options)[0] == 0
    header, first, second = out.read_text("utf-8-sig").splitlines()
    assert (header, second) == ("member,age,predicted cost", "maybe,10,")
    assert float(first.split(",")[2]) == approx(110.5)


@pytest.mark.parametrize(("out", "message"), [("new.csv", "would be lost"), ("a.png", ".csv file")])
def test_predictions_go_only_into_a_csv_file_of_their_own(command, table, tmp_path, out, message):
    new = table("age\n10\n", "new.csv")
    status, _, error = command("export", table(CLUB), tmp_path / out, "--predict", new)
    assert (status, message in error, new.read_text()) == (2, True, "age\n10\n")


def test_a_lesson_is_refused_as_a_lesson(command, tmp_path, request):
    lesson = request.config.rootpath / "tests/files/fixtures" / f"format-1{lessons.SUFFIX}"
    assert "This is a lesson" in command("export", lesson, tmp_path / "out.png")[2]
