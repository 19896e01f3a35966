"""From a loaded table to what the window first shows."""

from playground.core.document import Document
from playground.core.settings import Method, Model
from playground.files.scene import Scene
from playground.files.tables.loading import Loaded


def table_scene(loaded: Loaded) -> Scene:
    """A fresh scene: the perceptron for classes, or regression for a number.

    Descent is worth watching on a straight line. With more features it is often very slow, so
    those start on the closed form.
    """
    if not loaded.choices.regression:
        return Scene(Document.of(loaded.data, Model.PERCEPTRON).prepared(standardize=None))
    document = Document.of(loaded.data, Model.REGRESSION).prepared(standardize=None)
    method = Method.GRADIENT if len(document.features) == 1 else Method.EXACT
    return Scene(document.with_settings(method=method))
