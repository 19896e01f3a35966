"""What a hand does, as a list of timed frames."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from statistics import geometric_mean, median
from time import perf_counter

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from benchmarks.rows import Row, Task
from benchmarks.stage import LEFT, MOVE, PRESS, RELEASE, Stage, Timing
from playground.core.arrays import Floats

STRIDE = 3.0  # Pixels between mouse events
FEWEST = 3  # Frames of a gesture, however slow they are


class Hand:
    def __init__(self, task: Task, moves: int = 12, seconds: float = 0.4) -> None:
        """A gesture ends after so many moves, or early after so many seconds."""
        self.stage, self.rng = Stage(), np.random.default_rng(task.seed)
        self.moves, self.seconds = min(moves, 4) if task.quick else moves, seconds

    def time(self, events: Iterable[Callable[[], object]]) -> list[Timing]:
        timings: list[Timing] = []
        deadline = perf_counter() + self.seconds
        for send in events:
            if timing := self.stage.frame(send):
                timings.append(timing)
                if timing.capped or (len(timings) >= FEWEST and perf_counter() > deadline):
                    break
        if not timings:
            raise RuntimeError("The gesture changed nothing in the window.")
        return timings

    def stroke(self, widget: QWidget, path: Floats, button: Qt.MouseButton = LEFT) -> list[Timing]:
        """Press at the path's start, and move along it. The press and the release are not timed."""
        stage = self.stage
        stage.mouse(PRESS, widget, path[0], button)
        stage.rest(0)
        timings = self.time(partial(stage.mouse, MOVE, widget, pixel, button) for pixel in path[1:])
        stage.mouse(RELEASE, widget, path[-1], button)
        return timings

    def wander(self, start: Floats, stride: float = STRIDE) -> Floats:
        """A gently bending path. It takes a move or two to count as a drag."""
        turns = self.rng.normal(scale=0.2, size=self.moves + 1).cumsum() + self.rng.uniform(0, 6.3)
        strides = stride * np.column_stack([np.cos(turns), np.sin(turns)])
        return np.vstack([start, start + strides.cumsum(axis=0)])

    def choose(self, *, support: bool) -> int:
        """The row of a drawn point: a support vector or not, as far as there are any."""
        view_state, targets = self.stage.session.view_state, self.stage.canvas.picture.targets
        assert targets is not None
        ids = targets.ids[np.isin(targets.ids, view_state.support) == support]
        return int(
            view_state.document.data.rows_of(self.rng.choice(ids if len(ids) else targets.ids))[0]
        )

    def drag(self, *, support: bool = True) -> list[Timing]:
        stage = self.stage
        stage.rest(0)
        place = stage.canvas.plane.xy[self.choose(support=support)]
        return self.stroke(stage.surface, self.wander(stage.canvas.mapping.to_pixels(place)))

    def keys(self, key: Qt.Key) -> list[Timing]:
        return self.time([partial(self.stage.key, key)] * self.moves)


def typical(timings: Sequence[Timing]) -> float:
    return median(timing.answer for timing in timings)


def frame_row(name: str, task: Task, by_shape: Sequence[Sequence[Timing]]) -> Row:
    """Each shape of data counts the same, however many frames it had time for."""
    cpu = geometric_mean(median(t.cpu for t in own) for own in by_shape)
    return Row(
        name,
        task.size,
        geometric_mean(map(typical, by_shape)),
        first_paint=geometric_mean(median(t.first_paint for t in own) for own in by_shape),
        capped=any(timing.capped for own in by_shape for timing in own),
        note=f"CPU {cpu:.1f} ms",
    )
