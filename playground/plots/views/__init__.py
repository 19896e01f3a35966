"""The linked views. Each follows the timeline, and lights the points that any other points at."""

from PySide6.QtWidgets import QWidget

from playground.pictures.diagram import Diagram, Tab
from playground.pictures.tabs import PointsTab, StepsTab
from playground.plots.views.panel import DiagramView, LinkedView
from playground.plots.views.point_list import PointsView
from playground.plots.views.scores import ScoresView
from playground.plots.views.steps import StepsView


def view_for(tab: type[Tab], parent: QWidget | None = None) -> LinkedView:
    if issubclass(tab, Diagram):
        return DiagramView(tab(), parent)
    if tab is StepsTab:
        return StepsView(parent)
    return PointsView(parent) if tab is PointsTab else ScoresView(parent)
