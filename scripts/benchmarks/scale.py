"""Long runs and many points. Each task has a process to itself, so its peak memory is its own."""

import resource
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from time import perf_counter

import numpy as np

from benchmarks import data
from benchmarks.frames import pan
from benchmarks.gestures import Hand, frame_row, typical
from benchmarks.pauses import Pulse, load_table
from benchmarks.rows import Row, Rule, Target, Task
from benchmarks.stage import OPENING, PRESS, RELEASE, Stage
from playground.core.scene import Scene
from playground.models import MODELS
from playground.models.perceptron import PERCEPTRON
from playground.models.regression import REGRESSION
from playground.models.svm import SVM

STEPS = 100_000
SLACK = 1.5  # Allowed over growth in proportion, for sorting and for the processor's caches


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _memory_row(name: str, task: Task, limit: float, note: str = "") -> Row:
    return Row(name, task.size, peak_megabytes(), "MB", Target(Rule.AT_MOST, limit), note=note)


def seek(task: Task) -> Iterator[Row]:
    """Clicks anywhere on the slider, once the whole run is known."""
    model, most = MODELS[task.case], STEPS // 50 if task.quick else STEPS
    long_run = partial(data.document, task=task, model=model, max_steps=most)
    document = {  # Each of these would go on for longer still.
        PERCEPTRON: lambda: long_run("blobs"),
        REGRESSION: lambda: long_run("curve", method="sgd", tolerance=1e-12),
        SVM: lambda: long_run("blobs", C=10_000.0),
    }[model]()
    hand = Hand(task, seconds=5)
    stage = hand.stage
    stage.open(document, 0)
    stage.rest(OPENING)
    slider = stage.workspace.transport.slider

    def click(share: float) -> None:
        for kind in (PRESS, RELEASE):
            stage.mouse(kind, slider, np.array([share * slider.width(), slider.height() / 2]))

    timings = hand.time(partial(click, share) for share in hand.rng.random(30))
    yield Row(
        f"slowest seek, {model}",
        task.size,
        max(timing.answer for timing in timings),
        target=Target(Rule.AT_MOST, 50),
        note=f"{stage.player.progress.length:,} steps; median {typical(timings):.1f} ms",
    )
    yield _memory_row(f"peak memory of that run, {model}", task, 300)


def memory(task: Task) -> Iterator[Row]:
    """Overlapping classes, for the most support vectors: solved, dragged, and run by SMO."""
    hand = Hand(task)
    hand.stage.open(data.rbf("blobs", task))
    hand.drag()
    hand.stage.rest(1 if task.quick else 15)
    progress = hand.stage.player.progress
    note = f"after {progress.length:,} SMO steps, " + (
        "the end" if progress.ending else "unfinished"
    )
    yield _memory_row("peak memory, RBF SVM", task, 700, note)


def _first_answer(stage: Stage, scene: Scene) -> tuple[float, bool]:
    began = perf_counter()
    stage.session.open(scene)
    shown = stage.wait_for_answer(OPENING)
    return 1000 * (perf_counter() - began), not shown


def growth(task: Task) -> Iterator[Row]:
    """Each row is held against itself at the least size."""
    times = task.size / task.least_size

    def grown(row: Row, power: int = 1) -> Row:
        if times == 1:
            return row
        target = Target(Rule.WITHIN, SLACK * times if power == 1 else times**power)
        return replace(row, target=target, peer_name=row.name, peer_size=task.least_size)

    hand, path = Hand(task), data.table_file(task)
    stage, empty = hand.stage, peak_megabytes()
    load = load_table(Pulse(stage), path)
    row = Row("load 5 columns, to the first picture", task.size, load.total, capped=load.capped)
    yield replace(row, target=Target(Rule.AT_MOST, 2_000))
    yield grown(replace(row, name="growth: loading"))
    yield grown(Row("growth: memory added by loading", task.size, peak_megabytes() - empty, "MB"))

    time, capped = _first_answer(stage, Scene(data.rbf("moons", task), solved=True))
    note = "the job grows as points × support vectors"
    yield grown(Row("growth: solve an RBF SVM", task.size, time, capped=capped, note=note), power=2)
    if not capped:
        said = " ".join(stage.canvas.picture.notes)
        yield grown(replace(frame_row("growth: pan", task, [pan(hand)]), note=said))
        yield grown(frame_row("growth: RBF drag", task, [hand.drag()]))
    yield grown(Row("growth: memory added by all that", task.size, peak_megabytes() - empty, "MB"))
