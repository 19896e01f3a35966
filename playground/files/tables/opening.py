"""From a loaded table to what the window first shows."""

from playground.core.document import Document
from playground.core.model import Model, Task
from playground.core.scene import Scene
from playground.files.tables.loading import Loaded
from playground.models import default_model


def table_document(loaded: Loaded, model: Model | None = None, *, watched: bool) -> Document:
    """By default with the first model for its task. `watched` is for the window."""
    model = model or default_model(Task.REGRESS if loaded.choices.regression else Task.CLASSIFY)
    document = Document.of(loaded.data, model).prepared(standardize=None)
    return document.tuned_to(document.settings.for_table(len(document.features), watched=watched))


def table_scene(loaded: Loaded) -> Scene:
    return Scene(table_document(loaded, watched=True))
