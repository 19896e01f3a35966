"""The marks on the canvas that can be switched on and off."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from playground.core.model import Model
from playground.i18n import phrase


class OverlayOption(StrEnum):
    """Written as `NAME = "key", phrase("Label"), phrase("Tip")`. A model may add its own."""

    label: str
    tip: str

    def __new__(cls, key: str, label: str = "", tip: str = "") -> Self:
        option = str.__new__(cls, key)
        option._value_, option.label, option.tip = key, label, tip
        return option


class Overlay(OverlayOption):
    ALONG = (
        "along",
        phrase("View along w"),
        phrase("Place the points by f(x), so that each is on its true side. Off, it is a slice."),
    )
    FITTED = (
        "fitted",
        phrase("Fitted against actual"),
        phrase("Place the points by f(x), which uses every feature. Off, it is a slice."),
    )
    REGIONS = (
        "regions",
        phrase("Regions"),
        phrase("Shade each place by the class it would be given."),
    )
    RESIDUALS = (
        "residuals",
        phrase("Residuals"),
        phrase("A line from each point to its prediction."),
    )
    SQUARES = (
        "squares",
        phrase("Residual squares"),
        phrase("Their areas add up to the squared error."),
    )
    PREVIOUS = "previous", phrase("Previous step"), phrase("Where the line was before this step.")
    ARROW = "arrow", phrase("Arrows"), phrase("w, and the pushes and pulls that move the line.")
    HULLS = (
        "hulls",
        phrase("Convex hulls"),
        phrase("A line separates the classes if these are apart."),
    )
    OPTIMUM = "optimum", phrase("Optimum"), phrase("The answer that the steps are heading for.")
    DISTANCE = (
        "distance",
        phrase("Distance"),
        phrase("To the boundary, from the point under the mouse and the point to predict."),
    )
    LEGEND = "legend", phrase("Legend"), phrase("What each mark means.")


def every_overlay(models: Iterable[Model]) -> list[OverlayOption]:
    own = [overlay for model in models if model.canvas for overlay in model.canvas.own_overlays]
    *shared, legend = Overlay
    return [*shared, *dict.fromkeys(own), legend]
