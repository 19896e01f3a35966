"""Save and open a scene as a `.playground` document. Every refusal is a `FileError`."""

from pathlib import Path

from playground.core.dataset import Dataset
from playground.core.scene import Scene
from playground.files.atomic import write_atomically
from playground.files.saved.envelope import FileKind, read, seal, unseal
from playground.files.saved.scenes import SceneRecord, from_record, to_record

SUFFIX = ".playground"


def encode(scene: Scene) -> bytes:
    datasets: list[Dataset] = []
    record = to_record(scene, datasets)
    return seal(FileKind.DOCUMENT, record, datasets)


def decode(content: bytes) -> Scene:
    return from_record(*unseal(content, FileKind.DOCUMENT, SceneRecord))


def save_scene(scene: Scene, path: Path) -> None:
    write_atomically(path, encode(scene))


def open_scene(path: Path) -> Scene:
    return decode(read(path))
