"""What to take a picture of, and how."""

from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtCore import Qt

from playground.core.work import Work
from playground.explain.report import refusal
from playground.files.errors import FileError
from playground.files.scene import Scene, Tab
from playground.i18n import tr
from playground.plots.sight import Sight, sight_of
from playground.plots.theme import LIGHT, Theme
from playground.plots.views import VIEWS, WITH_CURVE
from playground.plots.views.lift import LiftView
from playground.plots.views.panel import LinkedView
from playground.plots.views.points import PointsView


@dataclass(frozen=True)
class Shot:
    tab: Tab | None  # None is the canvas.
    size: tuple[int, int]  # As on a screen. A table takes the room that it needs.
    theme: Theme = LIGHT
    density: int = 2  # A PNG's pixels to one of the screen's
    needs_model: bool = False  # Otherwise, points that cannot be trained on are pictured alone.
    angles: tuple[float, float] | None = None  # The Lift's turn and tilt
    sorting: tuple[int, Qt.SortOrder] | None = None  # Of the Points table

    def posed_like(self, view: LinkedView | None) -> Self:
        """With what the user has done to a view that no scene records."""
        if isinstance(view, LiftView):
            return replace(self, angles=(view.turn, view.tilt))
        if isinstance(view, PointsView):
            header = view.view.horizontalHeader()
            return replace(
                self, sorting=(header.sortIndicatorSection(), header.sortIndicatorOrder())
            )
        return self

    def sight(self, scene: Scene) -> Work[Sight]:
        """From cold, so with no selection and no preview in it. Raises FileError."""
        document = scene.document
        if self.tab and not VIEWS[self.tab].applies(document):
            offered = [tab.value for tab, view in VIEWS.items() if view.applies(document)]
            raise FileError(
                tr(
                    "The {view} view does not apply to this model and data. These do: {views}.",
                    view=self.tab.value,
                    views=", ".join(offered),
                )
            )
        sight = yield from sight_of(scene, self.theme, with_curve=self.tab in WITH_CURVE)
        if sight.obstacle and (self.needs_model or self.tab not in (None, Tab.POINTS)):
            raise FileError(refusal(sight.obstacle, document))
        return replace(sight, obstacle=None)  # Its hint is for someone who can click.
