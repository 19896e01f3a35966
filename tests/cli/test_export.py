import sys
from types import SimpleNamespace

import pytest

from playground.files.documents import open_scene, save_scene
from playground.files.scene import Scene, Tab
from tests.helpers import three_points


@pytest.fixture
def filled_steps(command, tmp_path):
    def run(*arguments):
        out = tmp_path / "steps.csv"
        assert command("export", arguments[0], out, *arguments[1:]) == (0, "", "")
        return [line[-1] != "," for line in out.read_text("utf-8-sig").splitlines()[2:]]

    return run


def test_the_step_is_the_option_or_the_documents_or_the_end(filled_steps, three, tmp_path):
    saved = tmp_path / "three.playground"
    save_scene(Scene(three_points("perceptron"), step=3), saved)
    assert filled_steps(three) == filled_steps(three, "--step 99") == [True] * 7
    assert filled_steps(saved) == [True] * 3
    assert filled_steps(saved, "--step 5") == [True] * 5
    assert filled_steps(saved, "--worksheet") == [True] + [False] * 6
    assert filled_steps(three, "--worksheet --step 2") == [True] * 2 + [False] * 5


def test_exported_data_and_documents_train_to_the_same_model(command, train, tmp_path):
    csv, saved = tmp_path / "iris.csv", tmp_path / "iris.playground"
    assert command("export example:iris", csv, "--data")[0] == 0
    assert command("export", csv, saved, "--model svm --step 4")[0] == 0
    assert train(csv, "--model svm") == train(saved) == train("example:iris")
    assert open_scene(saved).step == 4


def test_a_picture_gets_its_options(command, three, tmp_path, monkeypatch):
    calls = []
    pictures = SimpleNamespace(export_headless=lambda s, p, **rest: calls.append((s.step, p, rest)))
    monkeypatch.setitem(sys.modules, "playground.plots.export", pictures)
    out = tmp_path / "a.PNG"
    command("export", three, out)
    command("export", three, out, "--step 2 --view curve --size 640x480 --theme dark")
    assert calls == [
        (-1, out, {"tab": None, "size": (960, 720), "dark": False}),
        (2, out, {"tab": Tab.CURVE, "size": (640, 480), "dark": True}),
    ]


def test_an_option_of_another_format_gets_a_note(command, three, tmp_path):
    status, _, err = command("export", three, tmp_path / "a.py", "--theme dark --step 2")
    assert (status, "--theme has no effect" in err, "--step has no effect" in err) == (
        0,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.doc", "", ".tex"),
        ("a.md", "--data", ".csv"),
        ("a.csv", "--data --worksheet", "--data"),
        ("a.md", "--step -1", "whole number"),
        ("a.png", "--size 10x10", "200"),
        ("a.md", "--start 1", "3"),
        ("nowhere/a.md", "", "folder"),
        ("three.csv", "", "FILE itself"),
    ],
)
def test_a_refused_export_changes_no_file(command, three, tmp_path, name, options, cause):
    before = three.read_bytes()
    status, _, err = command("export", three, tmp_path / name, options)
    assert (status, err.count("\n"), cause in err) == (2, 1, True)
    assert (list(tmp_path.iterdir()), three.read_bytes()) == ([three], before)
