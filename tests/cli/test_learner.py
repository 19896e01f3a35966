import re
from pathlib import Path

import pytest

import playground
from playground.files import documents
from playground.models import MODELS

PLAIN, FAULTY = (template.source for template in MODELS["perceptron"].templates)


def test_a_right_learner_gives_the_built_in_result_and_no_difference(train, three, table):
    page = (Path(__file__).parents[2] / "docs/own-learner.md").read_text("utf-8")
    source = re.search("```python\n(.*?)```", page, re.S)[1] + "print('not JSON')"
    mine = train(three, "--trace --learner", table(source, "mine.py"))
    assert (mine["status"], mine["weights"], mine["bias"]) == ("converged", [1, 1], -3)
    assert (mine["differs_at"], [step["bias"] for step in mine["trace"][:2]]) == (None, [1, 0])
    assert "differs_at" not in train(three)


def test_the_options_are_those_of_the_comparison(train, command, three, table):
    mine = table(PLAIN, "mine.py")
    assert train(three, "--rate 0.5 --learner", mine)["differs_at"] == 1
    _, report, _ = command("train", three, "--rate 0.5 --learner", mine)
    assert "Step 1: your w is (3, 3), and the rule gives (1.5, 1.5)." in report
    svm = table(MODELS["svm"].templates[0].source, "svm.py")
    assert train(three, "--model svm --learner", svm)["differs_at"] is None


def test_a_failure_is_bad_input_and_writes_nothing(command, three, table, tmp_path):
    mine, out = table("def fit(X, y):\n  print('hi')\n  yield 1 / 0", "m.py"), tmp_path / "s.md"
    for words in (["train", three, "--json"], ["export", three, out]):
        status, printed, err = command(*words, "--learner", mine)
        assert (status, printed, out.exists()) == (2, "", False)
        assert err.startswith("hi\n") and "m.py, line 3: ZeroDivisionError" in err
    assert "absent.py" in command("train", three, "--learner absent.py")[2]


def test_steps_are_exported_and_a_document_keeps_no_code(command, three, table, tmp_path):
    mine, steps, saved = table(FAULTY, "m.py"), tmp_path / "s.csv", tmp_path / "d.playground"
    assert command("export", three, steps, "--max-steps 20 --learner", mine)[0] == 0
    assert steps.read_text("utf-8").splitlines()[-1].startswith("20,")
    assert "--learner has no effect" in command("export", three, saved, "--learner", mine)[2]
    assert documents.open_scene(saved).document.model is MODELS["perceptron"]


def test_python_takes_the_same_file(table):
    X, y = [[3, 3], [4, 3], [1, 1]], ["yes", "yes", "no"]
    run = playground.train(X, y, model="perceptron", learner=table(FAULTY, "m.py"), max_steps=30)
    assert (run.status, run.to_dict()["differs_at"], run[2].bias) == ("step-limit", 8, 0)
    with pytest.raises(ValueError, match="no function fit"):
        playground.train(X, y, learner=str(table("", "empty.py")))
