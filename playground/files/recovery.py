"""Copies of unsaved work.

A copy is a private folder that holds an ordinary document or lesson, and a note of where it came
from. The note is written last, so a folder without one is a copy that was never finished.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playground.core.scene import Scene
from playground.files import documents, lessons
from playground.files.atomic import write_atomically
from playground.files.errors import FileError
from playground.files.lessons import Lesson
from playground.files.saved.envelope import read
from playground.i18n import tr

PREFIX = "copy-"
DOCUMENT, LESSON, NOTE = f"work{documents.SUFFIX}", f"work{lessons.SUFFIX}", "origin.json"
PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600


def place_for_copy(folder: Path) -> Path:
    with _refusals():
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    return folder / (PREFIX + secrets.token_hex(8))


def write_copy(copy: Path, content: Scene | Lesson, note: bytes) -> None:
    if isinstance(content, Lesson):
        work = LESSON, lessons.encode(content)
    else:
        work = DOCUMENT, documents.encode(content)
    with _refusals():
        copy.mkdir(PRIVATE_FOLDER)
        for name, text in (work, (NOTE, note)):
            write_atomically(copy / name, text)
            (copy / name).chmod(PRIVATE_FILE)


def read_copy(copy: Path) -> tuple[Scene | Lesson, bytes]:
    note = read(copy / NOTE)
    if (copy / LESSON).exists():
        return lessons.open_lesson(copy / LESSON), note
    return documents.open_scene(copy / DOCUMENT), note


def copies_in(folder: Path) -> list[Path]:
    """A folder that cannot be read has none."""
    try:
        return [path for path in folder.iterdir() if path.match(f"{PREFIX}*") and not path.suffix]
    except OSError:
        return []


def finished_at(copy: Path) -> float | None:
    try:
        return (copy / NOTE).stat().st_mtime
    except OSError:
        return None


def remove_copy(copy: Path) -> None:
    """The note goes first, so that half a copy is never taken for a damaged one."""
    with _refusals():
        (copy / NOTE).unlink(missing_ok=True)
    shutil.rmtree(copy, ignore_errors=True)


def set_aside(copy: Path) -> Path:
    """It is never offered again, but somebody may yet mend it."""
    with _refusals():
        return copy.rename(copy.with_name(copy.name.replace(PREFIX, "damaged-")))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(tr("The system says: {reason}.", reason=error.strerror)) from error
