"""What only a process of its own can show, and the way to the window."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from playground.api.options import flag, model_settings
from playground.display import DISPLAYS

COMMAND = [sys.executable, "-m", "playground"]


def test_train_never_imports_qt_and_copes_with_an_ascii_console(table):
    path = table("x1,x2,类\n3,3,甲\n4,3,甲\n1,1,乙\n")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "train", path],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="ascii",
    )
    assert done.returncode == 0
    assert ["bias", "b", "-3"] in [line.split() for line in done.stdout.splitlines()]
    assert "playground.core.run" in done.stderr
    assert "PySide6" not in done.stderr


def test_a_closed_pipe_is_no_error(three):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "train", three], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_without_a_display_it_points_to_train(command, monkeypatch):
    for name in DISPLAYS:
        monkeypatch.delenv(name, raising=False)
    status, _, err = command()
    assert (status, "no display" in err, "playground train" in err) == (1, True, True)


def test_the_window_gets_the_file_and_gives_the_status(command, monkeypatch):
    app = SimpleNamespace(run=lambda file, learner: {None: 0, "a.csv": 5}[file])
    monkeypatch.setitem(sys.modules, "playground.window.app", app)
    assert (command()[0], command("a.csv")[0]) == (0, 5)


@pytest.mark.parametrize("name", ["train", "export"])
def test_the_help_names_every_setting(command, capsys, name):
    with pytest.raises(SystemExit, match="0"):
        command(name, "--help")
    text = capsys.readouterr().out
    assert all(flag(setting) in text for setting in model_settings())


def test_the_window_starts_without_the_code_that_it_may_never_need():
    code = (
        "import sys, playground.cli.dispatch, playground.window.app;"
        "late = {'playground.api', 'playground.files.tables', 'playground.own'};"
        "assert not late & set(sys.modules), late & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
