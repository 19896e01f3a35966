"""The set-up's decisions, with the commands that it would run recorded instead."""

import io
import sys

import pytest

from scripts import environment
from scripts.environment import Need

CURSOR = [Need("libxcb-cursor.so.0", "libxcb-cursor0")]
PROJECT = """[project]
name = "p"
version = "1"
dependencies = ["numpy"]
optional-dependencies = {dev = ["pytest"]}
"""


@pytest.fixture
def commands(monkeypatch, tmp_path):
    ran = []
    python = tmp_path / "python"

    def run(command):
        ran.append(" ".join(map(str, command)))
        python.touch()
        return 0

    (tmp_path / "pyproject.toml").write_text(PROJECT)
    for name, value in {
        "ROOT": tmp_path,
        "VENV": tmp_path,
        "PYTHON": python,
        "STAMP": tmp_path / "stamp",
        "_run": run,
        "_succeeds": lambda command: python.exists(),
        "_is_debian": lambda: True,
        "_is_root": lambda: True,
        "missing": lambda **_: [],
    }.items():
        monkeypatch.setattr(environment, name, value)
    return ran


def test_only_a_new_requirement_installs_again(commands, tmp_path):
    environment.prepare()
    environment.prepare()
    assert [" venv " in command for command in commands] == [True, False]
    environment.prepare(extra="dev")
    environment.prepare(extra="dev")
    environment.prepare()
    assert len(commands) == 3
    assert commands[-1].endswith(".[dev]")
    (tmp_path / "pyproject.toml").write_text(PROJECT.replace("numpy", "numpy>=3"))
    environment.prepare()
    assert len(commands) == 4


def test_an_environment_that_has_lost_its_packages_is_made_again(commands, monkeypatch):
    environment.prepare()
    monkeypatch.setattr(environment, "_succeeds", lambda command: False)
    environment.prepare()
    assert commands[2:] == commands[:2]
    assert "venv --clear" in commands[2]


def test_a_failed_install_is_tried_again(commands, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Set-up stopped"):
        patch.setattr(environment, "_run", lambda command: "pip" in command)
        environment.prepare()
    environment.prepare()
    assert "pip install" in commands[-1]


def test_root_is_told_and_not_asked(commands, capsys):
    environment.provide(CURSOR)
    assert commands[-1].endswith("libxcb-cursor0")
    assert not any("sudo" in command for command in commands)
    output = capsys.readouterr()
    assert (output.out, "libxcb-cursor0" in output.err) == ("", True)


@pytest.mark.parametrize(
    ("terminal", "answer", "installs"),
    [(True, "y\n", True), (True, "\n", False), (True, "", False), (False, "y\n", False)],
)
def test_sudo_needs_a_yes_from_a_person(commands, monkeypatch, capsys, terminal, answer, installs):
    keyboard = io.StringIO(answer)
    keyboard.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(environment, "_is_root", lambda: False)
    monkeypatch.setattr(environment.shutil, "which", lambda name: name)
    environment.provide(CURSOR)
    assert [command.split()[0] for command in commands] == ["sudo", "sudo"] * installs
    assert ("To install them, run" in capsys.readouterr().err) != installs


def test_other_systems_are_told_what_is_missing(commands, monkeypatch, capsys):
    monkeypatch.setattr(environment, "_is_debian", lambda: False)
    environment.provide(CURSOR)
    assert commands == []
    assert "libxcb-cursor.so.0" in capsys.readouterr().err


def test_a_library_that_does_not_load_is_missing(monkeypatch):
    monkeypatch.setattr(environment, "LIBRARIES", {"libnot-there.so.1": "libnot-there1"})
    need = Need("libnot-there.so.1", "libnot-there1")
    assert need in environment.missing(qt=True, tests=False, venv=False)
    assert environment.missing(qt=False, tests=False, venv=False) == []
