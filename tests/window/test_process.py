"""The real command, on a real X server, worked with the pointer and the keyboard."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from playground.files import documents, recovery
from playground.files.errors import FileError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs Xvfb.")


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Desktop:
    def __init__(self, display, home):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "QT_", "WAYLAND"))}
        own = {"DISPLAY": display, "HOME": home, "XDG_RUNTIME_DIR": home, "LC_ALL": "C.UTF-8"}
        self.environment, self.started = kept | own | {"LANGUAGE": "en"}, []
        self.folder = home / ".local/share/hyperplane-playground/recovery"

    def start(self):
        command = [sys.executable, "-m", "playground"]
        self.started.append(subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE))
        return self.started[-1]

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=30)

    def turn_to(self, process, title):
        """There is no window manager to hand the keyboard over."""
        wanted = "--sync", "--all", "--onlyvisible", "--pid", process.pid, "--name", title
        window = self.do("search", *wanted).split()[0]
        self.do("windowraise", window, "windowfocus", "--sync", window)

    def wait_for_copies(self, *added):
        def sizes():
            scenes = (copy / recovery.DOCUMENT for copy in recovery.copies_in(self.folder))
            return sorted(len(documents.open_scene(path).document.data) for path in scenes)

        for _ in range(600):
            try:
                if sizes() == list(added):
                    return
            except FileError:  # It is being replaced.
                pass
            time.sleep(0.05)
        pytest.fail(f"The copies hold {sizes()} points.")


@pytest.fixture
def desktop(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    yield desktop
    for process in desktop.started:
        process.kill()
        process.communicate()


def test_the_app_starts_trains_and_exits_with_0(desktop):
    app = desktop.start()
    desktop.turn_to(app, "Untitled")
    desktop.do("key", "End", "ctrl+q")
    assert (app.communicate(timeout=30)[1], app.returncode) == (b"", 0)


def test_gnome_s_file_dialog_replaces_no_file_unasked(desktop, tmp_path):
    """Where GTK is not installed, Qt's own dialog stands in."""
    path = tmp_path / "week1.playground"
    path.write_text("old")
    desktop.environment |= {"XDG_CURRENT_DESKTOP": "GNOME", "GSETTINGS_BACKEND": "memory"}
    app = desktop.start()
    desktop.turn_to(app, "Untitled")
    desktop.do("key", "ctrl+s")
    for _ in range(10):  # GTK ignores Enter while it is still listing the folder.
        desktop.turn_to(app, "^Save$")
        desktop.do("key", "ctrl+a", "type", tmp_path / "week1")
        desktop.do("sleep", 0.5, "key", "Return", "sleep", 1)
        with suppress(subprocess.CalledProcessError):
            desktop.do("search", "--onlyvisible", "--name", "^Hyperplane Playground")
            break
    desktop.turn_to(app, "^Hyperplane Playground")
    app.kill()
    assert (path.read_text(), b"Traceback" in app.stderr.read()) == ("old", False)


def test_a_killed_window_s_work_comes_back_while_another_stays_open(desktop):
    killed, living = desktop.start(), desktop.start()
    for app, places, copies in (killed, [400], [1]), (living, [400, 450], [1, 2]):
        desktop.turn_to(app, "Untitled")
        desktop.do("key", "ctrl+n")
        for x in places:
            desktop.do("mousemove", x, 200, "click", 1)
        desktop.wait_for_copies(*copies)
    killed.kill()
    killed.wait()

    app = desktop.start()
    desktop.turn_to(app, "^Hyperplane Playground")
    desktop.do("key", "Return")
    desktop.turn_to(app, r"Untitled\*")
    desktop.do("mousemove", 500, 200, "click", 1, "mousemove", 550, 200, "click", 1)
    desktop.wait_for_copies(2, 3)
