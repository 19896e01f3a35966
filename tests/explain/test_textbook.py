"""The textbook's examples can be followed from the text alone."""

import re

import numpy as np
import pytest

from playground.core.document import Pick
from playground.core.run import shortcut
from playground.core.work import finish
from playground.explain.status import headline
from playground.explain.steps import explain
from playground.models.perceptron import PERCEPTRON
from playground.models.svm import SVM
from tests.explain.pencil import evaluate, lines, result, text
from tests.helpers import end, five_points, frame, regression, three_points, two_classes, xor


def told(document, step=-1):
    return explain(frame(document, step), None)


def test_a_step_of_the_perceptron():
    assert lines(told(three_points("perceptron"), 2)) == [
        "Point 3 was on the wrong side.",
        "x = (1, 1),  y = −1,  η = 1",
        "y·f = (−1)×(3×1 + 3×1 + 1) = −7 ≤ 0",
        "w ← (3, 3) + 1×(−1)×(1, 1) = (2, 2)",
        "b ← 1 + 1×(−1) = 0",
        "That leaves 1 mistake: point 3.",
        "L = −Σ y·f = 4",
    ]


def test_the_three_points_give_the_books_table():
    steps = [told(three_points("perceptron"), t) for t in range(1, 8)]
    assert [re.search(r"Point (\d)", text(step))[1] for step in steps] == list("1333133")
    assert [result(step, "w").tolist() for step in steps] == [[w, w] for w in (3, 2, 1, 0, 3, 2, 1)]
    assert [result(step, "b") for step in steps] == [1, 0, -1, -2, -1, -2, -3]
    assert [result(step, "L") for step in steps[:-1]] == [7, 4, 1, 4, 5, 2]
    assert ["no boundary" in text(step) for step in steps] == [t == 4 for t in range(1, 8)]
    assert "After 7 updates" in text(steps[-1])
    assert "at most 117 updates" in text(steps[-1])


def test_the_dual_form_ends_with_its_alphas_and_w():
    assert lines(told(three_points("perceptron", method="dual")))[-2:] == [
        "α1 = 2,  α3 = 5",
        "w = 2×1×(3, 3) + 5×(−1)×(1, 1) = (1, 1)",
    ]


def test_a_step_of_smo():
    assert lines(told(five_points("svm", C=0.5), 1))[1:] == [
        "E1 = 0×1 + 0×2 + 0 − 1 = −1",
        "E4 = 0×2 + 0×1 + 0 − (−1) = 1",
        "η = K1,1 + K4,4 − 2K1,4 = 5 + 5 − 2×4 = 2",
        "L = max(0, α4 − α1) = max(0, 0 − 0) = 0",
        "H = min(C, C + α4 − α1) = min(0.5, 0.5 + 0 − 0) = 0.5",
        "α4 ← 0 + (−1)×(−1 − 1) / 2 = 1 > H",
        "α4 ← H = 0.5",
        "α1 ← 0 + 1×(−1)×(0 − 0.5) = 0.5",
        "w = Σ α·y·x = (−0.5, 0.5)",
        "No α is free, so b is midway between limits from points 3 and 5.",
        "b = (1 − 0.5) / 2 = 0.25",
    ]


def test_the_five_points_reach_the_books_answer():
    document, alpha = five_points("svm", C=np.inf), dict.fromkeys("12345", 0.0)
    for step in range(1, end(document).state.t + 1):
        blocks = told(document, step)
        for point, old, new in re.findall(r"^α(\d) ← ([\d.]+) .* = ([\d.]+)$", text(blocks), re.M):
            assert evaluate(old) == alpha[point]
            alpha[point] = evaluate(new)
    assert list(alpha.values()) == [0.5, 0, 2, 0, 2.5]
    assert "w = 0.5×1×(1, 2) + 2×1×(3, 3) + 2.5×(−1)×(3, 2) = (−1, 2)" in lines(blocks)
    assert result(blocks, "b") == -2


def test_the_three_points_have_the_books_margin():
    blocks = told(three_points("svm", C=np.inf, method="exact"))
    assert "w = 0.25×1×(3, 3) + 0.25×(−1)×(1, 1) = (0.5, 0.5)" in lines(blocks)
    assert (result(blocks, "b"), result(blocks, "2/‖w‖")) == (-2, 2.828)


def test_with_no_free_vector_b_is_the_middle_of_its_interval():
    blocks = told(two_classes([(2, 0)], [(0, 0)], C=0.1))
    assert "b = (−1 + 0.6) / 2 = −0.2" in lines(blocks)


def test_the_closed_form_shows_its_sums():
    assert lines(told(regression([1, 2, 3], [2, 4, 9], method="exact")))[-7:] == [
        "x̄ = (1 + 2 + 3) / 3 = 2",
        "ȳ = (2 + 4 + 9) / 3 = 5",
        "Sxy = (−1)×(−3) + 0×(−1) + 1×4 = 7",
        "Sxx = (−1)² + 0² + 1² = 2",
        "w = 7 / 2 = 3.5",
        "b = ȳ − w·x̄ = 5 − 3.5×2 = −2",
        "L = ((−0.5)² + 1² + (−0.5)²) / (2×3) = 0.25",
    ]


def test_a_step_of_descent():
    assert lines(told(regression([1, 2], [2, 4], rate=0.2), 1))[1:] == [
        "∂L/∂w = ((−2)×1 + (−4)×2) / 2 = −5",
        "∂L/∂b = (−2 − 4) / 2 = −3",
        "w ← 0 − 0.2×(−5) = 1",
        "b ← 0 − 0.2×(−3) = 0.6",
        "L = ((−0.4)² + (−1.4)²) / (2×2) = 0.53",
    ]


@pytest.mark.parametrize("document", [xor("perceptron"), xor("svm", C=np.inf)])
def test_an_overlap_is_shown_as_a_shared_point(document):
    blocks = told(document)
    assert [line for line in lines(blocks) if line.startswith("p =")] == [
        "p = 0.5×(1, −1) + 0.5×(−1, 1) = (0, 0)",
        "p = 0.5×(1, 1) + 0.5×(−1, −1) = (0, 0)",
    ]
    assert headline(frame(document)).startswith("Inseparable")


def test_a_run_with_no_answer_shows_no_weights():
    told_text = text(told(two_classes([(1, 1)], [(1, 1)], C=np.inf, kernel="rbf")))
    assert "Points 1 and 2 are in the same place" in told_text
    assert "=" not in told_text


def test_divergence_sets_the_rate_against_its_limit():
    x = np.arange(100.0)
    A = np.column_stack([x, np.ones(100)])
    blocks = told(regression(x, 2 * x, rate=0.1))
    assert "η = 0.1 is above" in text(blocks)
    limit = 2 / np.linalg.eigvalsh(A.T @ A / 100)[-1]
    assert result(blocks, "2/λmax") == pytest.approx(limit, rel=1e-3)


def test_a_slow_descent_says_how_far_off_it_is_and_offers_standardising():
    x = np.arange(2000.0, 2021)
    document = regression(x, x - 2000, max_steps=20)
    told_text, loss = text(told(document)), end(document).objective
    assert f"still {loss:.4g} above the least possible, which is 0." in told_text
    assert "standardising" in told_text


def test_an_undetermined_fit_shows_no_slope():
    told_text = text(told(regression([2, 2, 2], [1, 2, 6], method="exact")))
    assert "same x" in told_text
    assert "w =" not in told_text


def test_a_step_limit_says_whether_more_steps_would_help():
    told_text = text(told(three_points("perceptron", max_steps=2)))
    assert "separable: more steps would end them" in told_text
    assert "disagree about b" in text(told(five_points("svm", max_steps=1)))


def test_a_picked_step_says_so_and_points_keep_their_ids():
    document = five_points("perceptron")
    document = document.with_data(document.data.without(np.array([0])))
    document = document.with_pick(Pick(PERCEPTRON.key, (0, 1), 1, (5,)))
    assert lines(told(document, 1))[:2] == [
        "You chose the mistake at point 5.",
        "x = (3, 2),  y = −1,  η = 1",
    ]
    pair = five_points("svm").with_pick(Pick(SVM.key, (0, 1), 1, (2, 5)))
    assert lines(told(pair, 1))[0] == "You chose the pair i = 2 and j = 5."


def test_the_pocket_says_what_it_keeps():
    document = xor("perceptron", method="pocket")
    assert "go in the pocket" in text(told(document, 3))
    assert "keeps the weights of step 3, with 1 mistake" in text(told(document, 4))


def test_the_exact_solver_is_named_when_it_stands_in():
    def solved(document):
        return text(explain(finish(shortcut(document)), None))

    assert "exact solver" in solved(five_points("svm"))
    assert "exact solver" not in solved(five_points("svm", method="exact"))
