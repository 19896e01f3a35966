import pytest

from playground.files.errors import FileError
from playground.files.tables import Choices, default_features, load, read_table

BIRDS = """kind,island,bill,mass,sex
gull,north,39.1,3750,male
gull,south,NA,3800,female
tern,north,40.3,3250,NA
,north,41,3300,male
tern,south,36.7,3450,female
"""
TOWNS = "area,price,town\n" + "".join(f"{i}.5,{i * 7}.25,town {i}\n" for i in range(12))


def loaded(text, **choices):
    return load(read_table(text), Choices(**choices))


def test_only_a_gap_in_a_column_in_use_drops_a_row():
    result = loaded(BIRDS, target="kind")
    assert result.choices == Choices("kind", ("bill", "mass"), "tern", False)
    assert (result.dropped, result.data.ids.tolist()) == ((2, 4), [1, 3, 5])
    assert result.notes == (
        "Left out as text: island, sex.",
        "Dropped 2 rows for missing values: rows 2, 4.",
    )
    assert loaded(BIRDS, target="kind", features=("mass",)).dropped == (4,)


def test_resolved_choices_give_the_same_data_again():
    first = loaded(BIRDS, target="1", positive="gull")
    assert load(read_table(BIRDS), first.choices).data == first.data


def test_gaps_in_the_first_and_last_rows_are_reported():
    assert loaded("NA,NA,a\n1,2,a\n3,4,b\n5,6,b\n,,b\n").dropped == (1, 5)


def test_a_short_row_is_reported():
    result = loaded("x,y,z\n1,2,3\n4,5\n7,8,9\n")
    assert result.dropped == (2,)
    assert "1 row is short" in result.notes[0]


def test_a_stray_word_in_an_unused_column_does_no_harm():
    assert len(loaded("x,y,z\n1,2,3\n4,five,6\n7,8,9\n", features=("x",)).data) == 3


def test_a_name_wins_over_a_column_number():
    table = read_table("a,b,1\n1.5,2,3\n4,5,6\n")
    assert load(table, Choices(target="1")).choices.target == "1"
    assert load(table, Choices(target="2")).choices.target == "b"
    assert load(table, Choices(target="A")).choices.target == "a"


def test_regression_puts_the_target_last():
    data = loaded("y,x\n1.5,2\n3.5,4\n", target="y").data
    assert (data.columns, data.values.tolist()) == (("x", "y"), [[2, 1.5], [4, 3.5]])
    assert data.labels.tolist() == [0, 0]


def test_regression_passes_over_a_text_column():
    assert loaded(TOWNS, regression=True).choices == Choices("price", ("area",), None, True)


def test_the_default_target_is_no_chosen_feature():
    assert loaded("y,x\n1.5,2\n3.5,4\n", features=("x",)).choices.target == "y"


@pytest.mark.parametrize(
    ("text", "regression"),
    [
        ("3,3,1\n4,3,1\n1,1,-1\n", False),
        ("1,0\n2,0\n3,1\n4,1\n", False),
        ("1,3\n2,5\n", True),
        ("1,2\n2,4\n3,4\n4,8\n", True),
        ("1,0.5\n2,0.5\n3,1.5\n4,1.5\n", True),
    ],
)
def test_the_target_decides_between_classes_and_regression(text, regression):
    assert loaded(text).choices.regression is regression


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("id,a,t\n1,5,0\n2,7,1\n", ("a",)),
        ("编号,a,t\n1,5,0\n2,7,1\n", ("a",)),
        (",a,t\n0,5,0\n1,7,1\n", ("a",)),
        ("id,a,t\n1,5,0\n,6,0\n3,7,1\n", ("a",)),
        ("x,a,t\n1,5,0\n2,7,1\n", ("x", "a")),
        ("acid,a,t\n1,5,0\n2,7,1\n", ("acid", "a")),
        ("index,a,t\n1.33,5,0\n1.52,7,1\n", ("index", "a")),
        ("1,5,0\n2,7,1\n", ("column 1", "column 2")),
        ("1,5,6,0\n2,7,8,1\n", ("column 2", "column 3")),
    ],
)
def test_row_numbers_are_no_feature_but_a_real_x_is(text, features):
    table = read_table(text)
    assert default_features(table, table.names[-1]) == features


@pytest.mark.parametrize(
    ("cells", "classes", "labels"),
    [
        ("-1.000000|1.0|-1", ("-1", "1"), [0, 1, 0]),
        ("10|9|-0|0", ("0", "9", "10"), [2, 1, 0, 0]),
        ("yes| no |no", ("no", "yes"), [1, 0, 0]),
        ("+|-|+", ("+", "-"), [0, 1, 0]),
        ("None|some", ("None", "some"), [0, 1]),
        ("caf\u00e9|cafe\u0301", ("café",), [0, 0]),
        ("1|2|3+|3+|1", ("1", "2", "3+"), [0, 1, 2, 2, 0]),
    ],
)
def test_labels_become_sorted_classes(cells, classes, labels):
    text = "x,y\n" + "".join(f"0.5,{cell}\n" for cell in cells.split("|"))
    data = loaded(text, regression=False).data
    assert (data.classes, data.labels.tolist()) == (classes, labels)


def test_labels_that_differ_in_case_are_merged_and_reported():
    result = loaded("x,y\n1,Cat\n2,cat\n3,cat\n4,dog\n")
    assert result.data.classes == ("cat", "dog")
    assert result.notes == ("Merged the labels Cat, cat into “cat”.",)


def test_the_positive_class_goes_second():
    data = loaded("1,2,-1.0\n3,4,1.0\n", positive="-1").data
    assert (data.classes, data.labels.tolist()) == (("1", "-1"), [1, 0])


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        (BIRDS, {}, "hold text: kind, island, sex. Choose the target"),
        (BIRDS, {"target": "wing"}, "no column “wing”. The columns are: kind, island"),
        (BIRDS, {"target": "kind", "regression": True}, "“kind” does not hold numbers"),
        (BIRDS, {"target": "kind", "features": ("sex",)}, "“sex” does not hold numbers"),
        (BIRDS, {"target": "bill", "features": ("3",)}, "both the target and a feature"),
        (BIRDS, {"target": "kind", "features": ("3", "bill")}, "chosen twice"),
        (BIRDS, {"target": "kind", "features": ()}, "at least one feature"),
        (BIRDS, {"target": "kind", "positive": "owl"}, "The classes are: gull, tern"),
        ("1,a\n2,b\n3,c\n", {"positive": "a"}, "only of two"),
        (TOWNS, {}, "12 different values, over the limit of 10 classes"),
        (TOWNS, {"target": "price", "regression": False}, "use regression"),
        ("x,y,kind\n1,2,\n3,4,\n", {}, "“kind”, is empty. Choose the target"),
        ("x\n1\n2\n", {}, "no column of numbers besides the target"),
        ("x,y,z\n1,,3\n,2,3\n", {}, "Every row has a missing value"),
        ("x,y\n1,0\n2,1\n3,l\n", {"regression": False}, "Row 3 of column “y” holds “l”"),
    ],
)
def test_a_choice_that_cannot_work_says_why(text, choices, message):
    with pytest.raises(FileError, match=message):
        loaded(text, **choices)
