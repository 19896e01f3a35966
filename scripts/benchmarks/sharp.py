"""Steps and drags with each linked view in front, on a 2880×1800 screen of double density."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

import numpy as np

from benchmarks.frames import DRAGGED, STEPPED, documents, same_steps
from benchmarks.gestures import Hand
from benchmarks.rows import SIXTY_HERTZ, Row, Task

SETUPS = {"linear SVM": DRAGGED["linear SVM"]} | {
    name: STEPPED[name] for name in ("perceptron", "regression", "RBF SVM")
}


def views(task: Task) -> Iterator[Row]:
    """Each view's frames are pooled over the models that offer it.

    A perceptron's drag is left out: its line waits for a whole run, and has a part of its own.
    """
    hand, times = Hand(task, moves=10), defaultdict[tuple[str, str], list[float]](list)
    stage = hand.stage
    for name, setup in SETUPS.items():
        document = next(documents(task, setup))
        stage.open(document)
        for tab in [offered.key for offered in stage.workspace.linked.offered]:
            stage.open(document)
            stage.session.look(tab=tab)
            if name != "perceptron":
                times["drag", tab] += [timing.answer for timing in hand.drag()]
            times["step", tab] += [timing.answer for timing in same_steps(hand)]
    for (gesture, tab), own in sorted(times.items()):
        name, slow = f"sharp {gesture}, {tab} view, 95th percentile", float(np.percentile(own, 95))
        note = f"median {median(own):.1f} ms, {len(own)} frames"
        yield Row(name, task.size, slow, target=SIXTY_HERTZ, note=note)
