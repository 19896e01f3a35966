"""The window on the largest table that it accepts: its pauses, and its memory click by click."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.pauses import Pulse, Watched
from benchmarks.rows import Row, Rule, Target, Task
from benchmarks.scale import peak_megabytes
from benchmarks.stage import Stage
from benchmarks.wide_tables import written
from playground.models.perceptron import PERCEPTRON
from playground.models.svm import SVM

PATIENCE = 60.0  # Seconds for which each piece of work is watched
ROUNDS = 3


def window(task: Task) -> Iterator[Row]:
    path, stage = written("largest", task.seed, task.size), Stage()
    pulse, session = Pulse(stage), stage.session
    patience = 5.0 if task.quick else PATIENCE

    def row(name: str, watched: Watched) -> Row:
        note = f"{'watched for' if watched.capped else 'done in'} {watched.total / 1000:.1f} s"
        target = Target(Rule.AT_MOST, 200)
        name = f"wide table, longest pause: {name}"
        return Row(name, task.size, watched.longest, target=target, note=note)

    def press(key: Qt.Key) -> Watched:
        return pulse.watch(partial(stage.key, key), stage.has_answer, patience)

    old = session.document
    opening = partial(stage.window.filing.open, path)
    opened = pulse.watch(opening, lambda: session.document is not old and stage.has_answer(), 120)
    yield row("opening", opened)
    stage.window.activateWindow()  # Without a window manager, nobody gives the keyboard back.
    if not QTest.qWaitForWindowActive(stage.window):
        raise TimeoutError("The window did not get the keyboard.")
    yield row("End", press(Qt.Key.Key_End))
    yield row("a step back", press(Qt.Key.Key_Left))
    yield row("Home", press(Qt.Key.Key_Home))

    peaks = []
    for _ in range(ROUNDS):
        switches = [
            pulse.watch(
                partial(session.edit, session.document.with_model(model), ""), lambda: False, 2.0
            )
            for model in (SVM, PERCEPTRON)
        ]
        peaks.append(peak_megabytes())
    yield row("another model", max(switches, key=lambda watched: watched.longest))
    yield Row("wide table, peak memory", task.size, peaks[-1], "MB", Target(Rule.AT_MOST, 1_500))
    growth = (peaks[-1] - peaks[0]) / (2 * ROUNDS - 2)
    yield Row("wide table, growth a click", task.size, growth, "MB", Target(Rule.AT_MOST, 10))
