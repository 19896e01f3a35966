"""Hyperplane Playground: step through the perceptron, regression and the SVM."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.api import show, sweep, train

__all__ = ["show", "sweep", "train"]


def __getattr__(name: str) -> Any:
    """They are imported at first use, so that the window starts without them."""
    if name not in __all__:
        raise AttributeError(name)
    from playground import api

    return getattr(api, name)
