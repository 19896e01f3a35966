"""Runs each task in a fresh process, on a display and with folders of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter

import msgspec

from benchmarks.parts import PARTS
from benchmarks.rows import Row, Task

SCRIPTS = Path(__file__).resolve().parents[1]
FOLDERS = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR")


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """The environment for a window: on Linux, that of an Xvfb on a free display number."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    environment["PYTHONPATH"] = os.pathsep.join(map(str, (SCRIPTS, SCRIPTS.parent)))
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # The peers were compiled when installed.
    if sys.platform != "linux":
        yield environment
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2880x1800x24"]
    command += ["-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout is not None
            number = int(server.stdout.readline())
            yield environment | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def run_task(task: Task, environment: dict[str, str], folder: Path) -> list[Row]:
    """If the task fails, the rows that it had measured are kept, and one more says why."""
    home, timeout, began = mkdtemp(dir=folder), PARTS[task.part].timeout, perf_counter()
    density = {"QT_SCALE_FACTOR": "2"} if PARTS[task.part].dense else {}
    try:
        done = subprocess.run(
            [sys.executable, "-m", "benchmarks.worker", msgspec.json.encode(task).decode()],
            env=environment | dict.fromkeys(FOLDERS, home) | density,
            cwd=home,
            stdout=subprocess.PIPE,
            timeout=timeout,
        )
        output, failure = done.stdout, f"exit status {done.returncode}" if done.returncode else ""
    except subprocess.TimeoutExpired as late:
        output, failure = late.stdout or b"", f"stopped after {timeout} s"
    name = f"{task.part} {task.case}".strip()
    print(f"{name} {task.size or ''}: {perf_counter() - began:.1f} s", file=sys.stderr)
    rows = msgspec.json.Decoder(Row).decode_lines(output)
    return [*rows, Row(name, task.size, None, note=failure)] if failure else rows
