"""An animated step, in a window that fills a 2880×1800 screen of double density."""

from collections.abc import Iterator
from statistics import median, quantiles
from time import perf_counter, thread_time

from PySide6.QtCore import Qt

from benchmarks.frames import DRAGGED, MIDWAY, STEPPED, documents
from benchmarks.rows import SIXTY_HERTZ, Row, Task
from benchmarks.stage import Stage
from playground.pictures.glide import DURATION


def _frames(stage: Stage, steps: int) -> list[tuple[float, float]]:
    """For each frame of some glides, the milliseconds until the display had it, and of our CPU."""
    glider, times = stage.workspace.glider, []
    for _ in range(steps):
        stage.wait(lambda: False, DURATION / 5)
        stage.key(Qt.Key.Key_Right)
        stage.wait_for_answer(1)
        while glider.glide:
            began, used = perf_counter(), thread_time()
            glider.tick()
            stage.flush()
            times.append((1000 * (perf_counter() - began), 1000 * (thread_time() - used)))
    return times


def glide(task: Task) -> Iterator[Row]:
    stage = Stage()
    for name, setup in (STEPPED | {"linear SVM": DRAGGED["linear SVM"]}).items():
        stage.open(next(documents(task, setup)), MIDWAY // 4)
        stage.rest(2)
        times, cpu = zip(*_frames(stage, 2 if task.quick else 5), strict=True)
        note = f"95th percentile {quantiles(times, n=20)[-1]:.1f} ms, CPU {median(cpu):.1f} ms"
        yield Row(f"animated step, {name}", task.size, median(times), target=SIXTY_HERTZ, note=note)
