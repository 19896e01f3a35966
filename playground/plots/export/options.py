"""What to take a picture of, and how."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Self

from PySide6.QtCore import Qt

from playground.core.scene import Scene
from playground.core.work import Work
from playground.explain.report import refusal
from playground.files.errors import FileError
from playground.files.experiments import conduct
from playground.pictures.diagram import Diagram, Tab
from playground.pictures.experiments.diagram import ExperimentDiagram
from playground.pictures.geometry import Bounds
from playground.pictures.tabs import PointsTab
from playground.pictures.theme import LIGHT, Theme
from playground.pictures.view_state import ViewState, view_state_of
from playground.plots.views.panel import DiagramView, LinkedView
from playground.plots.views.point_list import PointsView


@dataclass(frozen=True)
class ExportOptions:
    tab: type[Tab] | None  # None is the canvas.
    size: tuple[int, int]  # As on a screen. A table takes the room that it needs.
    theme: Theme = LIGHT
    density: int = 2  # A PNG's pixels to one of the screen's
    needs_model: bool = False  # Otherwise, points that cannot be trained on are pictured alone.
    diagram: Diagram | None = None  # The tab's, if the user has turned it
    zooms: dict[object, Bounds] = field(default_factory=dict)  # Of that diagram's plots
    sorting: tuple[int, Qt.SortOrder] | None = None  # Of the Points table

    def as_shown_in(self, view: LinkedView | None) -> Self:
        """With what the user has done to a view that no scene records."""
        if isinstance(view, DiagramView):
            return replace(self, diagram=copy(view.diagram), zooms=dict(view.zooms))
        if isinstance(view, PointsView):
            header = view.view.horizontalHeader()
            return replace(
                self, sorting=(header.sortIndicatorSection(), header.sortIndicatorOrder())
            )
        return self

    def view_state(self, scene: Scene) -> Work[ViewState]:
        """From cold, so with no selection and no preview in it. Raises FileError."""
        document = scene.document
        view_state = yield from view_state_of(
            scene, self.theme, with_curve=bool(self.tab and self.tab.needs_curve)
        )
        if view_state.obstacle and (self.needs_model or self.tab not in (None, PointsTab)):
            raise FileError(refusal(view_state.obstacle, document))
        if self.tab is ExperimentDiagram:
            view_state = replace(view_state, study=(yield from conduct(scene)), alone=True)
        return replace(view_state, obstacle=None)  # Its hint is for someone who can click.
