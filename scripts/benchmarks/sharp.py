"""Steps and drags with each linked view in front, on a 2880×1800 screen of double density."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

import numpy as np

from benchmarks.frames import DRAGGED, STEPPED, documents, same_steps
from benchmarks.gestures import Hand, typical
from benchmarks.rows import SIXTY_HERTZ, Row, Task
from benchmarks.stage import Timing

SETUPS = {"linear SVM": DRAGGED["linear SVM"]} | {
    name: STEPPED[name] for name in ("perceptron", "regression", "RBF SVM")
}


def views(task: Task) -> Iterator[Row]:
    """Each view's frames are pooled over the models that offer it.

    A perceptron's drag is left out: its line waits for a whole run, and has a part of its own.
    """
    hand, times = Hand(task, moves=10), defaultdict[tuple[str, str], list[Timing]](list)
    stage = hand.stage
    for name, setup in SETUPS.items():
        document = next(documents(task, setup))
        stage.open(document)
        for tab in [offered.key for offered in stage.workspace.linked.offered]:
            stage.open(document)
            stage.session.look(tab=tab)
            if name != "perceptron":
                times["drag", tab] += hand.drag()
            times["step", tab] += same_steps(hand)
    for (gesture, tab), own in sorted(times.items()):
        name = f"sharp {gesture}, {tab} view, 95th percentile"
        slow = float(np.percentile([timing.answer for timing in own], 95))
        cpu = median(timing.cpu for timing in own)
        note = f"median {typical(own):.1f} ms, CPU {cpu:.1f} ms, {len(own)} frames"
        yield Row(name, task.size, slow, target=SIXTY_HERTZ, note=note)
