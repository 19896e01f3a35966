"""A scene as it is saved. It names its datasets by number, so that each is stored only once."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from playground.core.dataset import Dataset
from playground.core.document import Document, Pick
from playground.core.settings import (
    EveryModel,
    Model,
    Preparation,
)
from playground.files.errors import FileError
from playground.files.saved.checks import check_scene, tidied
from playground.files.scene import HandLine, Overlay, Pin, Scene, Tab, View
from playground.i18n import tr

T = TypeVar("T")


@dataclass(frozen=True)
class DocumentRecord(EveryModel):
    data: int
    model: Model
    preparation: Preparation = field(default_factory=Preparation)
    axes: tuple[int, int] = Document.axes
    picks: tuple[Pick, ...] = ()


@dataclass(frozen=True)
class PinRecord:
    document: DocumentRecord
    step: int
    solved: bool = False


@dataclass(frozen=True)
class ViewRecord:
    bounds: tuple[float, float, float, float] | None = None
    cut: tuple[float, ...] | None = None
    pair: tuple[int, int] | None = None
    overlays: frozenset[Overlay] = View.overlays
    tab: Tab = View.tab
    probe: tuple[float, float] | None = None
    line: HandLine | None = None
    pins: tuple[PinRecord, ...] = ()


@dataclass(frozen=True)
class SceneRecord:
    document: DocumentRecord
    step: int = 0
    solved: bool = False
    view: ViewRecord = field(default_factory=ViewRecord)


def to_record(scene: Scene, datasets: list[Dataset]) -> SceneRecord:
    """Adds to `datasets` those of the scene's that it lacks."""

    def stored(document: Document) -> DocumentRecord:
        if document.data not in datasets:
            datasets.append(document.data)
        return _recast(document, DocumentRecord, data=datasets.index(document.data))

    scene = tidied(scene)
    check_scene(scene)
    document = stored(scene.document)
    pins = tuple(_recast(pin, PinRecord, document=stored(pin.document)) for pin in scene.view.pins)
    view = _recast(scene.view, ViewRecord, pins=pins)
    return _recast(scene, SceneRecord, document=document, view=view)


def from_record(record: SceneRecord, datasets: list[Dataset]) -> Scene:
    def restored(document: DocumentRecord) -> Document:
        if not 0 <= document.data < len(datasets):
            raise FileError(tr("The file names a set of points that it does not hold."))
        return _recast(document, Document, data=datasets[document.data])

    pins = tuple(_recast(pin, Pin, document=restored(pin.document)) for pin in record.view.pins)
    view = _recast(record.view, View, pins=pins)
    scene = _recast(record, Scene, document=restored(record.document), view=view)
    check_scene(scene)
    return scene


def _recast(value: Any, kind: type[T], **changes: Any) -> T:
    """The same fields in another class. One that the other lacks is an error, never a loss."""
    return kind(**{entry.name: getattr(value, entry.name) for entry in fields(value)} | changes)
