"""A scene as it is saved. It names its datasets by number, so that each is stored only once."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from playground.core.dataset import Dataset
from playground.core.declarations import SettingError, declared
from playground.core.document import Document, Pick
from playground.core.experiment import Experiment
from playground.core.model import Model
from playground.core.scene import HandLine, Pin, Scene, View
from playground.core.settings import ModelSettings, Preparation
from playground.explain.names import setting_error
from playground.files.errors import FileError
from playground.files.saved.checks import check_scene, tidied
from playground.i18n import tr
from playground.models import MODELS

T = TypeVar("T")


@dataclass(frozen=True)
class DocumentRecord:
    data: int
    model: str
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # By each model's key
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
    overlays: frozenset[str] = View.overlays
    tab: str = View.tab
    probe: tuple[float, float] | None = None
    line: HandLine | None = None
    pins: tuple[PinRecord, ...] = ()
    experiment: Experiment | None = None
    practice: bool = False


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
        tuned = {**document.tuned, document.model.key: document.settings}
        return DocumentRecord(
            datasets.index(document.data),
            document.model.key,
            {key: vars(settings) for key, settings in tuned.items()},
            document.preparation,
            document.axes,
            document.picks,
        )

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
        model = _model(document.model)
        made = Document(
            datasets[document.data], model, document.preparation, document.axes, document.picks
        )
        for key, values in document.settings.items():
            made = made.with_model(_model(key)).tuned_to(_settings(_model(key), values))
        return made.with_model(model)

    pins = tuple(_recast(pin, Pin, document=restored(pin.document)) for pin in record.view.pins)
    view = _recast(record.view, View, pins=pins)
    scene = _recast(record, Scene, document=restored(record.document), view=view)
    check_scene(scene)
    return scene


def _model(key: str) -> Model:
    if key not in MODELS:
        raise FileError(tr("The file uses a model that is unknown here: “{name}”.", name=key[:40]))
    return MODELS[key]


def _settings(model: Model, values: dict[str, Any]) -> ModelSettings:
    for name in values.keys() - declared(model.settings):
        place = f"{model.key}.{name[:40]}"
        raise FileError(tr("The file has an unknown entry: {place}.", place=place))
    try:
        return model.settings(**values)
    except SettingError as error:
        detail = f"{model.key}.{error.name}: {setting_error(error)}"
        raise FileError(tr("The file has a wrong entry ({detail}).", detail=detail)) from error


def _recast(value: Any, kind: type[T], **changes: Any) -> T:
    """The same fields in another class. One that the other lacks is an error, never a loss."""
    return kind(**{entry.name: getattr(value, entry.name) for entry in fields(value)} | changes)
