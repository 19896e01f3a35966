"""Random actions on the real window, in any order, with no waiting between them.

For a longer or another run, with a log of its memory:

    PLAYGROUND_ACTIONS=50000 PLAYGROUND_SEED=1 pytest -s tests/window/test_state_machine.py

PLAYGROUND_OWN=1 adds a student's own learner. Its process keeps real time, so that run cannot be
repeated exactly.
"""

import os
import random
import sys
import traceback
from collections import deque
from itertools import count
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from playground.core import player, trainer
from playground.files import documents, lessons
from playground.models import MODELS
from playground.plots.views import steps
from playground.window import background, dialogs, glider
from playground.window.class_editor import ClassEditor
from playground.window.experiments import runner
from playground.window.language import apply_language
from playground.window.panels import transport
from playground.window.practice import controller
from tests.window.monkey import Monkey
from tests.window.promises import Promises

ACTIONS = int(os.environ.get("PLAYGROUND_ACTIONS", 350))
SEED = int(os.environ.get("PLAYGROUND_SEED", 0))
OWN = "PLAYGROUND_OWN" in os.environ
TEMPLATES = {template.file_name for model in MODELS.values() for template in model.templates}


@pytest.fixture
def counted_time(monkeypatch):
    """Time passes only when it is asked for, so a busy machine does not change a seed's run."""
    ticks = count(0, 2e-4)
    for module in (player, background, transport, runner, steps):
        monkeypatch.setattr(module, "perf_counter", ticks.__next__)
    monkeypatch.setattr(glider, "perf_counter", count(0, 0.1).__next__)
    monkeypatch.setattr(glider, "TICK", 10**9)
    monkeypatch.setattr(controller.secrets, "randbits", random.Random(SEED).getrandbits)
    monkeypatch.setattr(trainer.Trainer, "_interval", lambda _: 10**9)  # The monkey ticks.


@pytest.fixture
def answers(no_dialog_waits, monkeypatch, tmp_path):
    """Questions get any answer, exports are called off, and other dialogs are closed."""
    choose = random.Random(SEED).choice
    replies = [*dialogs.SaveAnswer, *[dialogs.SaveAnswer.DISCARD] * 5]

    def file_to_save(parent, suggestion, kinds):
        own = suggestion.suffix in (documents.SUFFIX, lessons.SUFFIX)
        own |= OWN and suggestion.name in TEMPLATES
        return tmp_path / f"work{suggestion.suffix}" if own else None

    def file_to_open(parent, folder, kinds):
        if kinds == ["Python (*.py)"]:
            return next(tmp_path.glob("work.py"), None)
        return choose([None, *sorted(tmp_path.glob("work.*"))])

    for kind in (QDialog, QMessageBox, QFileDialog):
        monkeypatch.setattr(kind, "exec", lambda _: 0)
    monkeypatch.setattr(QMessageBox, "about", lambda *_: None)
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: choose(replies))
    monkeypatch.setattr(dialogs, "ask_to_store", lambda *_: choose(replies))
    monkeypatch.setattr(dialogs, "file_to_save", file_to_save)
    monkeypatch.setattr(dialogs, "file_to_open", file_to_open)
    yield
    apply_language("en")


@pytest.fixture
def qt_warnings():
    """pytest-qt's own log is off under -s, and could not say which action was to blame."""
    said = []

    def note(kind, context, message):
        if not message.startswith("This plugin does not support"):
            said.append(message)

    old = qInstallMessageHandler(note)
    yield said
    qInstallMessageHandler(old)


@pytest.mark.timeout(120 + ACTIONS)
@pytest.mark.qt_no_exception_capture
def test_nothing_breaks(counted_time, answers, qt_warnings, app, monkeypatch, tmp_path):
    monkey, promises = Monkey(app, SEED), Promises(app, tmp_path / "check.playground")
    monkeypatch.setattr(ClassEditor, "exec", lambda dialog: monkey.fill_in(dialog))
    story, faults = deque(maxlen=12), {}

    def note(kind, error, trace):
        """The run goes on, so that a long one finds every fault. Each is told once."""
        place = kind, *traceback.extract_tb(trace)[-1][:2]
        if place not in faults:
            told = [*story, f"now: {monkey.doing}", "".join(traceback.format_exception(error))]
            faults[place] = "\n".join(
                [*told, repr(app.document.settings), repr(app.document.data)[:600]]
            )
            print(faults[place], flush=True)

    monkeypatch.setattr(sys, "excepthook", note)
    rare = {
        15: promises.picture_is_that_of_a_cold_run,
        120: promises.undoing_all_restores_the_start,
        170: promises.save_and_open_change_nothing,
    }
    for number in range(1, ACTIONS + 1):
        try:
            story.append(f"{number}: {monkey.act()}")
            promises.note_start()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            promises.note_start()
            promises.no_nan_is_on_screen()
            promises.questions_show_only_in_practice()
            promises.note_what_is_going_on()
            for promise in (promise for every, promise in rare.items() if number % every == 0):
                monkey.release()
                app.session.commit()
                promise()
                promises.note_start()
            assert not qt_warnings
        except Exception:
            note(*sys.exc_info())
        qt_warnings.clear()
        if number % 1000 == 0:
            print(number, "actions,", _memory(), dict(promises.checked), flush=True)
    assert not faults, "\n\n".join(faults.values())
    assert set(promises.checked) >= {"pictures", "undone edits", "files"}


def _memory():
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return ", ".join(" ".join(line.split()) for line in lines if line[:5] in ("VmRSS", "VmHWM"))
