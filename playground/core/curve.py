"""The learning curve: a few numbers for each of a run's checkpoints."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.learner import State
from playground.core.parts import Part
from playground.core.run import Run
from playground.core.work import Work


@dataclass(frozen=True, eq=False)
class Curve:
    """NaN stands where a value does not apply, and between one pair of classes and the next."""

    steps: Floats
    objective: Floats
    primal: Floats
    training: Floats  # Mistakes, or half the mean squared error
    test: Floats
    training_share: Floats  # The mistakes as a share of the points
    test_share: Floats


class CurveMeter:
    """Measures each checkpoint once, and the step after it.

    Checkpoints are an even number of steps apart, so by them alone a zigzag would look flat.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self._measured: dict[tuple[Part, int], tuple[float, ...]] = {}

    def measure(self) -> Work[Curve]:
        """The curve of the run so far."""
        rows: list[tuple[float, ...]] = []
        for offset, part in list(self._run.offsets()):
            timeline = part.timeline
            if offset and not timeline.last.t:
                continue
            kept = timeline.checkpoints | {timeline.last.t: timeline.last}
            for t in sorted({*kept, *(t + 1 for t in kept if t < timeline.last.t)}):
                if (part, t) not in self._measured:
                    state = kept.get(t) or timeline.after(kept[t - 1])
                    self._measured[part, t] = yield from _measure(part, state)
                    yield
                rows.append((offset + t, *self._measured[part, t]))
            rows.append((np.nan,) * 7)
            if timeline.stop is None:
                break
        return Curve(*np.array(rows[:-1]).T)


def _measure(part: Part, state: State) -> Work[tuple[float, ...]]:
    learner = part.learner

    def error(y: Floats, f: Floats) -> float:
        if part.pair is None:
            with np.errstate(over="ignore"):
                return float((f - y) @ (f - y)) / (2 * len(y))
        return float(np.count_nonzero(learner.settings.mistakes(y, f)))

    training, test = error(learner.problem.y, learner.outputs(state)), np.nan
    if len(part.test_rows):
        f = yield from part.function(state).values(part.X[part.test_rows])
        test = error(part.y[part.test_rows], f)
    primal = learner.primal(state)
    shares = training / len(part.rows), test / max(len(part.test_rows), 1)
    return learner.objective(state), np.nan if primal is None else primal, training, test, *shares
