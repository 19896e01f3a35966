import io
import sys
import time

import pytest

from playground.cli import console, main, progress
from playground.core.activity import activity, doing
from playground.core.run import Run


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def wait_for(self, text):
        while text not in self.getvalue():
            time.sleep(0.001)

    @property
    def screen(self):
        lines = []
        for line in self.getvalue().split("\n"):
            shown = ""
            for piece in line.split("\r"):
                shown = piece + shown[len(piece) :]
            lines.append(shown.rstrip())
        return lines


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "QUIET", 0)
    monkeypatch.setattr(progress, "EVERY", 0.001)


def test_the_line_gives_way_to_messages_and_leaves_nothing_behind(monkeypatch, impatient):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress.PROGRESS.shown():
        with doing(lambda: "Counting all the many sheep"):
            terminal.wait_for("Counting all the many sheep (")
            console.tell("Hi.")
        terminal.wait_for("Working (")
    assert terminal.screen == ["playground: Hi.", ""]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["train", "example:iris"], "Training: pair 1 of 3, step 1"),
        (["sweep", "example:iris", "--model", "svm", "--over", "C=1,2"], "Sweeping: 0 of 10 runs"),
    ],
)
def test_a_slow_command_says_how_far_it_has_come(monkeypatch, impatient, command, words):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    advance = Run.advance
    monkeypatch.setattr(Run, "advance", lambda run: (terminal.wait_for(words), advance(run)))
    assert main(command) == 0
    assert words in terminal.getvalue()
    assert (terminal.screen[-1], activity()) == ("", "")


def test_a_pipe_gets_no_progress(impatient, capsys):
    assert main(["train", "example:iris"]) == 0
    assert "\r" not in capsys.readouterr().err
