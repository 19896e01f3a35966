"""Dragging a point of a solved RBF SVM, beside the baseline on the same points."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import geometric_mean, median

import numpy as np

from benchmarks import data
from benchmarks.gestures import Hand, frame_row
from benchmarks.peers import Baseline, timed
from benchmarks.rows import DRAG, Row, Rule, Target, Task
from benchmarks.stage import Timing

PEER = "SVC + matplotlib"


def drag(task: Task) -> Iterator[Row]:
    hand, shapes = Hand(task, moves=20, seconds=1.0), data.shapes(task)
    stage = hand.stage
    support: list[list[Timing]] = []
    others, peers = [], []
    for shape in shapes:
        stage.open(data.rbf(shape, task))
        baseline = Baseline(stage.session.document, stage.surface.width(), stage.surface.height())
        support.append([])
        edited = []
        for _ in range(2):
            support[-1] += hand.drag(support=True)
            edited.append(stage.session.document)
        others.append(hand.drag(support=False))
        edited.append(stage.session.document)
        refits = edited[: 1 if task.quick or task.size > data.MANY else None]
        peers.append(median(timed(partial(baseline.redraw, each))[0] for each in refits))

    every = [[*a, *b] for a, b in zip(support, others, strict=True)]
    gain = 8 if task.size < 2_000 else 20
    against = partial(replace, peer=geometric_mean(peers), peer_name=PEER)
    whole = frame_row(DRAG, task, every)
    yield against(whole, target=Target(Rule.FASTER, gain))
    yield Row(
        "RBF drag, 95th percentile",
        task.size,
        geometric_mean(np.percentile([t.answer for t in own], 95) for own in every),
        target=Target(Rule.WITHIN, 2),
        peer=whole.value,
        peer_name="its median",
        capped=whole.capped,
        note=f"{sum(map(len, every))} frames",
    )
    yield against(frame_row("RBF drag, support vectors", task, support))
    yield against(frame_row("RBF drag, other points", task, others))
    for shape, own, peer in zip(shapes, every, peers, strict=True):
        yield against(frame_row(f"RBF drag, {shape}", task, [own]), peer=peer)
