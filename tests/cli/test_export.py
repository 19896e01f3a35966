import os
import subprocess
import sys

import pytest

from playground.core.scene import Scene
from playground.display import DISPLAYS
from playground.files.documents import open_scene, save_scene
from playground.pictures.theme import DARK
from tests.helpers import three_points
from tests.plots.reopen import opened, rgb, svg_texts


@pytest.fixture
def filled_steps(command, tmp_path):
    def run(*arguments):
        out = tmp_path / "steps.csv"
        assert command("export", arguments[0], out, *arguments[1:])[:2] == (0, "")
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


def test_a_picture_gets_its_options(qapp, command, three, tmp_path):
    png, svg = tmp_path / "a.PNG", tmp_path / "a.svg"
    assert command("export", three, png, "--size 320x200 --theme dark")[:2] == (0, "")
    picture = opened(png.read_bytes())
    assert (picture.shape, tuple(picture[0, 0])) == ((400, 640, 3), rgb(DARK.paper))
    command("export", three, svg, "--view scores --step 1")
    assert "2 of 3" in " ".join(svg_texts(svg.read_bytes()))
    command("export", three, svg, "--view scores")
    assert "3 of 3" in " ".join(svg_texts(svg.read_bytes()))


def test_a_chinese_picture_needs_no_display(three, tmp_path):
    out = tmp_path / "a.svg"
    bare = {name: value for name, value in os.environ.items() if name not in DISPLAYS}
    words = [sys.executable, "-m", "playground", "export", three, out, "--language", "zh_CN"]
    done = subprocess.run(words, env=bare, capture_output=True, timeout=50)
    assert (done.returncode, done.stdout) == (0, b"")
    assert "决策边界" in svg_texts(out.read_bytes())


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
        ("a.png", "--view gram", "These do: curve"),
        ("a.gif", "--view points", "step table"),
        ("a.gif", "--size 2000x400", "1920"),
        ("a.md", "--start 1", "3"),
        ("nowhere/a.md", "", "folder"),
        ("three.csv", "", "FILE itself"),
    ],
)
def test_a_refused_export_changes_no_file(qapp, command, three, tmp_path, name, options, cause):
    before = three.read_bytes()
    status, _, err = command("export", three, tmp_path / name, options)
    assert (status, err.count("\n"), cause in err) == (2, 1, True)
    assert (list(tmp_path.iterdir()), three.read_bytes()) == ([three], before)
