"""`playground.train`, on what people hand it."""

import doctest
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC

import playground
from playground.cli import main
from tests.helpers import blobs

X3, Y3 = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def test_the_manual_s_examples_run():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted > 5 and not result.failed


@pytest.mark.parametrize("names", [(0, 1), (-1.0, 1.0), (False, True), ("cat", "dog"), (7, 3)])
@pytest.mark.parametrize("wrap", [np.asarray, np.ndarray.tolist, pd.DataFrame])
def test_labels_come_back_as_they_were_given(names, wrap):
    X, labels = blobs(0)
    y, new = np.array(names)[labels], blobs(1)[0]
    run = playground.train(wrap(X), y, model="svm", kernel="rbf", C=10, gamma=0.5)
    peer = SVC(C=10, gamma=0.5, tol=1e-9).fit(X, y)
    predicted = run.predict(wrap(new))
    assert predicted.dtype == y.dtype and (predicted == peer.predict(new)).all()
    assert sorted(run.support_vectors) == sorted(peer.support_)


def test_many_classes_vote_and_have_no_one_w():
    X, y = load_iris(return_X_y=True)
    run = playground.train(X, y, model="svm")
    assert np.flatnonzero(run.predict(X) != y).tolist() == [83]
    assert (run.weights, run.bias, len(run.to_dict()["pairs"])) == (None, None, 3)
    assert run.predict(X[0]).tolist() == [0]
    assert playground.train(X, y, positive=0).predict(X[[0, 60]]).tolist() == [0, "not 0"]


def test_an_amount_is_regressed_and_no_column_of_x_is_dropped():
    X = pd.DataFrame({"id": np.arange(1, 9), "area": [3, 1, 4, 1, 5, 9, 2, 6]})
    y = pd.Series([2.5, 1.1, 4.2, 2.2, 6.1, 9.3, 4.4, 8.0], name="price")
    run, peer = playground.train(X, y), LinearRegression().fit(X, y)
    assert (run.weights, run.bias) == (approx(peer.coef_), approx(peer.intercept_))
    assert run.predict(X[["area", "id"]]) == approx(peer.predict(X))
    assert run.scores["r2"] == approx(peer.score(X, y))
    assert run.to_dict()["target"] == "price"
    assert playground.train([1, 2, 3], [3, 5, 7.5]).predict([0, 4]) == approx([2 / 3, 29 / 3])


def test_a_frame_with_words_and_gaps_is_read_as_a_file_is():
    frame = pd.DataFrame(
        {
            "age": [20, 30, 40, 50, None, 25],
            "member": ["no", "yes"] * 3,
            "cost": [20.5, 130.5, 40.5, 150.5, 1, 125.5],
        }
    )
    with pytest.warns(UserWarning) as said:
        run = playground.train(frame[["age", "member"]], frame["cost"])
    assert any("row 5" in str(warning.message) for warning in said)
    assert run.weights == approx([1, 100])
    assert run.predict({"member": ["yes", "no"], "age": [1, None]}) == approx(
        [101.5, np.nan], nan_ok=True
    )
    assert playground.train(frame.dropna(), target="cost").to_dict()["features"] == ["age"]


@pytest.mark.parametrize(
    "options", [{"model": "svm", "C": np.inf}, {"trace": True}, {"model": "regression", "ridge": 2}]
)
def test_to_dict_is_what_the_command_prints(options, tmp_path, capsys):
    path = tmp_path / "three.csv"
    path.write_text("x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n")
    flags = [f"{'-' * min(len(k), 2)}{k}{'' if v is True else f'={v}'}" for k, v in options.items()]
    main(["train", str(path), "--json", *flags])
    printed = json.loads(capsys.readouterr().out)
    assert playground.train(path, **options).to_dict() == printed
    assert playground.train(X3, Y3, **options).to_dict() == printed


def test_a_file_s_numeric_classes_are_numbers():
    assert playground.train("example:three-points").predict([[0, 0], [9, 9]]).tolist() == [-1, 1]
    assert playground.train("example:iris").predict([5, 3.4, 1.5, 0.2]).tolist() == ["setosa"]


@pytest.mark.parametrize(
    "options",
    [
        {"kernal": "rbf"},
        {"kernel": "cubic"},
        {"C": -1},
        {"C": None},
        {"C": "ten"},
        {"degree": 2.5},
        {"gamma": np.inf},
        {"model": "tree"},
        {"test_share": 2},
        {"standardize": "yes"},
        {"positive": 5},
        {"features": ["x9"]},
        {"method": "pocket"},
        {"trace": "no"},
        {"start": 3},
    ],
    ids=str,
)
def test_a_bad_option_names_itself(options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        playground.train(X3, Y3, **{"model": "svm"} | options)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (X3, [1, -1], "one value for each row"),
        ([[1, 2], [3]], [1, -1], "one length"),
        ([], [], "one row"),
        (X3, ["a"] * 3, "two classes"),
        ([[1, np.inf], [2, 3]], [0, 1], "finite"),
        ("nowhere.csv", None, "nowhere"),
    ],
)
def test_bad_data_names_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        playground.train(X, y)


def test_an_option_with_no_effect_is_warned_of():
    with pytest.warns(UserWarning, match="gamma has no effect"):
        playground.train(X3, Y3, model="svm", gamma=2)


def test_steps_are_indexed_and_do_not_share_the_caller_s_array():
    X = np.array(X3, float)
    run = playground.train(X, Y3)
    X[:] = 0
    assert [step.points.tolist() for step in run.steps[1:4]] == [[0], [2], [2]]
    assert run[-1].weights.tolist() == [1, 1] and run[0].number == 0
    with pytest.raises(IndexError):
        run[8]
