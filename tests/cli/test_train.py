import math

import pytest
from pytest import approx

from playground.core.scene import Scene
from playground.files.documents import save_scene
from tests.helpers import five_points, three_points

KEYS = {
    *("status", "steps", "rows", "dropped_rows", "features", "target", "classes", "weights"),
    *("bias", "alphas", "support_vectors", "misclassified", "objective", "accuracy", "r2"),
    *("test_accuracy", "test_r2", "mistake_bound", "report", "pairs", "trace"),
}
XOR = "a,b,y\n1,1,-1\n-1,-1,-1\n1,-1,1\n-1,1,1\n"
PARABOLA = "x,y\n" + "".join(f"{x},{3 * x * x - 2 * x + 5}\n" for x in range(10))


def test_the_textbook_perceptron_and_its_trace(train, three):
    result = train(three, "--trace")
    trace = result.pop("trace")
    perfect = {"precision": 1, "recall": 1, "f1": 1}
    assert result == dict.fromkeys(KEYS - {"trace"}) | {
        "status": "converged",
        "steps": 7,
        "rows": 3,
        "dropped_rows": 0,
        "features": ["x1", "x2"],
        "target": "y",
        "classes": ["-1", "1"],
        "weights": [1, 1],
        "bias": -3,
        "misclassified": [],
        "objective": 0,
        "accuracy": 1,
        "mistake_bound": approx(117),
        "report": {"-1": perfect | {"support": 1}, "1": perfect | {"support": 2}},
    }
    steps = zip(
        [1, 3, 3, 3, 1, 3, 3],
        [3, 2, 1, 0, 3, 2, 1],
        [1, 0, -1, -2, -1, -2, -3],
        [7, 4, 1, 4, 5, 2, 0],
        strict=True,
    )
    assert trace == [
        {"points": [i], "weights": [w, w], "bias": b, "objective": loss} for i, w, b, loss in steps
    ]


def test_the_dual_perceptron_gives_its_alphas(train, three):
    assert train(three, "--method dual")["alphas"] == [2, 0, 5]


@pytest.mark.parametrize("options", ["-C inf", "--hard-margin", "-C=inf --method exact"])
def test_the_hard_margin(train, three, options):
    result = train(three, "--model svm", options)
    assert (result["weights"], result["bias"]) == (approx([0.5, 0.5]), approx(-2))
    assert (result["alphas"], result["support_vectors"]) == (approx([0.25, 0, 0.25]), [1, 3])


def test_a_kernel_has_a_bias_but_no_weights(train, table):
    result = train(table(XOR), "--model svm --kernel poly --degree 2 --gamma 1 -C inf")
    assert result["alphas"] == approx([1 / 8] * 4, abs=1e-6)
    assert (result["weights"], result["bias"]) == (None, approx(0, abs=1e-6))


@pytest.mark.parametrize("labels", [("0", "1"), ("1", "2"), ("-1", "+1"), ("no", "yes")])
def test_any_two_labels_give_the_same_model(train, table, labels):
    result = train(table("a,b,y\n3,3,{1}\n4,3,{1}\n1,1,{0}\n".format(*labels)))
    assert (result["steps"], result["weights"], result["bias"]) == (7, [1, 1], -3)


def test_a_kernel_makes_the_perceptron_dual(train, table):
    result = train(table(XOR), "--kernel rbf")
    assert (result["status"], len(result["alphas"]), result["weights"]) == ("converged", 4, None)


def test_a_run_without_an_answer_gives_none(train, table):
    result = train(table(XOR), "--model svm -C inf")
    assert result["status"] == "inseparable"
    for key in ("weights", "bias", "alphas", "support_vectors", "accuracy", "objective", "report"):
        assert result[key] is None


def test_an_undetermined_fit_has_no_made_up_slope(train, table):
    result = train(table("x,y\n-0.0125,1\n-0.0125,2\n-0.0125,4\n"), "--model regression")
    assert (result["status"], result["weights"]) == ("undetermined", [None])
    assert result["bias"] == approx(7 / 3)


@pytest.mark.parametrize("options", ["", "--standardize", "--standardize --method gradient"])
def test_polynomial_weights_rise_in_power_in_the_files_units(train, table, options):
    result = train(table(PARABOLA), "--model regression --degree 2", options)
    assert [*result["weights"], result["bias"]] == approx([-2, 3, 5], abs=1e-3)
    assert (result["r2"], result["classes"], result["accuracy"]) == (approx(1), None, None)
    assert (result["steps"] == 1) == ("gradient" not in options)


@pytest.mark.parametrize("rate", ["0.1", "1e30"])
def test_a_diverged_run_is_still_strict_json(train, table, rate):
    result = train(table(PARABOLA), "--model regression --method gradient --trace --rate", rate)
    assert (result["status"], len(result["trace"])) == ("diverged", result["steps"])


def test_values_may_start_with_a_minus_sign(train, three):
    result = train(three, "--start -1,2,0 --positive -1 --max-steps 1")
    assert (result["classes"], result["status"]) == (["1", "-1"], "step-limit")
    assert (result["weights"], result["bias"]) == ([-4, -1], -1)


def test_rows_keep_their_numbers_when_others_are_dropped(command, train, table):
    path = table("x1,x2,y\n3,3,1\nNA,0,1\n4,3,1\n1,1,-1\n")
    result = train(path, "--model svm -C inf --trace")
    assert (result["rows"], result["dropped_rows"], result["support_vectors"]) == (3, 1, [1, 4])
    assert sorted(result["trace"][0]["points"]) == [1, 4]
    assert "row 2" in command("train", path)[1]
    assert "row 2" in command("train", path, "--json")[2]


def test_the_reading_options_reach_the_file(train, table):
    path = table("2020!2021!类\n1,500!2!甲\n3,250!0!乙\n", encoding="gbk")
    result = train(path, "--separator ! --encoding gbk --decimal , --header --features 1")
    assert (result["features"], result["classes"]) == (["2020"], ["乙", "甲"])


def test_iris_by_pairs(train):
    result = train("example:iris --standardize --kernel rbf --gamma 0.25")
    assert set(result) == KEYS
    assert (result["misclassified"], result["weights"]) == ([78, 84, 120, 134], None)
    result = train("example:iris --trace")
    assert result["misclassified"] == [84]
    assert [pair["classes"] for pair in result["pairs"]] == [
        ["setosa", "versicolor"],
        ["setosa", "virginica"],
        ["versicolor", "virginica"],
    ]
    assert sum(len(pair["trace"]) for pair in result["pairs"]) == result["steps"]
    for pair in result["pairs"]:
        assert (len(pair["alphas"]), pair["trace"][-1]["weights"]) == (100, pair["weights"])


def test_twenty_features_on_the_stored_split(train):
    pocket = train("example:twenty-features")
    assert 0.825 <= pocket["test_accuracy"] <= 0.845
    assert sum(scores["support"] for scores in pocket["report"].values()) == 300
    svm = train("example:twenty-features --model svm --method exact")
    assert svm["test_accuracy"] == approx(0.84, abs=0.005)


def test_the_seed_sets_the_order_and_the_split(command, train):
    def alphas(options):
        return train("example:moons --model perceptron --method dual --max-steps 20", options)[
            "alphas"
        ]

    for options in ("--order random", "--test-share 0.3"):
        assert alphas(f"{options} --seed 1") == alphas(f"{options} --seed 1")
        assert alphas(f"{options} --seed 1") != alphas(f"{options} --seed 2")
    assert command("train example:iris --test-share 0.2 --seed 1")[2] == ""


def test_options_override_a_document_and_can_switch_things_off(train, tmp_path):
    path = tmp_path / "five.playground"
    save_scene(Scene(five_points("svm", C=math.inf)), path)
    assert train(path)["weights"] == approx([-1, 2], abs=1e-4)
    for options in ("-C 1", "--no-hard-margin"):
        assert train(path, options)["weights"] == approx([-2 / 3, 4 / 3], abs=1e-4)
    assert train(path, "--features 2,x1 --positive c0")["weights"] == approx([-2, 1], abs=1e-4)
    assert train(path, "--model regression --target x1")["features"] == ["x2"]

    save_scene(
        Scene(three_points("perceptron", standardize=True, max_steps=1, start=(5, 5, 5))), path
    )
    assert train(path, "--no-standardize --max-steps auto --start auto")["steps"] == 7
    assert train("example:twenty-features --test-share 0 --max-steps 1")["test_accuracy"] is None


@pytest.mark.parametrize(
    "options",
    ["--gamma 2", "-C 5", "--ridge 1", "--seed 3", "--sheet 1", "--split-seed 1"],
)
def test_an_option_without_effect_gets_a_note(command, three, options):
    status, out, err = command("train", three, options)
    assert (status, out) == (0, command("train", three)[1])
    assert err.startswith(f"playground: {options.split()[0]} has no effect")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rate 0", "--rate 0"),
        ("--rate nan", "must be a number"),
        ("--rate", "--rate"),
        ("--max-steps 1.5", "whole number"),
        ("--max-steps inf", "whole number"),
        ("--model svm -C -1", "-C -1"),
        ("--model svm -C -inf", "-C -inf"),
        ("--model svm -C inf --no-hard-margin", "hard margin"),
        ("-C abc", "-C abc"),
        ("--model tree", "--model"),
        ("--method sgd", "--model regression"),
        ("--method primal --kernel rbf", "--method dual"),
        ("--start 1,2", "3"),
        ("--start 1,x,2", "--start"),
        ("--start 1,nan,2", "--start"),
        ("--test-share 1", "0.9"),
        ("--target z", "no column “z”"),
        ("--positive 7", "no class “7”"),
        ("--encoding klingon", "klingon"),
        ("--frobnicate", "--frobnicate"),
    ],
)
def test_bad_input_gets_status_2_and_one_message(command, three, options, cause):
    status, out, err = command("train", three, options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_file_that_gives_nothing_to_learn_is_bad_input(command, table, tmp_path):
    files = [tmp_path / "none.csv", tmp_path, table("a,b,y\n1,2,p\n3,4,p\n"), "example:none"]
    for file in [*files, table("{", "cut.playground")]:
        status, out, err = command("train", file)
        assert (status, out, err.count("\n")) == (2, "", 1)
