from datetime import date, datetime

import pytest

from playground.files.errors import FileError
from playground.files.tables import Choices, Kind, Reading, load, read_table, table_of
from playground.files.tables.opening import table_document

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
        "Categories, left out unless chosen: island, sex.",
        "Dropped 2 rows for missing values: rows 2, 4.",
        "“bill” lacks 1 value. Leaving it out would keep 4 of the rows.",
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
    assert "Merged the labels Cat, cat into “cat”." in result.notes


def test_the_positive_class_goes_second():
    data = loaded("1,2,-1.0\n3,4,1.0\n", positive="-1").data
    assert (data.classes, data.labels.tolist()) == (("1", "-1"), [1, 0])


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        (BIRDS, {"target": "wing"}, "no column “wing”. The columns are: kind, island"),
        (BIRDS, {"target": "kind", "regression": True}, "“kind” does not hold numbers"),
        (BIRDS, {"target": "kind", "names": {"bill": "mass"}}, "Two columns are called “mass”"),
        (BIRDS, {"target": "bill", "kinds": {"sex": Kind.NUMBER}}, "“sex” does not hold numbers"),
        ("a,b,y\nk,1,2\nk,3,4\n", {"features": ("a",)}, "category with only one value"),
        ("id,y\n1,2.5\n2,3\n", {}, "no numbers, dates or categories .* identifiers or codes: id"),
        ("x,y\n" + "".join(f"1.5,{k}\n" for k in range(9)), {"regression": False}, "several rows"),
        ("d,y\n01/02/2024,1\n03/02/2024,5\n", {}, "such as 01/02/2024.*Choose the date order"),
        ("d,y\n2024-02-30,1\n2024-03-01,5\n", {}, "Row 1 of column “d”.*not a date"),
        (BIRDS, {"target": "bill", "features": ("3",)}, "both the target and a feature"),
        (BIRDS, {"target": "kind", "features": ("3", "bill")}, "chosen twice"),
        (BIRDS, {"target": "kind", "features": ()}, "at least one feature"),
        (BIRDS, {"target": "kind", "positive": "owl"}, "The classes are: gull, tern"),
        (TOWNS, {"target": "town"}, "12 different values, over the limit of 10 classes"),
        (TOWNS, {"target": "price", "regression": False}, "use regression"),
        ("x,y,kind\n1,2,\n3,4,\n", {}, "“kind”, is empty. Choose the target"),
        ("x,y,z\n1,,3\n,2,3\n", {}, "Every row has a missing value"),
        ("x,y\n1,0\n2,1\n3,l\n", {"regression": False}, "Row 3 of column “y” holds “l”"),
    ],
)
def test_a_choice_that_cannot_work_says_why(text, choices, message):
    with pytest.raises(FileError, match=message):
        loaded(text, **choices)


def test_one_class_stands_against_the_rest_however_many_they_are():
    result = loaded(TOWNS, target="town", positive="Town 2")
    assert result.data.classes == ("not town 2", "town 2")
    assert result.data.labels.tolist() == [0, 0, 1, *[0] * 9]
    assert "“town 2” stands against the rest" in result.notes[-1]


def test_the_first_axes_are_amounts_before_categories():
    table = loaded(BIRDS, target="kind", features=("island", "bill", "mass"))
    across, up = table_document(table, watched=True).axes
    assert (table.data.columns[across], table.data.columns[up]) == ("bill", "mass")


def test_a_category_becomes_named_columns_of_0_and_1():
    text = "size,seats,cost\nS,2,1.5\nM,4,2.5\nL,2,4\nm,7,3\n?,2,3\n"
    result = loaded(text, features=("size", "seats"), kinds={"seats": Kind.CATEGORY})
    assert result.data.columns == ("size = M", "size = S", "seats = 4", "seats = 7", "cost")
    assert result.data.values[:, :4].tolist() == [[0, 1, 0, 0], [1, 0, 1, 0], [0] * 4, [1, 0, 0, 1]]
    assert result.dropped == (5,)
    assert any("but for the first: size = L, seats = 2" in note for note in result.notes)


@pytest.mark.parametrize(
    ("cells", "order", "days"),
    [
        ("2024-01-31|2024-03-01", None, [0, 30]),
        ("2024/3/1|2024/1/31", "dmy", [30, 0]),
        ("31/01/2024|01/03/2024", None, [0, 30]),
        ("1/31/24|3/1/24", None, [0, 30]),
        ("01.02.2024|01.03.2024", None, [0, 29]),
        ("01/02/2024|01/03/2024", "dmy", [0, 29]),
        ("01/02/2024|01/03/2024", "mdy", [0, 1]),
        ("2024-02|2024-03", None, [0, 29]),
        ("31-Jan-24|Mar 1, 2024", None, [0, 30]),
        ("2024年1月31日|2024年3月", None, [0, 30]),
        ("2024-01-31 06:00|20240201T120000", None, [0.25, 1.5]),
    ],
)
def test_dates_count_the_days_from_the_first(cells, order, days):
    text = "day;price\n" + "".join(f"{cell};{k}.5\n" for k, cell in enumerate(cells.split("|")))
    data = load(read_table(text, Reading(date_order=order))).data
    assert data.values[:, 0].tolist() == days
    assert (data.first_day(0).year, data.first_day(1)) == (2024, None)


def test_a_category_with_one_value_in_the_rows_kept_is_left_out():
    result = loaded("veil,cap,class\nw,x,e\nw,b,p\no,?,p\nw,x,e\n")
    assert result.data.columns == ("cap = x",)
    assert "Left out for having only one value: veil." in result.notes


def test_doubtful_dates_do_no_harm_while_they_are_unused():
    assert loaded("d,x,y\n01/02/2024,1,2.5\n03/02/2024,5,3\n").choices.features == ("x",)


def test_the_columns_that_cost_many_rows_are_named_with_the_worst_first():
    result = loaded("a,b,c,y\n1,?,1,0\n?,?,2,1\n3,#NULL!,3,0\n4,4,4,1\n5,5,5,0\n")
    assert result.costly == ("b", "a")
    assert result.notes[-2:] == (
        "“b” lacks 3 values. Leaving it out would keep 4 of the rows.",
        "“a” lacks 1 value. Leaving it out would keep 2 of the rows.",
    )


def test_a_table_is_made_from_named_columns():
    days = [date(2024, 1, 1), datetime(2024, 1, 2, 12), None]
    columns = {"kind": [True, False, True], "x": [1.234, 1e-300, float("nan")], "day": days}
    result = load(table_of(columns, target="kind"), Choices(features=("x", "day")))
    assert result.data.values.tolist() == [[1.234, 0], [1e-300, 1.5]]
    assert (result.data.classes, result.dropped) == (("False", "True"), (3,))
    with pytest.raises(FileError, match="of one length"):
        table_of({"x": [1, 2], "y": [1]})
