"""The registry of models. Shared code asks it, and never imports a model's own folder."""

from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.model import Model, Task
from playground.models.least_squares import LEAST_SQUARES
from playground.models.logistic import LOGISTIC
from playground.models.perceptron import PERCEPTRON
from playground.models.regression import REGRESSION
from playground.models.svm import SVM
from playground.models.svr import SVR

MAIN_MODELS = (PERCEPTRON, REGRESSION, SVM)  # Each has a button. The others are under More.
MODELS = {model.key: model for model in (*MAIN_MODELS, LOGISTIC, LEAST_SQUARES, SVR)}


def register(model: Model) -> None:
    """Add a model. It then has its options, its form, its pictures and its place in files."""
    if MODELS.setdefault(model.key, model) is not model:
        raise ValueError(f"There is a model called {model.key!r} already.")


def default_model(task: Task = Task.CLASSIFY) -> Model:
    return next(model for model in MODELS.values() if model.task is task)


def blank_document() -> Document:
    return Document(Dataset.of(), default_model())
