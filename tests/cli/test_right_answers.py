"""Small tables whose answers are known, through the command with its defaults."""

import re

import numpy as np
import pytest
from pytest import approx


def rows(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


@pytest.fixture
def salaries(table):
    """The class goes by age, and the far wider salary is noise."""
    rng = np.random.default_rng(0)
    age, salary = rng.integers(18, 61, 80), 1000 * rng.integers(15, 150, 80)
    return table(rows("age,salary,y", age, salary, (age > 40).astype(int)))


def test_smo_never_pairs_a_point_with_itself(train, table):
    path = table(rows("a,b,y", [7, 3, 2, 8, 0], [6, 0, 4, 7, 0], [1, -1, -1, 1, -1]))
    result = train(path, "--model svm --method smo --kernel rbf --gamma 1")
    assert (result["objective"], result["bias"]) == approx((2.197943, -0.3333), abs=1e-4)
    result = train("example:xor --model svm --method smo --kernel linear -C 100")
    assert [*result["weights"], result["bias"]] == approx([0.262, 0.250, 0.403], abs=1e-3)


def test_smo_does_not_give_up_on_six_points(train, table):
    path = table(rows("a,b,y", [7, 12, 2, 17, 23, 26], [22, 11, 19, 7, 5, 0], [0, 1] * 3))
    result = train(path, "--model svm --method smo")
    assert (result["status"], result["objective"]) == ("converged", approx(25 / 18))


@pytest.mark.parametrize(
    ("options", "at_once"),
    [
        ("", True),
        ("-C 2", True),
        ("--trace", False),
        ("--method smo", False),
        ("--max-steps 99", False),
    ],
)
def test_the_svm_takes_steps_only_when_they_are_asked_for(train, options, at_once):
    assert (train("example:five-points", options)["steps"] == 1) == at_once


def test_a_document_saved_as_solved_trains_to_its_exact_answer(train, tmp_path):
    from playground.core.scene import Scene
    from playground.files.documents import save_scene
    from tests.helpers import regression

    document, path = regression([2001, 2002, 2003], [1, 3, 5]), tmp_path / "a.playground"
    save_scene(Scene(document, -1, solved=True), path)
    result = train(path)
    assert (result["status"], result["weights"]) == ("converged", approx([2]))
    assert train(path, "--max-steps 5")["status"] == "step-limit"


def test_a_slow_run_names_the_scales_and_an_option(command, salaries):
    _, out, _ = command("train", salaries, "--model svm --max-steps 50")
    assert re.search("“salary” is spread .* as “age”", out)
    assert "--standardize" in out and "--method exact" in out and "Press" not in out


def test_an_automatic_gamma_standardises_unlike_scales_and_says_so(command, train, salaries):
    rbf = "--model svm --kernel rbf"
    assert train(salaries, rbf) == train(salaries, rbf, "--standardize")
    assert (
        train(salaries, rbf)["accuracy"]
        > 0.9
        > train(salaries, rbf, "--no-standardize")["accuracy"]
    )
    assert "features are standardised" in command("train", salaries, rbf)[1]
    assert "features are standardised" in command("train", salaries, rbf, "--json")[2]
    for raw in ("--gamma 1e-9", "--no-standardize", "--kernel linear"):
        assert "standardised" not in command("train", salaries, rbf, raw)[1]


@pytest.mark.parametrize("method", ["exact", "gradient --standardize"])
def test_undetermined_names_the_columns_and_fits_the_rest(command, train, table, method):
    upper, cellar = np.array([8.1, 12, 10.7, 6, 17.3]), np.array([2.2, 0, 5.1, 3, 3.4])
    living, price = (upper + cellar).round(1), [30, 35, 43, 25, 60]
    path = table(rows("living,upper,cellar,price", living, upper, cellar, price))
    options = f"--model regression --method {method}"
    result = train(path, options)
    *w, b = np.linalg.lstsq(np.column_stack([living, upper, np.ones(5)]), price)[0]
    assert result["status"] == "undetermined"
    assert result["weights"] == [approx(w[0], 1e-3), approx(w[1], 1e-3), None]
    assert result["bias"] == approx(b, 1e-3)
    assert "living = upper + cellar" in command("train", path, options)[1]


def test_a_column_of_ones_is_named(command, train, table):
    path = table(rows("one,x,y", [1.0] * 4, [0.1, 0.4, 0.5, 0.9], [2.3, 2.9, 3.0, 3.9]))
    result = train(path, "--model regression")
    assert (result["weights"], result["bias"]) == ([None, approx(1.992366)], approx(2.078626))
    assert "one = 1" in command("train", path, "--model regression")[1]


def test_a_far_point_is_never_called_undetermined(train, table):
    path = table(rows("a,b,y", [1, 2, 3, 5, 1e17], [2, 7, 1, 3, 1e17], [1, 5, 2, 4, 3.5]))
    assert train(path, "--model regression")["status"] in ("converged", "unresolved")


def test_printed_weights_reproduce_a_cubic_in_years(command, table):
    years = np.arange(2000, 2021)
    y = np.random.default_rng(0).normal(size=21).round(2)
    out = command("train", table(rows("t,y", years, y)), "--model regression --degree 3")[1]
    *w, b = (
        float(v.replace("−", "-")) for v in re.findall(r"^  (?:t.?|bias b) +(\S+)$", out, re.M)
    )
    fit = np.polynomial.Polynomial.fit(years, y, 3)(years)
    assert np.polynomial.Polynomial([b, *w])(years) == approx(fit, abs=1e-3)


def test_weights_that_cannot_reproduce_the_fit_say_so(command, table):
    y = np.random.default_rng(0).normal(size=21).round(2)
    path = table(rows("t,y", range(2000, 2021), y))
    assert "do not reproduce the fit" in command("train", path, "--model regression --degree 9")[1]


def test_rounding_dust_is_zero(command, train, table):
    path = table(rows("x,y", [0.1, 0.2, 0.7, 1.3], [0.3, 0.6, 2.1, 3.9]))
    result = train(path, "--model regression --degree 2")
    assert (result["weights"], result["bias"], result["objective"]) == ([approx(3), 0], 0, 0)
    assert "e−" not in command("train", path, "--model regression --degree 2")[1]
    assert train("example:xor-four")["bias"] == 0
