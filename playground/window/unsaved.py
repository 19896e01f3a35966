"""The one rule for what is unsaved. The question, the title's mark and the recovery copy follow it.

Work is unsaved if it would take effort to have it again. For a document with a file, that is any
change. For anything else it is points and steps made by hand, and an experiment that has been set
up. A setting is quickly set again.
"""

from pathlib import Path

import numpy as np

from playground.core.document import Document
from playground.core.scene import Scene
from playground.window.history import Origin, Snapshot, Stamp

MOST_IN_PLAY = 4  # Changing this many points of an example is only trying it out.


def is_unsaved(snapshot: Snapshot) -> bool:
    scene, origin, kept = snapshot.scene, snapshot.origin, snapshot.kept
    if kept is None:
        return True
    if origin.path:
        return work_in(scene) != work_in(kept) or stamp_of(origin.path) is None
    if scene.view.experiment not in (None, kept.view.experiment):
        return True
    made = _made_by_hand(scene.document, kept.document) if len(scene.document.data) else 0
    return made > (MOST_IN_PLAY if origin.built_in else 0)


def work_in(scene: Scene) -> tuple[object, ...]:
    """What the user has made, as against where they are looking."""
    view = scene.view
    return scene.document, view.line, view.probe, view.pins, view.experiment


def stamp_of(path: Path) -> Stamp | None:
    """None if the file is gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def changed_on_disk(origin: Origin) -> bool:
    """Whether its file has been written by someone else since it was opened or saved here."""
    return origin.path is not None and stamp_of(origin.path) not in (None, origin.stamp)


def _made_by_hand(document: Document, given: Document) -> int:
    """How many points were added, removed, moved or relabelled, and how many steps were picked."""
    picked = len(set(document.picks) - set(given.picks))
    new, old = document.data, given.data
    if new is old:
        return picked
    both, here, there = np.intersect1d(new.ids, old.ids, assume_unique=True, return_indices=True)
    moved = (new.values[here] != old.values[there]).any(axis=1)
    changed = np.count_nonzero(moved | (new.labels[here] != old.labels[there]))
    return picked + int(changed) + len(new) + len(old) - 2 * len(both)
