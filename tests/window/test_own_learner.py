"""A student's file in the window, and the rule that nothing saved ever runs it."""

from multiprocessing import active_children
from pathlib import Path

import pytest

import playground
from playground.core.outcome import Status
from playground.files import documents
from playground.files.atomic import write_atomically
from playground.models import MODELS
from playground.window import dialogs
from tests.helpers import frame, three_points

PLAIN, FAULTY = (template.source for template in MODELS["perceptron"].templates)


@pytest.fixture
def mine(app, tmp_path, monkeypatch):
    """Running it leaves a mark beside it."""
    path = tmp_path / "mine.py"
    path.write_text(PLAIN + "open('ran', 'w').close()\n")
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: path)
    app.open(three_points("perceptron"))
    app.menu("Run a Python file…")
    return path


def test_it_steps_follows_the_points_and_can_be_put_away(app, mine):
    app.keys("Right", "Right")
    assert (app.readout["w"], app.readout["b"]) == ("(2, 2)", "0")
    assert "Every step is the same" in app.page and not app.session.edited
    app.keys("End")
    app.drag((1, 1), (2, 1.5))
    usual = frame(app.session.scene.document)
    assert (app.frame.step, app.frame.document) == (usual.step, app.document) and usual.step != 7
    assert app.frame.document.model.stands_in_for
    app.keys("Ctrl+Z")
    assert app.frame.step == 7 and "Every step is the same" in app.page
    for tab in app.tabs:
        app.tab(tab)
    children = len(active_children())
    app.menu("Back to the built-in learner")
    app.qtbot.waitUntil(lambda: len(active_children()) < children)
    assert app.frame.document == three_points("perceptron")


@pytest.mark.parametrize("save", [write_atomically, lambda path, text: path.write_bytes(text)])
def test_saving_the_file_runs_it_again(app, qtbot, mine, save):
    for source, words in (
        (FAULTY, "Step 8: your code goes on"),
        ("1 / 0", "line 1: ZeroDivisionError"),
    ):
        save(mine, source.encode())
        qtbot.waitUntil(lambda words=words: words in app.page, timeout=20_000)


def test_nothing_that_is_kept_runs_it(app, mine, tmp_path, monkeypatch):
    app.keys("End")
    app.workspace.toolbar.pin.trigger()
    assert app.session.view.pins == ()
    app.add_points(1)
    (work,) = app.window.unsaved_work()
    saved = tmp_path / "work.playground"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: saved)
    app.keys("Ctrl+S")
    assert documents.open_scene(saved).document == work.content.document == app.document.built_in
    assert app.window.preferences.stored().recent == (str(saved),)

    for reopen in (lambda: app.window.filing.open(saved), lambda: app.window.recover(work)):
        app.menu("Run a Python file…")
        (tmp_path / "ran").unlink()
        reopen()
        mine.write_text(mine.read_text() + "\n")
        app.qtbot.wait(200)
        app.settle()
        assert app.session.code is None and not (tmp_path / "ran").exists()


def test_it_stays_for_an_example_and_goes_for_a_lesson(app, mine):
    app.window.filing.open("example:xor")
    app.settle()
    assert app.document.model.stands_in_for and "needs the linear kernel" in app.page
    app.window.filing.open(Path(playground.__file__).parent / "resources/lessons/perceptron.lesson")
    app.settle()
    assert app.session.code is None and not app.frame.document.model.stands_in_for


@pytest.mark.parametrize("model", [m for m in MODELS.values() if m.templates], ids=repr)
def test_a_template_is_written_and_run(app, model, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "file_to_save", lambda _, name, __: tmp_path / name.name)
    app.open(three_points("svm"))
    template = model.templates[0]
    app.menu(template.title)
    app.keys("End")
    assert (tmp_path / template.file_name).read_text() == template.source
    assert (app.frame.document.model.stands_in_for, app.frame.status) == (model, Status.CONVERGED)
    for tab in app.tabs:
        app.tab(tab)
