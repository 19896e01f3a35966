"""The textbook's examples can be followed from the text alone."""

import re

import numpy as np
import pytest

from playground.core.document import Pick
from playground.core.run import shortcut
from playground.core.work import finish
from playground.explain.blocks import Rule, unfolded
from playground.explain.status import headline
from playground.explain.steps import explain
from playground.models.perceptron import PERCEPTRON
from playground.models.svm import SVM
from tests.explain.pencil import equation, fold, lines, result, text
from tests.helpers import (
    blobs,
    end,
    five_points,
    frame,
    labelled,
    moments,
    regression,
    three_points,
    two_classes,
    xor,
)


def told(document, step=-1):
    return explain(frame(document, step), None)


def test_a_step_of_the_perceptron():
    blocks = told(three_points("perceptron"), 2)
    assert equation(blocks) == "f(x) = 2·x1 + 2·x2"
    assert lines(blocks) == [
        "Point 3 was on the wrong side. Its f must fall, so w is pushed away from it.",
        "x = (1, 1),  y = −1,  η = 1",
        "w ← w + η·y·x = (3, 3) − (1, 1) = (2, 2)",
        "b ← b + η·y = 1 − 1 = 0",
        "Its f goes from 7 to 4. That leaves 1 mistake: point 3.",
    ]
    assert "y·f = (−1)×(3×1 + 3×1 + 1) = −7 ≤ 0" in lines(fold(blocks))


def test_the_same_step_with_labels_0_and_1_and_the_bias_as_a_weight():
    blocks = told(three_points("perceptron", label_notation="binary", bias_notation="weight"), 2)
    assert lines(blocks)[1:3] == [
        "x = (1, 1, 1),  y = 0,  ŷ = 1,  η = 1",
        "w ← w + η·(y − ŷ)·x = (1, 3, 3) − (1, 1, 1) = (0, 2, 2)",
    ]
    assert not re.search(r"\bb\b|y·f|−1 or", text(unfolded(blocks)))


@pytest.mark.parametrize("method", ["primal", "dual", "gradient", "sgd", "exact"])
def test_with_no_bias_there_is_no_word_of_b(method):
    if method in ("primal", "dual"):
        document = two_classes([(1, 2)], [(2, 1)], "perceptron", method=method, bias=False)
    else:
        document = regression([1, 2, 3], [2, 3, 5], method=method, bias=False)
    for step in (0, 1, -1):
        blocks = list(unfolded(told(document, step)))
        formulas = " ".join(block.latex for block in blocks if isinstance(block, Rule))
        assert not re.search(r"\bb\b", text(blocks) + formulas)


def test_the_three_points_give_the_books_table():
    steps = [told(three_points("perceptron"), t) for t in range(1, 8)]
    assert [equation(step) for step in steps[2:5]] == [
        "f(x) = x1 + x2 − 1",
        "f(x) = −2",
        "f(x) = 3·x1 + 3·x2 − 1",
    ]
    assert ["no boundary" in text(step) for step in steps] == [t == 4 for t in range(1, 8)]
    worked = [*map(fold, steps[:-1]), fold(steps[-1], "last")]
    assert [result(step, "w").tolist() for step in worked] == [
        [w, w] for w in (3, 2, 1, 0, 3, 2, 1)
    ]
    assert [result(step, "b") for step in worked] == [1, 0, -1, -2, -1, -2, -3]
    assert [result(step, "L") for step in worked] == [7, 4, 1, 4, 5, 2, 0]


def test_at_the_end_the_answer_leads_and_the_rest_is_folded():
    blocks = told(three_points("perceptron"))
    assert equation(blocks[:1]) == "f(x) = x1 + x2 − 3"
    assert lines(blocks) == [
        "Converged",
        "After 7 updates, every point gets its own class.",
        "w = (1, 1),  b = −3",
    ]
    assert "at most 117 updates" in text(fold(blocks, "proof"))


def test_the_dual_form_ends_with_its_alphas_and_w():
    blocks = told(three_points("perceptron", method="dual"))
    assert lines(blocks)[-1] == "α1 = 2,  α3 = 5"
    assert lines(fold(blocks))[0] == "w = 2×1×(3, 3) + 5×(−1)×(1, 1) = (1, 1)"


def test_a_step_of_smo():
    blocks = told(five_points("svm", C=0.5), 1)
    assert lines(blocks)[1:] == [
        "i = 1,  j = 4,  Ei − Ej = −2,  η = 2",
        "αj ← αj + yj·(Ei − Ej) / η = 0 + (−1)×(−2) / 2 = 1 > H",
        "αj ← H = 0.5",
        "αi ← 0 + 0.5 = 0.5",
        "Here η is a curvature, not a rate, and H is an upper limit.",
    ]
    assert set(lines(fold(blocks))) > {
        "E1 = 0×1 + 0×2 + 0 − 1 = −1",
        "E4 = 0×2 + 0×1 + 0 − (−1) = 1",
        "η = K1,1 + K4,4 − 2K1,4 = 5 + 5 − 2×4 = 2",
        "L = max(0, α4 − α1) = max(0, 0 − 0) = 0",
        "H = min(C, C + α4 − α1) = min(0.5, 0.5 + 0 − 0) = 0.5",
        "α1 ← 0 + 1×(−1)×(0 − 0.5) = 0.5",
        "b = (1 − 0.5) / 2 = 0.25",
    }


def test_what_smo_says_of_a_pair_is_true_of_its_margins():
    document, seen = labelled(*blobs(1, 14, gap=1.0), C=5.0), set()
    for moment in moments(document)[:-1]:
        said = lines(told(document, moment.state.t))[0]
        margins = moment.learner.problem.y * moment.learner.outputs(moment.before)
        first, second = (margins[int(point) - 1] for point in re.findall(r"\d+", said))
        claims = {
            "does not fit": first + second < 2,
            "room to spare": first + second > 2,
            "reaches further": first < second,
        }
        (claim,) = (claim for claim in claims if claim in said)
        assert claims[claim]
        seen.add(claim)
    assert len(seen) == 3


def test_the_five_points_reach_the_books_answer():
    blocks = fold(told(five_points("svm", C=np.inf)))
    assert "w = 0.5×1×(1, 2) + 2×1×(3, 3) + 2.5×(−1)×(3, 2) = (−1, 2)" in lines(blocks)
    assert result(blocks, "b") == -2


def test_the_three_points_have_the_books_margin():
    blocks = told(three_points("svm", C=np.inf, method="exact"))
    assert "w = 0.25×1×(3, 3) + 0.25×(−1)×(1, 1) = (0.5, 0.5)" in lines(fold(blocks))
    assert (result(fold(blocks), "b"), result(blocks, "2/‖w‖")) == (-2, 2.828)


def test_small_whole_numbers_give_fractions_and_others_do_not():
    blocks = told(two_classes([(2, 3)], [(0, 0)]))
    assert equation(blocks) == "f(x) = (4/13)·x1 + (6/13)·x2 − 1"
    assert "α1 = 2/13,  α2 = 2/13" in lines(blocks)
    assert "α1 ≈ 0.1538,  α2 ≈ 0.1538" in lines(told(two_classes([(2.5, 3)], [(0.5, 0)])))


def test_with_no_free_vector_b_is_the_middle_of_its_interval():
    assert "b = (−1 + 0.6) / 2 = −0.2" in lines(fold(told(two_classes([(2, 0)], [(0, 0)], C=0.1))))


def test_the_closed_form_shows_its_sums():
    assert lines(fold(told(regression([1, 2, 3], [2, 4, 9], method="exact")))) == [
        "x̄ = (1 + 2 + 3) / 3 = 2",
        "ȳ = (2 + 4 + 9) / 3 = 5",
        "Sxy = (−1)×(−3) + 0×(−1) + 1×4 = 7",
        "Sxx = (−1)² + 0² + 1² = 2",
        "w = Sxy / Sxx = 7 / 2 = 3.5",
        "b = ȳ − w·x̄ = 5 − 3.5×2 = −2",
        "L = Σ(f − y)² / 2n = ((−0.5)² + 1² + (−0.5)²) / (2×3) = 0.25",
    ]


def test_with_a_column_of_ones_the_normal_equations_are_written_out():
    blocks = told(regression([1, 2, 3], [2, 3, 5], method="exact", bias_notation="weight"))
    assert equation(blocks) == "y = 1/3 + 1.5·x1"
    assert lines(fold(blocks))[1:4] == ["3w0 + 6w1 = 10", "6w0 + 14w1 = 23", "w = (1/3, 1.5)"]


def test_a_step_of_descent():
    blocks = told(regression([1, 2], [2, 4], rate=0.2), 1)
    assert lines(blocks)[1:] == [
        "∂L/∂w = −5,  ∂L/∂b = −3,  η = 0.2",
        "w ← w − η·∂L/∂w = 0 − 0.2×(−5) = 1",
        "b ← b − η·∂L/∂b = 0 − 0.2×(−3) = 0.6",
        "The loss falls from 5 to 0.53.",
    ]
    assert lines(fold(blocks))[0] == "∂L/∂w = Σ(f − y)·x / n = ((−2)×1 + (−4)×2) / 2 = −5"


def test_the_working_follows_the_scale_of_the_loss():
    worked = lines(fold(told(regression([1, 2, 3], [2, 3, 5], rate=0.01, loss="sum"), 1)))
    assert worked[0] == "∂L/∂w = 2Σ(f − y)·x = 2×((−2)×1 + (−3)×2 + (−5)×3) = −46"
    assert worked[-1].startswith("L = Σ(f − y)² = ")


@pytest.mark.parametrize("document", [xor("perceptron"), xor("svm", C=np.inf)])
def test_an_overlap_is_shown_as_a_shared_point(document):
    assert lines(fold(told(document), "proof"))[1:] == [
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
        "You chose the mistake at point 5. Its f must fall, so w is pushed away from it.",
        "x = (3, 2),  y = −1,  η = 1",
    ]
    pair = five_points("svm").with_pick(Pick(SVM.key, (0, 1), 1, (2, 5)))
    assert lines(told(pair, 1))[0].startswith("You chose this pair.")


def test_the_pocket_says_what_it_keeps():
    document = xor("perceptron", method="pocket")
    assert "go in the pocket" in text(told(document, 3))
    assert "the pocket's, from step 3, with 1 mistake" in text(told(document, 4))


def test_the_exact_solver_is_named_when_it_stands_in():
    def solved(document):
        return text(explain(finish(shortcut(document)), None))

    assert "exact solver" in solved(five_points("svm"))
    assert "exact solver" not in solved(five_points("svm", method="exact"))
