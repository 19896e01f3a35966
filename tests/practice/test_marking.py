import math

import numpy as np
import pytest

from playground.core.work import finish
from playground.practice.answers import Typed
from playground.practice.problems import NoProblem, round_of, steps_of
from playground.practice.questions import NumberQuestion, Outcome, PointQuestion
from tests.helpers import blobs, five_points, labelled, regression, three_points


def mark(question, text):
    if isinstance(question, PointQuestion):
        return question.mark(frozenset(map(int, text.split())))
    return question.mark([Typed.of(word) for word in text.split()])


@pytest.mark.parametrize(
    ("right", "accepted", "too_rough", "wrong"),
    [
        (2 / 3, "2/3 4/6 0.67 .667 0.666 0,67 ２／３", "0.7 1", "0.68 0.8 0.65 -2/3 3/2"),
        (-0.125, "−1/8 -0.125 -0.13 -1.25e-1", "-0.1", "0.125 -0.14 -0.126"),
        (2 * math.sqrt(2), "2√2 2*sqrt(2) 4/√2 √8 2/sqrt(1/2) 2.83 2.829", "2.8 3", "2.85 √2"),
        (1001, "1001 1001.0", "1e3", "1000 1002"),
        (0, "0 -0 0.00 0/5", "", "0.01 1 inf"),
        (0.004, "0.004 1/250", "", "0.005 0 0.00"),
        (math.inf, "inf ∞", "", "1000"),
    ],
)
def test_fractions_and_sensible_rounding(right, accepted, too_rough, wrong):
    question = NumberQuestion("", "", ["w"], np.array([right]))
    for outcome, texts in zip(Outcome, (accepted, wrong, too_rough), strict=True):
        assert [mark(question, text).outcome for text in texts.split()] == [outcome] * len(
            texts.split()
        )


@pytest.mark.parametrize("text", ["", "two", "1/0", "nan", "√", "sqrt(-1)", "1e999", "2√2√2", "√."])
def test_what_is_no_number_gets_a_message(text):
    with pytest.raises(ValueError, match=r"box|number|Numbers"):
        Typed.of(text)


def line(**settings):
    return regression([0, 1, 2, 3], [1, 3, 2, 6], **{"rate": 0.1} | settings)


def close_pair():
    """One apart, so the top of the parabola is at α = 2."""
    return labelled([[1, 0], [0, 0], [-2, 0]], [1, 0, 0], "svm", C=1)


def same_class():
    return labelled([[0, 1], [2, 0], [3, 3], [3, 2]], [1, 1, 0, 0], "svm", C=1)


def margin():
    return three_points("svm", method="exact", hard_margin=True)


def perceptron(**settings):
    return three_points("perceptron", **settings)


# The document, the step, the question, its right answer, and wrong ones by the slip that they show
CASES = [
    (perceptron(), 1, 0, "1", {"on the line": "2"}),
    (perceptron(), 2, 0, "3", {"no mistake": "2"}),
    (perceptron(), 5, 0, "1", {"order": "2"}),
    (perceptron(ties="positive"), 1, 0, "3", {"tie": "1"}),
    (perceptron(), 2, 1, "2 2 0", {"sign": "4 4 2", "bias": "2 2 1", "push": "-1 -1 -1"}),
    (perceptron(rate=0.5), 2, 1, "1 1 0", {"rate": "1/2 1/2 -1/2", "": "1 2 0"}),
    (perceptron(bias_notation="weight"), 2, 1, "0 2 2", {"bias": "1 2 2"}),
    (perceptron(bias=False), 2, 1, "2 2", {"sign": "4 4"}),
    (perceptron(method="dual"), 2, 1, "1 0", {"alpha": "-1 0", "sign": "1 2", "bias": "1 1"}),
    (perceptron(method="dual", rate=2), 1, 1, "2 2", {"rate": "1 1"}),
    (
        line(),
        1,
        0,
        "-25/4 -3",
        {"sign": "6.25 3", "mean": "-25 -12", "two": "-12.5 -6", "x": "-3 -3"},
    ),
    (line(loss="sum", rate=0.01), 1, 0, "-50 -24", {"mean": "-12.5 -6", "two": "-25 -12"}),
    (line(), 1, 1, "0.625 0.3", {"uphill": "-0.625 -0.3", "rate": "6.25 3", "bias": "0.625 0"}),
    (line(start=(1, 0)), 1, 1, "1.275 0.15", {"push": "0.275 0.15"}),
    (line(method="exact"), 1, 0, "7/5 0.9", {"centre": "25/14 0", "sign": "1.4 5.1"}),
    (margin(), 1, 0, "1 3", {"one class": "1 2", "beyond": "1 2 3"}),
    (five_points("svm", method="exact", hard_margin=True), 1, 0, "1 3 5", {"missed": "1 5"}),
    (margin(), 1, 1, "1/2 1/2 -2", {"sign": "-.5 -.5 2", "bias": ".5 .5 2", "scale": "1 1 -4"}),
    (margin(), 1, 2, "2√2", {"half": "1.41", "root": "4"}),
    (three_points("svm"), 1, 0, "-1 1 8", {"sign": "1 -1 8", "two": "-1 1 14"}),
    (same_class(), 2, 1, "0 1/5", {"case": "0.2 1", "box": "0 1"}),
    (close_pair(), 1, 2, "1 1", {"clip": "2 2", "sign": "-2 -2", "balance": "1 0"}),
    (three_points("svm"), 1, 3, "1/2 1/2 -2", {"bias": "1/2 1/2 0"}),
]


@pytest.mark.parametrize(("document", "step", "place", "right", "slips"), CASES)
def test_each_slip_is_named(document, step, place, right, slips):
    question = finish(steps_of(document, step))[0].questions[place]
    assert mark(question, right).outcome is Outcome.RIGHT
    verdicts = [mark(question, wrong) for wrong in slips.values()]
    assert [(v.outcome, v.slip) for v in verdicts] == [(Outcome.WRONG, key) for key in slips]


def test_no_slip_lacks_a_case():
    known, tried = set(), set()
    for document, step, place, _, slips in CASES:
        exercise = finish(steps_of(document, step))[0]
        for k, question in enumerate(exercise.questions):
            # The dual form finds its point as the primal one does.
            kind = "point" if k == 0 and document.model.key == "perceptron" else type(exercise)
            known |= {(kind, k, usual.key) for usual in question.slips}
            tried |= {(kind, k, key) for key in slips if k == place}
    assert known <= tried


def test_a_wrong_answer_is_a_line_in_the_datas_own_units():
    step = finish(steps_of(perceptron(bias_notation="weight").prepared(standardize=True)))[0]
    right = step.questions[1]
    X = step.problem.raw
    assert right.picture(right.answer).function(X) == pytest.approx(step.moment.f)


def test_a_point_on_the_margin_that_holds_nothing_may_be_marked_or_not():
    square = labelled([[0, 0], [0, 1], [2, 0]], [0, 0, 1], "svm", method="exact", hard_margin=True)
    question = finish(steps_of(square))[0].questions[0]
    assert mark(question, "1 3").outcome is mark(question, "1 2 3").outcome is Outcome.RIGHT
    assert mark(question, "2 3").outcome is Outcome.WRONG


def test_only_first_tries_without_help_score():
    now = finish(round_of(line(), 0))
    now.record(mark(now.question, "-6 -3"))  # Too rough, which is no try
    now.record(mark(now.question, "-6.25 -3"))
    now.record(mark(now.question, "5 5"))
    assert not now.hinted
    now.record(mark(now.question, "5 5"))
    assert now.hinted
    now.record(mark(now.question, "0.625 0.3"))
    now.next_step()
    for _ in range(4):
        now.help()
    assert (now.finished, now.right, now.asked) == (True, 1, 4)


def test_among_many_points_the_mistake_is_given():
    (step, *_) = finish(round_of(labelled(*blobs(0, n=60), "perceptron"), 0)).steps
    assert (len(step.chosen()), len(step.questions)) == (1, 1)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (labelled(*blobs(0, n=9, classes=3), "perceptron"), "two classes"),
        (labelled(*blobs(0, n=60), "svm"), "at most 12 points"),
        (three_points("svm", method="exact", kernel="rbf"), "linear kernel"),
        (line(degree=5), "at most 4 features"),
        (regression([1, 1], [1, 2], method="exact"), "no one answer"),
    ],
)
def test_what_cannot_be_done_by_hand_says_why(document, reason):
    with pytest.raises(NoProblem, match=reason):
        finish(round_of(document, 0))
