"""Public files as teachers and students have them, with their known results.

They are other people's, so the project does not ship them. These tests look for them in
../shared/data, or in the folder that PLAYGROUND_PUBLIC_DATA names, and are skipped without it.
"""

import os
import re
from pathlib import Path

import pytest
from pytest import approx

BESIDE = Path(__file__).resolve().parents[3] / "shared" / "data"
DATA = Path(os.environ.get("PLAYGROUND_PUBLIC_DATA", BESIDE))
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public data files are not here")


def test_ng_descent(train):
    path, descent = DATA / "ex1data1.txt", "--model regression --method gradient"
    result = train(path, descent, "--rate 0.01 --max-steps 1500")
    assert (result["status"], result["steps"]) == ("step-limit", 1500)
    assert [result["bias"], *result["weights"]] == approx([-3.6303, 1.1664], abs=5e-5)
    start = train(path, descent, "--rate 1e-30 --max-steps 1")
    assert start["objective"] == approx(32.07, abs=0.005)
    best = train(path, "--model regression")
    assert [best["bias"], *best["weights"]] == approx([-3.8958, 1.1930], abs=5e-5)
    assert train(path, descent, "--rate 0.0243")["status"] == "converged"
    assert train(path, descent, "--rate 0.0244")["status"] == "diverged"


@pytest.mark.parametrize(("name", "degree"), [("Norris.dat", 1), ("Filip.dat", 10)])
def test_nist_certified_values(train, name, degree):
    certified = re.findall(r"^\s+B\d+\s+(\S+)", (DATA / name).read_text(), re.MULTILINE)
    result = train(DATA / name, f"--model regression --target 1 --degree {degree}")
    assert [result["bias"], *result["weights"]] == approx(list(map(float, certified)), rel=1e-10)


def test_heart_scale(train):
    result = train(DATA / "heart_scale", f"--model svm --kernel rbf --gamma {1 / 13}")
    assert (result["objective"], result["bias"]) == approx((100.8773, -0.4245), abs=5e-5)
    assert (len(result["support_vectors"]), result["alphas"].count(1)) == (132, 107)


@pytest.mark.parametrize("name", ["iris_R_write_csv.csv", "iris.data"])
def test_iris(train, name):
    raw = train(DATA / name, "--model svm")
    assert (len(raw["features"]), raw["rows"], raw["misclassified"]) == (4, 150, [84])
    rbf = train(DATA / name, "--model svm --standardize --kernel rbf --gamma 0.25")
    assert rbf["misclassified"] == [78, 84, 120, 134]


def test_watermelon(command, train):
    path = DATA / "watermelon3_0_Ch.csv"
    result = train(path, "--model svm -C 100 --target 好瓜")
    assert result["features"] == ["密度", "含糖率"]
    assert [*result["weights"], result["bias"]] == approx([0.2196, 8.8667, -1.9531], abs=1e-4)
    assert "encoding is a guess" in command("train", path, "--target 好瓜")[1]


def test_penguins(train):
    result = train(
        DATA / "penguins.csv", "--model svm --target species --features 3,4,5,6 --standardize"
    )
    assert (result["rows"], result["dropped_rows"], len(result["misclassified"])) == (342, 2, 2)


@pytest.mark.parametrize(("name", "right"), [("ex2data2.txt", 99 / 118), ("testSetRBF.txt", 1)])
def test_sets_that_need_a_kernel(train, name, right):
    result = train(DATA / name, "--model svm --kernel rbf --gamma 1 -C 10")
    assert result["accuracy"] == approx(right)


@pytest.mark.parametrize("k", "1234")
def test_anscombe(train, k):
    result = train(DATA / "anscombe.csv", f"--model regression --features x{k} --target y{k}")
    assert [result["bias"], *result["weights"], result["r2"]] == approx([3, 0.5, 0.67], abs=0.005)
