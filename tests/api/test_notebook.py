"""In a real Jupyter kernel with no display, and `show` from a kernel and from a script."""

import base64
import io
import os
import re
import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel
from PIL import Image

# Run by the window's own Python as it starts: it writes down what is open, and closes the window.
WATCHER = """
import os, sys
if sys.orig_argv[-1] == "-":
    from PySide6.QtCore import QTimer
    from playground.window.main_window import MainWindow

    def look(window):
        document, path = window.session.document, window.session.origin.path
        seen = document.model.key, document.settings.C, document.data.values.tolist(), path
        with open(os.environ["SEEN"], "w") as file:
            print(*seen, file=file)
        os._exit(0)

    MainWindow.showEvent = lambda window, _: QTimer.singleShot(100, lambda: look(window))
"""
SHOW = "import playground; playground.show([[3, 3], [1, 1]], [1, -1], model='svm', C=5)"
SEEN = "svm 5.0 [[3.0, 3.0], [1.0, 1.0]] None\n"


@pytest.fixture
def environment(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    folders = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    own = {"PYTHONPATH": paths, "SEEN": str(tmp_path / "seen")}
    return os.environ | dict.fromkeys(folders, str(tmp_path)) | own


@pytest.mark.filterwarnings("ignore")
def test_a_step_shows_as_its_picture_and_words_and_the_window_opens(environment, tmp_path, qtbot):
    bare = {k: v for k, v in environment.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    manager, client = start_new_kernel(env=bare)

    def cell(code):
        shown = {}
        reply = client.execute_interactive(
            code,
            timeout=40,
            output_hook=lambda message: shown.update(message["content"].get("data", {})),
        )
        return reply["content"], shown

    try:
        reply, shown = cell("import playground; playground.train('example:three-points')[1]")
        assert reply["status"] == "ok", reply
        png = base64.b64decode(re.search(r'png;base64,([^"]+)', shown["text/html"])[1])
        assert len(Image.open(io.BytesIO(png)).getcolors(10**6)) > 50
        assert "Point 1" in shown["text/html"] and "<svg" in shown["text/html"]
        if sys.platform == "linux":
            assert "no display" in cell(SHOW)[0]["evalue"]
        reply, _ = cell(f"import os; os.environ['QT_QPA_PLATFORM'] = 'offscreen'; {SHOW}")
        assert reply["status"] == "ok", reply
        seen = tmp_path / "seen"
        qtbot.waitUntil(lambda: seen.exists() and seen.read_text() == SEEN, timeout=40_000)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_script_waits_for_the_window(environment, tmp_path):
    subprocess.run([sys.executable, "-c", SHOW], env=environment, check=True)
    assert (tmp_path / "seen").read_text() == SEEN
