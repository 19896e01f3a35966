"""Undo and redo. Scenes are immutable, so an entry is just the scene before and the one after."""

from dataclasses import dataclass
from pathlib import Path

from playground.core.scene import Scene
from playground.files.lessons import Lesson

MOST_ENTRIES = 2_000
MOST_BYTES = 200 << 20

Stamp = tuple[int, int]  # When a file was last written, and its size


@dataclass(frozen=True)
class Origin:
    """Where the scene came from: a file, or a generated example with its size, noise and seed."""

    path: Path | None = None
    title: str = ""
    example: str | None = None
    size: int | None = None
    noise: float | None = None
    seed: int = 0
    first: bool = False  # It is the first screen.
    built_in: bool = False  # It is an example, or the first screen.
    stamp: Stamp | None = None  # Of `path`, when it was opened or saved
    table: str = ""  # The absolute path of the data file that the points were read from


def file_stem(title: str) -> str:
    """The title, without what a file's name cannot hold."""
    return " ".join("".join(c if c.isalnum() or c in "-_" else " " for c in title).split())


@dataclass(frozen=True)
class Unsaved:
    """Something that the user made, and that no file holds."""

    content: Scene | Lesson
    origin: Origin


@dataclass(frozen=True, eq=False)
class Snapshot:
    scene: Scene
    origin: Origin
    kept: Scene | None  # As its file or its example has it. None if nothing else holds it.


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    before: Snapshot
    after: Snapshot
    whole: bool  # It replaced the scene, step and view included, rather than editing it.


class History:
    def __init__(self) -> None:
        self.done: list[Entry] = []
        self.undone: list[Entry] = []

    def push(self, entry: Entry) -> None:
        """The oldest entries go once their tables take too much memory."""
        self.done.append(entry)
        self.undone.clear()
        seen, size = set(), 0
        for age, old in enumerate(reversed(self.done)):
            values = old.before.scene.document.data.values
            size += 0 if id(values) in seen else values.nbytes
            seen.add(id(values))
            if age >= MOST_ENTRIES or (age and size > MOST_BYTES):
                del self.done[:-age]
                break

    def undo(self) -> Entry:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Entry:
        self.done.append(self.undone.pop())
        return self.done[-1]


@dataclass(frozen=True, eq=False)
class Shelved:
    """All that a session needs to carry on where it left off."""

    snapshot: Snapshot
    history: History
