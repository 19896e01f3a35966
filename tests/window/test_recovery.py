"""Copies of unsaved work. Real kills are in test_process.py."""

import os
import stat
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from playground.files import documents
from playground.files import recovery as store
from playground.files.errors import FileError
from playground.files.examples import first_scene
from playground.files.lessons import open_lesson, shipped_lessons
from playground.window import dialogs
from playground.window import recovery as keeping
from playground.window.history import Origin, Unsaved
from playground.window.recovery import Claim, Recovery


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "recovery"


@pytest.fixture
def start(new_app, folder, monkeypatch):
    """Opens a window with recovery attached."""
    monkeypatch.setattr(keeping, "DELAY", 1)

    def open_window():
        app = new_app()
        app.keys("Ctrl+N")
        app.recovery = Recovery(app.window, folder)
        return app

    return open_window


def written(app):
    app.qtbot.waitUntil(lambda: not app.recovery._timer.isActive())
    app.recovery._writing.result()
    app.settle()


def add_point(app, xy=(0.4, 0.6)):
    left, right, bottom, top = app.canvas.mapping.bounds
    count = len(app.document.data.ids)
    app.click((left + xy[0] * (right - left), bottom + xy[1] * (top - bottom)))
    assert len(app.document.data.ids) == count + 1
    written(app)


def leave_behind(folder, title, content=None, age=0, path=None):
    claim = Claim(store.place_for_copy(folder))
    claim.write(Unsaved(content or first_scene(), Origin(path, title)))
    claim.lock.unlock()
    os.utime(claim.copy / store.NOTE, (1e9 - age, 1e9 - age))
    return claim.copy


def boxes(app):
    return [box for box in app.window.findChildren(QMessageBox) if box.isVisible()]


def offer(app, *presses):
    """Press these buttons, one in each message. Returns what the messages said."""
    said, presses = [], list(presses)

    def answer():
        for box in boxes(app):
            said.append(box.text())
            wanted = presses.pop(0) if presses else box.escapeButton().text()
            app.press(next(button for button in box.buttons() if button.text() == wanted))

    timer = QTimer(interval=1)
    timer.timeout.connect(answer)
    timer.start()
    app.recovery.offer()
    timer.stop()
    assert not presses
    return said


def test_one_private_copy_follows_the_work_until_it_is_saved(start, folder, tmp_path, monkeypatch):
    threads, write = set(), store.write_copy
    monkeypatch.setattr(
        store, "write_copy", lambda *given: (threads.add(threading.current_thread()), write(*given))
    )
    app = start()
    assert not folder.exists()
    add_point(app)
    add_point(app, (0.7, 0.2))
    (copy,) = store.copies_in(folder)
    assert documents.open_scene(copy / store.DOCUMENT).document == app.document
    assert threads and threading.main_thread() not in threads
    assert not any(timer.isActive() for timer in app.recovery.findChildren(QTimer))
    if os.name == "posix":
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, copy, *copy.iterdir())]
        assert modes == [0o700, 0o700, 0o600, 0o600]

    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "saved.playground")
    app.keys("Ctrl+S")
    written(app)
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(("answer", "left"), [("DISCARD", 0), ("CANCEL", 1)])
def test_only_a_close_that_happens_removes_the_copy(start, folder, monkeypatch, answer, left):
    app = start()
    add_point(app)
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: dialogs.SaveAnswer[answer])
    app.window.close()
    written(app)
    assert len(store.copies_in(folder)) == left


def test_a_living_window_s_work_is_not_offered_however_old(start, folder):
    first = start()
    add_point(first)
    for lock in folder.glob("*.lock"):
        os.utime(lock, (1e9, 1e9))
    assert offer(start()) == []
    assert len(store.copies_in(folder)) == 1


def test_of_several_none_is_dropped_unseen(start, folder):
    for age, title in enumerate("ABCD"):
        leave_behind(folder, f"<b>{title}", age=age)
    app = start()
    said = offer(app, "Not now", "Discard", "Recover")
    assert [text.split("“")[1][:4] for text in said] == ["<b>A", "<b>B", "<b>C"]
    assert "1 older piece" in said[-1]
    assert (app.session.origin.title, app.session.unsaved) == ("<b>C", True)
    written(app)
    assert [text.split("“")[1][:4] for text in offer(start())] == ["<b>A", "<b>D"]
    assert len(store.copies_in(folder)) == 3


def test_a_recovery_that_is_called_off_keeps_the_copy(start, folder):
    app = start()
    add_point(app)
    copy = leave_behind(folder, "lost")
    offer(app, "Recover", "Cancel")
    written(app)
    assert copy in store.copies_in(folder)


def test_a_lesson_comes_back_with_its_file(start, folder):
    lesson = open_lesson(shipped_lessons()[0].path).removed(0)
    leave_behind(folder, "课.lesson", lesson, path=Path("课.lesson"))
    app = start()
    (said,) = offer(app, "Recover")
    assert f"{len(lesson.slides)} slides" in said
    (work,) = app.window.unsaved_work()
    assert (work.content, work.origin.path) == (lesson, Path.cwd() / "课.lesson")


def test_a_damaged_copy_is_told_once_and_set_aside(start, folder):
    (leave_behind(folder, "cut") / store.DOCUMENT).write_text('{"kind": ')
    (leave_behind(folder, "unfinished") / store.NOTE).unlink()
    (leave_behind(folder, "nameless") / store.NOTE).write_text("[")
    app = start()
    nameless, damaged = offer(app, "Discard", "OK")
    (aside,) = folder.iterdir()
    assert "Untitled" in nameless
    assert "cut short" in damaged and str(aside) in damaged
    assert offer(app) == []


def test_an_unwritable_folder_is_told_once_and_tried_again(start, folder):
    folder.write_text("in the way")
    app = start()
    assert offer(app) == []
    add_point(app)
    (box,) = boxes(app)
    assert str(folder) in box.text()
    app.press(box.buttons()[0])
    add_point(app, (0.7, 0.2))
    assert boxes(app) == []
    folder.unlink()
    add_point(app, (0.2, 0.9))
    assert len(store.copies_in(folder)) == 1


def test_a_failed_copy_leaves_the_one_before(start, folder, monkeypatch):
    def full(*_):
        raise FileError("The disk is full.")

    app = start()
    add_point(app)
    before = set(folder.iterdir())
    monkeypatch.setattr(store, "write_atomically", full)
    add_point(app, (0.7, 0.2))
    assert set(folder.iterdir()) == before
    (box,) = boxes(app)
    box.close()
