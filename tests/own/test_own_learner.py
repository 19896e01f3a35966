"""A student's file, run in its real child process."""

import subprocess
import sys
from textwrap import dedent, indent

import numpy as np
import pytest
from pytest import approx

from playground.core.outcome import CannotTrain, Obstacle, Status
from playground.core.run import Run
from playground.core.work import finish
from playground.explain.blocks import Heading, Sentence
from playground.explain.steps import explain
from playground.models import MAIN_MODELS, MODELS
from playground.own import harness
from playground.own.code import OwnCode
from playground.own.learner import differs_at
from tests.helpers import blobs, frame, labelled, regression, three_points

PLAIN, FAULTY = (template.source for template in MODELS["perceptron"].templates)
BOOK = three_points("perceptron")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One child serves them all, as it serves every edit of the points."""
    path = tmp_path_factory.mktemp("own") / "mine.py"
    path.write_text("")
    code = OwnCode(path)

    def run(source, document=BOOK, step=-1):
        code.source = source if isinstance(source, bytes) else source.encode()
        return frame(code.in_charge_of(document), step)

    return run


def fit(body):
    return "import numpy as np\ndef fit(X, y):\n" + indent(dedent(body).strip(), "    ")


def said(shown):
    return "\n".join(b.text for b in explain(shown, None) if isinstance(b, Sentence | Heading))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("model", MAIN_MODELS, ids=repr)
def test_each_template_takes_the_built_in_steps_to_the_answer(run, model, seed):
    X, y = blobs(seed, 24, gap=6 if model.key == "perceptron" else 2)
    classifies = model.key != "regression"
    document = labelled(X, y, model.key) if classifies else regression(X[:, 0], X[:, 1])
    end = run(model.templates[0].source, document.prepared(standardize=seed == 1))
    usual = frame(end.document.built_in).moment.weights
    assert (end.status, differs_at(end)) == (Status.CONVERGED, None)
    assert [*end.moment.weights.w, end.moment.weights.b] == approx([*usual.w, usual.b], abs=1e-4)
    assert "Every step is the same" in said(end)


def test_the_faulty_sample_never_stops_and_is_caught_where_it_parts(run):
    end = run(FAULTY)
    assert (end.status, end.step, differs_at(end)) == (Status.STEP_LIMIT, 1000, 8)
    assert "Step 8: your code goes on, and the rule has stopped." in said(run(FAULTY, step=0))
    assert run(FAULTY.replace("else 0", "else -1")).status is Status.CONVERGED


def test_a_strict_inequality_is_traced_to_the_point_on_the_line(run):
    strict = PLAIN.replace("<= 0", "< 0")
    assert "the rule uses point 1, whose f is 0." in said(run(strict))
    assert "Conventions" not in said(run(strict))
    assert "Conventions that you set" in said(run(PLAIN, BOOK.with_settings(ties="positive")))


def test_a_wrong_bias_is_named(run):
    end = run(PLAIN.replace("b + ETA * label", "b + ETA"), BOOK.with_settings(max_steps=5))
    assert "Step 2: your b is 2, and the rule gives 0." in said(end)


def test_stopping_early_or_late_is_a_difference_and_is_not_called_converged(run):
    early = run(fit("yield [3, 3], 1"))
    assert (early.status, differs_at(early)) == (Status.ENDED, 2)
    late = run(PLAIN.replace("return", "yield w, b; return"))
    assert (late.status, differs_at(late)) == (Status.CONVERGED, 8)
    assert "your code goes on, and the rule has stopped" in said(late)


def test_a_right_perceptron_agrees_on_classes_that_overlap_and_on_many_classes(run):
    xor = labelled([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], "perceptron")
    assert (run(PLAIN, xor).status, differs_at(run(PLAIN, xor))) == (Status.INSEPARABLE, None)
    many = labelled(*blobs(0, 30, classes=3, gap=8), "perceptron")
    end = run(PLAIN, many)
    assert (end.step, differs_at(end)) == (frame(many).step, None)


def test_weights_changed_in_place_keep_their_history_and_the_data_is_safe(run):
    source = fit("w = np.zeros(2)\nfor _ in range(3):\n    w += 1; X[:] = 0\n    yield w, 0")
    second = run(source, step=2)
    assert (second.moment.weights.w.tolist(), second.moment.f.tolist()) == ([2, 2], [12, 14, 4])


def test_what_it_prints_is_shown_at_its_step(run):
    source = fit("print('a <b>')\nyield X[0], 1\nprint('x' * 10**6)\nyield X[0], 1\nprint('bye')")
    assert "a <b>" in said(run(source, step=1)) and "bye" not in said(run(source, step=1))
    assert "bye" in said(run(source)) and len(said(run(source))) < 3_000


@pytest.mark.parametrize(
    ("source", "steps", "words"),
    [
        (fit("yield X[0], 1\n1 / 0"), 1, "mine.py, line 4: ZeroDivisionError: division by zero"),
        (fit("yield np.ones(3) @ X[0], 1"), 0, "line 3: ValueError: matmul"),
        ("def fit(X, y)\n", 0, "line 1: SyntaxError: expected ':'"),
        ("x = 1", 0, "no function fit(X, y)"),
        (fit("return X[0], 1"), 0, "does not yield"),
        (fit("yield X[0]"), 0, "must yield w and b"),
        (fit("yield X[0], None"), 0, "must yield w and b"),
        (fit("yield np.ones(3), 1"), 0, "line 3: w has the shape (3,), and must have (2,)"),
        (fit("yield X[0], y"), 0, "b has the shape (3,)"),
        (fit("yield X[0], 1\nyield X[0], np.nan"), 1, "At step 2, b is NaN or infinite"),
        (fit("yield X[0], 1\nwhile True: pass"), 1, "line 4: The code ran for over"),
        (fit("yield X[0], input()"), 0, "EOFError"),
        (fit("raise SystemExit(3)\nyield"), 0, "line 3: SystemExit: 3"),
        (fit("import os; os._exit(1)\nyield"), 0, "crashed or quit"),
    ],
)
def test_a_failure_is_told_and_the_steps_before_it_stay(run, monkeypatch, source, steps, words):
    monkeypatch.setattr(harness, "PATIENCE", 0.5 if "while" in source else 5)
    end = run(source)
    assert (end.status, end.step) == (Status.FAILED, steps)
    assert words in said(end)
    assert run(PLAIN).status is Status.CONVERGED


def test_a_loop_that_ignores_the_interrupt_is_killed(run, monkeypatch):
    run(PLAIN)
    monkeypatch.setattr(harness, "PATIENCE", 0.1)
    monkeypatch.setattr(harness, "LOADING", 0)
    source = fit("import signal; signal.signal(2, signal.SIG_IGN)\nwhile True: pass\nyield")
    assert "endless loop" in said(run(source))


def test_a_file_saved_on_windows_with_its_own_main_block_runs_alike(run):
    source = "# 感知机\n" + PLAIN + "if __name__ == '__main__':\n    1 / 0\n"
    assert run(source.replace("\n", "\r\n").encode("utf-8-sig")).step == 7


def test_too_high_a_rate_diverges_and_a_random_order_repeats(run):
    descent = MODELS["regression"].templates[0].source.replace("ETA = None", "ETA = 5")
    assert run(descent, regression([1, 2, 3], [1, 3, 2])).status is Status.DIVERGED
    first, second = (run(fit("yield np.random.rand(2), 0")).moment.f for _ in range(2))
    assert np.array_equal(first, second)


def test_nothing_is_claimed_before_the_code_has_run(run):
    paused = finish(Run(run(FAULTY).document).frame(0))
    assert "same" not in said(paused)


def test_a_kernel_is_refused(run):
    with pytest.raises(CannotTrain) as error:
        run(PLAIN, three_points("svm", kernel="rbf"))
    assert error.value.obstacle is Obstacle.NO_WEIGHTS


def test_the_child_runs_neither_the_main_script_nor_modules_in_the_working_folder(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/signal.py").write_text("raise SystemExit")
    (tmp_path / "main.py").write_text(
        "from functools import partial\n"
        "from playground.core.parallel import ChildProcess\n"
        "from playground.core.work import finish\n"
        "print(finish(ChildProcess().collect(partial(iter, [1, 2]), 30)))"
    )
    command = [sys.executable, tmp_path / "main.py"]
    assert subprocess.check_output(command, cwd=tmp_path / "elsewhere", text=True) == "[1, 2]\n"
