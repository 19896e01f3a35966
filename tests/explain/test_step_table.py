import numpy as np
import pytest

from playground.core.model import Task
from playground.core.work import finish
from playground.explain.columns import Symbol
from playground.explain.step_table import StepTable, step_table
from tests.helpers import (
    EVERY_MODEL,
    blobs,
    every_method,
    five_points,
    frame,
    labelled,
    regression,
    three_points,
    xor,
)


def columns(document, **options):
    table = finish(step_table(frame(document), **options))
    return dict(zip(map(str, table.headings), zip(*table.printed_rows(), strict=True), strict=True))


def test_the_primal_table_is_the_textbooks():
    table = columns(three_points("perceptron"))
    assert table["Point"] == ("", *"1333133")
    assert table["w1"] == table["w2"] == tuple("03210321")
    assert table["b"] == ("0", "1", "0", "−1", "−2", "−1", "−2", "−3")
    assert table["Loss"] == tuple("07414520")


def test_the_dual_table_is_the_textbooks():
    table = columns(three_points("perceptron", method="dual"))
    assert [table[f"α{k}"] for k in "123"] == [tuple("01111222"), ("0",) * 8, tuple("00123345")]


def test_smo_shows_its_pair_and_its_box():
    table = columns(three_points("svm", C=np.inf))
    last = {heading: cells[-1] for heading, cells in table.items()}
    assert {last["i"], last["j"]} == {"1", "3"}
    assert [last[h] for h in ("L", "H", "α1", "α2", "α3", "b")] == [
        "0",
        "∞",
        "0.25",
        "0",
        "0.25",
        "−2",
    ]


def test_the_pocket_table_shows_the_weights_that_move():
    pocket, primal = (
        columns(xor("perceptron", method=m, max_steps=9)) for m in ("pocket", "primal")
    )
    assert pocket["w1"] == primal["w1"]
    assert list(pocket["Fewest so far"]) == [min(primal["Mistakes"][: k + 1]) for k in range(10)]


@pytest.mark.parametrize(("model", "method"), every_method())
def test_every_learner_has_a_row_for_each_step_and_fits_a_page(model, method):
    X, labels = blobs(0, n=30, d=12, classes=3)
    settings = {"method": method, "max_steps": 5}
    if EVERY_MODEL[model].task is Task.REGRESS:
        document, first = regression(X, labels, model, **settings), 0
    else:
        document, first = labelled(X, labels, model, **settings), 1
    table = columns(document)
    assert table["Step"] == tuple(map(str, range(first, frame(document).step + 1)))
    assert "‖w‖" in table
    assert len(table) <= 12


def test_a_worksheet_states_its_settings_and_not_its_answer():
    notes = finish(step_table(frame(three_points("perceptron")), filled=1)).notes
    assert "Method: Primal; Order: Cyclic; Rate η: 1; f = 0 is a mistake" in notes
    assert not any("Converged" in note for note in notes)


def test_only_a_cancelled_weight_is_rounded_to_zero():
    assert columns(five_points("svm", C=np.inf))["H"][1:5] == ("∞",) * 4
    fit = regression([0, 0, 1, 1], np.array([0, 2, 1, 3]) + 1e9, method="exact")
    assert columns(fit)["Loss"][-1] == "0.5"
    rows = ((0.3, 0.3), (0.3 - 0.1 * 3, 1e-17))
    table = StepTable("", (Symbol("b"), "Loss"), rows, ())
    assert list(table.printed_rows())[1] == ["0", "1e−17"]
