"""Tables in the shapes that courses hand out get the right target and features, with no choices."""

import pytest

from playground.files.tables import Choices, load, read_table

ROWS = 40
CELLS = {  # Each gives row k of a column.
    "count": lambda k: k + 1,
    "patient": lambda k: 842301 + k % 38 * 7919,
    "round": lambda k: 100_000 + 3500 * k,
    "real": lambda k: round(1.37 * (k * 7 % 31) + 0.11, 2),
    "whole": lambda k: 20 + k * 11 % 37,
    "binary": lambda k: k % 2,
    "three": lambda k: 1 + k % 3,
    "sorted": lambda k: 1 + k // 14,
    "two": lambda k: "MB"[k % 3 == 0],
    "four": lambda k: "wxyz"[k % 4],
    "many": lambda k: f"land {chr(97 + k % 15)}",
    "name": lambda k: f'"Doe, J. the {k}th"',
    "ticket": lambda k: f"PC {k}7" if k % 4 == 0 else 3400 + k,
    "doors": lambda k: ["2", "4", "5more"][k % 3],
    "day": lambda k: f"2020-{1 + k // 20:02}-{1 + k % 20:02}",
    "empty": lambda k: "",
}


def table(header, shape):
    rows = (",".join(str(CELLS[kind](k)) for kind in shape.split()) for k in range(ROWS))
    return read_table("\n".join([header, *rows]))


@pytest.mark.parametrize(
    ("header", "shape", "target", "features", "regression"),
    [
        ("", "patient two real real", 2, [3, 4], False),
        ("", "count real real three", 4, [2, 3], False),
        ("", "count real binary", 3, [1, 2], False),
        ("", "round real real real", 4, [1, 2, 3], True),
        ("", "sorted real whole", 1, [2, 3], False),
        ("", "three real whole", 3, [1, 2], True),
        ("", "two four four", 1, [2, 3], False),
        ("", "four doors two", 3, [1, 2], False),
        ("User ID,Gender,Age,Pay,Bought", "patient two whole round binary", 5, [3, 4], False),
        ("CustomerID,Gender,Age,Score", "count two whole real", 4, [3], True),
        ("Serial No.,Test,Research,Chance", "count whole binary real", 4, [2, 3], True),
        ("id,area,cost", "three real real", 3, [2], True),
        ("编号,a,t", "count real binary", 3, [2], False),
        (",TV,sales", "count real real", 3, [2], True),
        ("Unnamed: 0,TV,sales", "count real real", 3, [2], True),
        ("x,acid,index,t", "count count real binary", 4, [1, 2, 3], False),
        ("Height,Index", "whole three", 2, [1], False),
        ("ID,Survived,Name,Ticket,Fare,Port", "count binary name ticket real four", 2, [5], False),
        ("id,diagnosis,r,Unnamed: 3", "patient two real empty", 2, [3], False),
        ("species,isle,bill,year", "four two real three", 1, [3, 4], False),
        ("y,x0,x1", "binary real real", 1, [2, 3], False),
        ("x,y,colour", "real real four", 3, [1, 2], False),
        ("x,y,z", "real real real", 3, [1, 2], True),
        ("age,region,charges", "whole four real", 3, [1], True),
        ("state,spend,profit", "four real real", 3, [2], True),
        ("kind,length,width", "four real real", 1, [2, 3], False),
        ("rooms,area,value", "sorted real real", 3, [1, 2], True),
        ("Position,Level,Pay", "name count round", 3, [2], True),
        ("area,value,land,address", "real real many name", 2, [1], True),
        ("day,close", "day real", 2, [1], True),
        ("day,open,close", "day real real", 3, [2], True),
        ("编号,色,形,好", "count four two two", 4, [2, 3], False),
    ],
)
def test_the_target_features_and_task_are_guessed(header, shape, target, features, regression):
    found = table(header, shape)
    loaded = load(found)
    name = found.names[target - 1]
    assert (found.rows, loaded.choices.target) == (ROWS, name)
    assert loaded.choices.features == tuple(found.names[k - 1] for k in features)
    assert loaded.choices.regression is regression
    assert any(note.startswith(f"The target is “{name}”") for note in loaded.notes)
    for unused in set(found.names) - {name, *loaded.choices.features}:
        assert any("eft out" in note and unused in note for note in loaded.notes)


def test_a_lone_column_of_counts_at_the_end_beats_classes_at_the_start():
    rows = (f"{'MFI'[k % 3]},0.{k + 1},{5 + k % 13}" for k in range(60))
    choices = load(read_table("\n".join(rows))).choices
    assert (choices.target, choices.regression) == ("column 3", True)


def test_an_identifier_is_a_feature_if_it_is_named():
    found = table("id,area,cost", "count real real")
    assert load(found, Choices(features=("id",))).data.values[:3, 0].tolist() == [1, 2, 3]
